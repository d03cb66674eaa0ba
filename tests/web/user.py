"""What a user does on the page, in the words that the page shows."""

import base64
import json
import zlib
from pathlib import Path

from tests.paths import FIXTURES, ROOT
from web.bridge.wording import plain

try:
    from playwright.sync_api import expect
except ImportError:  # The browser fixture skips the tests that would use it.
    expect = None

AXE = ROOT / "web" / "node_modules" / "axe-core" / "axe.min.js"


def fixture_text(name):
    return (FIXTURES / name).read_bytes().decode()


THREE_FARMS, ISLES, DAMAGED, HD, MATCH = (
    fixture_text(f"{name}.txt")
    for name in ("levels/three-farms", "levels/isles", "damaged/from-chat", "levels/hd", "levels/hd-match")
)


def link_to(code, version=1):
    """A link's fragment, made as docs/web.md describes it."""
    return f"#level={version}.{base64.urlsafe_b64encode(zlib.compress(code.encode())).decode().rstrip('=')}"


class User:
    def __init__(self, page, screen):
        self.page, self.has_touch = page, screen == "phone"
        self.devtools = page.context.new_cdp_session(page)
        self.toast, self.map = page.locator(".toasts"), page.get_by_role("application")
        self.errors = []
        page.on("pageerror", lambda error: self.errors.append(str(error)))

    # Buttons and fields

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=isinstance(name, str))

    def field(self, label):
        return self.page.get_by_label(label, exact=True)

    def press(self, name):
        self._activate(self.button(name))

    def choose(self, name):
        self._activate(self.page.get_by_role("radio", name=name, exact=True))

    def go_to(self, name):
        tab = self.page.get_by_role("tab", name=name)
        if tab.get_attribute("aria-selected") == "false":
            self._activate(tab)

    def enter(self, label, value):
        """Set a field of the level, and wait for the edit."""
        field = self.field(label)
        if isinstance(value, bool):
            field.set_checked(value)
        elif field.evaluate("field => field.tagName") == "SELECT":
            field.select_option(str(value))
        else:
            field.fill(str(value))
            field.blur()
        self.wait()

    def _activate(self, control):
        self.dismiss_toast(but_for=control)
        control.tap() if self.has_touch else control.click()

    def dismiss_toast(self, but_for=None):
        if but_for is None or not but_for.and_(self.toast.get_by_role("button")).count():
            self.button("Dismiss").evaluate_all("buttons => buttons.forEach(button => button.click())")

    def wait(self):
        """Wait until the screen shows the result of all that was asked for."""
        self.page.evaluate("new Promise(requestAnimationFrame)")
        expect(self.page.locator(".workspace")).to_have_attribute("data-busy", "false")
        self._wait_for_drawing()

    def _wait_for_drawing(self):
        """The map is drawn and placed by effects, which run a frame after the rest of the screen."""
        self.page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")

    # Opening and taking away

    def go_to_start(self):
        self.go_to("Antiyoy")
        if self.button("Levels").count():
            self.press("Levels")

    def paste(self, text):
        self.go_to_start()
        self.page.evaluate("text => navigator.clipboard.writeText(text)", text)
        if self.has_touch:
            self.press("Paste")
        else:
            self.field("Paste a level").press("ControlOrMeta+v")

    def paste_in_place(self, text):
        """Press Ctrl+V with the focus where it is."""
        self.page.evaluate("text => navigator.clipboard.writeText(text)", text)
        self.page.keyboard.press("ControlOrMeta+v")

    def open(self, text):
        self.paste(text)
        self.wait()

    def pick_file(self, button, name, content):
        with self.page.expect_file_chooser() as chooser:
            self.press(button)
        chooser.value.set_files({"name": name, "mimeType": "application/octet-stream", "buffer": content})

    def copy(self, button="Copy the code"):
        self.page.evaluate("navigator.clipboard.writeText('')")
        self.press(button)
        for _ in range(20_000):
            if text := self.page.evaluate("navigator.clipboard.readText()"):
                return text
        raise AssertionError("nothing was copied")

    def copy_code(self):
        self.wait()
        self.go_to("Share")
        return self.copy()

    def save(self, button):
        with self.page.expect_download() as download:
            self.press(button)
        return download.value.suggested_filename, Path(download.value.path()).read_bytes()

    # The map

    def point_of(self, position):
        """Where a hex is on the screen, by the steps that docs/rendering.md gives for the picture."""
        self._wait_for_drawing()
        row, column = position
        return self.page.locator(".overlay").evaluate(
            "(svg, [x, y]) => { const on = new DOMPoint(x, y).matrixTransform(svg.getScreenCTM());"
            " return {x: on.x, y: on.y} }",
            [45 * column, -52 * row - 26 * column],
        )

    def drag(self, *positions, lift=True):
        self.dismiss_toast()
        self.drag_between(*map(self.point_of, positions), lift=lift)

    def drag_between(self, first, *rest, lift=True):
        if self.has_touch:
            self.touch("touchStart", first)
        else:
            self.page.mouse.move(**first)
            self.page.mouse.down()
        for point in rest:
            self.move_to(point)
        if lift:
            self.lift()

    def move_to(self, point):
        self.touch("touchMove", point) if self.has_touch else self.page.mouse.move(**point)

    def lift(self):
        self.touch("touchEnd") if self.has_touch else self.page.mouse.up()

    def touch(self, kind, *points):
        fingers = [point | {"id": number} for number, point in enumerate(points)]
        self.devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})

    # Looking

    def problems(self, label="Problems"):
        """The messages in a list of problems, as the library words them but for the first letter."""
        shown = (
            self.page.get_by_role("list", name=label).locator("li > div > p:first-child").all_text_contents()
        )
        return [text.partition(": ")[2] for text in shown]

    def problem(self, code):
        return self.page.locator(f".problems [data-code={code}]")

    def drafts(self):
        """The levels in the browser's storage, the newest first."""
        stored = self.page.evaluate("({...localStorage})")
        entries = [json.loads(entry) for key, entry in stored.items() if "/level/" in key]
        return sorted(entries, key=lambda entry: -entry["saved"])

    def accessibility_findings(self):
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(AXE.read_text(encoding="utf-8"))
        violations = self.page.evaluate("axe.run({resultTypes: ['violations']}).then(run => run.violations)")
        return [(each["id"], [node["html"] for node in each["nodes"]]) for each in violations]


def sentences(diagnostics):
    """The messages as the page words them. test_bridge.py tests that wording."""
    return [each.message[0].upper() + plain(each.message)[1:] for each in diagnostics]

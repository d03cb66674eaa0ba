"""The web page in Chromium: its size, its start against a bare Pyodide's, and strokes on 1,000 hexes.

    python -m benchmarks.web [BUILT_FOLDER]

Each start is in a new browser profile, from a server on loopback. Times are by the page's own clock.
"""

import gzip
import json
import shutil
import statistics
import sys
import tempfile
from pathlib import Path

import antiyoy_codec as ac
from antiyoy_codec.generators.levels import generate_level
from benchmarks.timing import ROOT, report
from tests.web.browser import Host, chromium, new_profile
from tests.web.user import ISLES, User
from web.build import build

ROUNDS, STROKES = 7, 15
BARE_PAGE = """<script type="module">
new Worker("worker.js", {type: "module"}).onmessage = () => { window.readyAt = performance.now() };
</script>"""
BARE_WORKER = 'import {loadPyodide} from "./pyodide.mjs"; await loadPyodide(); postMessage("ready");'

# A task that is queued from an animation frame runs once that frame is painted.
WATCH_THE_PAGE = """
const painted = () =>
  new Promise(done => requestAnimationFrame(() => setTimeout(() => done(performance.now()))));
window.whenShown = selector => new Promise(done => {
  const observer = new MutationObserver(() => {
    if (document.querySelector(selector)) { observer.disconnect(); done(painted()) }
  });
  observer.observe(document, {subtree: true, childList: true, attributes: true});
});
whenShown("header").then(time => { window.usableAt = time });
whenShown(".picture .land").then(time => { window.readyAt = time });
"""
TIME_A_STROKE = """() => { window.stroke = new Promise(done => addEventListener("pointerdown", async down => {
  const shown = await whenShown(".strokes use");
  const checked = await whenShown(".workspace[data-busy=false] .strokes:empty");
  done([shown - down.timeStamp, checked - down.timeStamp]);
}, {once: true, capture: true})) }"""


def start(browser, url: str) -> tuple[float, float]:
    """Open a page that has a level waiting. Return the seconds until it is ready, and until it is usable."""
    draft = json.dumps({"version": 1, "name": "Isles", "text": ISLES, "saved": 0})
    with new_profile(browser, "phone") as profile:
        profile.add_init_script(
            f"localStorage['antiyoy-codec/level/a'] = {json.dumps(draft)};{WATCH_THE_PAGE}"
        )
        page = profile.new_page()
        page.goto(url)
        page.wait_for_function("() => window.readyAt", polling=200)
        return page.evaluate("[readyAt / 1000, (window.usableAt ?? 0) / 1000]")


def strokes(browser, url: str) -> None:
    """Print how long a tap with a tool takes to show, and to be drawn and checked by Python."""
    level = generate_level(size="huge", players=6, playtest=False, seed=1)
    free = [at for at, tile in level.board.items() if tile.is_free]
    with new_profile(browser, "phone") as profile:
        profile.add_init_script(WATCH_THE_PAGE)
        user = User(profile.new_page(), "phone")
        user.page.goto(url)
        user.open(ac.dumps(level))
        user.go_to("Draw")
        user.choose("Tower")
        times = []
        for position in free[:: len(free) // STROKES]:
            user.page.evaluate(TIME_A_STROKE)
            user.drag(position)
            times.append(user.page.evaluate("stroke"))
    shown, checked = (statistics.median(column) for column in zip(*times, strict=True))
    print(
        f"A stroke on {len(level.board):,} hexes shows in {shown:.0f} ms, and is checked in {checked:.0f} ms"
    )


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        page, bare = Path(name, "page"), Path(name, "bare")
        shutil.copytree(sys.argv[1], page) if len(sys.argv) > 1 else build(page)
        shutil.copytree(ROOT / "web" / "node_modules" / "pyodide", bare)
        (bare / "index.html").write_text(BARE_PAGE)
        (bare / "worker.js").write_text(BARE_WORKER)

        size = sum(len(gzip.compress(path.read_bytes(), 6)) for path in page.rglob("*") if path.is_file())
        print(
            f"All files with gzip: {size / 1e6:.2f} MB (at most 7.5: {'met' if size <= 7.5e6 else 'MISSED'})"
        )
        with chromium() as browser, Host(Path(name)) as host:
            rounds = [
                (*start(browser, f"{host.url}page/"), start(browser, f"{host.url}bare/")[0])
                for _ in range(ROUNDS)
            ]
            picture, usable, baseline = map(min, zip(*rounds, strict=True))
            print(f"The page takes a paste after {usable * 1e3:.0f} ms")
            report("first picture / a bare Pyodide's start", picture, baseline, 1.4)
            strokes(browser, f"{host.url}page/")


if __name__ == "__main__":
    main()

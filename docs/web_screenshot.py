"""Draw docs/images/web.png from a built page: ``python -m docs.web_screenshot FOLDER``."""

import io
import sys
from pathlib import Path

from PIL import Image, ImageDraw

from tests.web.browser import Host, chromium, new_profile
from tests.web.user import DAMAGED, ISLES, User, expect

SCALE, GAP, CORNER = 1.25, 24, 16


def screenshot(browser, url, screen, width, theme, code, panel):
    options = {
        "viewport": {"width": width, "height": 700},
        "device_scale_factor": SCALE,
        "color_scheme": theme,
    }
    with new_profile(browser, screen, **options) as profile:
        user = User(profile.new_page(), screen)
        user.page.goto(url)
        user.open(code)
        user.go_to(panel)
        expect(user.page.get_by_text("safely" if panel == "Check" else "Knight")).to_be_visible()
        user.page.mouse.move(0, 0)
        return Image.open(io.BytesIO(user.page.screenshot()))


def main():
    with chromium() as browser, Host(Path(sys.argv[1])) as host:
        desktop = screenshot(browser, host.url, "desktop", 1320, "dark", ISLES, "Draw")
        phone = screenshot(browser, host.url, "phone", 360, "light", DAMAGED, "Check")
    sheet = Image.new("RGBA", (desktop.width + GAP + phone.width, desktop.height))
    for image, left in (desktop, 0), (phone, desktop.width + GAP):
        box, mask = (0, 0, image.width - 1, image.height - 1), Image.new("L", image.size)
        ImageDraw.Draw(mask).rounded_rectangle(box, CORNER, fill=255)
        ImageDraw.Draw(image).rounded_rectangle(box, CORNER, outline="#888888", width=2)
        sheet.paste(image, (left, 0), mask)
    sheet.save(Path(__file__).parent / "images" / "web.png", optimize=True)


if __name__ == "__main__":
    main()

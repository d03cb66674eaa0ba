"""Every view, in both themes: axe finds nothing, and nothing is wider than the screen."""

from tests.web.user import DAMAGED, HD, MATCH, THREE_FARMS, expect


def views(user):
    user.open(MATCH)
    user.press("Previous event")
    expect(user.button("Start here")).to_be_visible()
    yield "match"
    user.open(DAMAGED)
    user.drag((28, 5))
    user.page.evaluate("location.hash = 'level=1.'")
    expect(user.toast).to_contain_text("damaged")
    yield "a picked hex and a message"
    user.page.evaluate("history.replaceState(null, '', location.pathname)")
    for panel in "Check", "Draw", "Kingdoms", "Level", "Share":
        user.go_to(panel)
        yield panel
    user.open(HD)
    user.go_to("Kingdoms")
    user.press("See who wins")
    expect(user.button("Play 12 more")).to_be_visible()
    user.enter("Province name", "#")
    yield "a playtest, locks and a refused name"
    user.go_to("Play")
    user.press("Buy a peasant")
    yield "Play"
    user.paste(f"{THREE_FARMS}\n\n{HD}")
    expect(user.page.locator(".collection img")).to_have_count(2)
    yield "a list of levels"
    user.go_to_start()
    user.press("Delete Three shores")
    yield "start"
    user.press("Generate")
    yield "dialog"
    user.press("Close")
    user.go_to("VCMI")
    user.press("Mistakes")
    expect(user.button("Line 5")).to_be_visible()
    yield "VCMI"


def test_every_view(user):
    too_wide = (
        "[...document.querySelectorAll('header, .panel, .scroller')].some(a => a.scrollWidth > a.clientWidth)"
    )
    for view in views(user):
        for theme in "dark", "light":
            user.page.emulate_media(color_scheme=theme)
            assert user.accessibility_findings() == [], f"{view}, {theme}"
        assert not user.page.evaluate(too_wide), view


def test_the_arrow_keys_move_along_the_tabs(user):
    user.open(DAMAGED)
    user.page.get_by_role("tab", name="Check").press("ArrowLeft")
    expect(user.page.get_by_role("tab", name="Share")).to_be_focused()
    expect(user.button("Copy the code")).to_be_visible()

"""The main jobs in Firefox and in WebKit, the engine of every browser on an iPhone, through WebDriver."""

import pytest

import antiyoy_codec as ac
import vcmi_conditions as vc
from antiyoy_codec.generators.levels import Pixels, generate_level
from tests.web.browser import Host
from tests.web.user import DAMAGED, HD, ISLES, THREE_FARMS, fixture_text, link_to

pytest.importorskip("selenium")
from tests.web.webdriver import BROWSERS, WebDriverUser

LEVEL = ac.loads(THREE_FARMS)
# Selenium's WebKitGTK class calls a part of Selenium that is deprecated.
pytestmark = pytest.mark.filterwarnings("ignore:setting remote_server_addr:DeprecationWarning")


@pytest.fixture(scope="module", params=BROWSERS)
def running_page(request, site):
    with Host(site) as host, BROWSERS[request.param]() as driver:
        driver.get(f"{host.url}some/path/")
        yield WebDriverUser(driver, host)


@pytest.fixture
def user(running_page):
    yield running_page
    running_page.forget_levels()


def test_a_damaged_code_is_checked_fixed_and_converted(user):
    user.open(DAMAGED)
    assert user.texts(".problems > li") != []
    user.press("safely")
    user.wait_until(lambda: user.code() == ac.fix(DAMAGED).text)
    user.go_to("Share")
    user.choose("HD")
    user.press("Edit a copy as HD")
    converted = ac.dumps(ac.convert(ac.loads(DAMAGED), "hd").level, bare=True)
    user.wait_until(lambda: user.stored_texts()[0] == converted)


def test_drawing_and_typing_are_kept_over_a_reload_without_the_host(user):
    user.open(THREE_FARMS)
    user.go_to("Draw")
    user.choose("Blue")
    user.drag((28, 7), (30, 7))
    user.go_to("Level")
    user.type("Level name", " Two")
    user.wait_until(lambda: user.run("return !!navigator.serviceWorker.controller"))
    user.host.refused = ("",)
    try:
        user.reload()
    finally:
        user.host.refused = ()
    column = [(28, 7), (29, 7), (30, 7)]
    assert user.code() == ac.dumps(
        LEVEL.add_land(column).recolour(column, "blue").set_name("Three Farms Two")
    )


def test_a_link_opens_and_the_code_and_its_link_are_copied(user):
    user.run("location.hash = arguments[0]", link_to(ISLES))
    user.wait_until(lambda: user.code() == ISLES)
    user.go_to("Share")
    user.press("Copy the code")
    user.wait_until(lambda: user.texts(".toast p") == ["The code is copied."])
    user.press("Copy a link")
    user.wait_until(lambda: user.texts(".toast p") == ["The link is copied."])
    user.forget_levels()
    user.paste_from_clipboard()
    user.wait_until(lambda: user.code() == ISLES)


def test_a_thread_is_a_list_of_pictures(user):
    user.paste(f"{THREE_FARMS}\n\n{HD}")
    widths = "return [...document.querySelectorAll('.collection img')].map(each => each.naturalWidth > 0)"
    user.wait_until(lambda: user.run(widths) == [True, True])


def test_a_photo_is_traced(user, tmp_path):
    image = pytest.importorskip("PIL.Image").new("RGBA", (120, 120), "white")
    image.paste("black", (20, 20, 100, 100))
    image.save(tmp_path / "square.png")
    user.run("window.Math.random = () => 0.25")
    user.pick_photo(tmp_path / "square.png")
    user.choose("Playtest for fair starts")
    user.press("Make the level")
    expected = ac.dumps(generate_level(Pixels(120, 120, image.tobytes()), playtest=False, seed=250_000))
    user.wait_until(lambda: user.stored_texts() == [expected])


def test_a_level_is_playtested_and_played(user):
    user.open(THREE_FARMS)
    user.go_to("Kingdoms")
    user.press("See who wins")
    user.wait_until(lambda: "Play 12 more" in user.texts("button"))
    wins = user.texts("[aria-label=Playtest] td:nth-child(2)")
    assert wins == [str(count) for count in ac.playtest(LEVEL, matches=12).wins.values()]

    purchase = next(each for each in ac.Game(LEVEL).legal_moves() if each.thing == "tower")
    user.go_to("Play")
    user.press("Buy a tower")
    user.drag(purchase.target)
    user.wait_until(lambda: user.texts(".purse b") == ["10 coins"])
    user.press("End turn")
    user.wait_until(lambda: user.texts(".turn") == ["Aqua to move, lap 2"])
    assert user.stored_texts() == [THREE_FARMS]


def test_vcmi_conditions_are_explained(user):
    user.go_to("VCMI")
    user.press("Victory")
    explanation = vc.Document(fixture_text("vcmi/header.json")).explain()
    user.wait_until(lambda: "".join(user.texts(".explanation")).split() == explanation.split())

"""Saved matches, playtests, and playing a level."""

import re

import antiyoy_codec as ac
from tests.web.user import ISLES, MATCH, THREE_FARMS, expect, sentences

LEVEL = ac.loads(THREE_FARMS)
SEED = 250_000


def go_to_event(user, index):
    user.field("Event").fill(str(index))
    expect(user.page.locator(".match-caption p")).to_have_text(re.compile(f"^{index}/"))


def start_game(user, code):
    user.page.evaluate("() => { Math.random = () => 0.25 }")  # The page's seed is a million times this.
    user.open(code)
    user.go_to("Play")
    expect(user.button("End turn")).to_be_enabled()


def tap(user, position):
    user.drag(position)
    user.wait()


def lit_hexes(user):
    """Read the positions back from the outlines, each of which starts at its hex's top left corner."""
    corners = re.findall(r"M(-?\d+) (-?\d+)", user.page.locator(".target").get_attribute("d"))
    columns_and_heights = [((int(x) + 15) // 45, -(int(y) + 26) // 26) for x, y in corners]
    return {((height - column) // 2, column) for column, height in columns_and_heights}


def test_stepping_through_a_saved_match(user):
    level = ac.loads(MATCH)
    positions, events = list(ac.replay(level)), level.history.event_list
    caption = user.page.locator(".match-caption p")
    user.open(MATCH)
    expect(caption).to_have_text(f"A saved match of {len(events)} events")
    user.press("Play")
    expect(caption).to_have_text(re.compile(rf"^([2-9]|\d\d)/{len(events)} "))
    go_to_event(user, 30)
    user.press("Next event")
    expect(caption).to_have_text(re.compile(f"^31/{len(events)} "))
    things = sum(not tile.is_free for tile in positions[31].board.values())
    expect(user.page.locator(".picture .pieces use")).to_have_count(things)

    user.press("Start here")
    expect(caption).to_have_count(0)
    assert user.copy_code() == ac.dumps(positions[31].restart())
    user.go_to_start()
    user.page.locator(".entry").nth(1).click()
    assert user.copy_code() == MATCH


def test_check_and_share_are_about_the_position_shown(user):
    code = ac.dumps(list(ac.replay(ac.loads(MATCH)))[30])
    user.open(MATCH)
    assert user.problems() == sentences(ac.check(MATCH))
    go_to_event(user, 30)
    expect(user.field("Level code")).to_have_value(code)
    assert user.problems() == sentences(ac.check(code)) != sentences(ac.check(MATCH))
    assert user.copy_code() == code
    expect(user.page.get_by_text("This is the position after event 30")).to_be_visible()
    user.press("Back to the level")
    assert user.copy_code() == MATCH


def test_a_playtest_is_the_librarys_and_each_match_can_be_stepped_through(user):
    result = ac.playtest(LEVEL, matches=12)
    user.open(THREE_FARMS)
    user.go_to("Kingdoms")
    user.press("See who wins")
    expect(user.button("Play 12 more")).to_be_visible()
    cells = user.page.get_by_role("table", name="Playtest").get_by_role("cell").all_text_contents()
    assert cells == [
        str(counts[colour]) for colour in result.wins for counts in (result.wins, result.first_out)
    ]

    match = result.saved_match(4)
    user.page.get_by_label("Step through a match").select_option("4")
    user.press("Next turn")
    first_turn = [type(each).__name__ for each in match.history.event_list].index("EndTurn") + 1
    expect(user.page.locator(".match-caption p")).to_have_text(re.compile(f"^{first_turn}/"))
    go_to_event(user, len(match.history.event_list))
    assert user.copy_code() == ac.dumps(match)
    user.press("Back to the level")
    assert user.copy_code() == THREE_FARMS


def test_a_playtest_can_be_cancelled_and_an_edit_clears_it(user):
    user.open(ac.dumps(ac.loads(ISLES).scale(1.5)))
    user.go_to("Kingdoms")
    # Cancel is pressed from inside the page, at the first result, so that no machine is too quick for it.
    user.page.evaluate("""() => new MutationObserver((_, observer) => {
        if (!document.querySelector("table[aria-label=Playtest]")) return;
        [...document.querySelectorAll("button")].find(button => button.textContent === "Cancel").click();
        observer.disconnect();
    }).observe(document.body, {subtree: true, childList: true})""")
    user.press("See who wins")
    expect(user.button("Play 12 more")).to_be_visible()
    user.copy_code()  # Any match that was still being played has ended by now.
    user.go_to("Kingdoms")
    expect(user.page.get_by_text(re.compile(r"^1 match\b"))).to_be_visible()
    user.enter("Money", 99)
    expect(user.button("See who wins")).to_be_visible()


def test_playing_lights_the_legal_moves_and_leaves_the_level_unchanged(user):
    game = ac.Game(LEVEL, seed=SEED)
    start_game(user, THREE_FARMS)
    expect(user.page.locator(".turn")).to_have_text("Aqua to move, lap 1")
    expect(user.button("Buy a baron")).to_be_disabled()

    moves = [each for each in game.legal_moves() if each.thing is None]
    tap(user, moves[0].source)
    assert lit_hexes(user) == {each.target for each in moves}
    tap(user, game.level.board.kingdoms["red"][0].capitals[0])
    expect(user.toast).to_contain_text("Cannot move the unit")
    tap(user, moves[-1].target)
    game.play(moves[-1])

    user.press("Buy a tower")
    towers = [each for each in game.legal_moves() if each.thing == "tower"]
    assert lit_hexes(user) == {each.target for each in towers}
    tap(user, towers[0].target)
    expect(user.page.locator(".purse")).to_contain_text("10 coins")
    user.press("Undo")
    expect(user.page.locator(".purse")).to_contain_text("25 coins")

    user.press("End turn")
    game.end_turn()
    while game.to_move != "aqua":
        game.play_computer_turn()
    expect(user.page.locator(".turn")).to_have_text("Aqua to move, lap 2")
    assert user.copy_code() == THREE_FARMS
    user.go_to("Play")
    user.press("Keep the match")
    expect(user.page.locator(".title")).to_contain_text("played")
    assert user.copy_code() == ac.dumps(game.level)


def test_a_game_ends_when_it_is_won(user):
    level = (
        LEVEL.remove_land(["blue", (31, 6)]).recolour((30, 5), "green").place((30, 5), "baron", ready=True)
    )
    board = ac.Game(level).level.board
    start_game(user, ac.dumps(level))
    tap(user, next(at for at, tile in board.items() if tile.unit == "baron"))
    tap(user, next(at for at in board.owned_by("red") if board[at].is_free))
    user.press("End turn")
    expect(user.page.locator(".turn")).to_have_text("Aqua has won")
    user.press("Play again")
    expect(user.page.locator(".turn")).to_have_text("Aqua to move, lap 1")


def test_a_level_that_cannot_be_played_says_why(user):
    user.open(ac.dumps(ac.new_level()))
    user.go_to("Play")
    expect(user.page.locator(".callout")).to_contain_text("no province")

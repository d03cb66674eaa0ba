"""Whole visits from an empty browser: loading, failures, reloads, working offline and new releases."""

import json
import os
import re
import shutil

import pytest

import antiyoy_codec as ac
from tests.web.browser import Host
from tests.web.user import ISLES, THREE_FARMS, User, expect, fixture_text, link_to

LEVEL = ac.loads(THREE_FARMS)
on_a_phone = pytest.mark.parametrize("newcomer", ["phone"], indirect=True)
"""For a test that starts Python again, and is about nothing that depends on the screen."""


def asks_before_leaving(page):
    return page.evaluate("!dispatchEvent(new Event('beforeunload', {cancelable: true}))")


def test_no_work_is_lost_to_a_slow_start_a_failed_download_or_a_crash(newcomer, host, tmp_path):
    user, page = newcomer, newcomer.page
    host.open.clear()
    page.goto(host.page_url)
    user.paste(THREE_FARMS)
    expect(user.field("Level code")).to_have_value(THREE_FARMS)
    expect(page.get_by_role("progressbar", name="Loading the tools")).to_be_visible()
    expect(page.locator(".map-message")).to_have_text(re.compile(r"Loading the tools… [1-9]\d?%"))

    host.refused = (".wasm",)
    host.open.set()
    expect(page.get_by_role("alert")).to_contain_text("could not be loaded")
    host.refused = ()
    user.press("Try again")
    user.wait()
    page.wait_for_function("() => navigator.serviceWorker.controller")  # The offline copy is still made.

    # The policy binds the worker too, so neither it nor the page can reach even another port.
    with Host(tmp_path) as other:
        for scope in page, page.workers[-1]:
            assert (
                scope.evaluate(
                    "url => fetch(url, {mode: 'no-cors'}).then(() => 'sent', () => 'blocked')", other.url
                )
                == "blocked"
            )
        assert other.requests == []

    user.go_to("Draw")
    user.choose("Tower")
    page.workers[-1].evaluate("self.onmessage = () => self.postMessage({type: 'failed', cause: 'crash'}); 0")
    user.drag((31, 5))
    expect(page.get_by_role("alert")).to_contain_text("stopped unexpectedly")
    expect(page.locator(".strokes use")).to_have_count(1)  # The stroke shows without Python.
    user.press("Try again")
    assert user.copy_code() == ac.dumps(LEVEL.place((31, 5), "tower"))

    page.workers[-1].evaluate("self.onmessage = null")  # It never answers, as in a search without end.
    user.go_to("Level")
    user.press("Flip across")
    user.press("Stop")
    assert user.copy_code() == ac.dumps(LEVEL.place((31, 5), "tower"))
    assert all(re.fullmatch(r"/some/path/[\w./-]*", path) for path in host.requests)


def test_the_page_works_offline_and_takes_up_a_new_release(newcomer, site, tmp_path):
    user, page = newcomer, newcomer.page
    folder = shutil.copytree(site / "some" / "path", tmp_path / "page")
    with Host(folder) as host:
        page.goto(host.url)
        user.open(THREE_FARMS)
        page.wait_for_function("() => navigator.serviceWorker.controller")
        expect(user.button("Update")).to_have_count(0)

        host.refused = ("",)
        page.reload()
        user.go_to("Level")
        user.press("Flip across")
        assert user.copy_code() == ac.dumps(LEVEL.mirror())

        index, worker = folder / "index.html", folder / "sw.js"
        index.write_text(index.read_text("utf-8").replace("<title>", "<title>Next "), "utf-8")
        worker.write_text(worker.read_text("utf-8").replace('"id":"', '"id":"next-'), "utf-8")
        os.utime(worker, (2**32, 2**32))  # The host tells a changed file by its date.
        host.refused, host.requests[:] = (), []
        page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
        expect(user.button("Update")).to_be_visible()
        page.reload() if user.has_touch else user.press("Update")  # Either way takes it up.
        expect(page).to_have_title(re.compile("^Next "))
        expect(user.field("Level code")).to_have_value(ac.dumps(LEVEL.mirror()))
        assert [path for path in host.requests if "assets" in path] == []
        assert ["next-" in name for name in page.evaluate("caches.keys()")] == [False, True]


def test_drafts_are_kept(newcomer, host):
    """Python is held back throughout: keeping work does not depend on it."""
    user, page = newcomer, newcomer.page
    host.open.clear()
    frozen = json.loads(fixture_text("web/drafts-v1.json"))
    from_the_future = {"antiyoy-codec/level/later": {"version": 2, "name": "Later", "text": "?", "saved": 0}}
    page.goto(host.page_url)
    page.evaluate(
        "all => { for (const key in all) localStorage.setItem(key, JSON.stringify(all[key])) }",
        frozen | from_the_future,
    )
    page.goto(host.page_url + "?again")
    expect(user.field("Level code")).to_have_value(frozen["antiyoy-codec/level/sample"]["text"])
    user.go_to("VCMI")
    expect(user.field("Conditions")).to_have_value(frozen["antiyoy-codec/conditions"]["text"])
    user.field("Conditions").fill('["fort"]')
    page.reload()
    expect(user.field("Conditions")).to_have_value('["fort"]')

    # Two browser tabs on one level follow each other, and either can undo the other's change.
    user.go_to("Antiyoy")
    other = User(page.context.new_page(), "desktop")
    other.page.goto(host.page_url)
    other.field("Level code").fill(ISLES)
    expect(user.field("Level code")).to_have_value(ISLES)
    other.page.close()
    user.press("Undo")
    expect(user.field("Level code")).to_have_value(frozen["antiyoy-codec/level/sample"]["text"])

    user.go_to_start()
    user.press("Delete Frozen sample")
    assert [each["name"] for each in user.drafts()] == ["Later"]
    user.press("Undo deleting Frozen sample")
    stored = {key: json.loads(entry) for key, entry in page.evaluate("({...localStorage})").items()}
    assert stored["antiyoy-codec/level/sample"] | {"saved": 0} == frozen["antiyoy-codec/level/sample"] | {
        "saved": 0
    }
    assert stored["antiyoy-codec/level/later"] == from_the_future["antiyoy-codec/level/later"]

    page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('full') } }")
    user.paste(ISLES)
    expect(page.get_by_role("alert")).to_contain_text("will not keep your latest work")
    expect(user.field("Level code")).to_have_value(ISLES)
    assert asks_before_leaving(page)


def test_two_browser_tabs_follow_each_other_on_the_vcmi_tab(newcomer, host):
    user, other = newcomer, User(newcomer.page.context.new_page(), "desktop")
    host.open.clear()
    user.page.goto(host.page_url)
    other.page.goto(host.page_url)
    other.go_to("VCMI")
    other.field("Conditions").fill('["fort"]')
    user.go_to("VCMI")
    expect(user.field("Conditions")).to_have_value('["fort"]')
    user.field("Conditions").fill('["tavern"]')
    expect(other.field("Conditions")).to_have_value('["tavern"]')
    other.press("Undo")
    expect(user.field("Conditions")).to_have_value('["fort"]')


def test_the_vcmi_draft_of_a_later_release_is_left_alone(newcomer, host):
    user, page = newcomer, newcomer.page
    key, later = "antiyoy-codec/conditions", json.dumps({"version": 2, "files": []})
    host.open.clear()
    page.goto(host.page_url)
    page.evaluate("([key, entry]) => localStorage.setItem(key, entry)", [key, later])
    page.reload()
    user.go_to("VCMI")
    expect(user.field("Conditions")).to_have_value("")
    assert not asks_before_leaving(page)
    user.field("Conditions").fill('["fort"]')
    expect(page.get_by_role("alert")).to_contain_text("will not keep your latest work")
    assert page.evaluate("({...localStorage})") == {key: later}


@on_a_phone
def test_edits_that_python_has_not_made_yet_outlast_the_page(newcomer, host):
    user, page = newcomer, newcomer.page
    page.goto(host.page_url)
    user.open(THREE_FARMS)
    user.go_to("Level")
    page.workers[-1].evaluate("self.onmessage = null")
    for button in "Flip across", "Flip down", "Undo":
        user.press(button)
    user.field("Level name").press_sequentially("My ")  # It keeps the focus.
    typed = user.field("Level name").input_value()
    assert not asks_before_leaving(page)  # iOS would not ask.
    page.reload()
    assert user.copy_code() == ac.dumps(LEVEL.mirror().set_name(typed))
    assert "edits" not in user.drafts()[0]


@on_a_phone
def test_the_frozen_draft_with_waiting_edits_opens(newcomer, host):
    frozen = fixture_text("web/drafts-v1-edits.json")
    newcomer.page.add_init_script(
        f"for (const [key, entry] of Object.entries({frozen})) localStorage[key] ??= JSON.stringify(entry)"
    )
    newcomer.page.goto(host.page_url)
    expected = LEVEL.add_land((27, 5), "green").place((27, 5), "baron", ready=True).set_name("Frozen")
    assert ac.diff(ac.loads(newcomer.copy_code()), expected) == []


def test_back_goes_through_the_pages_own_views(newcomer, host):
    user, page = newcomer, newcomer.page
    host.open.clear()
    page.goto(host.page_url + link_to(ISLES))
    expect(user.field("Level code")).to_have_value(ISLES)
    user.go_to("VCMI")
    page.go_back()
    expect(user.field("Level code")).to_have_value(ISLES)
    page.go_back()
    user.field("Paste a level").fill("half a cod")
    page.reload()
    expect(user.field("Paste a level")).to_have_value("half a cod")
    page.go_forward()
    expect(user.field("Level code")).to_have_value(ISLES)


@on_a_phone
def test_a_map_too_large_to_keep_does_not_bring_back_the_one_before(newcomer, host):
    user, page = newcomer, newcomer.page
    host.open.clear()
    page.goto(host.page_url)
    user.go_to("VCMI")
    user.pick_file("Open", "old.h3m", bytes(100))
    page.reload()
    expect(page.get_by_role("heading", name="old.h3m")).to_be_visible()
    user.pick_file("Open", "large.h3m", bytes(2**20))
    expect(page.get_by_text("too large to be kept")).to_be_visible()
    page.reload()
    expect(user.field("Conditions")).to_have_value("")


@on_a_phone
def test_webassembly_that_is_damaged_is_reported_and_any_media_type_will_do(newcomer, site, tmp_path):
    user, page = newcomer, newcomer.page
    folder = shutil.copytree(site / "some" / "path", tmp_path / "page")
    wasm = next(folder.rglob("*.wasm"))
    whole = wasm.read_bytes()
    wasm.write_bytes(whole[:1000])
    with Host(folder, media_types={".wasm": "application/octet-stream"}) as host:
        host.refused = (next(folder.rglob("python-*.js")).name,)
        page.goto(host.url)
        expect(page.get_by_role("alert")).to_contain_text("Check your connection")
        host.refused = ()
        user.press("Try again")
        expect(page.get_by_role("alert")).to_contain_text("arrived but could not start")
        wasm.write_bytes(whole)
        os.utime(wasm, (2**32, 2**32))
        user.press("Try again")
        user.open(THREE_FARMS)
        expect(user.map).to_have_accessible_name("Map of 12 hexes")


@on_a_phone
def test_a_browser_that_is_too_old_is_told_the_minimum(newcomer, host):
    newcomer.page.add_init_script("delete window.DecompressionStream")
    newcomer.page.goto(host.page_url)
    expect(newcomer.page.get_by_text("Safari or iOS 16.4")).to_be_visible()
    assert [path for path in host.requests if path.endswith(".wasm")] == []

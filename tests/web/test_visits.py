"""Whole visits from an empty browser: loading, failures, reloads, working offline and new releases."""

import json
import os
import re
import shutil

import antiyoy_codec as ac
from tests.web.browser import Host
from tests.web.user import ISLES, THREE_FARMS, User, expect, fixture_text

LEVEL = ac.loads(THREE_FARMS)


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
    assert asks_before_leaving(page)
    user.press("Try again")
    assert user.copy_code() == ac.dumps(LEVEL.place((31, 5), "tower"))
    assert not asks_before_leaving(page)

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
    from_the_future = {"antiyoy-codec/level/later": {"version": 2, "name": "Later", "text": "?"}}
    page.goto(host.page_url)
    page.evaluate(
        "all => { for (const key in all) localStorage.setItem(key, JSON.stringify(all[key])) }",
        frozen | from_the_future,
    )
    page.reload()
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
    expect(page.get_by_text("Your levels")).to_have_count(0)
    user.press("Undo")
    stored = {key: json.loads(entry) for key, entry in page.evaluate("({...localStorage})").items()}
    assert stored["antiyoy-codec/level/sample"] | {"saved": 0} == frozen["antiyoy-codec/level/sample"] | {
        "saved": 0
    }
    assert stored["antiyoy-codec/level/later"] == from_the_future["antiyoy-codec/level/later"]

    page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('full') } }")
    user.paste(ISLES)
    expect(page.get_by_role("alert")).to_contain_text("will not keep your latest work")
    expect(user.field("Level code")).to_have_value(ISLES)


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

"""One build and one browser for all the tests, and one running page for each size of screen."""

import importlib.util
import os
import shutil
import subprocess
import sys

import pytest

from tests.paths import ROOT
from tests.web.browser import SCREENS, Host, find_chromium, new_profile
from tests.web.user import User
from web.build import node_problem

PATH = "some/path/"
"""The page must work below any path of its host."""


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """The folder that a host serves, with the page below PATH."""
    missing = (
        node_problem()
        or (not find_chromium() and "There is no chromium on PATH, nor one named in ANTIYOY_CODEC_CHROMIUM.")
        or (not importlib.util.find_spec("playwright") and "Playwright, of the dev extra, is not installed.")
    )
    if missing:
        pytest.skip(f"the browser tests cannot run. {missing}")
    folder = tmp_path_factory.mktemp("site")
    if built := os.environ.get("ANTIYOY_CODEC_PAGE"):
        shutil.copytree(built, folder / PATH)
    else:
        subprocess.run([sys.executable, ROOT / "web" / "build.py", "--out", folder / PATH], check=True)
    return folder


@pytest.fixture(scope="session")
def browser(site, shared_chromium):
    return shared_chromium


@pytest.fixture(scope="session", params=SCREENS)
def running_page(request, browser, site):
    with Host(site) as host, new_profile(browser, request.param) as profile:
        user = User(profile.new_page(), request.param)
        user.page.goto(host.url + PATH)
        yield user


@pytest.fixture
def user(running_page):
    """A user at a page that earlier tests have used, since Python takes seconds to start."""
    yield running_page
    running_page.page.keyboard.press("Escape")
    running_page.go_to_start()
    # As if another browser tab had deleted every level.
    running_page.page.evaluate("() => { localStorage.clear(); dispatchEvent(new StorageEvent('storage')) }")
    errors, running_page.errors[:] = running_page.errors[:], []
    assert errors == []


@pytest.fixture
def host(site):
    with Host(site) as host:
        host.page_url = host.url + PATH
        yield host


@pytest.fixture(params=SCREENS)
def newcomer(request, browser):
    """A user with an empty browser, who has not gone to the page yet."""
    with new_profile(browser, request.param) as profile:
        user = User(profile.new_page(), request.param)
        yield user
        assert user.errors == []

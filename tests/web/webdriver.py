"""Firefox and WebKit, and a user of the page in them. Playwright drives only its own builds of these."""

import contextlib
import json
import os
import shutil
import subprocess

import pytest
from selenium import webdriver
from selenium.common import (
    ElementClickInterceptedException,
    NoSuchElementException,
    StaleElementReferenceException,
    WebDriverException,
)
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.by import By
from selenium.webdriver.support.expected_conditions import staleness_of
from selenium.webdriver.support.wait import WebDriverWait

from tests.web.browser import TIMEOUT_MS

WINDOW = 1280, 900
NOT_YET = ElementClickInterceptedException, NoSuchElementException, StaleElementReferenceException


def require(*names):
    """Return the path of the first of these programs that there is, or skip the test."""
    path = next(filter(None, map(shutil.which, names)), None)
    return path or pytest.skip(f"there is no {names[0]} on PATH")


@contextlib.contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = require("firefox", "firefox-esr")
    options.add_argument("-headless")
    with webdriver.Firefox(options, webdriver.FirefoxService(require("geckodriver"))) as driver:
        driver.set_window_size(*WINDOW)
        yield driver


@contextlib.contextmanager
def webkit():
    program = require("WebKitWebDriver")
    with virtual_screen() as display:
        service = webdriver.WebKitGTKService(program, env=os.environ | {"DISPLAY": display})
        with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
            driver.set_window_size(*WINDOW)
            yield driver


@contextlib.contextmanager
def virtual_screen():
    """Start Xvfb on a free display, and give its name. WebKitGTK has no headless mode."""
    command = [require("Xvfb"), "-displayfd", "1", "-screen", "0", "1400x1100x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            yield f":{server.stdout.readline().strip()}"
        finally:
            server.terminate()


BROWSERS = {"firefox": firefox, "webkit": webkit}


class WebDriverUser:
    def __init__(self, driver, host):
        self.driver, self.host, self.run = driver, host, driver.execute_script

    def wait_until(self, condition):
        return WebDriverWait(self.driver, TIMEOUT_MS / 1000, 0.1, NOT_YET).until(lambda _: condition())

    def wait(self):
        """Wait until the screen shows the result of all that was asked for."""
        self._next_frames()
        self.wait_until(lambda: self.texts(".workspace[data-busy=false]"))
        self._next_frames()

    def reload(self):
        """Reload as a user does. Firefox's driver has a refresh, but that passes the service worker by."""
        old_page = self.driver.find_element(By.TAG_NAME, "main")
        self.run("setTimeout(() => location.reload())")
        WebDriverWait(self.driver, TIMEOUT_MS / 1000, 0.1, [WebDriverException]).until(staleness_of(old_page))
        self.wait_until(lambda: self.driver.find_element(By.TAG_NAME, "main"))
        self.wait()

    def _next_frames(self):
        self.driver.execute_async_script("requestAnimationFrame(() => requestAnimationFrame(arguments[0]))")

    def _click(self, xpath):
        def attempt():
            self.run("document.querySelector('[aria-label=Dismiss]')?.click()")
            element = self.driver.find_element(By.XPATH, xpath)
            self.run("arguments[0].scrollIntoView({block: 'center'})", element)
            element.click()
            return True

        self.wait_until(attempt)

    def press(self, name):
        self._click(f"//button[not(@disabled or @role)][contains(., '{name}') or @aria-label='{name}']")

    def choose(self, name):
        self._click(f"//label[@title='{name}' or @class='checkbox' and contains(., '{name}')]")

    def go_to(self, name):
        self._click(f"//*[@id='{name.lower()}-tab']")

    def _field(self, label):
        xpath = f"//*[@aria-label='{label}' or @id=//label[.='{label}']/@for]"
        return self.wait_until(lambda: self.driver.find_element(By.XPATH, xpath))

    def type(self, label, text):
        self._field(label).send_keys(Keys.END, text)

    def paste(self, text):
        """Put a text in the box and open it. WebDriver cannot fill the clipboard, and types slowly."""
        script = "arguments[0].value = arguments[1]; arguments[0].dispatchEvent(new Event('input'))"
        self.run(script, self._field("Paste a level"), text)
        self._click("//button[.='Open']")

    def paste_from_clipboard(self):
        self._field("Paste a level").click()
        ActionChains(self.driver).key_down(Keys.CONTROL).send_keys("v").key_up(Keys.CONTROL).perform()

    def open(self, text):
        self.paste(text)
        self.wait()

    def pick_photo(self, path):
        self.driver.find_element(By.CSS_SELECTOR, "[accept^=image]").send_keys(str(path))

    def drag(self, *positions):
        self.wait()
        first, *rest = self.run(
            """const matrix = document.querySelector(".overlay").getScreenCTM();
            return arguments[0].map(([row, column]) => {
                const {x, y} = new DOMPoint(45 * column, -52 * row - 26 * column).matrixTransform(matrix);
                return [Math.round(x), Math.round(y)];
            })""",
            positions,
        )
        actions = ActionBuilder(self.driver, duration=0)
        actions.pointer_action.move_to_location(*first).pointer_down()
        for point in rest:
            actions.pointer_action.move_to_location(*point)
        actions.pointer_action.pointer_up()
        actions.perform()

    def texts(self, selector):
        return self.run(
            "return [...document.querySelectorAll(arguments[0])].map(a => a.textContent)", selector
        )

    def code(self):
        """The text in the editor under Check."""
        return self._field("Level code").get_property("value")

    def stored_texts(self):
        """The text of each level in the browser's storage, the newest first."""
        stored = self.run("return Object.keys(localStorage).map(key => [key, localStorage.getItem(key)])")
        entries = [json.loads(entry) for key, entry in stored if "/level/" in key]
        return [each["text"] for each in sorted(entries, key=lambda each: -each["saved"])]

    def forget_levels(self):
        """Go to the start, as if another browser tab had deleted every level."""
        self.run("localStorage.clear(); dispatchEvent(new StorageEvent('storage'))")
        self.go_to("Antiyoy")

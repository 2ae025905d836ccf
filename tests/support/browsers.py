"""Chromium and WebKitGTK behind the same few methods, each with a phone's screen."""

import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

from helpers import needs

WIDTH = 360
HEIGHT = 740


class Chromium:
    def __init__(self, page):
        self.page = page

    def open(self, url):
        self.page.goto(url)

    def reload(self):
        self.page.reload()

    def run(self, body, *arguments):
        return self.page.evaluate(f"given => (function () {{ {body} }})(...given)", list(arguments))

    def click(self, x, y):
        self.page.mouse.click(x, y)

    def type(self, text):
        for character in text:
            if key := {"\t": "Tab", "\n": "Enter"}.get(character):
                self.page.keyboard.press(key)
            else:
                self.page.keyboard.type(character)

    def choose_file(self, path):
        self.page.locator("input[type=file]").set_input_files(path)


class WebKit:
    def __init__(self, driver):
        self.driver = driver

    def open(self, url):
        self.driver.get(url)

    def reload(self):
        self.driver.refresh()

    def run(self, body, *arguments):
        return self.driver.execute_script(body, *arguments)

    def click(self, x, y):
        from selenium.webdriver.common.actions.action_builder import ActionBuilder

        actions = ActionBuilder(self.driver, duration=0)
        actions.pointer_action.move_to_location(round(x), round(y)).click()
        actions.perform()

    def type(self, text):
        from selenium.webdriver import ActionChains, Keys

        ActionChains(self.driver).send_keys(text.replace("\t", Keys.TAB).replace("\n", Keys.ENTER)).perform()

    def choose_file(self, path):
        self.driver.find_element("css selector", "input[type=file]").send_keys(str(Path(path).resolve()))


@contextmanager
def virtual_screen():
    xvfb = needs(shutil.which("Xvfb"), "Xvfb")
    with subprocess.Popen(
        [xvfb, "-displayfd", "1", "-screen", "0", "1280x1024x24", "-nolisten", "tcp"],
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        text=True,
    ) as process:
        try:
            yield f":{process.stdout.readline().strip()}"
        finally:
            process.terminate()


@contextmanager
def webkit():
    from selenium.webdriver import WebKitGTK, WebKitGTKOptions, WebKitGTKService

    driver_path = needs(shutil.which("WebKitWebDriver"), "WebKitWebDriver")
    options = WebKitGTKOptions()
    options.binary_location = str(
        needs(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"), None), "MiniBrowser")
    )
    options.add_argument("--automation")
    with virtual_screen() as display:
        environment = os.environ | {"DISPLAY": display, "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
        with WebKitGTK(options, WebKitGTKService(driver_path, env=environment)) as driver:
            driver.set_window_size(WIDTH, HEIGHT + 40)
            yield WebKit(driver)

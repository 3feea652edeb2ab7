"""Debian's WebKit on a virtual screen, driven by Selenium. It is newer than Safari 15."""

import os
import socket
from contextlib import contextmanager

from selenium import webdriver
from selenium.webdriver.common.keys import Keys

from tests import needs
from tests.services.processes import Process, free_port, wait_until

IN_SIGHT = """
const [selector, text] = arguments;
return [...document.querySelectorAll(selector)]
  .filter((element) => element.offsetHeight && element.textContent.includes(text));
"""


@contextmanager
def launched_webkit(folder):
    program = needs.program("WebKitWebDriver", package="webkit2gtk-driver")
    screen = needs.program("xvfb-run", package="xvfb")
    port = free_port()

    def is_listening():
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    command = [screen, "--auto-servernum", "--server-args=-screen 0 1400x1400x24"]
    env = os.environ | {"HOME": str(folder), "TMPDIR": str(folder)}
    server = Process(
        [*command, program, f"--port={port}"], folder / "webkit.log", ready=is_listening, env=env
    )
    try:
        server.start()
        options = webdriver.WebKitGTKOptions()
        with webdriver.Remote(f"http://127.0.0.1:{port}", options=options) as driver:
            yield Browser(driver)
    finally:
        server.signal_all(server.stop_signal)  # so that Xvfb frees its display
        server.stop()


class Browser:
    """The few steps of a walk. Each waits for what it needs."""

    def __init__(self, driver):
        self.driver = driver

    def shown(self, selector, text=""):
        return self.driver.execute_script(IN_SIGHT, selector, text)

    def see(self, selector, text=""):
        """The first element in sight that has this text."""
        try:
            return wait_until(lambda: self.shown(selector, text), f"{selector} {text}", 60)[0]
        except TimeoutError as error:
            error.add_note(self.driver.execute_script("return document.body.innerText"))
            raise

    def press(self, name):
        self.see("button:not([aria-disabled=true])", name).click()

    def enter(self, text):
        """Type wherever the focus is."""
        self.driver.switch_to.active_element.send_keys(text, Keys.ENTER)

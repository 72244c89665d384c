"""WebKitGTK, which is Safari's engine, on a display of its own and under Safari's rule for sound."""

import os
import socket
import subprocess
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.webdriver.common.proxy import Proxy

from tests.support.programs import free_port, need
from tests.webkit.page import Page

SOUND_NEEDS_A_TAP = ["--media-playback-requires-user-gesture=true", "--autoplay-policy=deny"]


@pytest.fixture(scope="module")
def display():
    """The name of a new X display. Xvfb takes the first free number, and prints it when it is ready."""
    command = [need("Xvfb", package="xvfb"), "-displayfd", "1", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as xvfb:
        try:
            yield f":{int(xvfb.stdout.readline())}"
        finally:
            xvfb.terminate()


@pytest.fixture(scope="module")
def dead_end():
    """A proxy that refuses every connection. All hosts but 127.0.0.1 go through it, so none can be reached."""
    with socket.socket() as never_listening:
        never_listening.bind(("127.0.0.1", 0))
        address = "{}:{}".format(*never_listening.getsockname())
        yield Proxy({"httpProxy": address, "sslProxy": address, "noProxy": ["127.0.0.1"]})


@pytest.fixture(scope="module")
def webkit(display, dead_end, tmp_path_factory):
    driver = need("WebKitWebDriver", package="webkit2gtk-driver")
    folders = os.pathsep.join(map(str, Path("/usr/lib").glob("*/webkit2gtk-4.1")))
    options = webdriver.WebKitGTKOptions()
    options.binary_location = need("MiniBrowser", package="webkit2gtk-driver", path=folders)
    options.arguments.extend(["--automation", *SOUND_NEEDS_A_TAP])
    options.proxy = dead_end
    environment = {
        "PATH": os.environ["PATH"],
        "HOME": str(tmp_path_factory.mktemp("webkit")),
        "DISPLAY": display,
        "LANG": "C.UTF-8",
        "NO_AT_BRIDGE": "1",
        "WEBKIT_DISABLE_COMPOSITING_MODE": "1",  # without a graphics card it only costs time
    }
    # Selenium looks for a driver online only when it is given none.
    service = webdriver.WebKitGTKService(driver, port=free_port(), env=environment)
    with webdriver.WebKitGTK(options, service) as browser:
        browser.set_window_size(450, 800)  # as near to a phone as it goes
        yield browser


@pytest.fixture
def page(webkit, server):
    """The browser as a newcomer has it. Tests share one, because starting it costs more than a game."""
    page = Page(webkit, server.url)
    yield page
    page.forget()

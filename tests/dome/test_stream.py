"""The page, in a real browser."""

import base64
import io
import os
import shutil
import socket
import time
import urllib.error
import urllib.parse
import urllib.request

import numpy as np
import pytest
from PIL import Image
from selenium import webdriver
from selenium.webdriver.chrome.service import Service

from conftest import eventually

VIEW = "--camera 45,5,3000,90,0,0 --time 2026-06-21T12:00Z --quality basic --size 321x200"


@pytest.fixture
def browser(tmp_path):
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    # It can reach only this machine, where a page of another name is not a secure one.
    for argument in ("--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync",
                     "--disable-background-networking", "--disable-component-update", "--no-proxy-server",
                     "--host-resolver-rules=MAP viewer.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
                     f"--user-data-dir={tmp_path}/profile", *["--no-sandbox"] * (os.geteuid() == 0)):
        options.add_argument(argument)
    environment = {name: value for name, value in os.environ.items() if name != "LD_LIBRARY_PATH"}
    with webdriver.Chrome(service=Service(shutil.which("chromedriver"), env=environment),
                          options=options) as opened:
        yield opened


def stream(desk, more=""):
    viewer = desk.start(
        f"run {desk.scene()} {VIEW} --headless --stream 127.0.0.1:0 --rate 30 --report report.json {more}")
    return viewer, viewer.says(r"^ready.*streaming at (\S+)")[1]


def shown(browser):
    return int(browser.execute_script("return document.querySelector('canvas').dataset.frames ?? 0"))


def picture_in(browser):
    url = browser.execute_script("return document.querySelector('canvas').toDataURL()")
    return np.asarray(Image.open(io.BytesIO(base64.b64decode(url.split(",")[1]))))[:200, :321, :3] / 255


@pytest.mark.parametrize("host, codec", [("127.0.0.1", "h264"), ("viewer.test", "jpeg")])
def test_chromium_shows_the_stream_and_moves_the_camera(desk, browser, host, codec):
    wanted = desk.render(f"{desk.scene()} {VIEW}")
    viewer, url = stream(desk, "--validate")
    browser.get(url.replace("127.0.0.1", host))
    eventually(lambda: shown(browser) > 10 and np.abs(picture_in(browser) - wanted).mean() < 0.01)
    canvas = browser.find_element("id", "picture")
    assert canvas.get_attribute("data-codec") == codec

    def wait_for_frames():
        first = shown(browser)
        eventually(lambda: shown(browser) > first + 8)
    webdriver.ActionChains(browser).key_down("w").perform()
    wait_for_frames()
    webdriver.ActionChains(browser).key_up("w").drag_and_drop_by_offset(canvas, 100, 60).perform()
    wait_for_frames()
    assert np.abs(picture_in(browser) - wanted).mean() > 0.03
    viewer.stop()
    camera = desk.json("report.json")["camera"]
    assert camera["lon"] > 5.0001 and camera["lat"] == pytest.approx(45, abs=0.01)
    assert abs(camera["heading"] - 90) > 5 and abs(camera["pitch"]) > 3
    eventually(lambda: "has stopped" in browser.find_element("id", "status").get_attribute("textContent"))


class Watcher:
    """A WebSocket by hand."""

    def __init__(self, url):
        parts = urllib.parse.urlsplit(url)
        self.socket = socket.create_connection((parts.hostname, parts.port), 60)
        self.socket.sendall(
            f"GET /?{parts.query} HTTP/1.1\r\nHost: x\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
            "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n".encode())
        self.file = self.socket.makefile("rb")
        self.status = int(self.file.readline().split()[1])
        while self.file.readline().strip():
            pass

    def say(self, *messages):
        for text in messages:
            self.socket.sendall(bytes([0x81, 0x80 + len(text), 0, 0, 0, 0]) + text.encode())

    def take(self):
        kind, size = self.file.read(2)
        size = int.from_bytes(self.file.read({126: 2, 127: 8}[size]), "big") if size > 125 else size
        content = self.file.read(size)
        return np.asarray(Image.open(io.BytesIO(content[1:]))) / 255 if kind == 0x82 else self.take()


def test_a_slow_viewer_drops_frames_and_delays_no_one(desk):
    viewer, url = stream(desk)
    slow, quick = Watcher(url), Watcher(url)
    slow.say("start jpeg")
    first = slow.take()
    slow.take()
    quick.say("start jpeg", "buttons 1", "drag 0 150", "buttons 0")
    for _ in range(60):
        last = quick.take()
        quick.say("shown")
    slow.say("shown")
    # Its third picture is of now, but for any terrain that is still arriving.
    assert 4 * np.abs(slow.take() - last).mean() < np.abs(first - last).mean()
    viewer.stop()


def test_nothing_is_served_without_the_token_and_nonsense_does_no_harm(desk):
    viewer, url = stream(desk)
    assert url.split("=")[1] != stream(desk)[1].split("=")[1]
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    for wrong in (url.split("?")[0], url[:-1], url + "0", url.split("=")[0] + "="):
        with pytest.raises(urllib.error.HTTPError, match="403"):
            opener.open(wrong)
        assert Watcher(wrong).status == 403
    assert b"<canvas" in opener.open(url).read()
    watchers = [Watcher(url) for _ in range(17)]
    assert [watcher.status for watcher in watchers] == [101] * 16 + [503]
    watchers[0].say("", "drag", "drag nan inf", "wheel 1e999", "typed -1", "typed 1e99", "down Escape",
                    "start x", "shown")
    for _ in range(3):
        watchers[0].take()
        watchers[0].say("shown")
    # A key that is held when its page closes is let go.
    watchers[1].say("down KeyE")
    time.sleep(0.5)
    watchers[1].socket.shutdown(socket.SHUT_RDWR)

    def is_at_rest():
        watchers[0].say("shown")
        return np.array_equal(watchers[0].take(), watchers[0].say("shown") or watchers[0].take())
    eventually(is_at_rest)
    assert "cannot serve on" in desk.complaint(
        f"run scene.xml --headless --stream {urllib.parse.urlsplit(url).port}")
    viewer.stop()
    assert desk.json("report.json")["camera"]["height"] > 3000

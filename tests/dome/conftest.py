import json
import os
import re
import subprocess
import time

import numpy as np
import pytest
from PIL import Image

PROGRAM = os.environ["EARTHRISE_PROGRAM"]
# What Python needs to load a library that was built with a sanitizer.
PRELOAD = {"LD_PRELOAD": os.environ.get("EARTHRISE_PRELOAD", "")}
# Seconds that a program may take, which a sanitizer slows.
PATIENCE = 1200 if PRELOAD["LD_PRELOAD"] else 120


def eventually(condition, seconds=PATIENCE / 3):
    """Its first true answer."""
    deadline = time.monotonic() + seconds
    while not (answer := condition()):
        assert time.monotonic() < deadline, "it never came true"
        time.sleep(0.05)
    return answer


class Process(subprocess.Popen):
    def __init__(self, words, stem, **options):
        self.stem = stem
        with open(f"{stem}.out", "w") as out, open(f"{stem}.err", "w") as err:
            super().__init__([str(word) for word in words], stdout=out, stderr=err, **options)

    def said(self, stream="err"):
        with open(f"{self.stem}.{stream}") as file:
            return file.read()

    def says(self, pattern, stream="err"):
        def find():
            has_ended = self.poll() is not None
            found = re.search(pattern, self.said(stream), re.MULTILINE)
            assert found or not has_ended, self.said()
            return found
        return eventually(find)

    def ends_well(self):
        assert self.wait(PATIENCE) == 0, self.said()

    def stop(self):
        self.terminate()
        self.ends_well()


class Desk:
    """A folder to run programs in, with no display."""

    def __init__(self, folder):
        self.folder = folder
        self.environment = {name: value for name, value in os.environ.items() if "DISPLAY" not in name}
        self.processes = []

    def spawn(self, *words, stdin=subprocess.DEVNULL, **environment):
        stem = self.folder / f"process-{len(self.processes)}"
        self.processes.append(
            Process(words, stem, cwd=self.folder, stdin=stdin, env={**self.environment, **environment}))
        return self.processes[-1]

    def start(self, line, *more, **options):
        return self.spawn(PROGRAM, *line.split(), *more, **options)

    def run(self, line, *more):
        process = self.start(line, *more)
        process.ends_well()
        return process

    def complaint(self, line, *more, **options):
        process = self.start(line, *more, **options)
        assert process.wait(PATIENCE) == 1, process.said()
        return process.said()

    def write(self, name, content):
        (self.folder / name).parent.mkdir(exist_ok=True)
        (self.folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return name

    def scene(self, display="", more="", name="scene.xml"):
        return self.write(name, f"<scene>{more}{display}</scene>")

    def picture(self, name):
        """Its values from 0 to 1, or those of a TIFF."""
        with Image.open(self.folder / name) as image:
            return np.asarray(image) / (255 if name.endswith(".png") else 1)

    def render(self, line, *more):
        self.run(f"render -o picture.png --validate {line}", *more)
        return self.picture("picture.png")

    def json(self, name):
        return json.loads((self.folder / name).read_text())

    def open_display(self, size="1000x700"):
        server = self.spawn("Xvfb", "-displayfd", 1, "-screen", 0, size + "x24", "-nolisten", "tcp",
                            "-noreset")
        self.environment.update(DISPLAY=":" + server.says(r"(\d+)\n", "out")[1], HOME=str(self.folder))
        self.spawn("openbox", "--sm-disable")
        eventually(lambda: self.spawn("xdotool", "get_num_desktops").wait() == 0)

    def xdotool(self, line):
        process = self.spawn("xdotool", *line.split())
        process.ends_well()
        return process.said("out").strip()

    def on_screen(self, window):
        dump = self.spawn("xwd", "-silent", "-nobdrs", "-id", window, "-out", "window.xwd")
        dump.ends_well()
        raw = (self.folder / "window.xwd").read_bytes()
        header = np.frombuffer(raw[:100], ">u4")
        rows = np.frombuffer(raw[header[0] + 12 * header[19]:], np.uint8).reshape(header[5], -1)
        return rows[:, :header[4] * header[11] // 8].reshape(header[5], header[4], -1)[..., 2::-1] / 255


@pytest.fixture
def desk(tmp_path):
    opened = Desk(tmp_path)
    yield opened
    for process in reversed(opened.processes):
        process.terminate()
        try:
            process.wait(15)
        except subprocess.TimeoutExpired:
            process.kill()
            process.wait()
    # No test reads the status of a process that it leaves running.
    for process in opened.processes:
        assert not re.search(r"SUMMARY: \w+Sanitizer", process.said()), process.said()

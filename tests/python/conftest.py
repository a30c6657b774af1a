import re
import subprocess

import pytest

import earthrise
from support import PROGRAM, write_roof


@pytest.fixture(scope="session")
def terrain(tmp_path_factory):
    return write_roof(tmp_path_factory.mktemp("data") / "terrain")


@pytest.fixture
def start_viewer():
    """Gives the process and its address. It draws nothing."""
    started = []

    def start(*arguments, port=0):
        line = [PROGRAM, "run", "--headless", "--rate=0", f"--listen=native://127.0.0.1:{port}", *arguments]
        process = subprocess.Popen(line, stderr=subprocess.PIPE, text=True)
        started.append(process)
        ready = next(said for said in process.stderr if said.startswith("ready"))
        return process, re.search(r"127\.0\.0\.1:\d+", ready)[0]

    yield start
    for process in started:
        process.kill()
        process.communicate()


@pytest.fixture(params=["scene", "viewer"])
def world(request):
    """Each of the two that take commands, with no planet."""
    with earthrise.Scene() if request.param == "scene" else earthrise.connect(
            start="own", arguments=["--headless"]) as opened:
        yield opened


def pytest_configure(config):
    config.addinivalue_line("filterwarnings", "error::earthrise.EarthriseWarning")

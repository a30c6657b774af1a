"""Follows the manual's tutorials with an installed copy. Only sizes, frame rates and the port differ."""

import os
import re
import socket
import subprocess
import time
from pathlib import Path

import numpy as np
import pytest

from conftest import PRELOAD, PROGRAM

ROOT = Path(__file__).parents[2]
DATA = ROOT.parent / "shared/data"
needs_data = pytest.mark.skipif(not DATA.exists(), reason="needs the real data in ../shared/data")
SHRINKING = int(os.environ.get("EARTHRISE_TUTORIAL_SHRINKING", 4))


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    if "EARTHRISE_INSTALLED" in os.environ:
        return Path(os.environ["EARTHRISE_INSTALLED"])
    folder = tmp_path_factory.mktemp("installed")
    subprocess.run(["cmake", "--install", Path(PROGRAM).parents[1], "--prefix", folder], check=True,
                   stdout=subprocess.DEVNULL)
    return folder


def free_port():
    with socket.socket(type=socket.SOCK_DGRAM) as probe:
        probe.bind(("127.0.0.1", 0))
        return str(probe.getsockname()[1])


def follow(desk, prefix, name, **files):
    """What its commands print. A window stays open to the end of its block."""
    for link, target in files.items():
        (desk.folder / link).parent.mkdir(exist_ok=True)
        (desk.folder / link).symlink_to(DATA / target)
    desk.open_display()
    desk.environment.update(PATH=f"{prefix}/bin:/usr/bin:/bin",
                            PYTHONPATH=str(prefix / "lib/python3/dist-packages"))
    text = (ROOT / f"docs/tutorial-{name}.md").read_text()
    text = re.sub(r"(\d+)x(\d+)", lambda it: "x".join(str(int(n) // SHRINKING) for n in it.groups()), text)
    text = text.replace("--fps 30", "--fps 0.5").replace("8004", free_port()).replace("\\\n", "")
    printed = ""
    for file, block in re.findall(r"(?:`(\S+)`:\n\n)?```\w+\n(.*?)```", text, re.DOTALL):
        if file:
            desk.write(file, block)
            continue
        windows = []
        for line in block.splitlines():
            process = desk.spawn("bash", "-c", "exec " + line, **PRELOAD)
            if line.startswith("earthrise run"):
                process.says("^ready")
                windows.append(process)
            else:
                process.ends_well()
                printed += process.said("out")
        for window in windows:
            # Once a host falls silent, its entities go on a little before they return to its last poses.
            time.sleep(1)
            window.stop()
    # The sample aircraft has some lines, which are not drawn.
    assert not [it for process in desk.processes
                for it in re.findall(r"earthrise: warning: (?!\S*aircraft.flt).*", process.said())]
    return printed


def frames_of(desk, video):
    raw = subprocess.check_output(["ffmpeg", "-v", "error", "-i", desk.folder / video, "-s", "96x32",
                                   "-f", "rawvideo", "-pix_fmt", "gray", "-"])
    return np.frombuffer(raw, np.uint8).reshape(-1, 32, 96) / 255


@needs_data
def test_a_simulator_flies_a_night_approach_on_three_channels(desk, prefix):
    follow(desk, prefix, "simulator", **{"dem.tif": "terrain/earth/rmnp-dem.tif",
                                         "ortho.tif": "terrain/earth/rmnp-rgb.tif",
                                         "aircraft.flt": "models/flt-made-cessna/cessna_dof.flt"})
    frames = frames_of(desk, "approach.mp4")
    assert len(frames) >= 9
    # Under the horizon, the brightest column is the runway's, straight ahead.
    assert frames[0, 16:].max(axis=0).argmax() == pytest.approx(47.5, abs=2)
    desk.run("render approach.rec --size 32x32 -o end.png --report end.json")
    own, = desk.json("end.json")["entities"]
    assert (own["lat"], own["height"]) == pytest.approx((40.2727 - 200 / 111_040, 2670.48), abs=1e-4)


@needs_data
def test_a_planner_maps_a_year_and_rides_the_traverse(desk, prefix):
    follow(desk, prefix, "moon", **{"moon/LDEM_4.IMG": "terrain/moon/LDEM_4.IMG",
                                    "moon/LDEM_4.LBL": "terrain/moon/LDEM_4.LBL",
                                    "moon/far.tif": "terrain/moon/south_pole_80s_400m.tif",
                                    "moon/near.tif": "terrain/moon/connecting_ridge_40m.tif"})
    year = desk.picture("year/average_illumination.tif")
    assert np.nanmax(year) > 4 * np.nanmin(year)
    route = np.genfromtxt(desk.folder / "plan/route.csv", delimiter=",", names=True)
    assert route["lat"][-1] == pytest.approx(-89.53, abs=0.001) and route["battery_wh"].min() >= 300
    first, *_, last = frames_of(desk, "drive.mp4")
    assert first.max() > 0.3 and np.abs(first - last).mean() > 0.01


def test_a_modeller_drives_over_bumps_and_rests_at_the_springs_sag(desk, prefix):
    printed = follow(desk, prefix, "vehicle")
    rest = float(re.search(r"height of (\S+) m", printed)[1])
    assert rest == pytest.approx(0.01 + 0.3 + 0.5 - 800 * 9.81 / 4 / 20_000, abs=0.001)
    assert len(frames_of(desk, "ride.mp4")) == 8

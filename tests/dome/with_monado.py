"""Monado's simulated headset. scripts/headset fetches that, and runs this."""

import json
import os
import tempfile
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from conftest import PROGRAM, eventually
from geometry import tiles

MONADO = Path(os.environ["MONADO"])
LIBRARIES = next(MONADO.glob("usr/lib/*-linux-gnu"))
# Both run on the C library that Monado came with.
LOADER = (next(LIBRARIES.glob("ld-linux*")), "--library-path",
          ":".join(str(LIBRARIES / name) for name in ("", "..", "blas", "lapack", "pulseaudio", "libproxy")))
BALL = """<terrain body="none"/><frame background="#3060c0"/><scenery>
  <entity shape="sphere" size="0.12,0.12,0.12" at="0.5,0,10" colour="#ff2000" shading="unlit"/></scenery>"""


@pytest.fixture
def service(desk):
    desk.open_display("1400x800")
    manifest = {
        "file_format_version": "1.0.0", "runtime": {"library_path": str(LIBRARIES / "libopenxr_monado.so")}
    }
    # A socket's name must be short.
    with tempfile.TemporaryDirectory() as sockets:
        desk.environment.update(
            XR_RUNTIME_JSON=str(desk.folder / desk.write("monado.json", json.dumps(manifest))),
            XDG_RUNTIME_DIR=sockets, SIMULATED_ENABLE="1", XRT_NO_STDIN="1", XRT_COMPOSITOR_FORCE_XCB="1",
            XRT_COMPOSITOR_SCALE_PERCENTAGE="50")
        process = desk.spawn(*LOADER, MONADO / "usr/bin/monado-service")
        eventually(lambda: process.poll() is not None or list(Path(sockets).glob("monado_comp_ipc")))
        assert process.poll() is None, process.said()
        yield process


def wear(desk, line):
    return desk.spawn(*LOADER, PROGRAM, *line.split(), "--xr")


def compositor_shows(desk, name):
    window = desk.xdotool("search --sync --onlyvisible --name Monado")
    picture = desk.on_screen(window)
    Image.fromarray(np.uint8(np.round(255 * picture))).save(Path(os.environ["PICTURES"]) / name)
    return picture


def ball_in(picture):
    rows, columns = np.nonzero((picture[..., 0] > 0.8) & (picture[..., 2] < 0.2))
    return np.array([columns.mean() + 0.5, rows.mean() + 0.5]) if rows.size > 50 else None


def test_both_eyes_are_drawn_from_their_own_places(desk, service):
    viewer = wear(desk, f"run {desk.scene(more=BALL)} --camera 0,0,10,90,0,0 --headless --quality low "
                        "--report report.json --screenshot eyes.png --validate")
    viewer.says("^ready.*in the headset Monado: Simulated HMD")
    eventually(
        lambda: all(ball_in(eye) is not None for eye in tiles(compositor_shows(desk, "ball.png"), 2, 1)))
    shown = tiles(compositor_shows(desk, "ball.png"), 2, 1)
    viewer.stop()

    drawn = tiles(desk.picture("eyes.png"), 2, 1)
    left, right = desk.json("report.json")["cameras"]
    assert (left["name"], right["name"]) == ("left", "right")
    assert np.subtract(left["at"], right["at"]) == pytest.approx([0, 0.063, 0], abs=0.01)
    assert np.linalg.norm(np.add(left["at"], right["at"]) / 2 - [0, 0, 10]) < 0.3
    for eye, picture, seen in zip((left, right), drawn, shown):
        # The ball is where the eye's pose and frustum put it, and the compositor keeps its colour.
        axis, angle = np.array(eye["local"]["rvec"]), np.linalg.norm(eye["local"]["rvec"])
        axis, point = axis / angle, np.array([0.5, 0, 10])
        point = (point * np.cos(angle) + np.cross(axis, point) * np.sin(angle) + axis * (axis @ point) *
                 (1 - np.cos(angle)) + eye["local"]["tvec"])
        pixel = (np.array(eye["camera_matrix"]) @ point)[:2] / point[2] + 0.5 - eye["viewport"][:2]
        assert ball_in(picture) == pytest.approx(pixel, abs=2)
        colours = [it[tuple(ball_in(it).astype(int)[::-1])] for it in (picture, seen)]
        assert colours[1] == pytest.approx(colours[0], abs=0.02)
    assert ball_in(shown[0])[0] - ball_in(shown[1])[0] > 10


def test_the_demo_flies_with_a_mirror_window_and_a_lost_runtime_is_named(desk, service):
    viewer = wear(desk, "demo --quality low --size 640x360")
    viewer.says("^ready")
    window = desk.xdotool("search --sync --onlyvisible --name ^Earthrise$")
    desk.xdotool(f"windowactivate --sync {window} key r windowminimize {window} sleep 8")
    assert compositor_shows(desk, "demo.png").std() > 0.05
    service.kill()
    assert viewer.wait(60) in (0, 1), viewer.said()
    assert "OpenXR runtime" in viewer.said().splitlines()[-1]

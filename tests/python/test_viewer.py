"""A real viewer on loopback, and what becomes of a script when that fails."""

import os
import signal
import socket
import threading
import time
from itertools import accumulate

import numpy as np
import pytest
from numpy.testing import assert_allclose

import earthrise
from earthrise import NoViewerError, RefusedError
from support import frames_of, lid_stl


@pytest.fixture
def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@pytest.mark.parametrize("mode", ["keep", "lockstep"])
def test_every_step_is_in_the_saved_run(mode, tmp_path):
    with earthrise.connect(start="own", mode=mode, arguments=["--headless"]) as viewer:
        ball = viewer.sphere("ball")
        for step in range(101):
            with viewer.step(step / 100):
                ball.pose((step ** 2, 0, 2))
        recording = viewer.save(tmp_path / "run.rec")
    with earthrise.Scene(recording) as replay:
        assert replay.duration == replay.now == 1
        assert "ball" in replay and "bat" not in replay
        for step in range(100, -1, -1):
            replay.begin_step(step / 100)
            assert replay.cast((-5, 0, 2), (1e5, 0, 2)).point[0] == pytest.approx(step ** 2 - 0.5, abs=0.01)


def test_an_earlier_refusal_comes_before_a_definition_is_sent(start_viewer, tmp_path):
    with earthrise.connect(start_viewer()[1], start="never") as viewer:
        ball = viewer.sphere("ball")
        viewer.sync()
        ball.points(np.zeros((4, 3)))
        with pytest.raises(RefusedError, match="ball"):
            viewer.box("box", at=(5, 0, 0))
        assert "box" not in viewer and not viewer.cast((5, 0, 5), (5, 0, 0.1)).hit
        with pytest.raises(earthrise.InputError, match="mp4"):
            viewer.save(tmp_path / "run.avi")


def test_a_run_with_cameras_becomes_a_video_in_the_viewer_or_here(tmp_path):
    with earthrise.connect(start="own", arguments=["--headless", "--quality=basic", "--validate"]) as viewer:
        box = viewer.box("box", color="red")
        viewer.camera("side", at=(0, -6, 1), look_at=(0, 0, 1))
        for step in range(5):
            with viewer.step(step / 4):
                box.pose((step - 1.5, 0, 1))
        videos = [viewer.save(tmp_path / "there.mp4", size=(64, 48), fps=4)]
        viewer.save(tmp_path / "run.rec")
    with earthrise.Scene(tmp_path / "run.rec", quality="basic", validate=True) as replay:
        videos.append(replay.video(tmp_path / "here.mp4", size=(64, 48), fps=4))
    for video in videos:
        rows = frames_of(video)[0][:4, 24].astype(int)
        middles = [np.flatnonzero(row[:, 0] > 1.5 * row[:, 2]).mean() + 0.5 for row in rows]
        assert_allclose(middles, 32 + (np.arange(4) - 1.5) / 5.7 * 32 / np.tan(np.pi / 6), atol=1.5)


def test_a_script_may_start_before_its_viewer(start_viewer, free_port):
    with earthrise.connect(f"127.0.0.1:{free_port}", start="never") as viewer:
        viewer.box(at=(0, 0, 3))
        viewer.box(colur="red")
        start_viewer(port=free_port)
        with pytest.raises(RefusedError, match="colur"):
            viewer.sync()
        assert viewer.cast((0, 0, 9), (0, 0, 0)).distance == pytest.approx(5.5)


def test_text_names_only_the_viewers_assets_and_warnings_come_as_events(start_viewer, tmp_path):
    (tmp_path / "assets").mkdir()
    for file in ("assets/lid.stl", "private.stl"):
        (tmp_path / file).write_bytes(lid_stl(2))
    with earthrise.connect(start_viewer("--assets", tmp_path / "assets")[1], start="never") as viewer:
        viewer.cad(model="lid.stl")
        assert viewer.cast((0, 0, 9), (0, 0, 1)).distance == pytest.approx(7)
        with pytest.raises(RefusedError, match="asset"):
            viewer.cad(model=str(tmp_path / "private.stl"))
        with pytest.raises(RefusedError, match="broken.glb"):
            viewer.add(model=earthrise.File("broken.glb", b"not a model"), at=(0, 0, 0))
        viewer.events()
        triangle = b"mtllib a.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n"
        viewer.cad(model=earthrise.File("a.obj", triangle),
                   files=earthrise.File("a.mtl", b"newmtl m\nmap_Kd absent.png\n"))
        assert any(kind == "warning" and "absent.png" in text for kind, text in viewer.events())
        assert viewer.events() == []


def test_real_time_mode_never_waits_and_pacing_holds_it_to_the_clock(start_viewer):
    process, address = start_viewer()
    with earthrise.connect(address, mode="real-time", start="never") as viewer:
        process.send_signal(signal.SIGSTOP)
        ball, begun = viewer.sphere(), time.monotonic()
        for step in range(201):
            viewer.begin_step(step / 100)
            ball.pose((0, 0, step))
            viewer.pace(speed=10)
        assert time.monotonic() - begun >= 0.2
        process.send_signal(signal.SIGCONT)
        assert viewer.cast((0, 0, 300), (0, 0, 0)).distance == pytest.approx(99.5, abs=0.01)


def test_a_dead_viewer_raises_and_goes_on_raising(start_viewer):
    process, address = start_viewer()
    with pytest.raises(NoViewerError, match="has gone"), earthrise.connect(address, start="never") as viewer:
        box = viewer.box()
        viewer.sync()
        process.kill()
        with pytest.raises(NoViewerError, match="has gone"):
            viewer.sync()
        box.change(color="red")


def test_a_viewer_that_never_comes_is_explained(free_port, tmp_path):
    with pytest.raises(NoViewerError, match=f"no viewer came to 127.0.0.1:{free_port}"):
        earthrise.connect(f"127.0.0.1:{free_port}", start="never", timeout=0.1).sync()
    with pytest.raises(NoViewerError, match="absent.xml"):
        earthrise.connect(start="own", arguments=["--headless", tmp_path / "absent.xml"]).box()
    with pytest.raises(earthrise.InputError, match="keep, real-time or lockstep"):
        earthrise.connect(start="own", mode="fast")


def test_ctrl_c_ends_the_wait_for_a_viewer(free_port):
    with pytest.raises(KeyboardInterrupt):
        with earthrise.connect(f"127.0.0.1:{free_port}", start="never", timeout=1e6) as viewer:
            threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT)).start()
            viewer.sync()


def test_a_viewer_of_another_version_is_named():
    # ZeroMQ's greeting and handshake (ZMTP 3.0), and then a reply that holds only its version.
    ready = b"\x05READY\x0bSocket-Type\x00\x00\x00\x06ROUTER"
    greeting = (b"\xff" + bytes(8) + b"\x7f\x03\x00NULL").ljust(64, b"\0") + bytes([4, len(ready)]) + ready
    with socket.create_server(("127.0.0.1", 0)) as server:
        viewer = earthrise.connect(f"127.0.0.1:{server.getsockname()[1]}", start="never")
        with server.accept()[0] as client:
            client.sendall(greeting)
            assert any(b"DEALER" in heard for heard in accumulate(iter(lambda: client.recv(99), b"")))
            client.sendall(bytes([0, 2, 1 << 3, 99]))
            with pytest.raises(earthrise.VersionError, match="version 99"):
                viewer.sync()

import json
import re
import subprocess

import numpy as np
import pytest
from numpy.testing import assert_allclose

import rig

MODEL = "tests/modelica/models/Ball.mo"


def circle(times):
    return np.column_stack([np.cos(2 * np.pi * times), np.sin(2 * np.pi * times), np.full_like(times, 0.1)])


def test_a_fast_run_of_ten_seconds_has_every_step_and_can_be_scrubbed(model, tmp_path):
    with rig.Viewer("--record", tmp_path / "run.rec", rate=5) as viewer:
        model.run(viewer, "-stopTime=10", "-noEventEmit")
    times, poses = rig.Recording(tmp_path / "run.rec").series("ball")
    assert_allclose(times, np.arange(1001) / 100, atol=1e-9)
    assert_allclose(poses[:, :3], circle(times), atol=1e-8)
    assert_allclose(rig.drawn_at(tmp_path / "run.rec", 7.31)["ball"]["at"], poses[731, :3], atol=1e-6)


@pytest.mark.parametrize("mode", [1, 2, 3], ids=["keep", "real-time", "lockstep"])
def test_it_starts_its_own_viewer_and_saves_up_to_a_stop_time_between_samples(model, tmp_path, mode):
    model.run(None, "-stopTime=0.125", earthrise__mode=mode, earthrise__recording=tmp_path / "run.rec",
              earthrise__arguments=f"--size 160x90 --quality basic --report '{tmp_path}/a b.json'")
    _, poses = rig.Recording(tmp_path / "run.rec").series("ball")
    assert_allclose(poses[-1, :3], [0.5**0.5, 0.5**0.5, 0.1], atol=1e-8)
    assert mode == 2 or len(poses) == 14
    assert (tmp_path / "a b.json").exists()


def test_a_real_time_run_in_a_scene_is_saved_too(model, tmp_path):
    (tmp_path / "site.xml").write_text(
        '<scene><terrain body="none"/><scenery><entity name="a.post" shape="box"/></scenery></scene>')
    model.run(None, "-stopTime=0.125", earthrise__mode=2, earthrise__recording=tmp_path / "run.rec",
              earthrise__scene=tmp_path / "site.xml")
    assert set(rig.drawn_at(tmp_path / "run.rec", 0.1)) >= {"post", "ball"}


def test_it_saves_a_video(model, tmp_path):
    model.run(None, "-stopTime=0.5", earthrise__video=tmp_path / "run.mp4", earthrise__fps=10,
              earthrise__arguments="--quality basic",
              **{"earthrise__videoSize[1]": 96, "earthrise__videoSize[2]": 64})
    probe = ["ffprobe", "-v", "error", "-show_streams", "-of", "json", tmp_path / "run.mp4"]
    stream = json.loads(subprocess.check_output(probe))["streams"][0]
    assert (stream["width"], stream["height"], stream["r_frame_rate"]) == (96, 64, "10/1")
    assert int(stream["nb_frames"]) in (5, 6)


def test_the_world_says_its_planet_place_date_and_sky(model, tmp_path):
    subprocess.run(["ffmpeg", "-v", "error", "-f", "lavfi", "-i", "color=s=8x8", "-frames", "1", "up.png"],
                   cwd=tmp_path, check=True)
    model.run(None, "-stopTime=0.01", earthrise__recording=tmp_path / "run.rec", earthrise__body=4,
              earthrise__usePlace="true", earthrise__latitude=-20, earthrise__longitude=30, earthrise__up=2,
              earthrise__date="2026-01-01T00:00:00Z", **{"earthrise__skyBox[5]": tmp_path / "up.png"})
    recording = rig.Recording(tmp_path / "run.rec")
    assert recording.of_kind("time")[-1].utc.seconds == 1767225600
    assert recording.of_kind("skybox")[-1].up.endswith("up.png")
    # Its x is east and its y up, so its z is south.
    ball, metre = rig.drawn_at(tmp_path / "run.rec", 0)["ball"], np.degrees(1 / 1737400)
    assert_allclose([ball["lat"], ball["lon"]], [-20 - 0.1 * metre, 30 + metre / np.cos(np.radians(20))],
                    atol=0.01 * metre, rtol=0)


def test_the_world_says_its_grid_and_background(model, tmp_path):
    model.run(None, "-stopTime=0.01", earthrise__recording=tmp_path / "run.rec", earthrise__grid=0.5,
              earthrise__floor=-2, earthrise__useBackground="true", **{"earthrise__background[2]": 51})
    frame = rig.Recording(tmp_path / "run.rec").of_kind("frame")[-1]
    assert (frame.grid, frame.floor, frame.background.red, frame.background.green) == (0.5, -2, 1, 0.2)


@pytest.mark.parametrize("name, value, words", [
    ("twin", "ball", "another block has its name"),
    ("ball__gloss", 3, "gloss"),
    ("ball__parent", "nobody", "nobody"),
    ("ball__parent", "Ball.ball", "Ball.ball: its parents form a ring"),
    ("ball__lengthDirection[1]", 0, "Ball.ball: its lengthDirection is zero"),
    ("earthrise__date", "yesterday", "not a date"),
    ("earthrise__terrain", "missing.tif", "Ball.earthrise: missing.tif"),
    ("earthrise__program", "./missing", "cannot start the viewer"),
    ("earthrise__arguments", "--bogus", "--bogus"),
    ("earthrise__arguments", "'open", "no closing quote"),
    ("earthrise__video", "run.avi", "must be named .mp4"),
    ("earthrise__recording", "missing/run.rec", "missing/run.rec"),
])
def test_a_wrong_parameter_is_an_error_that_names_it(model, name, value, words):
    status, said = model.finish(model.start(None, "-stopTime=0.02", **{name: value}))
    assert status > 0 and words in said, said


def test_a_viewer_that_never_comes_is_an_error(model):
    status, said = model.finish(model.start(None, earthrise__startViewer=2, earthrise__timeout=0.2))
    assert status > 0 and rig.deaf_address()[1] in said, said


def test_a_file_that_cannot_be_saved_at_the_end_is_a_warning(model, tmp_path):
    (tmp_path / "run.rec").mkdir()
    process = model.start(None, "-stopTime=0.02", earthrise__recording=tmp_path / "run.rec")
    status, said = model.finish(process)
    assert status == 0 and re.search(r"warning.*run\.rec", said), said

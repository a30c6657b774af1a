import sqlite3
import time

import numpy as np
import pytest
from numpy.testing import assert_allclose

import rig

MODEL = "tests/modelica/models/Wheels.mo"
STEPS = [*rig.FIXED_STEPS, "-stepSize=0.0002", "-noEventEmit"]
KEEP = r"[a-z]*\.([rv]\[.\]|spin)"
G, RADIUS = 9.81, 0.3
RESTING = RADIUS - 40 * G / 1e5


@pytest.fixture(scope="module")
def result(model):
    with rig.Viewer() as viewer:
        return model.run(viewer, *STEPS, "-stopTime=1.2", keep=KEEP)


def test_a_dropped_wheel_sinks_by_its_weight_over_its_stiffness(result):
    assert result["dropped.r[3]"][-1] == pytest.approx(RESTING, abs=1e-5)


def test_friction_along_makes_a_skidding_wheel_roll(result):
    # Its angular momentum about the ground is kept.
    rolling = 6 / (1 + 1.8 / (40 * RADIUS**2))
    assert_allclose([result["skidding.v[1]"][-1], result["skidding.spin"][-1] * RADIUS], rolling, rtol=1e-4)
    early = np.interp(0.15, result["time"], result["skidding.v[1]"])
    assert early == pytest.approx(6 - 0.8 * G * 0.15, abs=0.01)


def test_friction_across_slows_a_sliding_wheel(result):
    assert result["sliding.v[2]"][-1] == pytest.approx(8 - 0.25 * G * 1.2, abs=0.01)


def test_a_wheel_goes_with_a_moving_surface(result):
    assert result["lifted.r[3]"][-1] == pytest.approx(0.6 + 0.4 * 1.2 + RESTING, abs=1e-5)
    assert result["carried.v[1]"][-1] - result["carried.spin"][-1] * RADIUS == pytest.approx(1.5, abs=1e-4)


def test_a_fast_wheel_passes_through_a_thin_ramp_only_without_the_swept_test(result):
    def over_ramp(wheel):
        return result[f"{wheel}.r[3]"][-1] - (result[f"{wheel}.r[1]"][-1] - 10)

    assert over_ramp("blind") < -10
    assert over_ramp("fast") > 0 and result["fast.r[3]"][-1] > 50
    assert np.linalg.norm(rig.vector(result, "fast.v")[-1]) < 120


def test_with_the_world_off_wheels_stand_on_the_floor(model):
    result = model.run(None, *STEPS, "-stopTime=1.2", keep=KEEP, earthrise__enabled="false",
                       earthrise__program="./missing", earthrise__floor=0.1)
    assert result["dropped.r[3]"][-1] == pytest.approx(0.1 + RESTING, abs=1e-5)


def recorded_seconds(file):
    try:
        return (rig.rows(file, "select max(time) from commands")[0][0] or 0) / 1e9
    except sqlite3.OperationalError:
        return 0


def test_a_killed_viewer_gives_one_warning_and_wheels_keep_their_plane(model, tmp_path):
    with rig.Viewer("--record", tmp_path / "run.rec") as viewer:
        process = model.start(viewer, *STEPS, "-stopTime=2", keep=KEEP, earthrise__speed=0.5)
        while recorded_seconds(tmp_path / "run.rec") < 0.1 and process.poll() is None:
            time.sleep(0.05)
        viewer.process.kill()
        viewer.process.wait()
        status, said = model.finish(process)
    assert status == 0 and said.count("The simulation goes on") == 1, said
    result = model.result()
    assert result["time"][-1] == pytest.approx(2)
    assert result["dropped.r[3]"][-1] == pytest.approx(RESTING, abs=1e-5)

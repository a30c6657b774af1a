import json

import numpy as np
from numpy.testing import assert_allclose

import rig

MODEL = "examples/vehicle/Vehicle.mo"
STEPS = [*rig.FIXED_STEPS, "-stepSize=0.001", "-noEventEmit"]
KEEP = r"[rqvw]\[.\]|R.*|corner...\.(travel|tyre\.load)"


def test_its_trajectory_is_the_same_however_often_the_viewer_draws(model, tmp_path):
    texts, frames = {}, {}
    for rate in (0, 5, 60):
        with rig.Viewer("--report", tmp_path / "report.json", "--record", tmp_path / f"{rate}.rec",
                        rate=rate) as viewer:
            result = model.run(viewer, *STEPS, "-stopTime=3.5", keep=KEEP)
        texts[rate] = (model.folder / "result.csv").read_text()
        frames[rate] = json.loads((tmp_path / "report.json").read_text())["frames"]
    assert len(set(texts.values())) == 1
    assert frames[0] == 0 and frames[5] > 0 and frames[60] > 0

    # It has reached rough ground, and is on its wheels.
    assert result["r[1]"][-1] > 8 and result["R[3,3]"].min() > 0.9
    assert np.ptp(result["corner[1].travel"][2500:]) > 0.04
    times, poses = rig.Recording(tmp_path / "60.rec").series("body")
    assert_allclose(times, np.arange(3501) / 1000, atol=1e-9)
    assert_allclose(poses[:, 2], np.interp(times, result["time"], result["r[3]"]), atol=1e-8)


def test_it_stands_on_a_raster(model, tmp_path):
    # An SRTM tile that rises by 6 m from each post to the next in the east.
    np.tile(np.arange(1201) * 6, (1201, 1)).astype(">i2").tofile(tmp_path / "N00E010.hgt")
    with rig.Viewer("--assets", tmp_path) as viewer:
        result = model.run(viewer, *STEPS, "-stopTime=2.5", keep=KEEP, terrain="N00E010.hgt",
                           earthrise__sendFiles="false")
    slope = 6 / (np.radians(1 / 1200) * (6378137 + 3600))
    assert result["r[1]"][-1] > 2
    # The tyre's radius and the hub's depth, less what a quarter of the weight takes from both springs.
    ride = 0.42 + 0.45 - 225 * 9.81 / 16e3 - 260 * 9.81 / 1.6e5
    assert_allclose(result["r[3]"][-1] - slope * result["r[1]"][-1], ride, atol=0.01)

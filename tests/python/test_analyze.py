"""Engineering answers, on the ridge of `support.roof`."""

import math
from datetime import datetime

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from earthrise import EarthriseWarning, InputError, analyze
from support import LAT, LON, pixels_of

# Of either side, from WGS 84's metres in a degree at this latitude.
STEEPNESS = math.hypot(10_000 / 76_268, 2000 / 111_168)


def test_maps_are_arrays_and_their_files_can_be_kept(terrain, tmp_path):
    results = analyze.slope(terrain, around=(LAT, LON + 0.03, 1000), resolution=10, output=tmp_path)
    assert results["slope"].shape == (results.record["map"]["height"], results.record["map"]["width"])
    assert min(results["slope"].shape) > 128
    assert_allclose(results["slope"], math.degrees(math.atan(STEEPNESS)), atol=0.02)
    assert_array_equal(results["aspect"], pixels_of(tmp_path / "aspect.tif"))
    assert results.plots["slope"].startswith(b"\x89PNG")


def test_sites_are_rows_and_warnings_are_passed_on(terrain):
    with pytest.warns(EarthriseWarning, match="the heights end"):
        results = analyze.illumination(terrain, points=[(LAT, LON, 50), (LAT, LON + 0.03)], step_hours=0.1,
                                       start=datetime(2027, 3, 20, 8), end="2027-03-21T08:00Z")
    assert results["visible"][0] == pytest.approx(0.5, abs=0.02)
    assert results["visible"][1] < results["visible"][0] - 0.02
    assert results.tables["site-2"]["utc"][0] == "2027-03-20T08:00:00Z"


@pytest.mark.filterwarnings("ignore:the heights end")
def test_the_ridge_hides_its_far_side_and_is_too_steep_for_some(terrain):
    east, west = (LAT, LON + 0.02), (LAT, LON - 0.02)
    assert analyze.horizon(terrain, site=east, azimuths=4)["elevation"][3] == pytest.approx(7.47, abs=0.02)
    assert analyze.comms(terrain, site=east, other_site=west)["contact"] == [0]
    seen = analyze.viewshed(terrain, site=east, height=10, target_height=2)["viewshed"]
    assert np.nanmax(seen[:, :30]) == 0 and np.nanmin(seen[:, 34:]) == 1
    day = dict(waypoints=[east, west], start="2027-03-20", end="2027-03-21", speed=1)
    assert analyze.traverse(terrain, **day)["distance"] == pytest.approx([0.04 * 76_268], abs=150)
    with pytest.raises(InputError, match="slope limit"):
        analyze.traverse(terrain, **day, max_slope=5)
    with pytest.raises(InputError, match="--colour"):
        analyze.slope(terrain, colour="red")

"""OpenModelica's own result, as a source."""

import pytest

import earthrise
from support import ROOT

RESULT = ROOT.parent / "shared/data/modelica/DoublePendulum_visual.xml"


@pytest.mark.skipif(not RESULT.exists(), reason="needs the real data in ../shared/data")
def test_a_pendulum_swings():
    with earthrise.Scene(RESULT, size=(96, 64), quality="basic", validate=True) as scene:
        assert scene.duration == pytest.approx(3)
        first, later = scene.render(at=0), scene.render(at=0.5)
    assert (first.labels > 1).any() and (first.labels != later.labels).any()

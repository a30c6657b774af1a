import os
import pathlib
import re

import numpy as np
import pytest
from numpy.testing import assert_allclose

import rig


@pytest.fixture(scope="module")
def library(openmodelica):
    """The folder that holds the Modelica Standard Library."""
    for folder in ":".join(os.getenv(it, "") for it in ("MODELICAPATH", "OPENMODELICALIBRARY")).split(":"):
        if folder and any(pathlib.Path(folder).glob("Modelica*/Mechanics")):
            return folder
    pytest.skip("the Modelica Standard Library is on neither MODELICAPATH nor OPENMODELICALIBRARY")


def test_the_standard_double_pendulum_is_drawn_where_it_is(library, tmp_path):
    model = rig.Model(rig.ROOT / "examples/double_pendulum/DrawnPendulum.mo", tmp_path, library)
    with rig.Viewer("--record", tmp_path / "run.rec") as viewer:
        model.run(viewer, "-stopTime=3")
    recording = rig.Recording(tmp_path / "run.rec")
    # From OpenModelica's run of the unchanged example, at 0, 1 and 2 seconds.
    ends = {"upper": [[0.5, 0], [-0.487293, -0.112007], [0.499677, -0.017979]],
            "lower": [[1, 0], [-0.966517, 0.030627], [0.794552, -0.421771]]}
    for name, expected in ends.items():
        poses = recording.series(name)[1][[0, 100, 200]]
        assert_allclose(poses[:, :2] + rig.turned(poses, np.array([0.25, 0, 0]))[:, :2], expected, atol=1e-4)
    assert_allclose(rig.drawn_at(tmp_path / "run.rec", 2)["tip"]["at"][:2], ends["lower"][2], atol=1e-4)


def test_every_wrapper_works_on_a_wheel_that_skids_until_it_rolls(library, tmp_path):
    file = rig.ROOT / "tests/modelica/models/EveryWrapper.mo"
    wrappers = re.findall(r"^  model (\w+)", (rig.ROOT / "modelica/Earthrise/MultiBody.mo").read_text(), re.M)
    assert set(wrappers) == set(re.findall(r"Draw\.(\w+)", file.read_text()))
    model = rig.Model(file, tmp_path, library)
    with rig.Viewer("--record", tmp_path / "run.rec") as viewer:
        result = model.run(viewer, "-stopTime=1", keep=r"body\.[rv]_0.*|ray\.distance|rider\.a_0.*")
    assert np.linalg.norm(rig.vector(result, "rider.a_0"), axis=1) == pytest.approx(3**2 / 2, rel=1e-2)
    resting = 0.3 - 40 * 9.81 / 2e5
    assert_allclose([result["body.r_0[2]"][-1], result["ray.distance"][-1]], [resting, 1], atol=1e-5)
    assert result["body.v_0[1]"][-1] == pytest.approx(6 / (1 + 1.8 / (40 * 0.3**2)), rel=1e-4)
    drawn = rig.drawn_at(tmp_path / "run.rec", 1)
    for name in "box sphere cylinder cone pipe beam spring gearwheel arrow axes label file surface " \
                "parametric mesh darts light trace camera".split():
        assert_allclose(drawn[name]["at"], rig.vector(result, "body.r_0")[-1], atol=1e-6, err_msg=name)


def test_a_shape_adds_the_equations_that_the_manual_says(library, tmp_path):
    additions = {"": 0, "Earthrise.MultiBody.Box box; equation connect(box.frame_a, boxBody2.frame_b);": 28,
                 "Earthrise.Shapes.Box box(position=boxBody2.frame_b.r_0,"
                 " rotation=transpose(boxBody2.frame_b.R.T));": 19}
    said = rig.omc(tmp_path, "".join(
        'loadString("model M extends Modelica.Mechanics.MultiBody.Examples.Elementary.DoublePendulum;'
        f' inner Earthrise.World earthrise; {text} end M;"); checkModel(M);' for text in additions), library)
    counts = [int(count) for count in re.findall(r"has (\d+) equation", said)]
    assert [count - counts[0] for count in counts] == list(additions.values()), said

import re

import numpy as np
import pytest
from numpy.testing import assert_allclose

import rig

MODEL = "tests/modelica/models/EveryBlock.mo"


@pytest.fixture(scope="module")
def result(model):
    with rig.Viewer("--record", model.folder / "run.rec") as viewer:
        return model.run(viewer, "-stopTime=1", keep="(rays|masked|path|slider.y|check.y|button.y|echo.y).*")


@pytest.fixture(scope="module")
def recording(model, result):
    return rig.Recording(model.folder / "run.rec")


def test_the_model_has_every_shape_of_the_library():
    library = re.findall(r"^  model (\w+)", (rig.ROOT / "modelica/Earthrise/Shapes.mo").read_text(), re.M)
    assert set(library) == set(re.findall(r"Shapes\.(\w+)", (rig.ROOT / MODEL).read_text()))


def test_every_block_arrives(model, recording):
    shapes = rig.schema().Shape
    assert {it.shape for it in recording.entities.values() if it.HasField("shape")} == set(shapes.values())
    assert recording.entities["gearwheel"].teeth == 20 and recording.entities["cone"].ratio == 0.5
    assert recording.entities["mesh"].triangles == [0, 1, 2]
    assert recording.entities["trace"].trace.length == recording.entities["box"].trace.length == 5
    lamps = [recording.entities[f"lamps[{n}]"].light for n in (1, 2, 3, 4)]
    assert [it[0].type for it in lamps] == [0, 1, 2, 3]
    assert_allclose([it[-1].intensity + it[-1].illuminance for it in lamps], 200)
    attached, fixed, following, *moves = recording.of_kind("camera")
    assert (attached.parent, following.follow, fixed.fov) == ("EveryBlock.box", "EveryBlock.sphere", 65)
    assert moves[-1].at.z == pytest.approx(11)
    drawn = rig.drawn_at(model.folder / "run.rec", 1)
    assert_allclose(drawn["base"]["at"], [0, 3, 0], atol=1e-6)
    assert_allclose(drawn["box"]["turn"], [np.cos(0.5), 0, 0, np.sin(0.5)], atol=1e-6)


def test_weather_and_particles_vary_in_time(recording):
    smoke = recording.entities["smoke"].emitter
    assert_allclose([smoke[0].rate, smoke[-1].rate, *smoke[0].size, smoke[0].extent.y], [10, 20, 0.1, 0.5, 1])
    assert_allclose(recording.entities["rotor"].downwash.thrust, 1)
    weather = rig.schema().Weather()
    for change in recording.of_kind("weather"):
        weather.MergeFrom(change)
    assert_allclose([weather.wind_speed, weather.rain, weather.fog.end], [3, 2, 101])
    assert not weather.HasField("visibility")
    assert (weather.cloud[-1].number, weather.cloud[0].type, weather.cloud[-1].cover) == (2, 10, 1)


def test_sizes_colours_and_points_vary_in_time(recording):
    assert_allclose(recording.last("box", "size"), [1, 1, 0.5])
    assert_allclose(recording.last("box", "paint"), [1, 0, 0, 0.5])
    assert_allclose(recording.last("spring", "size"), [2, 0.2, 0.02])
    assert_allclose(recording.last("darts", "speed"), 1)
    assert_allclose(recording.last("surface", "values"), [-1, 0, 1] * 3)
    assert_allclose(recording.last("mesh", "points"), [-1, -1, 1, 1, -1, 1, 0, 1, 1])
    assert_allclose(rig.turned(recording.last("arrow", "pose"), [recording.last("arrow", "size")[0], 0, 0]),
                    [0, 2, 0], atol=1e-9)
    assert recording.entities["label"].text == "t = 1"


@pytest.mark.parametrize("ray, top, rate, slope", [
    (1, 0.2, 0.05, 0), (2, 0.25, 0.3, 0), (3, 0.3, 0, 0), (4, 0.7, 0, 0), (5, 0.4, 0, 0), (6, 0.15, 0, 0),
    (7, 0.05, 0, 0), (8, 0.5, 0, 0.5), (9, 0, 0.1, 0), (10, 0, 0.2, 0.25), (11, 0, 1, 0),
], ids="box sphere cylinder cone pipe beam gearwheel file surface parametric mesh".split())
def test_a_ray_meets_a_thing_as_it_is_at_that_sample(result, recording, ray, top, rate, slope):
    # A drawn ray is as long as its distance, at each step from the first.
    times, sizes = recording.series(f"rays[{ray}]", "size")
    is_round, normal = ray in (2, 3, 5), np.array([-slope, 0, 1]) / np.hypot(slope, 1)
    assert times[0] == 0 and (rate == 0 or len(times) == 101)
    assert_allclose(sizes[:, 0], 5 - top - rate * times, atol=3e-3 if is_round else 1e-6)
    assert result[f"rays[{ray}].hit"][-1] == 1
    assert result[f"rays[{ray}].distance"][-1] == pytest.approx(sizes[-1, 0])
    assert_allclose(rig.vector(result, f"rays[{ray}].normal")[-1], normal, atol=0.15 if is_round else 1e-5)


def test_a_ray_gives_the_velocity_of_what_it_meets(result):
    assert_allclose(rig.vector(result, "rays[2].velocity")[-1], [0, 0, 0.3], atol=1e-5)


def test_a_ray_passes_through_what_its_mask_leaves_out(result):
    assert [result[f"masked[{n}].hit"][-1] for n in (1, 2, 3, 4)] == [0, 1, 1, 1]
    assert_allclose([result[f"masked[{n}].distance"][-1] for n in (1, 2, 3, 4)], [10, 3.9, 4.9, 3.9])


@pytest.mark.parametrize("name, value, words", [
    ("shrink", 50, "EveryBlock.box: a size is negative"),
    ("skew", 0.5, "EveryBlock.box: its rotation is no rotation matrix"),
    ("cad", "missing.obj", "EveryBlock.file: missing.obj"),
    ("cad", "modelica://Nowhere/wedge.obj", "Nowhere"),
])
def test_a_wrong_input_is_an_error_that_names_its_block(model, name, value, words):
    status, said = model.finish(model.start(None, "-stopTime=0.1", **{name: value}))
    assert status > 0 and words in said, said


def test_overlays_and_textures_arrive_and_controls_are_read(result, recording):
    assert {it.type for it in recording.of_kind("overlay")} == {0, 1, 2, 3, 6, 7, 8, 9, 10, 11}
    assert [it.turn for it in recording.of_kind("overlay") if it.name == "EveryBlock.group"][-1] == \
        pytest.approx(10)
    assert {it.camera + it.overlay for it in recording.of_kind("texture")} == {
        "EveryBlock.following", "EveryBlock.scope"}
    assert recording.entities["screen"].texture == "EveryBlock.page"
    assert [result[name + ".y"][-1] for name in ("slider", "check", "button")] == [3, 1, 0]
    assert_allclose(result["echo.y"], 2 * result["time"], atol=0.021)


def test_a_path_moves_a_frame_with_its_derivatives(result):
    spoke = np.column_stack([np.cos(1.5 * result["time"]), -np.sin(1.5 * result["time"]), 0 * result["time"]])
    assert_allclose(rig.vector(result, "path.position"), 2 * spoke + [0, 0, 1], atol=1e-6)
    assert_allclose(rig.vector(result, "pathAcceleration"), -4.5 * spoke, atol=1e-2)
    assert_allclose(rig.vector(result, "path.angularVelocity")[-1], [0, 0, -1.5], atol=1e-4)

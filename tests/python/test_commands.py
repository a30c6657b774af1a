"""What a Scene and a Viewer share, tried on both. Rays show what each command did."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import earthrise
from earthrise import ArrayError, InputError, UnknownThingError
from earthrise._arrays import quaternions
from support import LAT, LON, lid_stl, roof

QUARTER_ABOUT_Y = [[0, 0, 1], [0, 1, 0], [-1, 0, 0]]


def top(world, x=0, y=0, **options):
    """The height of what is under each place."""
    x, y = np.broadcast_arrays(x, y)
    return world.cast(np.stack([x, y, x * 0 + 50], -1), np.stack([x, y, x * 0 + 0.01], -1),
                      **options).point[..., 2]


def grid(height):
    y, x = np.mgrid[-1:1:3j, -1:1:5j]
    return np.stack([x, y, height(x, y)], -1)


def test_shapes_have_the_sizes_that_their_methods_say(world):
    heights = {"box": ({"size": (1, 2, 3)}, 1.5), "sphere": ({"diameter": 3}, 1.5),
               "cylinder": ({"length": 4, "diameter": 2}, 1), "cone": ({"diameter": 2, "ratio": 0.5}, 0.75),
               "pipe": ({"diameter": 0.8}, 0.4), "beam": ({"height": 0.6}, 0.3),
               "gearwheel": ({"length": 0.5, "turn": QUARTER_ABOUT_Y, "diameter": 3}, 0.25),
               "surface": ({"points": grid(lambda x, y: 2 + x), "values": np.ones((3, 5))}, 2),
               "mesh": ({"points": [(-1, -1, 1), (1, -1, 1), (0, 1, 3)], "triangles": [(0, 1, 2)]}, 2),
               "cad": ({"model": earthrise.File("lid.stl", lid_stl(1)), "size": (1, 1, 3)}, 3)}
    things = [getattr(world, shape)(at=(10 * n, 0, 5), **words)
              for n, (shape, (words, _)) in enumerate(heights.items())]
    assert_allclose(top(world, 10 * np.arange(len(things))) - 5, [each for _, each in heights.values()],
                    atol=0.01)
    others = [world.spring(), world.arrow(), world.axes(), world.label(text="<a & ü>"), world.flow(speed=1)]
    others[-1].speed(2)
    assert list(world) == things + others


def test_a_thing_is_moved_stretched_and_removed(world):
    bar = world.add("bar", shape="box", size=(4, 1, 2), color="red", trace={"color": "#0000ff", "width": 0.1})
    assert top(world) == pytest.approx(1)
    bar.pose((0, 0, 10), QUARTER_ABOUT_Y)
    assert top(world) == pytest.approx(12)
    bar.size(6, 1, 2)
    assert top(world) == pytest.approx(13)
    bar.change(at=(0, 0, 20))
    assert top(world) == pytest.approx(23)
    rider = world.sphere("rider", parent=bar, at=(-5, 0, 0))
    assert top(world) == pytest.approx(25.5, abs=0.01)
    assert world["bar"] is bar is world.add("bar", gloss=1)

    bar.remove()
    assert np.isnan(top(world)) and "rider" not in world
    world.box("bar")
    for call in (lambda: bar.pose((0, 0, 0)), rider.remove, lambda: world.box(parent=bar)):
        with pytest.raises(UnknownThingError, match="has been removed"):
            call()
    with pytest.raises(UnknownThingError, match="no thing is named 'nobody'"):
        world.poses(["nobody"], [(0, 0, 0)])
    with earthrise.Scene() as other, pytest.raises(UnknownThingError, match="another scene"):
        world.poses([other.box("bar")], [(0, 0, 0)])


def test_a_batch_moves_each_thing_and_rays_tell_which_and_how_fast(world):
    boxes = [world.box(mask=2 << n) for n in range(3)]
    # Neither packed nor of doubles.
    places = np.array([[0, 5, 10], [0, 0, 0], [1, 2, 3]], np.float32).T
    for time in (1, 1.5):
        with world.step(time):
            world.poses(boxes, places + (0, 0, 4 * time), np.tile([2, 0, 0, 0], (3, 1)))
    ends = np.array([(x, 0, 1) for x in (0, 5, 10, 15)])
    hits = world.cast(ends + (0, 0, 19), ends)
    assert_array_equal(hits.id, [*(box.id for box in boxes), earthrise.NOTHING])
    assert_allclose(hits.distance, [12.5, 11.5, 10.5, 19], atol=1e-5)
    assert_allclose(hits.normal[hits.hit], [(0, 0, 1)] * 3, atol=1e-5)
    assert_allclose(hits.velocity[:3], [(0, 0, 4)] * 3, atol=1e-5)
    assert_allclose(top(world, 5, mask=[[2], [4]]), [[np.nan], [8.5]], atol=1e-5)
    assert world.cast((0, 0, 20), (0, 0, 0), radius=2).distance == pytest.approx(10.5, abs=1e-3)
    with pytest.raises(InputError, match="cannot go back"):
        world.begin_step(1)


def test_a_surface_bends_and_a_path_names_a_model(world, tmp_path):
    sheet = world.surface(points=grid(lambda x, y: 1 + 0 * x))
    sheet.points(grid(lambda x, y: 3 + x + y / 2))
    sheet.values(np.arange(15))
    sheet.point_colors(np.full((3, 5, 3), 0.5))
    sheet.paint((1, 0, 0), 0.2)
    sheet.paint("green")
    assert_allclose(top(world, [-0.7, 0.6], 0.4), [2.5, 3.8], atol=1e-5)
    (tmp_path / "lid.stl").write_bytes(lid_stl(7))
    world.cad(model=tmp_path / "lid.stl")
    assert top(world, 1) == pytest.approx(7)
    with pytest.raises(InputError, match="absent.stl"):
        world.cad(model=tmp_path / "absent.stl")


def test_terrain_gives_heights_and_sights_in_any_shape(world, terrain):
    world.set_terrain(elevation=terrain / "roof.tif")
    lat, lon = LAT + np.linspace(-0.03, 0.03, 4)[:, None], LON + np.linspace(-0.03, 0.03, 7)
    assert_allclose(world.height(lat, lon), roof(lat, lon), atol=0.002)
    assert isinstance(world.height(LAT, LON), float)
    assert_allclose(world.height([np.nan, LAT], LON), [np.nan, 2000], atol=0.002)
    assert world.height([], []).shape == (0,)

    # From 1,500 m west of the ridge, whose flank has fallen 100 m at half that.
    west, east = (LAT, LON - 0.02, 1900), [(LAT, LON + 0.02, 1900), (LAT, LON + 0.02, 2400)]
    assert_allclose(world.sight(west, east), [762.7, np.nan], atol=2)
    summit = (LAT, LON, world.height(LAT, LON) - 0.001)
    assert np.isnan(world.sight(summit, (LAT, LON, 2100)))
    world.box("wall", size=(10, 10, 10)).place(LAT, LON, 3000)
    assert world.sight((LAT, LON, 3100), (LAT, LON, 2500)) == pytest.approx(95, abs=0.01)
    world.set_frame(pos=(LAT + 0.01, LON, 2100))
    hit = world.cast((0, 0, 0), (0, 0, -500))
    assert (hit.id, hit.distance) == (earthrise.GROUND, pytest.approx(80, abs=0.01))
    with pytest.raises(InputError, match="terrain"):
        world.set_terrain(body="moon")


def test_mistakes_are_raised_where_they_are_made_and_change_nothing(world):
    box, sheet = world.box(at=(0, 0, 1)), world.surface(points=grid(lambda x, y: 0 * x))
    for kind, words, call in [
        (InputError, 'Did you mean "colour"', lambda: world.box(colur="red")),
        (InputError, 'Did you mean "cylinder"', lambda: world.add(shape="cilinder")),
        (InputError, 'Did you mean "width"', lambda: box.change(at=(0, 0, 9), trace={"widht": 1})),
        (InputError, 'Did you mean "weather"', lambda: world.command("wether")),
        (InputError, "cone must be from", lambda: box.change(light=[{"name": "a"}, {"cone": 999}])),
        (InputError, "names point 3", lambda: world.mesh(points=np.eye(3), triangles=[(0, 1, 3)])),
        (InputError, "null character", lambda: world.label(text="a\0b")),
        (InputError, "plain name", lambda: earthrise.File("../a.stl", b"")),
        (InputError, "no planet", lambda: world.height(0, 0)),
        (ArrayError, r"at has the shape \(2,\), and must have \(3,\)", lambda: box.pose((1, 2))),
        (ArrayError, r"\(1, 3\), and must have \(2, 3\)", lambda: world.poses([box, sheet], [(0, 0, 0)])),
        (ArrayError, r"\(1, 4\) or \(1, 3, 3\)", lambda: world.poses([box], [(0, 0, 0)], [(1, 0, 0)])),
        (ArrayError, "real numbers, not complex", lambda: box.pose([1j, 0, 0])),
        (ArrayError, "real numbers, not <U", lambda: world.height("46.8", 0)),
        (ArrayError, "real numbers, not object", lambda: box.change(size=object())),
        (ArrayError, "NaN", lambda: box.pose((0, np.nan, 0))),
        (ArrayError, "quaternion that is 0", lambda: box.pose((0, 0, 0), (0, 0, 0, 0))),
        (ArrayError, "no rotation", lambda: box.pose((0, 0, 0), -np.eye(3))),
        (ArrayError, "different lengths", lambda: sheet.points([(0, 0, 0), (1, 1)])),
        (ArrayError, "has 5 columns", lambda: sheet.points(np.zeros((5, 3, 3)))),
        (ArrayError, "5 by 3 values for the 3 by 5 points", lambda: sheet.values(np.zeros((5, 3)))),
        (ArrayError, "from 0 to 1", lambda: box.paint((255, 0, 0))),
        (ArrayError, "lat holds -121.8", lambda: world.height(-121.8, 46.9)),
        (ArrayError, "do not broadcast", lambda: world.cast(np.zeros((2, 3)), np.ones((3, 3)))),
    ]:
        with pytest.raises(kind, match=words):
            call()
    assert top(world) == pytest.approx(1.5) and list(world) == [box, sheet]
    world.close()
    with pytest.raises(earthrise.ClosedError):
        box.pose((0, 0, 0))


def test_matrices_become_the_quaternions_of_their_axes_and_angles():
    random = np.random.default_rng(1)
    axes = random.normal(size=(50, 3))
    axes /= np.linalg.norm(axes, axis=1, keepdims=True)
    angles = np.append(random.uniform(0, np.pi, 48), [0, np.pi])[:, None]
    crosses = np.cross(np.eye(3), axes[:, None])
    sines, cosines = np.sin(angles)[..., None], np.cos(angles)[..., None]
    matrices = np.eye(3) + sines * crosses + (1 - cosines) * crosses @ crosses
    expected = np.hstack([np.cos(angles / 2), np.sin(angles / 2) * axes])
    assert_allclose(abs((quaternions(matrices, 50) * expected).sum(axis=1)), 1)

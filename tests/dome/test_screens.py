"""Generated domes and cylinders."""

import zipfile

import numpy as np
import pytest
from PIL import Image

from geometry import DOME, Room, angles, fisheye_rays, grid_error, tiles

CYLINDER = """<display><screen shape="cylinder" radius="2.5" centre="0.3,0,0"
    azimuth="-75,75" elevation="-15,15" black="0.01">
  <projector name="a" at="0,-0.4,-0.8" rot="-48,-14,1" fov="66"/>
  <projector name="b" at="0.1,0,-0.8" rot="0,-14,0" fov="66"/>
  <projector name="c" at="0,0.4,-0.8" rot="48,-14,-2" fov="66"/></screen></display>"""


def within_dome(ways, margin=0):
    azimuth, elevation = angles(ways)
    return (np.abs(azimuth) < 120 - margin) & (np.abs(elevation) < 45 - margin)


def blurred(light, side=5):
    height, width = (size // side for size in light.shape[:2])
    return light[:height * side, :width * side].reshape(height, side, width, side, -1).mean((1, 3))


def test_the_grid_is_true_within_half_a_pixel_in_the_written_dome(desk):
    assert "warning" not in desk.run("calibrate -o dome.mpcdi", DOME).said()
    room = Room(DOME)
    for name in room.projectors:
        picture = desk.render(f"{desk.scene()} --display dome.mpcdi --pattern grid --channel {name}")
        assert picture.shape == (1200, 1920, 3)
        points = room.points_of(name, 1920, 1200)
        error = grid_error(picture, points)
        assert error < 0.5, name
    assert grid_error(picture, np.roll(points, 1, 1)) > 0.5


def test_blends_add_up_to_one_and_nothing_spills(desk):
    desk.run("calibrate -o dome.mpcdi", DOME)
    with zipfile.ZipFile(desk.folder / "dome.mpcdi") as archive:
        maps = [
            np.asarray(Image.open(archive.open(f"{n:02}-alpha.png")))[..., None] / 65535
            for n in range(1, 16)
        ]
    drawn = tiles(desk.render(f"{desk.scene()} --display dome.mpcdi --pattern white --size 4800x1800"), 5, 3)
    ways = fisheye_rays(1300, 800, 260)
    for pictures in (maps, drawn):
        light = Room(DOME).light_towards(ways, pictures)
        assert np.abs(light[within_dome(ways)] - 1).max() < 0.01
        assert light[~within_dome(ways, -1.5)].max() == 0


def write_mountains(desk):
    x, y = np.meshgrid(*[np.linspace(-1, 1, 257)] * 2)
    heights = 900 + 420 * np.sin(9 * x + 2 * np.cos(5 * y)) * np.cos(8 * y) + 90 * np.sin(31 * x * y + 17 * y)
    # GeoTIFF's pixel size, tie point and keys.
    tags = {33550: (1 / 1024, 1 / 1024, 0.0), 33922: (128.0, 128.0, 0.0, 8.0, 46.0, 0.0),
            34735: (1, 1, 0, 3, 1024, 0, 1, 2, 1025, 0, 1, 2, 2048, 0, 1, 4326)}
    Image.fromarray(heights.astype(np.float32)).save(desk.folder / "hills.tif", tiffinfo=tags)
    return desk.scene(more="""<terrain city-lights="false"><elevation src="hills.tif"/></terrain><scenery>
      <aircraft model="airliner" pos="46.0004,8.0003,1735" rot="20,0,0"/>
      <light-point pos="46.01,7.96,30" to="46.01,8.04,30" count="40" abreast="3" width="600" datum="ground"
                   intensity="20000"/>
      <light pos="46.005,7.98,150" to="46.005,8.02,150" count="7" datum="ground"
             intensity="200000" range="500"/>
      </scenery>""")


@pytest.mark.parametrize("time, quality", [("2026-06-21T17:45Z", "medium"), ("2026-06-15T00:00Z", "low")])
def test_the_channels_reprojected_match_one_fisheye(desk, time, quality):
    view = f"{write_mountains(desk)} --camera 46,8,1750,0,-8,5 --time {time} --quality {quality}"
    channels = tiles(desk.render(view + " --size 1600x600 --display", DOME), 5, 3)
    # Light points are as large as pixels, so it has those of the channels.
    fisheye = desk.render(view + " --projection fisheye --fov 250 --size 1075x700")
    preview = desk.render(view + " --preview --projection fisheye --fov 250 --size 1075x700 --display", DOME)
    ways = fisheye_rays(1075, 700, 250)
    shown = blurred(within_dome(ways, 0.5)[..., None])[..., 0] == 1
    wanted = blurred(fisheye ** 2.2)[shown]
    assert wanted.max() > 20 * wanted.min(), "it has lights or sky, and darkness or shadows"
    for light in (Room(DOME).light_towards(ways, channels), preview ** 2.2):
        found = blurred(light)[shown]
        steps = 255 * np.abs(found ** (1 / 2.2) - wanted ** (1 / 2.2)).max(-1)
        brightest = wanted[:, 1] > np.quantile(wanted[:, 1], 0.99)
        ratios = found.mean() / wanted.mean(), found[brightest].mean() / wanted[brightest].mean()
        assert np.median(steps) < 1 and np.quantile(steps, 0.99) < 6
        assert ratios == (pytest.approx(1, abs=0.02), pytest.approx(1, abs=0.03))


def test_a_moving_eye_keeps_the_grid_true_on_a_cylinder(desk):
    desk.run(f"calibrate {desk.scene(CYLINDER, name='room.xml')} -o room.mpcdi --profile a3")
    room = Room(desk.folder / "room.xml")
    head = np.array([0.4, -0.6, 0.2])
    desk.scene('<display head="head"><calibration src="room.mpcdi"/></display>', """<scenery>
      <aircraft name="own" main="true" eye="0,0,0" pos="10,20,500" rot="70,10,20"/>
      <entity name="head" parent="own" model="none" offset="0.4,-0.6,0.2"/></scenery>""")
    for name in "ab":
        picture = desk.render(f"scene.xml --pattern grid --channel {name}")
        # Its black is lifted, which is no part of the lines.
        lines = np.maximum(picture ** 2.2 - 0.009, 1e-6 * (picture > 0)) ** (1 / 2.2)
        assert grid_error(lines, room.points_of(name, 1920, 1200) - head) < 0.5


def test_black_is_as_bright_under_one_projector_as_under_two(desk):
    room = Room(desk.folder / desk.scene(CYLINDER))
    pictures = tiles(desk.render("scene.xml --pattern flash --at 0.5 --size 1920x400"), 3, 1)
    ways = fisheye_rays(700, 100, 130)
    count = room.light_towards(ways, [np.ones((2, 2, 1))] * 3)
    black = room.light_towards(ways, pictures) + 0.01 * count
    assert count.min() == 1 and count.max() == 2
    assert np.quantile(np.abs(black - 0.02), 0.97) < 0.001


def test_mistakes_in_a_screen_are_named(desk):
    for old, new, complaint in (('radius="2.5"', "", "scene.xml:1: a screen needs a radius"),
                                ('rot="0,-14,0"', 'rot="180,-14,0"', "scene.xml:4: this projector misses"),
                                ('name="c"', 'name="a"', "scene.xml:5: another <projector>")):
        assert complaint in desk.complaint(f"calibrate {desk.scene(CYLINDER.replace(old, new))} -o a.mpcdi")
    assert not (desk.folder / "a.mpcdi").exists()
    narrow = desk.scene(CYLINDER.replace('fov="66"', 'fov="40"'))
    assert "no projector reaches" in desk.run(f"calibrate {narrow} -o a.mpcdi").said()

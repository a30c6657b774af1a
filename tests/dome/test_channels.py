"""Frusta, screens, wide pictures, stereo, patterns, windows and meshes."""

import re

import numpy as np
import pytest

from conftest import eventually
from geometry import fisheye_rays, grid_error, places, rays, tiles, turn

# With no planet, z is up, and a heading of 90 looks along x.
BALL = """<terrain body="none"/>
  <scenery><entity shape="sphere" size="0.4,0.4,0.4" at="{},{},{}"/></scenery>"""
FROM_ORIGIN = "--camera 0,0,10,90,0,0 --quality basic --labels labels.tif --range range.tif"


def middle_of_ball(labels):
    rows, columns = np.nonzero(labels == 2)
    return columns.mean() + 0.5, rows.mean() + 0.5


def test_frusta_and_screens_show_their_own_directions(desk):
    desk.scene("""<display eye="0.1,-0.2,0.3">
      <channel name="tilted" size="640x480" rot="-40,12,25" frustum="5,50,-10,30"/>
      <channel name="wall" size="640x480"
               top-left="1,-0.5,-0.6" bottom-left="1,-0.5,0.5" bottom-right="0.6,0.9,0.5"/>
      </display>""")
    u, v = places(640, 480)
    tilted, wall = tiles(desk.render("scene.xml --pattern grid --size 1280x480"), 2, 1)
    assert grid_error(tilted, rays(u, v, (5, 50, -10, 30), turn(-40, 12, 25))) < 0.2
    assert grid_error(wall,
                      np.stack([1 - 0.4 * u, 1.4 * u - 0.5, 1.1 * v - 0.6], -1) - [0.1, -0.2, 0.3]) < 0.2
    assert np.array_equal(desk.render("scene.xml --pattern grid --channel wall"), wall)


def test_a_channel_is_the_plain_view_turned(desk):
    desk.scene('<display><channel name="side" size="160x120" rot="90,0,0" fov="50"/></display>')
    view = "scene.xml --time 2026-06-21T17:00Z --quality medium --camera 45,5,900,"
    plain = desk.render(view + "270,0,0 --projection perspective --size 160x120 --fov 50")
    assert np.abs(desk.render(view + "180,0,0") - plain).max() < 2.5 / 255


def test_fisheyes_and_panoramas_have_their_projections(desk):
    fisheye = desk.render(
        f"{desk.scene()} --pattern grid --projection fisheye --fov 200 --size 2000x2000 --look 30,20,0")
    assert grid_error(fisheye[200:1800, 400:1600],
                      (fisheye_rays(2000, 2000, 200) @ turn(30, 20).T)[200:1800, 400:1600]) < 0.5
    away = np.hypot(*(np.array(places(2000, 2000)) - 0.5))
    assert fisheye[away > 0.501].max() == 0 and fisheye[away < 0.499].min() > 0

    desk.scene(more=BALL.format(-3, -4, 15))
    assert desk.render(f"scene.xml {FROM_ORIGIN} --projection equirectangular --size 720x360").shape == (360,
                                                                                                         720,
                                                                                                         3)
    labels = desk.picture("labels.tif")
    assert middle_of_ball(labels) == pytest.approx((360 + 2 * np.degrees(np.arctan2(4, -3)), 90), abs=0.5)
    assert desk.picture("range.tif")[labels == 2].min() == pytest.approx(50 ** 0.5 - 0.2, abs=0.01)


def test_radiance_is_the_same_through_a_fisheye(desk):
    def middle(more):
        desk.run(
            f"render {desk.scene()} --camera 45,5,900,0,40,0 --quality basic --size 33x33 "
            f"-o a.exr --validate {more}"
        )
        desk.spawn(*"ffmpeg -y -i a.exr -f rawvideo -pix_fmt gbrpf32le a.raw".split()).ends_well()
        return np.fromfile(desk.folder / "a.raw", np.float32).reshape(3, 33, 33)[:, 16, 16]
    assert middle("--projection fisheye --fov 170") == pytest.approx(middle("--fov 90"), rel=0.03)


def test_stereo_has_the_parallax_of_its_eyes_and_its_screen(desk):
    def parallax(display, more, split=(2, 1)):
        desk.render(f"{desk.scene(display, BALL.format(4, 0, 10))} {FROM_ORIGIN} --ipd 0.5 {more}")
        left, right = map(middle_of_ball, tiles(desk.picture("labels.tif"), *split))
        assert left[1] == pytest.approx(right[1], abs=0.2)
        return left[0] - right[0]

    assert parallax("",
                    "--stereo side-by-side --fov 90 --size 800x200") == pytest.approx(200 * 0.5 / 4, abs=0.3)
    assert parallax("", "--stereo top-bottom --fov 90 --size 400x400 --convergence 4",
                    (1, 2)) == pytest.approx(0, abs=0.3)
    # Twice as far as the screen, it shows there half the eyes' distance apart.
    wall = 'top-left="2,-1,-0.5" bottom-left="2,-1,0.5" bottom-right="2,1,0.5"'
    pair = f'<display><channel name="l" side="left" {wall}/><channel name="r" side="right" {wall}/></display>'
    assert parallax(pair, "--size 800x200") == pytest.approx(-200 * 0.25, abs=0.3)


def test_patterns_keep_time_and_name_their_channels(desk):
    desk.scene(
        '<display><channel name="one" size="200x100" fov="50"/>'
        '<channel name="two" size="200x100" fov="50"/></display>'
    )

    def bar_at(seconds):
        row = desk.render(f"scene.xml --channel one --pattern bar --at {seconds}")[45, :, 0]
        return np.degrees(np.arctan((np.nonzero(row > 0.9)[0].mean() - 99.5) / 100 * np.tan(np.radians(25))))
    assert [bar_at(0), bar_at(0.5)] == pytest.approx([0, 15], abs=0.3)
    greys = desk.render("scene.xml --channel one --pattern greys")[45, 105:190:20, 0]
    assert greys == pytest.approx(np.arange(5) / 11, abs=0.003)
    one, two = (tile.min(-1) > 0.9
                for tile in tiles(desk.render("scene.xml --pattern names --size 400x100"), 2, 1))
    assert one.sum() > 40 and (one != two).sum() > 40
    assert [desk.render(f"scene.xml --channel one --pattern flash --at {at}").mean()
            for at in (3.1, 3.6)] == [1, 0]
    desk.write(
        "step.csv",
        "time,lat,lon,height,heading,pitch,roll\n0,1,2,300,0,-1,0\n1,1,2,300,0,-1,0\n2,1,2,300,0,1,0\n")
    assert [desk.render(f"step.csv --size 8x8 --pattern flash --at {at}").mean()
            for at in (1.1, 1.7)] == [0, 1]


def test_mistakes_in_channels_are_named(desk):
    for channel, more, complaint in (
            ('name="a"', "", "scene.xml:1: a channel needs one of these"),
            ('fov="40"', "", 'has no "name"'),
            ('name="a" frustum="20,20,-5,5"', "", "Each pair must rise"),
            ('name="a" fov="200"', "", "unless the projection is fisheye"),
            ('name="a" fov="40" window="w"', "", 'there is no window "w"'),
            ('name="a" top-left="1,1,-1" bottom-left="1,1,1" bottom-right="1,-1,1"', "", "not in front"),
            ('name="a" top-left="1,0,-1" bottom-left="1,-1,1" bottom-right="1,1,1"', "", "no right angle"),
            ('name="front" fov="40"', "--channel frnt", 'no channel "frnt". Did you mean "front"?'),
            ('name="a" fov="40"', "--quality reference", "one pinhole view"),
            ('name="a" fov="40"', "--pattern grid --range r.tif", "only a picture")):
        scene = desk.scene(f"<display><channel {channel}/></display>")
        assert complaint in desk.complaint(f"render {scene} -o a.png {more}")
    assert "there are no channels" in desk.complaint(f"render {desk.scene()} -o a.png --preview")


def test_a_missing_headset_runtime_gets_a_clear_message(desk):
    said = desk.complaint(f"run {desk.scene()} --xr --headless",
                          XR_RUNTIME_JSON=str(desk.folder / "none.json"))
    assert said.startswith("earthrise: no OpenXR runtime answers") and said.count("\n") == 1


def find_window(desk, name):
    return desk.xdotool(f"search --sync --onlyvisible --name ^{name}$")


def test_channels_go_to_their_windows_and_monitors(desk):
    desk.open_display()
    desk.scene("""<display pattern="names">
      <window name="pair" monitor="1" position="40,300" size="400x100" border="false"/>
      <window name="single" position="600,50" border="false"/>
      <channel name="a" window="pair" viewport="0.5,0,0.5,1" fov="40"/>
      <channel name="b" window="pair" viewport="0,0,0.5,1" fov="40"/>
      <channel name="c" window="single" size="300x200" fov="40"/></display>""")
    wanted = {"pair": np.hstack([desk.render(f"scene.xml --channel {name}") for name in "ba"]),
              "single": desk.render("scene.xml --channel c")}
    viewer = desk.start("run scene.xml --validate --rate 20 --quality basic")
    viewer.says("^ready")
    for name, place in (("pair", "40,300"), ("single", "600,50")):
        window = find_window(desk, "Earthrise." + name)
        assert f"Position: {place} " in desk.xdotool(f"getwindowgeometry {window}")
        eventually(lambda: np.array_equal(desk.on_screen(window), wanted[name]))
    # A key in the second window counts too: the bar and the flash, then white, then the world.
    desk.xdotool(f"windowactivate --sync {window}")
    for _ in range(5):
        before = desk.on_screen(window)
        desk.xdotool("key p")
        eventually(lambda: not np.array_equal(desk.on_screen(window), before), 20)
    desk.xdotool("key Escape")
    viewer.ends_well()
    desk.scene('<display><window name="w" monitor="DP-9"/><channel name="a" window="w" fov="40"/></display>')
    assert re.search(r'scene.xml:1: this display has no monitor "DP-9". Choose 1 \(',
                     desk.complaint("run scene.xml"))


def test_a_dragged_point_moves_the_picture_and_is_saved(desk):
    desk.open_display()
    desk.scene('<display><channel name="a &amp; b" size="600x400" frustum="-20,20,-15,15"/></display>')
    viewer = desk.start("run scene.xml --adjust meshes.xml --pattern grid --validate --rate 20")
    viewer.says("^ready")
    window = find_window(desk, "Earthrise")
    desk.xdotool(f"windowactivate --sync {window} mousemove --window {window} 305 195 sleep 0.3 mousedown 1 "
                 "sleep 0.3 mousemove_relative 60 20 sleep 0.3 mouseup 1 key Down Down Return")
    viewer.says("wrote meshes.xml")
    eventually(lambda: desk.on_screen(window)[222, 360].min() == 1)
    desk.xdotool("key Left Escape")
    viewer.ends_well()
    saved = (desk.folder / "meshes.xml").read_text()
    again = desk.start("run scene.xml --adjust meshes.xml --pattern grid --rate 20")
    again.says("^ready")
    window = find_window(desk, "Earthrise")
    desk.xdotool(f"windowactivate --sync {window} mousemove --window {window} 20 20 sleep 0.3 mousedown 1 "
                 "sleep 0.3 mouseup 1 key minus Return")
    again.says("wrote meshes.xml")
    again.stop()
    assert (desk.folder / "meshes.xml").read_text() != saved == (desk.folder / "meshes.xml.bak").read_text()
    desk.write("meshes.xml", saved)
    desk.scene(more='<import file="scene.xml"/><import file="meshes.xml"/>', name="both.xml")
    picture = desk.render("both.xml --pattern grid")
    # The two axes are green, and cross where the middle went.
    green = (picture[..., 1] - picture[..., 0])[212:232, 349:369] > 0.3
    assert (green[0].nonzero()[0].mean(), green[:, 0].nonzero()[0].mean()) == pytest.approx((9.5, 9.5),
                                                                                            abs=0.8)
    assert "more than channels' meshes" in desk.complaint("run both.xml --adjust scene.xml")


def test_a_mesh_of_four_corners_is_a_keystone(desk):
    desk.scene("""<display><channel name="a" size="800x600" frustum="-25,25,-20,20">
      <mesh points="0.2,0.1 0.8,0.1  0,1 1,1"/></channel></display>""")
    x, y = places(800, 600)
    # Widths grow evenly down the raster, and depth is their inverse.
    width = 0.6 + 0.4 * (y - 0.1) / 0.9
    u, v = 0.5 + (x - 0.5) / width, (1 / 0.6 - 1 / width) / (1 / 0.6 - 1)
    assert grid_error(desk.render("scene.xml --pattern grid"), rays(u, v, (-25, 25, -20, 20))) < 0.5


def test_a_recording_plays_on_any_display(desk):
    desk.scene('<display><channel name="a" size="64x48" rot="90,0,0" fov="40"/></display>', name="room.xml")
    desk.run(f"run {desk.scene()} --display room.xml --headless --quality basic --duration 0 --record a.rec")
    assert desk.render("a.rec --display room.xml").shape == (48, 64, 3)
    (desk.folder / "room.xml").unlink()
    assert desk.render("a.rec").shape == (720, 1280, 3)


def test_options_that_a_channel_or_a_fisheye_cannot_heed_are_refused(desk):
    display = '<display><channel name="a" fov="40"/></display>'
    draw = f"render {desk.scene(display)} --quality basic --size 48x32 -o p.png"
    for option in ("--projection fisheye", "--look 9,0,0"):
        assert "does not change a channel" in desk.complaint(f"{draw} --channel a {option}")
    assert "no pinhole camera" in desk.complaint(f"{draw} --projection fisheye --poses p.json")

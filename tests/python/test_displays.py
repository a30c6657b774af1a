"""Overlays, instruments, live textures, materials, paths and lidars, as they are drawn."""

import socket
import subprocess
import time

import numpy as np
import pytest

import earthrise
from earthrise import InputError
from support import LAT, LON, PROGRAM, ROOT, pixels_of, roof, run

RED, GREEN, BLUE = np.eye(3) * 255
QUAD = dict(points=[(0, 1, 1), (0, -1, 1), (0, -1, -1), (0, 1, -1)], triangles=[(0, 2, 1), (0, 3, 2)],
            uv=[(0, 0), (1, 0), (1, 1), (0, 1)])


@pytest.fixture
def scene():
    """Its camera looks along x, and 2 m at the origin fill the picture's height."""
    with earthrise.Scene(size=(200, 100), quality="basic", validate=True) as opened:
        opened.camera("eye", at=(-2, 0, 0), look_at=(0, 0, 0), fov=90)
        yield opened


def bounds(picture, colour):
    """Left, top, right and bottom."""
    rows, columns = np.nonzero(np.abs(picture - colour).max(-1) < 60)
    return (columns.min(), rows.min(), columns.max() + 1, rows.max() + 1) if rows.size else None


def test_the_four_fits_and_a_turned_group_that_clips(scene):
    scene.overlay("box", "rectangle", at=(0.1, 0.2), size=(0.3, 0.1), fill="#ff0000")
    for fit, wide, tall in (("smaller", (10, 20, 40, 30), (10, 20, 40, 30)),
                            ("width", (20, 40, 80, 60), (10, 20, 40, 30)),
                            ("height", (10, 20, 40, 30), (20, 40, 80, 60)),
                            ("stretch", (20, 20, 80, 30), (10, 40, 40, 60))):
        scene.overlay("box", fit=fit)
        assert bounds(scene.render().color, RED) == wide
        assert bounds(scene.render(size=(100, 200)).color, RED) == tall
    scene.overlay("group", anchor=(0.5, 0.5), turn=90, scale=2, size=(0.2, 0.4), clip=True)
    scene.overlay("box", parent="group")
    assert bounds(scene.render().color, RED) == (40, 70, 60, 90)
    scene.overlay("group", remove=True)
    assert bounds(scene.render().color, RED) is None


def test_text_shows_live_values_and_a_signals_text_stays_text(scene):
    def picture_of(text):
        scene.overlay("words", "text", text=text, text_size=0.15, color="#00ff00")
        return scene.render().color
    scene.signal("speed", 2.5)
    scene.signal("name", "<b>{speed}")
    assert np.array_equal(picture_of("Δv {speed*2:.1f} {name}"), picture_of("Δv 5.0 <b>{{speed}}"))
    assert not np.array_equal(picture_of("Δv {speed:.1f}"), picture_of("Δv 5.0"))
    assert np.array_equal(picture_of("{speed*3:03d} {speed:.0%}"), picture_of("008 250%"))
    assert bounds(picture_of("I" * 44), GREEN)[2] > 185
    with pytest.raises(InputError, match="no live value"):
        picture_of("{speed:%n}")


def test_a_scope_plots_the_past(scene):
    scene.overlay("scope", "scope", signal="level", size=(2, 1), seconds=4, limits=(-1, 1))
    columns = []
    for moment in range(5):
        with scene.step(moment):
            scene.signal("level", -0.5 if moment < 2 else 0.5)
    picture = scene.render().color.astype(int)
    for x in (60, 160):
        columns.append(15 + np.argmax(np.ptp(picture[15:, x], axis=-1)))
    assert columns[0] - columns[1] > 25


def test_controls_and_entities_are_read_as_signals(world):
    world.overlay("gain", "slider", limits=(2, 8), value=3)
    world.box("crate", at=(1, 2, 3))
    assert (world.read("gain"), world.read("crate.y")) == pytest.approx((3, 2))
    assert np.isnan(world.read("nothing"))


def test_a_sliders_text_has_its_colour(scene):
    scene.overlay("gain", "slider", at=(0, 0), size=(1.5, 0.9), text="MMM", color="#00ff00")
    words = scene.render().color[:35, :, :3].reshape(-1, 3)
    assert (words == GREEN).all(axis=1).sum() > 100 and not (words == 255).all(axis=1).any()


@pytest.fixture
def film(tmp_path):
    """Sixty frames at 25 a second, each of which shows its number in bits, with a key frame every 16."""
    bits = (np.arange(60)[:, None] >> np.arange(8) & 1).astype(np.uint8) * 255
    frames = np.kron(bits[:, None, :], np.ones((1, 32, 16), np.uint8))
    subprocess.run(["ffmpeg", "-v", "error", "-f", "rawvideo", "-pix_fmt", "gray", "-s", "128x32", "-r", "25",
                    "-i", "-", "-pix_fmt", "yuv420p", "-g", "16", "-bf", "2", tmp_path / "film.mp4"],
                   input=frames.tobytes(), check=True)
    return tmp_path / "film.mp4"


def number_in(picture):
    return int((picture[50, 56:150:12, 1] > 110) @ (1 << np.arange(8)))


def test_a_videos_frames_come_at_their_times_in_any_order(scene, film):
    scene.texture("film", src=film, start=1)
    scene.add("screen", shape="mesh", texture="film", shading="unlit", **QUAD)
    for n in (0, 1, 2, 17, 16, 15, 59, 3, 47, 48, 31, 31, 0):
        assert [number_in(scene.render(at=1 + (n + late) / 25).color) for late in (0, 0.9)] == [n, n]
    assert [number_in(scene.render(at=at).color) for at in (0, 9)] == [0, 59]
    scene.texture("film", loop=True, speed=2)
    assert number_in(scene.render(at=1 + 65 / 50).color) == 5


def test_a_stream_that_stops_keeps_its_last_picture(scene):
    with socket.socket(type=socket.SOCK_DGRAM) as probe:
        probe.bind(("127.0.0.1", 0))
        address = "udp://127.0.0.1:%d" % probe.getsockname()[1]
    scene.texture("feed", stream=address)
    scene.overlay("feed", "image", texture="feed")
    for name, colour in (("red", RED), ("blue", BLUE)):
        with subprocess.Popen(["ffmpeg", "-v", "error", "-nostdin", "-re", "-f", "lavfi", "-i",
                               f"color={name}:64x64", "-g", "2", "-f", "mpegts", address]) as sender:
            deadline = time.monotonic() + 60
            while not bounds(scene.render().color, colour) and time.monotonic() < deadline:
                time.sleep(0.05)
            sender.kill()
        time.sleep(1)
        assert bounds(scene.render(at=100).color, colour) == (0, 0, 100, 100)


def test_a_camera_and_an_overlay_serve_as_textures(scene):
    scene.sphere("behind", at=(-5, 0, 0), diameter=3, color="#ff0000", shading="unlit")
    scene.camera("mirror", at=(-2.5, 0, 0), look_at=(-5, 0, 0), fov=20, hidden=True)
    scene.texture("mirror", camera="mirror", size=(32, 32))
    scene.overlay("inset", "image", texture="mirror", size=(0.3, 0.3))
    scene.overlay("page", "rectangle", window="none", size=(0.5, 1), fill="#0000ff")
    scene.texture("page", overlay="page", size=(64, 64))
    scene.add("screen", shape="mesh", texture="page", shading="unlit", **QUAD)
    picture = scene.render().color
    assert bounds(picture, RED) == (0, 0, 30, 30)
    assert bounds(picture, BLUE) == pytest.approx((50, 0, 100, 100), abs=1)
    scene["screen"].change(texture="mirror")
    assert bounds(scene.render().color[:, 40:], RED) == (10, 0, 110, 100)


def test_a_material_reads_sixteen_textures_and_its_error_names_its_line(scene):
    for n in range(16):
        scene.texture(f"t{n}", pixels=[[(0, n % 2, 1 - n % 2)]])
    lines = [f"if (int(it.uv.x * 16.0) == {n}) it.colour = texture(texture{n}, it.uv).rgb;"
             for n in range(16)]
    code = "\n".join(["void surface(inout Surface it) {", "it.unlit = true;", *lines, "}"])
    scene.material("stripes", code=code, textures=[f"t{n}" for n in range(16)])
    scene.add("screen", shape="mesh", material="stripes", **QUAD)
    row = scene.render().color[50, (53 + 6.25 * np.arange(16)).astype(int)]
    assert list(row.argmax(-1)) == [2, 1] * 8
    scene.material("stripes", code=code.replace("texture3,", "texture33,"))
    with pytest.warns(earthrise.EarthriseWarning, match=r":6: .*texture33"):
        assert scene.render().mask("screen").sum() == 100 * 100
    scene.material("stripes", code='#include"other.glsl"\n' + code)
    with pytest.warns(earthrise.EarthriseWarning, match=":1: .*includes no file"):
        scene.render()


def test_an_entity_and_a_camera_follow_a_path_and_its_file(scene, tmp_path):
    (tmp_path / "way.path").write_text("earthrise-path 1\ntype polyline\nframe local\n0 0 9 2\n10 0 9 2\n")
    scene.path("filed", src=tmp_path / "way.path")
    scene.path("round", [(0, 0, 1)], type="circle", radius=5, speed=np.pi)
    scene.box("cart", path="round", lead=1)
    scene.camera("eye", path="filed")
    report = scene.render(at=1.5).report
    assert report["entities"][0]["at"] == pytest.approx([0, -5, 1], abs=1e-4)
    assert report["camera"]["at"] == pytest.approx([3, 0, 9], abs=1e-6)
    (tmp_path / "way.path").write_text("earthrise-path 2\n")
    with pytest.raises(InputError, match="way.path:1: .*version 2"):
        scene.path("filed", src=tmp_path / "way.path")


def test_a_lidars_points_lie_on_what_it_faces(world):
    world.box("car", at=(0, 0, 1), size=(0.1, 0.1, 0.1))
    world.box("wall", at=(6, 0, 1), size=(2, 40, 40))
    world.lidar("scanner", parent="car", azimuth=(-30, 30), elevation=(0, 20), columns=12, rows=5)
    cloud = world.scan("scanner")
    assert cloud.points[:, 0] == pytest.approx(np.full(60, 5), abs=1e-4)
    assert np.degrees(np.arcsin(-cloud.points[:, 2] / np.linalg.norm(cloud.points, axis=1))).max() == \
        pytest.approx(20)


@pytest.mark.parametrize("rot", [(40, 0, 0), (75, 4, 20)])
def test_synthetic_visions_skyline_is_the_windows(rot):
    raster = ROOT.parent / "shared/data/terrain/earth/mt_rainier_90m.tif"
    if not raster.exists():
        pytest.skip("needs the real data in ../shared/data")
    place = (46.80, -121.88, 2400)
    with earthrise.Scene(raster, size=(480, 270), quality="high") as scene:
        window = np.isnan(scene.render(camera=place + rot).range)
        scene.add("own", model="none", pos=place, rot=rot)
        scene.overlay("vision", "synthetic-vision", entity="own", fit="stretch", fov=60, symbols=False)
        picture = scene.render(camera=place + rot, quality="basic").color.astype(int)
    sky = picture[..., 2] > picture[..., 0] + 25
    assert np.ptp(window.argmin(0)) > 20
    neighbours = np.lib.stride_tricks.sliding_window_view(np.pad(window.argmin(0), 1, "edge"), 3)
    assert np.abs(sky.argmin(0)[:, None] - neighbours).min(1).max() <= 1
    assert np.mean(np.abs(sky.argmin(0) - window.argmin(0)) <= 1) > 0.99


def test_every_instrument_draws_and_the_map_and_the_warning_follow_the_ground(terrain):
    with earthrise.Scene(terrain, size=(200, 200), quality="basic", validate=True) as scene:
        lon = LON - 0.05
        scene.add("own", model="none", pos=(LAT, lon, 1850), rot=(90, 0, 0),
                  rates=dict(axes="body", velocity=(100, 0, 0)))
        scene.lidar("scanner", parent="own", range=2000)
        scene.set_terrain_warning(entity="own")
        pictures = [scene.render(camera=(LAT, lon, 1850, 90, 0, 0)).color]
        for kind in ("pfd", "radar", "lidar", "synthetic-vision", "map"):
            scene.overlay("display", kind, entity="own", lidar="scanner", range=5000)
            pictures.append(scene.render(camera=(LAT, lon, 1850, 90, 0, 0)).color)
            assert all(np.abs(pictures[-1].astype(int) - other).mean() > 3 for other in pictures[:-1])
        assert scene.read("terrain-alert") == 2
        assert scene.read("terrain-clearance") == pytest.approx(1850 - roof(LAT, lon), abs=0.1)
        for up, is_high in (("track", np.s_[:100]), ("north", np.s_[:, 100:])):
            scene.overlay("display", scheme="garmin", up=up)
            picture = scene.render().color.astype(int)
            red = (picture[..., 0] > 120) & (picture[..., 1] < 60)
            assert red[is_high].sum() > 0.9 * red.sum() > 500


def test_the_demo_has_every_display(tmp_path):
    run(PROGRAM, "demo", "cockpit", "--headless", "--duration=0", "--quality=basic",
        "--size=480x270", "--validate", "--screenshot", tmp_path / "demo.png")
    picture = pixels_of(tmp_path / "demo.png").astype(int)
    for share in (0.1, 0.31, 0.52, 0.72, 0.9):
        assert picture[170:245, int(480 * share) - 35:int(480 * share) + 35].std(axis=(0, 1)).max() > 15


def test_a_rasters_edge_is_no_ridge_on_the_map(terrain):
    with earthrise.Scene(terrain, size=(200, 200), quality="basic") as scene:
        scene.add("own", model="none", pos=(LAT, LON, 2450))
        scene.overlay("map", "map", entity="own", scheme="garmin", up="north")
        picture = scene.render().color.astype(int)
    assert (picture[..., 0] - picture[..., 2]).max() < 50

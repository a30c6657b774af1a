"""Pictures and videos, under the validation layer."""

import io
import os
import signal
import subprocess
import threading

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import earthrise
from earthrise import ArrayError, InputError
from support import LAT, LON, PROGRAM, frames_of, pixels_of, roof, run

NOON = "2026-06-21T20:00:00Z"


def open_scene(*sources):
    return earthrise.Scene(*sources, size=(64, 48), quality="basic", validate=True)


def assert_as_the_program_draws(frame, folder, *arguments):
    height, width = frame.range.shape
    run(PROGRAM, "render", *arguments, "--size", f"{width}x{height}", "--quality", "basic", "-o", "a.png",
        "--range", "r.tif", "--labels", "l.tif", cwd=folder)
    for ours, file in [(frame.color, "a.png"), (frame.range, "r.tif"), (frame.labels, "l.tif")]:
        assert_array_equal(ours, pixels_of(folder / file))


@pytest.fixture(scope="module")
def room():
    """A wall 10 m along +y from the origin, 4 m wide and 2 m high."""
    with open_scene() as scene:
        scene.set_frame(grid=0, floor=-1000)
        scene.box("wall", size=(4, 2, 2), at=(0, 11, 0), color="red")
        yield scene


def test_terrain_is_as_the_program_has_it_whatever_was_drawn_before(terrain, tmp_path):
    camera = (LAT, LON - 0.03, 2300, 80, -10, 5)
    with open_scene(terrain) as scene:
        first = scene.render((LAT, LON + 0.02, 2500, 0, -90, 0), (33, 33), fov=10, time=NOON)
        assert first.range[16, 16] == pytest.approx(700, abs=1) and (first.labels == earthrise.TERRAIN).all()
        assert first.utc.isoformat() == "2026-06-21T20:00:00+00:00"
        frame = scene.render(camera=camera, size=(80, 45))
        places = np.random.default_rng(1).uniform(-0.08, 0.08, (50, 2)) + (LAT, LON)
        heights = scene.height(*places.T)
    assert (frame.color.dtype, frame.color.shape, frame.range.dtype) == (np.uint8, (45, 80, 3), np.float32)
    assert_array_equal(np.isnan(frame.range), frame.labels == earthrise.SKY)
    assert_as_the_program_draws(frame, tmp_path, terrain, "--camera", ",".join(map(str, camera)))
    rows = run(PROGRAM, "query", "height", terrain,
               input="lat,lon\n" + "".join(f"{lat:.12f},{lon:.12f}\n" for lat, lon in places))
    assert_allclose(heights, np.loadtxt(io.StringIO(rows), delimiter=",", skiprows=1, usecols=2), atol=6e-4)


def test_a_metar_is_as_hazy_as_its_visibility_and_names_what_it_skips(terrain, tmp_path):
    camera = (LAT, LON - 0.03, 2300, 80, -10, 0)
    with open_scene(terrain) as scene:
        scene.set_weather(visibility=3000, elevation=2000)
        frame = scene.render(camera, time=NOON)
    (tmp_path / "w.xml").write_text(
        f'<scene><terrain><raster src="{terrain}"/></terrain>'
        '<weather metar="KSEA 212000Z 00000KT 3000 SOUP 12/08" elevation="2000"/></scene>')
    assert_as_the_program_draws(frame, tmp_path, "w.xml", "--camera", ",".join(map(str, camera)),
                                "--time", NOON)
    said = subprocess.run([PROGRAM, "render", "w.xml", "--size", "8x8", "--quality", "basic", "-o", "b.png"],
                          cwd=tmp_path, capture_output=True, text=True, check=True).stderr
    assert 'group "SOUP" is not understood' in said


def test_range_and_labels_are_those_of_a_pinhole(room):
    frame = room.render((0, 0, 0, 0, 0, 0), fov=90)
    up, right = (np.mgrid[:48, :64] + 0.5 - np.array([24, 32])[:, None, None]) / 32
    wall = (abs(right) < 0.2) & (abs(up) < 0.1)
    assert_array_equal(frame.mask("wall"), wall)
    assert_allclose(frame.range[wall], 10 * np.sqrt(1 + right ** 2 + up ** 2)[wall], rtol=1e-4)
    red, green, blue = frame.color[24, 32].astype(int)
    assert red > 1.5 * max(green, blue)


def test_commands_show_in_the_next_picture(room):
    def look():
        return room.render((0, 0, 0, 0, 0, 0), (65, 49))

    before = look()
    ball = room.sphere("ball", at=(0, 5, 0))
    assert look().range[24, 32] == pytest.approx(4.5, abs=0.06)
    ball.pose((0, 7, 0))
    frame = look()
    assert frame.range[24, 32] == pytest.approx(6.5, abs=0.06)
    assert frame.labels[24, 32] == frame.label_of["ball"] > frame.label_of["wall"] == 2
    ball.remove()
    room.light("lamp", type="ambient", illuminance=3000)
    assert look().color[24, 32].sum() != before.color[24, 32].sum()
    room.light("lamp", on=False)
    assert_array_equal(look().color, before.color)
    with pytest.raises(earthrise.UnknownThingError):
        look().mask(ball)


def test_a_frame_is_saved_and_shown_without_loss(room, tmp_path):
    frame = room.render((0, 0, 0, 0, 0, 0))
    for name, layer in [("c.png", "color"), ("r.tif", "range"), ("l.tif", "labels"), ("l.png", "labels")]:
        frame.save(tmp_path / name, layer)
        assert_array_equal(pixels_of(tmp_path / name), getattr(frame, layer))
    frame.save(str(tmp_path / "all.npz"))
    assert_array_equal(np.load(tmp_path / "all.npz")["range"], frame.range)
    assert_array_equal(pixels_of(io.BytesIO(frame._repr_png_())), frame.color)
    for name, words in [("c.jpg", "Name it .png"), ("absent/c.png", "absent")]:
        with pytest.raises(InputError, match=words):
            frame.save(tmp_path / name)


def test_a_video_has_a_picture_for_each_camera(room, tmp_path):
    cameras = [(x, 0, 0, 0, 0, 0) for x in (-3, 0, 3)]
    pictures, rate = frames_of(room.video(tmp_path / "v.mp4", cameras, fps=25))
    assert (len(pictures), rate) == (3, "25/1")
    wanted = np.array([room.render(camera).color for camera in cameras], int)
    errors = abs(pictures[:, None] - wanted).mean(axis=(2, 3, 4))
    assert list(errors.argmin(axis=1)) == [0, 1, 2] and errors.diagonal().max() < 4

    whole = (tmp_path / "v.mp4").read_bytes()
    for frames, words in [([pictures[0], pictures[0, :20]], "the first one's"), ([wanted[0]], "uint8"),
                          ([], "at least one frame")]:
        with pytest.raises(InputError, match=words):
            earthrise.save_video(tmp_path / "v.mp4", frames)
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [whole]


def test_ctrl_c_ends_a_video_with_the_frames_so_far(room, tmp_path):
    def cameras():
        for count in range(10 ** 6):
            if count == 2:
                threading.Timer(0.01, os.kill, (os.getpid(), signal.SIGINT)).start()
            yield 0, 0, 0, 0, 0, 0

    with pytest.raises(KeyboardInterrupt):
        room.video(tmp_path / "v.mp4", cameras())
    assert 2 <= len(frames_of(tmp_path / "v.mp4")[0]) < 1000
    assert room.render((0, 0, 0, 0, 0, 0)).mask("wall").any()


def test_a_track_plays_as_the_program_plays_it(terrain, tmp_path):
    track = tmp_path / "t.csv"
    track.write_text("time,lat,lon,height,heading,pitch,roll\n"
                     f"0,{LAT},{LON},2500,0,0,0\n2,{LAT + 0.002},{LON},2500,0,0,0\n")
    with open_scene(terrain, track) as scene:
        assert (scene.now, scene.duration) == (0, 2)
        lats = [frame.report["camera"]["lat"] for frame in scene.frames(fps=2, start=0.5)]
        assert_allclose(lats, LAT + np.array([0.0005, 0.001, 0.0015]), atol=1e-7, rtol=0)
        assert_as_the_program_draws(scene.render(at=1, follow="chase"), tmp_path, terrain, track, "--at", 1,
                                    "--follow", "chase")
        with pytest.warns(earthrise.EarthriseWarning, match="past the end") as warned:
            scene.render(at=5)
        assert warned[0].filename == __file__
        with pytest.raises(InputError, match="takes no commands"):
            scene.box()


def test_a_chase_takes_the_place_of_the_scenes_camera_and_stays_over_a_slope(terrain, tmp_path):
    (tmp_path / "scene.xml").write_text(f"""<scene><terrain><raster src="{terrain}"/></terrain><scenery>
      <entity name="own" model="rover" pos="{LAT},{LON + 0.01},0" datum="ground" rot="90,0,0"/>
      <entity shape="box" at="0,0,0"/></scenery>
      <camera name="mast" parent="own" offset="0,0,-2" size="20x30" fx="10"/></scene>""")
    # The ground falls by 1 in 7.6 to the east. An eye behind the rover is over higher ground than it is.
    with open_scene(tmp_path / "scene.xml") as scene:
        mast, chase = (scene.render(follow=it).report["camera"] for it in (None, "chase"))
    assert mast["lon"] == pytest.approx(LON + 0.01, abs=1e-6) and chase["lon"] < mast["lon"] - 2e-5
    assert chase["height"] > roof(chase["lat"], chase["lon"]) + 0.3

    run(PROGRAM, *"run scene.xml --follow chase --headless --rate 0 --duration 0.3 --record a.rec".split(),
        cwd=tmp_path)
    with earthrise.Scene(tmp_path / "a.rec", quality="basic") as replay:
        frame = replay.render(at=0.1)
    assert frame.report["camera"] == pytest.approx(chase) and frame.range.shape == (720, 1280)


def test_a_model_is_framed_as_the_program_frames_it(tmp_path):
    with open_scene("rover") as scene:
        frame = scene.render()
        assert frame.mask(scene["model"]).sum() > 100
    assert_as_the_program_draws(frame, tmp_path, "rover")


def test_bad_input_names_its_cure(room, terrain, tmp_path):
    (tmp_path / "s.xml").write_text("<scene>\n<wether/></scene>")
    for kind, words, call in [
        (InputError, "absent.tif", lambda: earthrise.Scene(tmp_path / "absent.tif")),
        (InputError, 's.xml:2.*"weather"', lambda: earthrise.Scene(tmp_path / "s.xml")),
        (InputError, "must be text, not list", lambda: earthrise.Scene([terrain])),
        (InputError, "latitude comes first", lambda: earthrise.Scene(terrain).render((LON, LAT, 9, 0, 0, 0))),
        (ArrayError, r"camera has the shape \(3,\)", lambda: room.render((0, 0, 0))),
        (ArrayError, "size holds 0", lambda: room.render(size=(0, 10))),
        (InputError, "fov must be from", lambda: room.render(fov=200)),
        (InputError, 'Did you mean "medium"', lambda: room.render(quality="medum")),
        (InputError, "not a date", lambda: room.render(time="noon")),
        (InputError, "no time of a run", lambda: room.render(at=-1)),
        (InputError, "has no end", lambda: room.video(tmp_path / "v.mp4")),
        (InputError, "Name it .mp4", lambda: room.video(tmp_path / "v.avi", duration=1)),
    ]:
        with pytest.raises(kind, match=words):
            call()


def test_a_calibrated_camera_takes_opencvs_arrays_and_gives_them_back():
    with earthrise.Scene(quality="basic", validate=True) as scene:
        ball = scene.add("ball", shape="sphere", size=(1, 1, 1), at=(10, -4, 2))
        terms = np.array([[-0.2, 0.05, 0, 0, 0]])
        scene.camera("wide", at=(0, 0, 9), fov=90)
        scene.camera("nav", at=(0, 0, 0), look_at=(1, 0, 0), size=(160, 120), fx=120, distortion=terms)
        frame = scene.render("nav")
    assert frame.labels.shape == (120, 160)
    (camera,) = frame.cameras
    assert camera["camera_matrix"] == [[120, 0, 79.5], [0, 120, 59.5], [0, 0, 1]]
    assert_allclose(camera["dist_coeffs"][:5], terms[0])
    radial = 1 - 0.2 * 0.2 + 0.05 * 0.2 ** 2
    assert_allclose(np.argwhere(frame.mask(ball)).mean(axis=0), (59.5 - 24 * radial, 79.5 + 48 * radial),
                    atol=0.25)

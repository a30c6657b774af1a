"""Real mouse events, on controls, the editor and the path designer."""

import re
from pathlib import Path

import numpy as np
import pytest

from conftest import PRELOAD, PROGRAM, eventually

PACKAGE = str(Path(PROGRAM).parents[1] / "python")
WINDOW = "--size 800x600 --quality basic --rate 20 --validate"
# Seconds for a few frames to pass, which a sanitizer slows.
PAUSE = 1.5 if PRELOAD["LD_PRELOAD"] else 0.4
# A body whose speed is the slider's.
MODEL = """
import sys, earthrise
with earthrise.connect(sys.argv[1], start="never") as viewer:
    viewer.overlay("speed", "slider", at=(0.5, 0.8), size=(0.5, 0.1), limits=(0, 4), step=1)
    viewer.overlay("stop", "button", window="Touch", window_size=(200, 100), fit="stretch", size=(1, 1))
    cart, x, time, seen = viewer.box("cart"), 0, 0, set()
    while not viewer.read("stop.clicks") > 0:
        time += 0.05
        viewer.begin_step(time)
        speed = viewer.read("speed")
        x += 0.05 * speed
        cart.pose((x, 0, 0))
        viewer.pace()
        seen |= {event.kind for event in viewer.events()}
        print(time, speed, x, flush=True)
    print("events", *sorted(seen))
    viewer.save("run.rec")
"""


class Window:
    def __init__(self, desk, title="Earthrise"):
        self.desk, self.id = desk, desk.xdotool(f"search --sync --onlyvisible --name ^{title}")

    def key(self, name):
        self.desk.xdotool(f"windowactivate --sync {self.id} key {name} sleep {PAUSE}")

    def drag(self, *points):
        moves = [f"mousemove --window {self.id} {x} {y} sleep {PAUSE}" for x, y in points]
        self.desk.xdotool(
            " ".join([moves[0], f"mousedown 1 sleep {PAUSE}", *moves[1:], f"mouseup 1 sleep {PAUSE}"]))

    def click(self, x, y):
        self.drag((x, y))

    def picture(self):
        return self.desk.on_screen(self.id)


def knob_in(picture):
    columns = np.nonzero(picture[507:513, 280:620].min(axis=(0, 2)) > 0.9)[0]
    return 280 + columns.mean() if columns.size else 0


def test_a_slider_steers_a_python_model_and_the_replay_shows_the_same(desk):
    desk.open_display()
    viewer = desk.start(f"run --listen native://127.0.0.1:0 {WINDOW}")
    address = viewer.says(r"^ready.*(127\.0\.0\.1:\d+)")[1]
    window = Window(desk)
    model = desk.spawn("/usr/bin/python3", "-c", MODEL, address, PYTHONPATH=PACKAGE, **PRELOAD)
    touch = Window(desk, ".*Touch")
    desk.xdotool(f"windowmove --sync {touch.id} 0 0")
    eventually(lambda: knob_in(window.picture()) == pytest.approx(318, abs=1))
    window.drag((318, 510), (400, 505), (520, 400))
    model.says(r" 3\.0 ", "out")
    eventually(lambda: knob_in(window.picture()) == pytest.approx(516, abs=1))
    desk.xdotool(f"windowraise {touch.id}")
    touch.click(100, 50)
    model.ends_well()
    viewer.stop()

    *steps, events = model.said("out").splitlines()
    assert {"hover", "press", "drag", "release", "change"} <= set(events.split())
    time, speed, x = np.loadtxt(steps).T
    assert sorted(set(speed)) == [0, 1, 3]
    for value in (0, 1, 3):
        step = int(np.median(np.nonzero(speed == value)[0]))
        picture = desk.render(f"run.rec --at {time[step] - time[0]} --size 800x600 --report report.json")
        assert knob_in(picture) == pytest.approx(318 + 66 * value, abs=1)
        assert desk.json("report.json")["entities"][0]["at"][0] == pytest.approx(x[step], abs=1e-6)


# The editor's window is at the top right.
TOOLS = dict(move=(555, 46), model=(612, 46), light=(675, 46))
SAVE, UNDO = (525, 70), (642, 70)
DOWN = "--camera 0,0,1000,0,-90,0 --fov 90 --time 2026-03-20T10:00Z"


def under(x, y):
    """The latitude and longitude under a pixel of that camera."""
    return np.array([(300 - y) * 2.5 / 110_574, (x - 400) * 2.5 / 111_320])


def test_the_mouse_builds_a_path_that_render_follows(desk):
    desk.open_display()
    desk.scene(more='<terrain body="earth"/>')
    viewer = desk.start(f"run scene.xml --design tour.path --record run.rec {DOWN} {WINDOW}")
    viewer.says("^ready")
    window = Window(desk)
    for point in ((320, 540), (400, 500), (460, 540), (330, 500)):
        window.click(*point)
    window.click(*UNDO)
    window.drag((462, 551), (470, 500), (482, 411))
    window.click(*SAVE)
    viewer.says("wrote tour.path")
    live = window.picture()
    viewer.stop()

    rows = np.loadtxt(re.findall(r"^[-\d].*", (desk.folder / "tour.path").read_text(), re.M))
    assert rows[:, :2] == pytest.approx(np.array([under(320, 540), under(400, 500), under(478, 406)]),
                                        abs=2e-4)
    for at, row in ((0, rows[0]), (1000, rows[-1])):
        desk.render(f"scene.xml tour.path --at {at} --size 64x48 --report report.json")
        camera = desk.json("report.json")["camera"]
        assert [camera[it] for it in ("lat", "lon", "height")] == pytest.approx(row[:3], abs=1e-5)
    replay = desk.render(f"run.rec --at 1000 {DOWN} --size 800x600 --quality basic")
    assert np.abs(replay - live)[490:, 300:].mean() < 0.01
    assert (np.abs(replay - (1, 0.75, 0.1)).max(-1) < 0.15).sum() > 100


def test_a_saved_scene_reaches_a_clients_run_and_its_recording(desk):
    def scene(red, place):
        desk.write("paint.glsl", "void surface(inout Surface it) { it.unlit = true; "
                   f"it.colour = vec3({red}, {1 - red}, 0); }}")
        desk.scene(more=f"""<terrain body="none"/><material name="paint" src="paint.glsl"/>
            <scenery><entity name="crate" shape="box" at="{place},0,0" material="paint"/></scenery>
            <overlay><slider name="gain" value="0.2"/><text text="{red}"/></overlay>""")
    scene(1, 0)
    viewer = desk.start("run scene.xml --listen native://127.0.0.1:0 --record run.rec --headless --rate 0")
    address = viewer.says(r"^ready.*(127\.0\.0\.1:\d+)")[1]
    scene(1, 1)
    viewer.says("reloaded")
    model = desk.spawn("/usr/bin/python3", "-c", """if True:
        import itertools, sys, earthrise
        with earthrise.connect(sys.argv[1], start="never") as viewer:
            viewer.signal("gain", 0.9)
            for step in itertools.count():
                viewer.begin_step(step / 20)
                print(round(viewer.read("crate.x")), viewer.read("gain"), flush=True)
                if viewer.read("crate.x") > 1.5:
                    break
                viewer.pace()
            viewer.begin_step(1000)
            viewer.signal("end", 1)""", address, PYTHONPATH=PACKAGE, **PRELOAD)
    model.says("(?s)^1 0.9.*^1 0.9", "out")
    scene(0, 2)
    model.ends_well()
    viewer.stop()
    assert model.said("out").splitlines()[-1] == "2 0.9"
    for at, colour in ((0, 0), (1000, 1)):
        picture = desk.render(f"run.rec --at {at} --camera {1 + colour},0,3,0,-90,0 --size 64x64")
        assert picture[32, 32].argmax() == colour


def run_on_earth_and_save_the_moon(desk, options=""):
    mark = '<scenery><entity name="mark" shape="box" pos="0,0,100" datum="ellipsoid"/></scenery>'
    desk.scene(more='<terrain body="earth"/>' + mark)
    viewer = desk.start(f"run scene.xml {DOWN} --size 64x48 --quality basic --headless --validate "
                        f"--report report.json {options}")
    viewer.says("^ready")
    desk.scene(more='<terrain body="moon"/>' + mark)
    return viewer


def test_a_scene_saved_with_another_terrain_is_opened_anew(desk):
    viewer = run_on_earth_and_save_the_moon(desk)
    viewer.says("(?s)opening the scene anew.*^ready")
    viewer.stop()
    assert desk.json("report.json")["entities"][0]["height"] == pytest.approx(100, abs=0.01)


def test_a_traced_run_refuses_to_open_its_scene_anew_and_keeps_every_frame(desk):
    viewer = run_on_earth_and_save_the_moon(desk, "--trace trace.json")
    viewer.says("scene.xml: .*would end its recording, trace")
    viewer.stop()
    report = desk.json("report.json")
    # Still on the Earth, whose sea there is 17.16 m over the ellipsoid in EGM96.
    assert report["entities"][0]["height"] == pytest.approx(100 - 17.16, abs=0.1)
    assert sum(it["name"] == "frame" for it in desk.json("trace.json")) == report["frames"]


def test_things_are_placed_moved_and_saved_and_saved_files_reload(desk):
    desk.open_display()
    desk.write("show.lua",
               "function event(kind) if kind == 'pick' then print('at', er.read('pick.lon')) end end")
    desk.scene(more='<!-- Mine. --><terrain body="earth"/><script src="show.lua"/>'
               '<scenery><entity name="old" pos="-0.0046,0.002,0"/></scenery>')
    viewer = desk.start(f"run scene.xml {DOWN} {WINDOW} --report report.json")
    viewer.says("^ready")
    window = Window(desk)
    window.key("F2")
    window.click(500, 500)
    assert float(viewer.says(r"script: at\s(\S+)")[1]) == pytest.approx(under(500, 500)[1], abs=3e-5)
    for tool, place in (("model", (600, 520)), ("light", (700, 520))):
        window.click(*TOOLS[tool])
        window.click(*place)
    window.click(*TOOLS["move"])
    window.drag((489, 503), (500, 520), (520, 540))
    window.click(*SAVE)
    viewer.says("wrote .*scene.xml")
    viewer.says("reloaded")
    saved = (desk.folder / "scene.xml").read_text()
    places = np.array(re.findall(r'pos="([^,]*),([^,]*)', saved), float)
    assert "<!-- Mine. -->" in saved
    assert places == pytest.approx(np.array([under(520, 540), under(600, 520), under(700, 520)]), abs=5e-5)

    desk.write("scene.xml", saved.replace("<scenery>", "<scenery><entty/>"))
    viewer.says(r"scene.xml:\d+: .*entty")
    desk.write("scene.xml", saved.replace('"old"', '"new"'))
    desk.write("show.lua", "print('again', table.concat(er.entities(), ' '))")
    viewer.says("script: again")
    viewer.says(r"(?s)reloaded.*reloaded")
    viewer.stop()
    assert {it["name"] for it in desk.json("report.json")["entities"]} == {"new", "helicopter-1", "lamp-1"}

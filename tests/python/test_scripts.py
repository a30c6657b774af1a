"""Lua scripts that a scene names."""

import numpy as np
import pytest

import earthrise
from support import LAT, LON, roof


@pytest.fixture
def scripted(tmp_path):
    opened = []

    def open_scene(code, more="", words=""):
        (tmp_path / "show.lua").write_text(code)
        (tmp_path / "scene.xml").write_text(f'<scene>{more}<script src="show.lua" {words}/></scene>')
        opened.append(earthrise.Scene(tmp_path / "scene.xml", size=(160, 90), quality="basic"))
        return opened[-1]

    yield open_scene
    for scene in opened:
        scene.close()


def test_the_hook_gives_commands_and_a_time_looks_the_same_however_it_is_reached(scripted):
    scene = scripted("""er.entity{name = "ball", shape = "sphere", at = {0, 0, 0}}
        local height, speed = 0, 0
        function frame(time, step)
          height, speed = height + speed * step + step * step, speed + 2 * step
          er.entity{name = "ball", at = {0, 0, height}}
        end""")
    for at in (2, 0.5, 1, 2):
        assert scene.render(at=at).report["entities"][0]["at"][2] == pytest.approx(at * at, abs=1e-3)


def test_it_asks_about_the_ground_and_samples_it(scripted, terrain):
    scene = scripted(f"""local place = {{pos = {{{LAT}, {LON + 0.03}}}, side = 1000, posts = 9}}
        er.signal{{name = "height", value = (er.height({LAT}, {LON}))}}
        er.signal{{name = "down", value = er.sight({{{LAT}, {LON}, 2500}}, {{{LAT}, {LON}, 0}})}}
        local image, lowest, highest = er.terrain_image(place)
        image.name = "relief"
        er.texture(image)
        er.signal{{name = "middle", value = lowest + image.pixels[41] * (highest - lowest)}}
        local mesh = er.terrain_mesh(place)
        er.signal{{name = "corners", value = #mesh.triangles}}
        mesh.name, mesh.texture, mesh.pos = "tile", "relief", {{0, 0, 0}}
        er.entity(mesh)""", f'<terrain><elevation src="{terrain}/roof.tif"/></terrain>')
    assert [scene.read(name) for name in ("height", "down", "middle", "corners")] == pytest.approx(
        [2000, 500, roof(LAT, LON + 0.03), 6 * 64], abs=0.05)


def test_patterns_work_on_long_texts(scripted):
    scene = scripted(r"""local count = 0
        for line in ("one two\n"):rep(9000):gmatch("[^\n]+") do count = count + 1 end
        local words = {("alpha beta gamma delta epsilon "):rep(9):match(("(%S+)%s+"):rep(5))}
        er.signal{name = "sum", value = count + #(("  x"):rep(300) .. " "):match("^%s*(.-)%s*$") + #words}""")
    assert scene.read("sum") == 9000 + 898 + 5


@pytest.mark.parametrize("line, complaint", [
    ("while true do end", "stopped after"),
    ("while true do pcall(function() while true do end end) end", "stopped after"),
    ("while true do coroutine.resume(coroutine.create(function() while true do end end)) end",
     "stopped after"),
    ("xpcall(error, function() while true do end end) while true do end", "stopped after"),
    ("string.find(('a'):rep(9999), '.-.-.-.-b')", "stopped after"),
    ("string.gsub(('a'):rep(9999), '([%w]*)(a+)a*b', '')", "stopped after"),
    ("table.concat(setmetatable({}, {__index = table.concat}), '', 1, 1 << 62)", "too long"),
    ("table.insert(setmetatable({}, {__len = function() return 1 << 62 end, __metatable = 1}), 1, 0)",
     "__len"),
    ("local row = {} for n = 1, 512 do row[n] = 1 end local rows = {} for n = 1, 600 do rows[n] = row end "
     "er.texture{name = 't', size = {512, 600}, pixels = rows}", "2 MB into the world"),
    ("local all = {} for n = 1, 1e9 do all[n] = ('x'):rep(1000) .. n end", "more than 2 MB"),
    ("io.open('scene.xml')", "'io'"),
    ("os.execute('true')", "'os'"),
    ("require 'socket'", "'require'"),
    ("er.texture{name = 't', src = '../elsewhere.png'}", "not in the script's folder"),
    ("er.texture{name = 't', stream = 'udp://127.0.0.1:9'}", "no stream"),
    ("er.entity{name = 'ball', colur = 'red'}", "colour"),
    ("this is no Lua", "syntax error"),
])
def test_what_goes_wrong_gives_its_line(scripted, line, complaint):
    with pytest.warns(earthrise.EarthriseWarning, match=f"show.lua:2: .*{complaint}"):
        scene = scripted(f"function frame()\n{line}\nend", words='seconds="0.1" memory="2"')
        assert scene.read("error.show.lua") == 0


def test_an_endless_loop_is_stopped_and_the_frame_completes_with_its_message(scripted):
    scene = scripted("function frame() while true do end end",
                     '<scenery><entity name="ball" shape="sphere"/></scenery>')
    with pytest.warns(earthrise.EarthriseWarning, match="show.lua:1: it was stopped after 0.25 s"):
        frame = scene.render(at=0.1)
    assert frame.mask("ball").any()
    assert np.argmax(frame.color[-2, -2]) == 0 and frame.color[-2, -2, 1] < 60

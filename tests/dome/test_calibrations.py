"""MPCDI archives and loose warps and blends."""

import io
import json
import zipfile

import numpy as np
import pytest
from PIL import Image

from geometry import ROOT, grid_error, places, rays, turn

SAMPLES = ROOT.parent / "shared/data/mpcdi"
EDGES = (-25, 31, -14, 22)
FRUSTUM = """<frustum><yaw>20</yaw><pitch>10</pitch><roll>-7</roll><leftAngle>-25</leftAngle>
  <rightAngle>31</rightAngle><downAngle>-14</downAngle><upAngle>22</upAngle></frustum>"""
AXES = turn(20, 10, -7)
WARP = "<geometryWarpFile><path>w.pfm</path><interpolation>{}</interpolation>{}</geometryWarpFile>"
needs_samples = pytest.mark.skipif(not SAMPLES.exists(), reason="needs the real data in ../shared/data")


def pfm(*planes, order="<"):
    points = np.stack([*planes, np.full_like(planes[0], np.nan)][:3], -1)
    scale = "-1.0" if order == "<" else "1"
    return f"PF\n{points.shape[1]} {points.shape[0]}\n{scale}\n".encode() + points.astype(order +
                                                                                          "f4").tobytes()


def png(values, kind=np.uint8):
    file = io.BytesIO()
    Image.fromarray(np.array(values, kind)).save(file, "png")
    return file.getvalue()


def archive(files, fileset="", profile="3d", region=FRUSTUM, rectangle="", buffer=""):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as opened:
        opened.writestr("mpcdi.xml", f"""<MPCDI profile="{profile}" version="2.0"><display><buffer {buffer}>
          <region id="r" xResolution="800" yResolution="600" {rectangle}>{region}</region></buffer></display>
          <files><fileset region="r">{fileset}</fileset></files></MPCDI>""")
        for name, content in files.items():
            opened.writestr(name, content)
    return file.getvalue()


def draw(desk, content, settings="", pattern="grid", display=""):
    desk.write("c.mpcdi", content)
    desk.scene(f'<display {display}><calibration src="c.mpcdi" {settings}/></display>')
    return desk.render(f"scene.xml --pattern {pattern}")


def lopsided(u, v):
    return 0.05 + 0.8 * u + 0.1 * u * v, 0.04 + 0.55 * v + 0.25 * v * v + 0.12 * u * u


def lattice(side=65):
    return np.meshgrid(*[np.linspace(0, 1, side)] * 2)


def test_a_lopsided_warp_is_read_in_each_convention(desk):
    u, v = lattice()
    x, y = lopsided(u, v)
    wanted = rays(*lopsided(*places(800, 600)), EDGES, AXES)
    for settings, content, kind in (
            ("", pfm(x[::-1], y[::-1]), "linear"),
            ('rows="top-first"', pfm(x, y, order=">"), "linear"),
            ('rows="top-first" y="up"', pfm(x, 1 - y), "unknown"),
            ('rows="top-first" values="offsets"', pfm(x - u, y - v), "linear"),
            ('rows="top-first" points="centres"', pfm(*lopsided(*places(40, 30))), "linear"),
            ('rows="top-first" half="right"', pfm(np.hstack([u, x]), np.hstack([v, y])), "linear"),
            ('rows="top-first"', pfm(*lopsided(*lattice(13))), "smooth")):
        assert grid_error(draw(desk, archive({"w.pfm": content}, WARP.format(kind, "")), settings),
                          wanted) < 0.5
    with pytest.raises(AssertionError):
        assert grid_error(draw(desk, archive({"w.pfm": pfm(x, y)}, WARP.format("linear", ""))), wanted) < 2


def test_offsets_are_recognised_and_move_the_picture(desk):
    # The picture's point u, v goes to the projector's 0.1 + 0.8 u + 0.1 v, 0.05 + 0.85 v.
    u, v = lattice(9)
    picture = draw(desk, archive({"w.pfm": pfm(0.1 - 0.2 * u + 0.1 * v, 0.15 * v - 0.05)},
                                 WARP.format("", "")))
    x, y = places(800, 600)
    v = (y - 0.05) / 0.85
    u = (x - 0.1 - 0.1 * v) / 0.8
    assert grid_error(picture, rays(u, v, EDGES, AXES)) < 0.5
    inside = np.minimum(np.minimum(u, 1 - u), np.minimum(v, 1 - v))
    assert picture[inside < -0.002].max() == 0 and picture[inside > 0.002].min() > 0
    assert "taken for offsets" in desk.processes[-1].said()


def test_a_keystone_is_projective_and_unknown_points_are_black(desk):
    def keystone(u, v):
        return (0.1 + 0.8 * u + 0.2 * v) / (1 + 0.4 * v), (0.1 + 1.1 * v) / (1 + 0.4 * v)
    content = archive({"w.pfm": pfm(*keystone(*lattice(2)))}, WARP.format("keystone", ""))
    assert grid_error(draw(desk, content, 'rows="top-first"'), rays(*keystone(*places(800, 600)), EDGES,
                                                                    AXES)) < 0.5
    u, v = lattice(5)
    u[0, 0] = np.nan
    white = draw(desk, archive({"w.pfm": pfm(u, v)}, WARP.format("", "")), 'rows="top-first"', "white")
    assert white[:149, :199].max() == 0 and white[151:].min() == 1 and white[:, 201:].min() == 1


def test_a_region_of_the_profile_2d_is_part_of_one_picture(desk):
    x, y = lopsided(*lattice())
    u, v = lopsided(*places(800, 600))
    tall = np.degrees(np.arctan(0.5))
    wanted = rays(0.4 + 0.6 * u, 0.1 + 0.9 * v, (-45, 45, -tall, tall))
    for settings, content in (("", pfm(x, y)), ('relative-to="buffer"', pfm(0.4 + 0.6 * x, 0.1 + 0.9 * y))):
        content = archive({"w.pfm": content}, WARP.format("", ""), "2d", "",
                          'x="0.4" y="0.1" xsize="0.6" ysize="0.9"', 'Xresolution="2000" Yresolution="1000"')
        assert grid_error(draw(desk, content, 'rows="top-first" ' + settings, display='fov="90"'),
                          wanted) < 0.5


def test_points_of_the_profiles_a3_and_sl_are_seen_from_the_eye(desk):
    def screen(u, v):
        return np.stack([2 + 0.5 * np.sin(3 * u), 2.4 * u - 1, 1.6 * v - 0.9 + 0.2 * u], -1)
    forward, right, down = np.moveaxis(screen(*lattice())[::-1], -1, 0)
    wanted = screen(*places(800, 600)) - [0.2, 0.3, -0.1]
    in_cm = WARP.format("linear", "<geometricUnit>cm</geometricUnit>")
    frame = "<coordinateFrame><yawz>-1</yawz><pitchx>1</pitchx><rolly>1</rolly></coordinateFrame>"
    for settings, profile, region, planes in (("", "a3", "", (-right, -down, forward)),
                                              ('axes="right,up,back"', "a3", "", (right, -down, -forward)),
                                              ('seen-from="eye"', "sl", FRUSTUM + frame, (right, forward,
                                                                                          -down))):
        content = archive({"w.pfm": pfm(*(100 * plane for plane in planes))}, in_cm, profile, region)
        assert grid_error(draw(desk, content, settings, display='eye="0.2,0.3,-0.1"'), wanted) < 0.5


def test_a_shader_lamp_looks_from_its_projector_through_its_distortion(desk):
    x, y = lopsided(*lattice())
    frame = """<coordinateFrame><posx>1</posx><posy>2</posy><posz>3</posz>
      <yawy>-1</yawy><pitchx>1</pitchx><rollz>-1</rollz></coordinateFrame>"""
    content = archive({"d.pfm": pfm(x[::-1], y[::-1])}, "<distortionMap><path>d.pfm</path></distortionMap>",
                      "sl", FRUSTUM + frame)
    assert grid_error(draw(desk, content), rays(*lopsided(*places(800, 600)), EDGES, AXES)) < 0.5
    desk.write("c.mpcdi", archive({}, "", "sl", FRUSTUM + frame))
    desk.render("scene.xml --pattern white --camera 0,0,100,0,0,0 --report r.json")
    camera = desk.json("r.json")["cameras"][0]
    assert [camera["lat"] * 110574, camera["lon"] * 111319, camera["height"]] == pytest.approx([-3, 1, 102],
                                                                                               abs=0.01)


def test_alpha_beta_and_tables_act_on_linear_light(desk):
    plain = draw(desk, archive({}), pattern="greys")
    files = {
        "a.png":
        png([[[186, 255, 90]] * 2] * 2), "b.png":
        png([[0, 0], [6554, 6554]], np.int32), "decode.cube":
        "LUT_1D_SIZE 256\n" + "".join(f"{x} {x} {x}\n" for x in np.linspace(0, 1, 256)**2), "swap.cube":
        "TITLE \"x\"\nLUT_3D_SIZE 2 # corners\n" + "".join(f"{b / 2} {g} {r * 0.8}\n" for b in (0, 1)
                                                           for g in (0, 1) for r in (0, 1))
    }
    maps = """<alphaMap><path>a.png</path><gammaEmbedded>2.4</gammaEmbedded></alphaMap>
      <betaMap><path>b.png</path></betaMap><decodeLUT><path>decode.cube</path></decodeLUT>
      <correctLUT><path>swap.cube</path></correctLUT>"""
    beta = 0.1 * np.clip(2 * places(800, 600)[1] - 0.5, 0, 1)[..., None]
    primaries = """<primaries><redPrimary red="0.7" green="0.1" blue="0"/>
      <greenPrimary red="0" green="0.8" blue="0"/>
      <bluePrimary><red>0</red><green>0</green><blue>0.5</blue></bluePrimary></primaries>"""
    for colour, settings, light, gamma in (("", "", plain**2.4, 2.4), ("", 'gamma="1.8"', plain**1.8, 1.8), (
            '<decode type="lut1d"/><correct type="lut3d"/><encode type="gamma" gamma="2"/>', "",
            plain**2 * [0.5, 1, 0.8], 2), (f'<decode type="none"/><correct type="none">{primaries}</correct>',
                                           "", plain * [0.7, 0.9, 0.5], 2.4)):
        content = archive(files, maps, region=f"{FRUSTUM}<color>{colour}</color>")
        wanted = light * (np.array([186, 255, 90]) / 255) ** 2.4 * (1 - beta) + beta
        steps = 255 * np.abs(draw(desk, content, settings, "greys") - wanted ** (1 / gamma))
        assert np.quantile(steps, 0.995) < 1, colour


def test_broken_and_oversized_archives_get_a_clear_message(desk):
    warp = WARP.format("linear", "")
    good = archive({"w.pfm": pfm(*lattice())}, warp)
    huge = bytearray(good)
    at = huge.rindex(b"PK\x01\x02") + 24
    huge[at:at + 4] = (3 << 30).to_bytes(4, "little")
    flipped = bytearray(good)
    flipped[good.rindex(b"PK\x03\x04") + 300] ^= 1
    alpha = "<alphaMap><path>a.png</path></alphaMap>"
    for content, complaint in (
            (b"", "cannot be opened as an MPCDI archive"),
            (good[:len(good) // 2], "cannot be opened as an MPCDI archive"),
            (huge, '"w.pfm" takes 3072 MB, and the most is 512 MB'),
            (flipped, '"w.pfm" is damaged'),
            (archive({}, warp), 'region "r": it lacks "w.pfm"'),
            (archive({"w.pfm": pfm(*lattice())[:900]}, warp), "cut short"),
            (archive({"w.pfm": b"PF 90000 90000 -1 "}, warp), "a side must have 2 to 8192"),
            (archive({"w.pfm": b"Pf 2 2 -1 "}, warp), "does not start with PF"),
            (archive({"a.png": png(np.zeros((2, 9000)))}, alpha), "the most on a side is 8192"),
            (archive({"a.png": png(np.eye(99))[:60]}, alpha), "damaged or cut short"),
            (archive({}, region="<frustum>"), "mpcdi.xml:2: the XML is broken"),
            (archive({}, region=FRUSTUM.replace("-25", "45")), "Each pair must rise"),
            (archive({}, region=FRUSTUM.replace("20", "north")), 'needs a number for yaw, and has "north"'),
            (archive({}, profile="a3"), "no geometryWarpFile"),
            (archive({}, profile="4d"), "not 2d, 3d, a3 or sl")):
        said = desk.complaint(f"info {desk.write('c.mpcdi', bytes(content))}")
        assert said.startswith("earthrise: c.mpcdi: ") and complaint in said


@needs_samples
def test_every_sample_archive_loads_and_draws(desk):
    expected = json.loads((SAMPLES / "expected.json").read_text())["files"]
    names = [name for name in expected if ".mpcdi" in name]
    assert len(names) == 7
    for name in names:
        xml = next((it for it in expected[name].values() if "root" in it), expected[name])
        facts = json.loads(desk.run("info --json", SAMPLES / name).said("out"))
        assert (facts["profile"], facts["version"]) == (xml["root"]["profile"], xml["root"]["version"])
        for region, channel in zip(xml["regions"], facts["channels"], strict=True):
            region = {word.lower(): value for word, value in region.items()}
            assert channel["name"] == region["id"]
            assert channel["size"] == [int(region["xresolution"]), int(region["yresolution"])]
            if frustum := region["frustum"]:
                wanted = turn(frustum["yaw"], frustum["pitch"], frustum["roll"])
                assert turn(*channel["rot"]) == pytest.approx(wanted, abs=1e-5)
        desk.scene('<display eye="-1,0,0"/>')
        assert desk.render("scene.xml --size 160x120 --quality basic --display",
                           SAMPLES / name).max() > 0.1, name
    picture = desk.render("scene.xml --pattern grid --display",
                          SAMPLES / "sgct-3d/zero_distortion_mesh.mpcdi")
    # The axes that the format's notes work out, from x right, y up and z back.
    axes = np.array([[0.7423, -0.4881, -0.4591], [0.4349, 0.8722, -0.2241], [0.5098, -0.0333, 0.8597]]).T
    assert grid_error(picture, rays(*places(512, 540),
                                    (-33.23155, 33.23155, -34.64439, 34.64439), axes)) < 0.5


@needs_samples
def test_the_loose_samples_load_and_blend(desk):
    channels = f"""<channel name="bare" fov="60"><calibration warp="{SAMPLES}/sgct-pfm/surface1.pfm"
      rows="top-first" y="up" grid="picture"/></channel>"""
    for n in range(1, 7):
        row = (SAMPLES / f"sgct-dome/channel{n}_warp_frustum.csv").read_text().splitlines()[1].split(";")
        heading, pitch, bank, left, right, bottom, top = map(float, row[3:10])
        channels += f"""<channel name="{n}" size="1920x1200" rot="{heading},{pitch},{bank}"
          frustum="{-left},{right},{-bottom},{top}">
          <calibration warp="{SAMPLES}/sgct-dome/channel{n}_warp.pfm"
          half="left" rows="top-first" y="up" alpha="{SAMPLES}/sgct-dome-blend/channel{n}.png"/></channel>"""
    desk.scene(f"<display>{channels}</display>")
    assert len(json.loads(desk.run("info --json scene.xml").said("out"))["channels"]) == 7
    # It covers the area of its outline.
    points = np.frombuffer((SAMPLES / "sgct-pfm/surface1.pfm").read_bytes()[-120000:],
                           "<f4").reshape(100, 100, 3)
    x, y, _ = np.concatenate([points[0], points[:, -1], points[-1, ::-1], points[::-1, 0]]).T
    area = abs(x @ np.roll(y, 1) - y @ np.roll(x, 1)) / 2
    assert desk.render("scene.xml --pattern white --channel bare").mean() == pytest.approx(area, rel=0.01)
    mask = np.asarray(Image.open(SAMPLES / "sgct-dome-blend/channel6.png")) / 255
    assert np.quantile(np.abs(desk.render("scene.xml --pattern white --channel 6") - mask), 0.99) < 1.5 / 255

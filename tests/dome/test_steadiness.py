"""The governor and the trace; and a device, a disk, a cache, a raster and a window that fail."""

import shutil
from pathlib import Path

import numpy as np
from PIL import Image

from conftest import PROGRAM, eventually

THINGS = """<terrain body="none"/><scenery><entity shape="sphere" colour="red"/></scenery>
  <overlay type="line" points="0.1,0.105,0.9,0.105" width="0.01" colour="#0000ff"/>"""
SMALL = "--size 160x100 --quality basic --camera -3,0,0.3,90,-6,0"
# The nth submission finds the device lost.
SABOTEUR = """#define _GNU_SOURCE
#include <dlfcn.h>
int vkQueueSubmit(void* queue, unsigned count, void* work, void* fence) {
  static int calls;
  int (*real)(void*, unsigned, void*, void*) = dlsym(RTLD_NEXT, "vkQueueSubmit");
  return ++calls > 60 ? -4 : real(queue, count, work, fence);
}"""


def counter(events, name):
    return [it["args"]["value"] for it in events if it["name"] == name]


def test_a_rate_that_cannot_be_held_gives_a_coarse_picture_under_sharp_overlays(desk):
    scene = desk.scene(more=THINGS)
    sharp = desk.render(f"{scene} {SMALL}")
    viewer = desk.start(f"run {scene} {SMALL} --headless --validate --hold-rate 10000 --trace trace.json "
                        "--screenshot coarse.png --report report.json")
    viewer.says("^ready")
    eventually(lambda: '"value":0.25}' in (desk.folder / "trace.json").read_text())
    viewer.stop()
    coarse = desk.picture("coarse.png")
    assert np.array_equal(coarse[10, 15:85], sharp[10, 15:85])
    assert 0.002 < np.abs(coarse - sharp).mean() < 0.03
    assert desk.json("report.json")["resolution"] == 0.25

    events = desk.json("trace.json")
    spans = [it for it in events if it["ph"] == "X"]
    frames = [it for it in spans if it["name"] == "frame"]
    assert len(frames) == desk.json("report.json")["frames"] and counter(events, "resolution")[0] == 1
    assert {"entities", "backdrop"} <= {it["name"] for it in spans if it["tid"] == 2}
    frame = None
    for it in (it for it in spans if it["tid"] == 1):
        frame = it if it["name"] == "frame" else frame
        assert 0 <= it["ts"] - frame["ts"] <= frame["dur"] - it["dur"]
    assert sum(it["dur"] for it in spans if it["tid"] == 2) > 0


def test_a_drapes_legend_stays_in_a_coarse_picture(desk):
    desk.spawn("gdal_create", *"-outsize 9 9 -ot Float32 -burn 3 -a_srs EPSG:4326 -a_ullr 8 47 9 46 "
               "map.tif".split()).ends_well()
    night_sky = "--size 320x200 --quality basic --camera 46.5,8.5,9000,0,60,0 --time 2026-06-21T00:00Z"
    scene = desk.scene(more='<terrain body="earth"/>')
    viewer = desk.start(f"run {scene} {night_sky} --drape map.tif --exposure 15 --headless "
                        "--hold-rate 10000 --trace trace.json --screenshot coarse.png")
    viewer.says("^ready")
    eventually(lambda: '"value":0.25}' in (desk.folder / "trace.json").read_text())
    viewer.stop()
    coarse = desk.picture("coarse.png")[..., :3]
    assert coarse[:100].max() < 0.05 and coarse[100:].max() > 0.3


def test_a_leader_coarsens_its_nodes_channels(desk):
    scene = desk.scene('<display><channel name="a" size="160x100" fov="60"/></display>', THINGS)
    view = f"{scene} --quality basic --camera -3,0,0.3,90,-6,0"
    sharp = desk.render(f"{view} --channel a")
    leader = desk.start(f"run {view} --headless --lead 127.0.0.1:0 --hold-rate 10000")
    address = leader.says(r"leading on ([\d.:]+)")[1]
    node = desk.start(f"run {view} --channel a --headless --validate --join {address} --trace trace.json "
                      "--screenshot coarse.png")
    node.says("^ready")
    eventually(lambda: '"value":0.25}' in (desk.folder / "trace.json").read_text())
    node.stop()
    assert 0.002 < np.abs(desk.picture("coarse.png") - sharp)[20:].mean() < 0.03


def test_a_lost_device_is_named_and_the_recording_is_whole(desk):
    desk.spawn("cc", "-shared", "-fPIC", desk.write("lose.c", SABOTEUR), "-o", "lose.so").ends_well()
    said = desk.complaint(f"run {desk.scene(more=THINGS)} {SMALL} --headless --record run.rec",
                          LD_PRELOAD=str(desk.folder / "lose.so"))
    assert "ready" in said and "the graphics device was lost" in said
    assert np.array_equal(desk.render("run.rec"), desk.render(f"scene.xml {SMALL}"))


def write_hills(desk, side=3000):
    x, y = np.meshgrid(*[np.linspace(0, 30, side, dtype=np.float32)] * 2)
    # GeoTIFF's pixel size, tie point and keys.
    tags = {33550: (1 / side, 1 / side, 0.0), 33922: (0.0, 0.0, 0.0, 8.0, 47.0, 0.0),
            34735: (1, 1, 0, 3, 1024, 0, 1, 2, 1025, 0, 1, 2, 2048, 0, 1, 4326)}
    Image.fromarray(900 + 400 * np.sin(x) * np.cos(y)).save(desk.folder / "hills.tif", tiffinfo=tags)
    return "hills.tif --size 160x100 --quality basic --time 2026-06-21T10:00Z --camera 46.1,8.5,4000,0,-15,0"


def test_two_processes_share_a_cache_and_one_that_is_damaged_or_blocked_costs_nothing(desk):
    view = write_hills(desk)
    cache = desk.folder / "cache"

    def draw(*names):
        for process in [desk.start(f"render {view} -o {it}.png", XDG_CACHE_HOME=str(cache),
                                   MESA_SHADER_CACHE_DIR=str(desk.folder / "mesa")) for it in names]:
            process.ends_well()

    draw("first", "second")
    pipelines, = (cache / "earthrise/pipelines").iterdir()
    whole = pipelines.read_bytes()
    pipelines.write_bytes(whole[:-9] + b"damage" + whole[-3:])
    draw("damaged")
    assert b"damage" not in pipelines.read_bytes()
    shutil.rmtree(cache)
    cache.write_text("A file, where the folder should be.")
    draw("blocked")
    for name in ("second", "damaged", "blocked"):
        assert np.array_equal(desk.picture(name + ".png"), desk.picture("first.png"))


def test_a_raster_that_is_emptied_and_removed_in_flight_is_named_and_the_run_goes_on(desk):
    desk.spawn("gdal_create", *"-outsize 12000 12000 -ot Int16 -burn 1380 -a_srs EPSG:4326 -a_ullr 8 47 9 46 "
               "-co TILED=YES -co COMPRESS=LZW hills.tif".split()).ends_well()
    desk.write("track.csv", "time,lat,lon,height,heading,pitch,roll\n0,46.05,8.05,1400,45,-20,0\n"
               "3,46.95,8.95,1400,45,-20,0\n")
    viewer = desk.start("run hills.tif --size 160x100 --quality basic --headless --validate "
                        "--listen vsap://127.0.0.1:0 --report report.json --memory 200", GDAL_CACHEMAX="1")
    address = viewer.says(r"^ready.*(vsap://[\d.:]+)")[1]
    (desk.folder / "hills.tif").write_bytes(b"")
    (desk.folder / "hills.tif").unlink()
    desk.run(f"send track.csv --to {address}")
    viewer.says("warning: .*hills.tif")
    viewer.stop()
    assert desk.json("report.json")["entities"][0]["lat"] > 46.9


def test_a_full_disk_is_named_and_leaves_every_older_file_as_it_was(desk):
    view = write_hills(desk, 1500)
    desk.scene(more=THINGS)
    (desk.folder / "full").mkdir()
    disk = desk.spawn("unshare", "-rm", "sh", "-ec", """mount -t tmpfs -o size=64k none full
      for name in a.png a.exr a.mp4 a.glb a.json; do echo older > full/$name; done
      cat /dev/zero > full/filler || echo filled; exec sleep 900""")
    disk.says("filled", "out")
    full = Path(f"/proc/{disk.pid}/root{desk.folder}/full")
    before = sorted(full.iterdir())

    def run(line, **environment):
        process = desk.spawn("nsenter", "--preserve-credentials", "-U", "-m", "-t", disk.pid,
                             f"--wdns={desk.folder}", PROGRAM, *line.split(), **environment)
        return process.wait(120), process.said()

    for line in (f"render scene.xml {SMALL} -o full/a.png", f"render scene.xml {SMALL} -o full/a.exr",
                 f"render scene.xml {SMALL} --duration 0.2 -o full/a.mp4", "convert rover full/a.glb",
                 "run scene.xml --headless --rate 0 --duration 0 --report full/a.json",
                 "analyze slope hills.tif --around 46.5,8.5,1000 -o full",
                 "export heights hills.tif --around 46.5,8.5,1000 -o full"):
        status, said = run(line)
        assert status == 1 and "full" in said and "No space left" in said, (line, said)
        assert sorted(it for it in full.iterdir() if it.suffix != ".part" or it.is_file()) == before, line
    assert {it.read_text() for it in full.glob("a.*")} == {"older\n"}

    status, said = run(f"run scene.xml {SMALL} --headless --duration 0.3 --trace full/trace.json")
    assert status == 0 and "the trace cannot be written" in said
    assert run(f"render {view} -o cramped.png", XDG_CACHE_HOME=str(desk.folder / "full"))[0] == 0
    assert np.array_equal(desk.picture("cramped.png"), desk.render(view))


def test_a_minimised_window_loses_no_pose_and_draws_again(desk):
    desk.open_display()
    desk.write("track.csv", "time,lat,lon,height,heading,pitch,roll\n0,46,8,3000,0,-80,0\n")
    viewer = desk.start("run --size 160x100 --quality basic --rate 20 --present-mode fifo --validate "
                        "--time 2026-06-21T01:00Z --listen vsap://127.0.0.1:0 --record run.rec")
    address = viewer.says(r"^ready.*(vsap://[\d.:]+)")[1]
    window = desk.xdotool("search --sync --onlyvisible --name ^Earthrise")
    desk.xdotool(f"windowactivate --sync {window} key F1 sleep 0.5")
    before = desk.on_screen(window)
    desk.xdotool(f"windowminimize --sync {window} sleep 0.5")
    desk.run(f"send track.csv --to {address}")
    eventually(lambda: '"commands": 1' in desk.run("info run.rec --json").said("out"))
    desk.xdotool(f"windowactivate --sync {window} sleep 0.5")
    eventually(lambda: np.abs(desk.on_screen(window) - before).mean() > 0.02)
    viewer.stop()

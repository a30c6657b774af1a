"""The package as users get it: installed, outside the checkout, and with no display."""

import json
import os
import re
import runpy
import sys

import numpy as np
import pytest

import earthrise
from support import PROGRAM, ROOT, frames_of, pixels_of, python, run, write_roof


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    """What the .deb holds under /usr."""
    folder = tmp_path_factory.mktemp("usr")
    run("cmake", "--install", PROGRAM.parents[1], "--prefix", folder)
    return folder


def test_the_manuals_ten_lines_run_from_an_installed_package(prefix, tmp_path):
    code = re.search(r"```python\n(.*?)```", (ROOT / "docs/python.md").read_text(), re.S)[1]
    assert len(code.splitlines()) <= 10
    write_roof(tmp_path / "terrain")
    environment = {name: value for name, value in os.environ.items() if "DISPLAY" not in name}
    printed = python(code + "print(earthrise._abi.place_of('scene'))", cwd=tmp_path,
                     env={**environment, "PYTHONPATH": str(prefix / "lib/python3/dist-packages")})
    assert printed.splitlines()[-1].startswith(str(prefix))

    picture, ranges = pixels_of(tmp_path / "view.png"), np.load(tmp_path / "range.npy")
    assert picture.shape == (360, 640, 3) and ranges.shape == (360, 640)
    assert np.isnan(ranges[0]).all() and (ranges[-1] > 100).all() and (ranges[-1] < 2000).all()
    video = frames_of(tmp_path / "turn.mp4")[0].astype(int)
    assert len(video) == 30 and abs(video[0] - video[-1]).mean() > 0.5


def test_pip_installs_a_wheel_that_holds_all_that_it_runs(prefix, tmp_path):
    backend = runpy.run_path(str(ROOT / "python/packaging/wheel_backend.py"))
    wheel = tmp_path / backend["write_wheel"](prefix, tmp_path)
    run(sys.executable, "-m", "pip", "install", "--no-index", "--no-deps", f"--target={tmp_path}/site", wheel)
    environment = {**os.environ, "PYTHONPATH": str(tmp_path / "site")}
    assert earthrise.__version__ in run(tmp_path / "site/bin/earthrise", "--version", env=environment)
    files = python("""
import earthrise
with earthrise.Scene() as scene, earthrise.connect(start="own", arguments=["--headless"]) as viewer:
    scene.box(), viewer.box()
print(*{line.split()[-1] for line in open("/proc/self/maps") if "/libearthrise" in line or "cspice" in line})
""", env=environment).split()
    assert len(files) >= 2 and all(file.startswith(str(tmp_path / "site")) for file in files)


@pytest.mark.parametrize("order", ["scene, viewer", "viewer, scene"])
def test_each_library_loads_when_it_is_needed_and_both_work_in_one_process(order):
    assert python(f"""
import contextlib, importlib
for module in ("osgeo.gdal", "matplotlib.pyplot", "google.protobuf.descriptor_pool", "sqlite3"):
    with contextlib.suppress(ImportError):
        importlib.import_module(module)
import earthrise
def scene(): return earthrise.Scene()
def viewer(): return earthrise.connect(start="own")
worlds = []
for make in ({order}):
    print(len({{line.split()[-1] for line in open("/proc/self/maps") if "/libearthrise" in line}}))
    worlds.append(make())
for world in worlds * 2:
    world.box("box", at=(0, 0, 2))
    print(round(world.cast((0, 0, 9), (0, 0, 1)).distance, 3))
""").split() == ["0", "1"] + ["6.5"] * 4


def test_questions_need_no_device_and_python_keeps_its_signals(terrain):
    assert python(f"""
import os, signal, threading, numpy as np, earthrise
scene = earthrise.Scene({str(terrain)!r})
threading.Timer(0.5, os.kill, (os.getpid(), signal.SIGINT)).start()
try:
    while True:
        scene.sight((0, 0, 1), np.linspace((1, 1, 1), (60, 90, 1), 10 ** 6))
except KeyboardInterrupt:
    print(round(scene.height(46.85, -121.76)))
try:
    scene.render()
except earthrise.InputError as error:
    print("Vulkan" in str(error))
if os.fork() == 0:
    try:
        scene.height(0, 0)
    except earthrise.ClosedError as error:
        print("forked" in str(error))
else:
    os.wait()
""", env={**os.environ, "VK_ICD_FILENAMES": "absent.json", "PYTHONUNBUFFERED": "1"}).split() == [
        "2000", "True", "True"]


def test_the_example_makes_a_set_whose_boxes_fit_its_masks(tmp_path):
    run(sys.executable, ROOT / "examples/labelled_images/make_set.py", "set", "--count=2", "--size=160x120",
        "--quality=basic", cwd=tmp_path)
    made = json.loads((tmp_path / "set/annotations.json").read_text())
    assert len(made["images"]) == 2
    for image in made["images"]:
        color, labels, ranges = (pixels_of(tmp_path / "set" / image[part])
                                 for part in ("file_name", "labels", "range"))
        vehicles = [each for each in made["annotations"] if each["image_id"] == image["id"]]
        assert color.shape == (120, 160, 3) and vehicles
        assert {each["label"] for each in vehicles} == set(labels.flat) - {0, 1}
        for each in vehicles:
            left, top, width, height = each["bbox"]
            inside = labels[top:top + height, left:left + width] == each["label"]
            assert inside.sum() == each["area"] == (labels == each["label"]).sum()
            assert all(edge.any() for edge in (inside[0], inside[-1], inside[:, 0], inside[:, -1]))
            assert 1 < each["range"] == ranges[labels == each["label"]].min() < 70

"""Made-up terrain with a formula for its height, and readers that are not ours."""

import json
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
from PIL import Image

import earthrise._abi

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = earthrise._abi.place_of("program")
LAT, LON = 46.85, -121.76


def roof(lat, lon):
    """A ridge along the meridian LON, which rises to the north. Bilinear posts hold it exactly."""
    return 2000 - 10_000 * np.abs(lon - LON) + 2000 * (lat - LAT)


def write_roof(folder):
    folder.mkdir()
    steps = np.arange(-32, 33) / 512
    heights = roof(LAT - steps[:, None], LON + steps).astype(np.float32)
    # GeoTIFF's pixel size, tie point and keys: degrees on WGS 84, with values at points.
    tags = {33550: (1 / 512, 1 / 512, 0.0), 33922: (32.0, 32.0, 0.0, LON, LAT, 0.0),
            34735: (1, 1, 0, 3, 1024, 0, 1, 2, 1025, 0, 1, 2, 2048, 0, 1, 4326)}
    Image.fromarray(heights).save(folder / "roof.tif", tiffinfo=tags)
    return folder


def run(*arguments, **options):
    """With no display."""
    environment = {name: value for name, value in os.environ.items() if "DISPLAY" not in name}
    done = subprocess.run([str(each) for each in arguments], capture_output=True, text=True,
                          **{"env": environment, **options})
    assert done.returncode == 0, done.stderr
    return done.stdout


def python(code, **options):
    return run(sys.executable, "-c", code, **options)


def pixels_of(file):
    with Image.open(file) as image:
        return np.array(image)


def frames_of(video):
    """The pictures, and how many a second."""
    stream = json.loads(run("ffprobe", "-v", "error", "-show_streams", "-of", "json", video))["streams"][0]
    raw = subprocess.check_output(["ffmpeg", "-v", "error", "-i", video, "-f", "rawvideo",
                                   "-pix_fmt", "rgb24", "-"])
    pictures = np.frombuffer(raw, np.uint8).reshape(-1, stream["height"], stream["width"], 3)
    return pictures, stream["avg_frame_rate"]


def lid_stl(half):
    """The top of a cube about the origin."""
    corners = [f"vertex {x * half} {y * half} {half}" for x, y in [(-1, -1), (1, -1), (1, 1), (-1, 1)]]
    facets = [f"facet normal 0 0 1\nouter loop\n{corners[0]}\n{corners[a]}\n{corners[a + 1]}\n"
              "endloop\nendfacet" for a in (1, 2)]
    return "\n".join(["solid top", *facets, "endsolid top\n"]).encode()

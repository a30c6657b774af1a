#!/usr/bin/env python3
"""Makes a labelled image set: vehicles on made-up hills, from many eyes and at many hours.

For each picture, the folder gets images/N.png, labels/N.png (16 bits: 0 sky, 1 ground, then one for each
vehicle) and range/N.tif (metres). annotations.json is in COCO's layout, with a box and a class for each
vehicle that is seen. All of them come from the renderer's own labels.
"""

from __future__ import annotations

import argparse
import json
import math
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

import earthrise

LAT, LON = 38.0, -110.0
METRES_PER_DEGREE = 111_000
HALF_WIDTH = 1000
# The built-in models, each with the height of its origin over the ground.
CLASSES = {"rover": 0.0, "lander": 0.0, "helicopter": 1.4}
# Metres around the middle, and between any two vehicles.
SPREAD, GAP = 16, 8


def moved(lat: float, lon: float, north: float, east: float) -> tuple[float, float]:
    return lat + north / METRES_PER_DEGREE, lon + east / (METRES_PER_DEGREE * math.cos(math.radians(LAT)))


def noise(random: np.random.Generator, side: int, slope: float) -> NDArray[np.float64]:
    """With a deviation of 1, and amplitudes that fall with this power of the frequency."""
    frequency = np.hypot(*np.meshgrid(np.fft.rfftfreq(side, 1), np.fft.fftfreq(side, 1)))
    spectrum = np.fft.rfft2(random.normal(size=(side, side))) / np.maximum(frequency, 4 / side) ** slope
    field = np.fft.irfft2(spectrum)
    return np.asarray((field - field.mean()) / field.std())


def lay_ground(scene: earthrise.Scene, random: np.random.Generator) -> None:
    """Rasters that exist only in memory: hills of 2 km, and finer colours for their middle."""
    def raster(name: str, data: bytes, half_width: float) -> dict[str, object]:
        south, west = moved(LAT, LON, -half_width, -half_width)
        north, east = moved(LAT, LON, half_width, half_width)
        return {"src": earthrise.File(name, data), "bounds": (west, south, east, north)}

    def colours(side: int) -> bytes:
        green = 1 / (1 + np.exp(3 - 4 * noise(random, side, 0.9)[..., None]))
        rgb = (1 - green) * (172, 146, 112) + green * (98, 104, 66)
        rgb *= 1 + 0.05 * noise(random, side, 0.5)[..., None]
        return b"P6 %d %d 255\n" % (side, side) + bytes(rgb.clip(1, 255).astype(np.uint8))

    side = 256
    distance = np.hypot(*np.meshgrid(*[np.linspace(-1, 1, side)] * 2))
    heights = 1500 + noise(random, side, 2.4) * (4 + 40 * distance.clip(0, 1) ** 1.5)
    grid = f"ncols {side}\nnrows {side}\nxllcorner 0\nyllcorner 0\ncellsize 1\n"
    grid += "\n".join(" ".join(f"{height:.2f}" for height in row) for row in heights)
    scene.set_terrain(body="earth", elevation=raster("hills.asc", grid.encode(), HALF_WIDTH),
                      imagery=[raster("far.ppm", colours(512), HALF_WIDTH),
                               raster("near.ppm", colours(1024), 120)])


def park_vehicles(scene: earthrise.Scene, random: np.random.Generator,
                  middle: tuple[float, float]) -> dict[str, str]:
    """In place of the last picture's. Returns their classes by their names."""
    for thing in scene:
        thing.remove()
    spots: list[NDArray[np.float64]] = [random.uniform(-2, 2, 2)]
    for spot in random.uniform(-SPREAD, SPREAD, (random.integers(4, 10), 2)):
        if all(math.dist(spot, other) > GAP for other in spots):
            spots.append(spot)
    classes = {}
    for north, east in spots:
        model = str(random.choice(list(CLASSES)))
        thing = scene.add(model=model, pos=(*moved(*middle, north, east), CLASSES[model]),
                          rot=(random.uniform(0, 360), 0, 0), clamp="conformal")
        classes[thing.name] = model
    return classes


def choose_camera(scene: earthrise.Scene, random: np.random.Generator,
                  middle: tuple[float, float]) -> tuple[float, ...]:
    """It looks at the middle from some way off."""
    heading, distance = random.uniform(0, 2 * math.pi), random.uniform(26, 40)
    lat, lon = moved(*middle, -distance * math.cos(heading), -distance * math.sin(heading))
    height = float(scene.height(lat, lon)) + random.uniform(3, 18)
    pitch = math.atan2(float(scene.height(*middle)) + 2 - height, distance)
    return lat, lon, height, math.degrees(heading), math.degrees(pitch), random.normal(0, 2)


def annotate(frame: earthrise.Frame, classes: dict[str, str]) -> list[dict[str, Any]]:
    """Boxes are left, top, width and height, around the pixels that are seen."""
    found = []
    for name, model in classes.items():
        mask = frame.mask(name)
        rows, columns = np.nonzero(mask)
        if rows.size:
            left, top = int(columns.min()), int(rows.min())
            found.append({"category_id": list(CLASSES).index(model) + 1, "label": frame.label_of[name],
                          "bbox": [left, top, int(columns.max()) + 1 - left, int(rows.max()) + 1 - top],
                          "area": rows.size, "iscrowd": 0, "range": float(frame.range[mask].min())})
    return found


def make_set(folder: Path, count: int, size: tuple[int, ...], seed: int, quality: str | None) -> None:
    random = np.random.default_rng(seed)
    images: list[dict[str, Any]] = []
    annotations: list[dict[str, Any]] = []
    for part in ("images", "labels", "range"):
        (folder / part).mkdir(parents=True, exist_ok=True)
    with earthrise.Scene(size=size, quality=quality) as scene:
        lay_ground(scene, random)
        for number in range(count):
            middle = moved(LAT, LON, *random.uniform(-40, 40, 2))
            classes = park_vehicles(scene, random, middle)
            # From about eight in the morning to five, by the Sun there.
            scene.set_time(datetime(2026, 6, 1, 15) + timedelta(hours=random.uniform(0, 9)))
            scene.set_weather(visibility=random.uniform(4_000, 40_000))
            frame = scene.render(choose_camera(scene, random, middle))

            stem = f"{number:05}"
            frame.save(folder / "images" / f"{stem}.png")
            frame.save(folder / "labels" / f"{stem}.png", "labels")
            frame.save(folder / "range" / f"{stem}.tif", "range")
            images.append({"id": number, "file_name": f"images/{stem}.png", "labels": f"labels/{stem}.png",
                           "range": f"range/{stem}.tif", "width": size[0], "height": size[1],
                           "camera": frame.report["camera"], "utc": frame.report["utc"]})
            for each in annotate(frame, classes):
                annotations.append({"id": len(annotations) + 1, "image_id": number, **each})
    categories = [{"id": place + 1, "name": name} for place, name in enumerate(CLASSES)]
    (folder / "annotations.json").write_text(
        json.dumps({"images": images, "annotations": annotations, "categories": categories}, indent=1))
    print(f"{folder}: {len(images)} pictures with {len(annotations)} vehicles")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--count", type=int, default=20, help="pictures (20)")
    parser.add_argument("--size", type=lambda text: tuple(map(int, text.split("x"))), default=(640, 480),
                        help="pixels (640x480)")
    parser.add_argument("--seed", type=int, default=1, help="the same seed gives the same set (1)")
    parser.add_argument("--quality", help="basic, low, medium or high")
    try:
        make_set(**vars(parser.parse_args()))
    except (earthrise.Error, OSError) as error:
        raise SystemExit(f"make_set.py: {error}") from None


if __name__ == "__main__":
    main()

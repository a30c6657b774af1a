"""`earthrise export`, read back by other programs."""

import json
import struct
import subprocess

import numpy as np
import pytest
from PIL import Image

from support import LAT, LON, PROGRAM, pixels_of, roof, run


def export(kind, source, folder, *more, spacing=25):
    run(PROGRAM, "export", kind, source, "-o", folder, f"--around={LAT},{LON},1500", "--resolution", spacing,
        *more)
    return json.loads((folder / "export.json").read_text())


def joined(folder, manifest, name):
    """All tiles as one, once their borders have been compared."""
    tiles = {(it["x"], it["y"]): pixels_of(folder / name.format(f"x{it['x']}_y{it['y']}"))
             for it in manifest["tiles"]}
    across, down = np.max(list(tiles), axis=0) + 1
    assert across > 1 and down > 1
    for (x, y), tile in tiles.items():
        assert x == 0 or np.array_equal(tile[:, 0], tiles[x - 1, y][:, -1])
        assert y == 0 or np.array_equal(tile[0], tiles[x, y - 1][-1])
    return np.vstack([np.hstack([tiles[x, y][:-1, :-1] for x in range(across)]) for y in range(down)])


def true_heights(manifest, shape, stride=1):
    """By GDAL's projection and the roof's formula."""
    rows, columns = np.indices(shape)[:, ::stride, ::stride] * manifest["spacing"]
    first = manifest["tiles"][0]
    points = "".join(f"{first['east'] + x} {first['north'] - y}\n" for x, y in zip(columns.flat, rows.flat))
    said = run("gdaltransform", "-s_srs", manifest["crs"], "-t_srs", "EPSG:4326", "-output_xy", input=points)
    lon, lat = np.loadtxt(said.splitlines()).T
    return roof(lat, lon).reshape(rows.shape)


def test_heights_share_their_borders_and_come_back_within_a_step(terrain, tmp_path):
    manifest = export("heights", terrain, tmp_path, "--tile", 49, "--crs", "EPSG:32610")
    levels = joined(tmp_path, manifest, "heights_{}.png")
    wanted = true_heights(manifest, levels.shape)
    low, high = manifest["range"]
    assert np.abs(low + levels * (high - low) / 65536 - wanted).max() <= 1.02 * (high - low) / 65536
    assert np.abs(joined(tmp_path, manifest, "heights_{}.tif") - wanted).max() < 1e-3
    at_ridge = run("gdallocationinfo", "-valonly", "-wgs84", tmp_path / "heights_x1_y1.tif", LON, LAT)
    assert float(at_ridge) == pytest.approx(2000, abs=2.5)


def test_unreals_scales_give_the_heights_back(terrain, tmp_path):
    manifest = export("unreal", terrain, tmp_path, "--tile", 505, spacing=5)
    levels, scales = joined(tmp_path, manifest, "heights_{}.png").astype(float), manifest["unreal"]
    centimetres = (levels - 32768) / 128 * scales["z_scale"] + scales["z_offset"]
    assert np.abs(centimetres[::8, ::8] - 100 * true_heights(manifest, levels.shape, 8)).max() <= \
        1.02 * scales["z_scale"] / 128
    assert scales["xy_scale"] == 500


def test_colours_come_from_the_bottom_row_and_normals_lean_off_the_ridge(terrain, tmp_path):
    palette = np.zeros((2, 256, 3), np.uint8)
    palette[0], palette[1, :, 1] = 200, np.arange(256)
    Image.fromarray(palette).save(tmp_path / "palette.png")
    manifest = export("colours", terrain, tmp_path, "--tile", 65, "--palette", tmp_path / "palette.png",
                      "--range", "1500,2100")
    colours = joined(tmp_path, manifest, "colours_{}.png")
    assert not colours[..., 0].any()
    assert np.abs(1500 + colours[..., 1] / 255 * 600 - true_heights(manifest, colours.shape[:2])).max() < 1.2

    manifest = export("normals", terrain, tmp_path, "--tile", 65)
    normals = joined(tmp_path, manifest, "normals_{}.png") / 127.5 - 1
    leaning = np.array([10_000 / 76_260, -2000 / 111_170, 1])
    assert normals[40, 100] == pytest.approx(leaning / np.linalg.norm(leaning), abs=0.005)

    Image.fromarray(palette[:, :100]).save(tmp_path / "palette.png")
    refused = subprocess.run([PROGRAM, "export", "colours", terrain, "-o", tmp_path, "--palette",
                              tmp_path / "palette.png"], capture_output=True, text=True)
    assert refused.returncode == 1 and "100 pixels wide" in refused.stderr


def corners_in(file):
    raw = file.read_bytes()
    length, = struct.unpack_from("<I", raw, 12)
    tree = json.loads(raw[20:20 + length])
    accessor = tree["accessors"][tree["meshes"][0]["primitives"][0]["attributes"]["POSITION"]]
    view = tree["bufferViews"][accessor["bufferView"]]
    start = 28 + length + view.get("byteOffset", 0) + accessor.get("byteOffset", 0)
    points = np.ndarray((accessor["count"], 3), "<f4", raw, start, (view.get("byteStride", 12), 4))
    *axis, w = tree["nodes"][0]["rotation"]
    twice = 2 * np.cross(axis, points)
    return points + w * twice + np.cross(axis, twice)


def test_simplified_meshes_share_their_borders(terrain, tmp_path):
    manifest = export("mesh", terrain, tmp_path, "--tile", 65, "--error", 0.5)
    west, east = (corners_in(tmp_path / f"mesh_x{x}_y0.glb") for x in (0, 1))
    borders = [sorted(map(tuple, it[it[:, 0] == 64 * 25])) for it in (west, east)]
    assert borders[0] == borders[1] and len(borders[0]) == 65 and len(west) < 65 * 65 / 4
    wanted = true_heights(manifest, (65, 65))[(west[:, 2] / 25).astype(int), (west[:, 0] / 25).astype(int)]
    assert west[:, 1] == pytest.approx(wanted, abs=1e-3)


def test_a_lidars_cloud_lies_on_the_ground(terrain, tmp_path):
    (tmp_path / "scene.xml").write_text(
        f'<scene><terrain><elevation src="{terrain}/roof.tif"/></terrain><scenery><entity name="drone" '
        f'model="none" pos="{LAT},{LON},2030"/></scenery><lidar name="scanner" parent="drone" '
        'elevation="-80,-40" columns="20" rows="3"/></scene>')
    run(PROGRAM, "export", "lidar", tmp_path / "scene.xml", "-o", tmp_path / "cloud.csv")
    cloud = np.genfromtxt(tmp_path / "cloud.csv", delimiter=",", names=True)
    assert len(cloud) == 60 and cloud["height"] == pytest.approx(roof(cloud["lat"], cloud["lon"]), abs=0.01)


def test_the_usual_area_stays_within_the_raster(terrain, tmp_path):
    run(PROGRAM, "export", "heights", terrain, "-o", tmp_path, "--crs", "EPSG:32610")
    heights = pixels_of(tmp_path / "heights_x0_y0.tif")
    assert heights.min() > 1200 and np.ptp(heights) > 800

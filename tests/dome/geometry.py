"""Rooms and pictures, worked out without the program. Axes are x forward, y right and z down."""

import xml.etree.ElementTree as ElementTree
from pathlib import Path

import numpy as np

ROOT = Path(__file__).resolve().parents[2]
DOME = ROOT / "examples/dome/dome.xml"


def numbers(text):
    return np.array([float(word) for word in text.split(",")])


def turn(heading, pitch=0, roll=0):
    (ch, cp, cr), (sh, sp, sr) = (f(np.radians([heading, pitch, roll])) for f in (np.cos, np.sin))
    return (np.array([[ch, -sh, 0], [sh, ch, 0], [0, 0, 1]]) @ np.array(
        [[cp, 0, sp], [0, 1, 0], [-sp, 0, cp]]) @ np.array([[1, 0, 0], [0, cr, -sr], [0, sr, cr]]))


def places(width, height):
    """Of pixels' centres, from 0 to 1."""
    return np.meshgrid((np.arange(width) + 0.5) / width, (np.arange(height) + 0.5) / height)


def rays(u, v, edges, axes=np.eye(3)):
    """`edges` are left, right, bottom and top in degrees."""
    left, right, bottom, top = np.tan(np.radians(edges))
    return np.stack([np.ones_like(u), left + u * (right - left), -top + v * (top - bottom)], -1) @ axes.T


def fisheye_rays(width, height, fov):
    u, v = places(width, height)
    x, y = np.radians(fov) * (u - 0.5), np.radians(fov) * (v - 0.5) * height / width
    away = np.hypot(x, y)
    return np.stack([np.cos(away), x * np.sinc(away / np.pi), y * np.sinc(away / np.pi)], -1)


def angles(ways):
    x, y, z = np.moveaxis(ways, -1, 0)
    return np.degrees(np.arctan2(y, x)), np.degrees(np.arctan2(-z, np.hypot(x, y)))


def sample(picture, u, v):
    """Bilinear."""
    height, width = picture.shape[:2]
    x, y = np.clip(u * width - 0.5, 0, width - 1.001), np.clip(v * height - 0.5, 0, height - 1.001)
    i, j, s, t = x.astype(int), y.astype(int), (x % 1)[..., None], (y % 1)[..., None]
    return ((picture[j, i] * (1 - s) + picture[j, i + 1] * s) * (1 - t)
            + (picture[j + 1, i] * (1 - s) + picture[j + 1, i + 1] * s) * t)


def grid_error(picture, ways):
    """The most pixels by which a stretch of the 5 degree grid lies beside its true place."""
    light = picture[..., 1] ** 2.2
    azimuth, elevation = angles(ways)
    errors = []
    for across, along in ((azimuth, elevation), (elevation, azimuth)):
        line = np.round(across / 5)
        away = (across - 5 * line) / np.maximum(np.hypot(*np.gradient(across)), 1e-9)
        near = (np.abs(away) < 4) & (np.abs(along % 5 - 2.5) < 1.2) & (np.abs(elevation) < 70)
        keys = ((line[near] + 40) * 100 + np.floor(along[near] / 5) + 40).astype(int)
        weight, count = np.bincount(keys, light[near]), np.bincount(keys)
        # Those that the raster's edge or a black border cuts lengthwise are left out.
        lit = np.bincount(keys, light[near] > 0)
        is_whole = (count > 20) & (lit == count) & (np.abs(np.bincount(keys, away[near])) < 0.5 * count)
        seen = is_whole & (weight > 0.025 * count)
        assert seen.sum() >= 8, "the grid is not near its place"
        errors.append(np.bincount(keys, (light * away)[near])[seen] / weight[seen])
    return np.abs(np.concatenate(errors)).max()


class Room:
    """The <screen> of a scene."""

    def __init__(self, file):
        screen = ElementTree.parse(file).find("display/screen")
        self.radius = float(screen.get("radius"))
        self.centre = numbers(screen.get("centre", "0,0,0"))
        self.curved = np.array([1, 1, screen.get("shape") == "dome"])
        self.projectors = {}
        for each in screen:
            half = float(each.get("fov")) / 2
            tall = np.degrees(np.arctan(np.tan(np.radians(half)) / 1.6))
            self.projectors[each.get("name")] = (
                numbers(each.get("at")), turn(*numbers(each.get("rot"))), (-half, half, -tall, tall))

    def hit(self, origin, ways):
        start = (origin - self.centre) * self.curved
        a, b = (ways * ways) @ self.curved, ways @ start
        return origin + ways * ((np.sqrt(b * b - a * (start @ start - self.radius ** 2)) - b) / a)[..., None]

    def points_of(self, name, width, height):
        at, axes, edges = self.projectors[name]
        return self.hit(at, rays(*places(width, height), edges, axes))

    def light_towards(self, ways, pictures):
        """That of all projectors, as an eye at the origin sees it."""
        points = self.hit(np.zeros(3), ways)
        light = np.zeros(ways.shape)
        for (at, axes, edges), picture in zip(self.projectors.values(), pictures):
            own = (points - at) @ axes
            u, v = (0.5 + own[..., n] / own[..., 0] / np.tan(np.radians(edges[2 * n - 1])) / 2
                    for n in (1, 2))
            lit = (own[..., 0] > 0) & (np.abs(u - 0.5) < 0.5) & (np.abs(v - 0.5) < 0.5)
            light[lit] += sample(picture ** 2.2, u[lit], v[lit])
        return light


def tiles(picture, columns, rows):
    return [tile for row in np.split(picture, rows) for tile in np.split(row, columns, 1)]

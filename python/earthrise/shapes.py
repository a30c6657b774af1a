"""A method for each shape."""

from __future__ import annotations

import os
from abc import ABC, abstractmethod
from typing import Mapping

from numpy.typing import ArrayLike

from . import _arrays
from ._words import File, Value
from .thing import Thing


class Shapes(ABC):
    """Lengths are metres, in a thing's own axes. Each method also takes the words that `add` does, such as
    `at`, `turn`, `parent`, `color`, `transparency`, `gloss`, `mask` and `trace`.
    """

    @abstractmethod
    def add(self, name: str | None = None, **words: Value) -> Thing: ...

    def _shape(self, name: str | None, words: Mapping[str, Value], **own: Value) -> Thing:
        return self.add(name, **{**own, **words})

    def box(self, name: str | None = None, *, size: ArrayLike = (1, 1, 1), **words: Value) -> Thing:
        """Centred, with its size along x, y and z."""
        return self._shape(name, words, shape="box", size=size)

    def sphere(self, name: str | None = None, *, diameter: float = 1, **words: Value) -> Thing:
        """Centred. A `size` in place of the diameter makes it an ellipsoid."""
        return self._shape(name, words, shape="sphere", size=[diameter] * 3)

    def cylinder(self, name: str | None = None, *, length: float = 1, diameter: float = 1,
                 marked: bool = False, **words: Value) -> Thing:
        """Centred, along x. If it is `marked`, a stripe shows it turn."""
        return self._shape(name, words, shape="cylinder", size=[length, diameter, diameter], marked=marked)

    def cone(self, name: str | None = None, *, length: float = 1, diameter: float = 1, ratio: float = 0,
             **words: Value) -> Thing:
        """Centred, along x. Its end at +x is `ratio` times as wide as the other."""
        return self._shape(name, words, shape="cone", size=[length, diameter, diameter], ratio=ratio)

    def pipe(self, name: str | None = None, *, length: float = 1, diameter: float = 1, ratio: float = 0.8,
             **words: Value) -> Thing:
        """Centred, along x. Its bore is `ratio` of its diameter."""
        return self._shape(name, words, shape="pipe", size=[length, diameter, diameter], ratio=ratio)

    def beam(self, name: str | None = None, *, length: float = 1, width: float = 0.2, height: float = 0.1,
             **words: Value) -> Thing:
        """Centred, along x. Its ends are rounded about z, and its length is between their centres."""
        return self._shape(name, words, shape="beam", size=[length, width, height])

    def spring(self, name: str | None = None, *, length: float = 1, diameter: float = 0.3, wire: float = 0.03,
               windings: float = 8, **words: Value) -> Thing:
        """Centred, along x. `diameter` is the coil's, and `wire` its wire's."""
        return self._shape(name, words, shape="spring", size=[length, diameter, wire], windings=windings)

    def gearwheel(self, name: str | None = None, *, length: float = 0.1, diameter: float = 1, teeth: int = 20,
                  **words: Value) -> Thing:
        """Centred, with its axle along x. `diameter` is the pitch circle's. Negative teeth are in a ring."""
        return self._shape(name, words, shape="gearwheel", size=[length, diameter, diameter], teeth=teeth)

    def arrow(self, name: str | None = None, *, length: float = 1, diameter: float = 0.025,
              **words: Value) -> Thing:
        """From its origin along x. `diameter` is the shaft's."""
        return self._shape(name, words, shape="arrow", size=[length, diameter, diameter])

    def axes(self, name: str | None = None, *, length: float = 1, diameter: float = 0.025,
             **words: Value) -> Thing:
        """Three arrows: x in red, y in green and z in blue."""
        return self._shape(name, words, shape="axes", size=[length, diameter, diameter])

    def label(self, name: str | None = None, *, text: str, height: float = 0.1, **words: Value) -> Thing:
        """Text over its origin, facing the eye, with letters of this height."""
        return self._shape(name, words, shape="label", text=text, size=[1, height, height])

    def cad(self, name: str | None = None, *, model: str | os.PathLike[str] | File,
            size: ArrayLike = (1, 1, 1), **words: Value) -> Thing:
        """A model in its file's own axes, times `size` along each. `add(model=...)` stands one upright."""
        return self._shape(name, words, shape="file", model=model, size=size)

    def surface(self, name: str | None = None, *, points: ArrayLike, values: ArrayLike | None = None,
                color_map: str | None = None, range: ArrayLike | None = None, wireframe: bool = False,
                **words: Value) -> Thing:
        """A grid of `points` (rows, columns, 3).

        `values` (rows, columns) colour it through viridis, cool-warm, hot, jet or grey, whose ends are at
        `range`, or else at the least and the greatest. `point_colors` may take their place.
        """
        grid = _arrays.numbers("points", points, (None, None, 3))
        return self._shape(name, words, shape="surface", points=grid, values=values, color_map=color_map,
                           range=range, wireframe=wireframe)

    def mesh(self, name: str | None = None, *, points: ArrayLike, triangles: ArrayLike,
             values: ArrayLike | None = None, **words: Value) -> Thing:
        """`triangles` (m, 3) are places among `points` (n, 3), from 0. It is coloured as a surface is."""
        return self._shape(name, words, shape="mesh", points=points, triangles=triangles, values=values)

    def flow(self, name: str | None = None, *, points: ArrayLike | None = None, length: float = 1,
             diameter: float = 0.1, speed: float = 0, **words: Value) -> Thing:
        """A tube through `points` (n, 3), or else from its origin along x, with darts that move inside."""
        return self._shape(name, words, shape="flow", points=points, size=[length, diameter, diameter],
                           speed=speed)

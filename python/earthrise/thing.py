"""One entity of a scene or a viewer."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Mapping

import numpy as np
from numpy.typing import ArrayLike

from . import _arrays, _words
from ._words import Value
from .errors import ArrayError, UnknownThingError

if TYPE_CHECKING:
    from .world import World


class Thing:
    """What `add` and the shapes' methods return. All but `change` are cheap enough for every step."""

    def __init__(self, world: World, name: str, id: int) -> None:
        self.name = name
        self.id = id
        self._world = world
        self._parent: str | None = None
        self._shape: object = None
        # Of its points, and of their rows' length, where they are known.
        self._count: int | None = None
        self._columns: int | None = None

    def __repr__(self) -> str:
        return f"<earthrise.Thing {self.name!r}>"

    def _id_in(self, world: World) -> int:
        if world is not self._world:
            raise UnknownThingError(f"{self.name!r} belongs to another scene or viewer. Add it to this one.")
        if world._things.get(self.name) is not self:
            raise UnknownThingError(f"{self.name!r} has been removed. Add it again.")
        return self.id

    def _remember(self, said: Mapping[str, _words.Plain]) -> None:
        """Enough of its words to refuse a wrong call at once, where a viewer would do so later."""
        parent, columns, points = said.get("parent"), said.get("columns"), said.get("points")
        if isinstance(parent, bytes):
            self._parent = parent.decode(errors="surrogateescape")
        if said.get("shape", self._shape) != self._shape:
            self._shape, self._count, self._columns = said["shape"], None, None
        if isinstance(columns, float):
            self._columns = int(columns)
        if isinstance(points, np.ndarray):
            self._count = points.size // 3

    def _call(self, function: str, *arguments: object) -> None:
        self._world._call(function, self._id_in(self._world), *arguments)

    def change(self, **words: Value) -> None:
        """Takes the words that `add` does. What they leave out stays as it is."""
        self._world._define(self, words)

    def remove(self) -> None:
        """With all that it carries."""
        self._world._remove(self)

    def pose(self, at: ArrayLike, turn: ArrayLike | None = None) -> None:
        """In the local frame, or in its parent's own axes.

        `turn` takes its own axes into those: a quaternion (w, x, y, z), or a 3 by 3 matrix.
        """
        ids = np.array([self._id_in(self._world)], np.int32)
        self._world._call("poses", 1, ids, _arrays.numbers("at", at, (3,)),
                          None if turn is None else _arrays.quaternions(turn))

    def place(self, lat: float, lon: float, height: float, heading: float = 0, pitch: float = 0,
              roll: float = 0) -> None:
        """On a planet, with its height above sea level."""
        place = _arrays.numbers("the place", [lat, lon, height, heading, pitch, roll], (6,))
        _arrays.require_within("lat", place[:1], -90, 90)
        self._call("place", place)

    def size(self, length: float, width: float, height: float) -> None:
        """Of a shape, along its own x, y and z."""
        size = _arrays.numbers("size", [length, width, height], (3,))
        _arrays.require_within("size", size, 0, 1e9)
        self._call("size", *size.tolist())

    def paint(self, color: ArrayLike, transparency: float = 0) -> None:
        """Red, green, blue and the transparency are from 0 to 1. A colour's name is as slow as `change`."""
        if isinstance(color, str):
            return self.change(color=color, transparency=transparency)
        shares = [*_arrays.numbers("color", color, (3,)), _arrays.number("transparency", transparency)]
        _arrays.require_within("the paint", _arrays.numbers("the paint", shares), 0, 1)
        self._call("paint", *shares)

    def speed(self, speed: float) -> None:
        """Of a flow, in metres a second."""
        self._call("speed", _arrays.number("speed", speed))

    def points(self, points: ArrayLike) -> None:
        """Of a surface (rows, columns, 3), or of a mesh or a flow (n, 3), in its own axes."""
        array = _words.list_of("points", points)
        count, columns = array.size // 3, self._columns
        if columns and (array.shape[1] != columns if array.ndim == 3 else count % columns):
            raise ArrayError(f"points has the shape {array.shape}, but {self.name!r} has {columns} columns. "
                             "Give another grid with change(points=...).")
        self._call("points", count, array)
        self._count = count

    def values(self, values: ArrayLike) -> None:
        """One for each point, which the colour map turns into its colour."""
        array = _words.list_of("values", values)
        self._require_one_each("values", array.shape)
        self._call("values", array.size, array)

    def point_colors(self, colors: ArrayLike) -> None:
        """Red, green and blue for each point, from 0 to 1."""
        array = _words.list_of("point_colours", colors)
        self._require_one_each("colors", array.shape[:-1])
        _arrays.require_within("colors", array, 0, 1)
        self._call("point_colours", array.size // 3, array)

    def _require_one_each(self, what: str, shape: tuple[int, ...]) -> None:
        count, columns = self._count, self._columns
        if count is not None and (math.prod(shape) != count or columns and shape[1:] not in ((), (columns,))):
            held = f"{count // columns} by {columns}" if columns else count
            raise ArrayError(f"there are {' by '.join(map(str, shape))} {what} for the {held} points of "
                             f"{self.name!r}. Give one for each.")

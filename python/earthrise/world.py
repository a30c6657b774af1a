"""The commands and the questions that a Scene and a Viewer share."""

from __future__ import annotations

import itertools
import secrets
from abc import abstractmethod
from contextlib import contextmanager
from ctypes import POINTER, byref, c_double
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Callable, Iterable, Iterator, Mapping, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _abi, _arrays, _words
from ._arrays import Doubles
from ._handle import Handle
from ._words import File, Plain, Value
from .displays import Displays
from .errors import ArrayError, InputError, UnknownThingError
from .shapes import Shapes
from .thing import Thing

T = TypeVar("T")
_FEW = 64

GROUND = -1
"""The id in `Hits` of the ground, the sea and databases."""
SCENERY = -2
"""The id in `Hits` of an entity that has no Thing."""
NOTHING = -3
"""The id in `Hits` of a miss."""


@dataclass(frozen=True, eq=False)
class Hits:
    """What rays met, in their shape, and in the local frame. The vectors of a miss are NaN."""

    hit: NDArray[np.bool_]
    id: NDArray[np.int32]
    """A Thing's, or GROUND, SCENERY or NOTHING."""
    distance: Doubles
    """For a miss, the ray's length."""
    point: Doubles
    normal: Doubles
    velocity: Doubles
    """Of the surface at that point, between its last two poses."""


@dataclass(frozen=True, eq=False)
class Cloud:
    """A lidar's returns. Rays that meet nothing have none."""

    points: Doubles
    """(n, 3), in the lidar's axes: x forward, y right and z down."""
    intensity: Doubles
    labels: NDArray[np.uint32]
    """As in a Frame."""


class World(Shapes, Displays):
    """Keywords are a scene file's words, with _ for -. Degrees, metres and seconds."""

    def __init__(self, handle: Handle, is_shared: bool = False) -> None:
        self._handle = handle
        # Where other clients add things too, the names that it makes up must differ from theirs.
        self._mark = f"{secrets.token_hex(4)}-" if is_shared else ""
        self._things: dict[str, Thing] = {}
        self._numbers = itertools.count(1)

    @abstractmethod
    def _send(self, begin: Callable[[], int], words: list[tuple[str, Plain]]) -> int:
        """Gives a whole command, and returns what `begin` did."""

    @abstractmethod
    def _wait_for(self, action: Callable[[], T], is_brief: bool = False) -> T:
        """Runs calls that Ctrl-C must interrupt, unless they are brief: that costs more than they do."""

    def _call(self, function: str, *arguments: object) -> None:
        self._handle.call(function, *arguments)

    def _settle(self) -> None:
        """After a definition."""

    def _put(self, word: str, value: Plain) -> None:
        """Any mistake is given by "send"."""
        key = word.replace("_", "-").encode()
        if isinstance(value, bytes):
            self._handle.call("text", key, value, checked=False)
        elif isinstance(value, float):
            self._handle.call("number", key, value, checked=False)
        elif isinstance(value, Path):
            self._handle.call("file", key, bytes(value), checked=False)
        elif isinstance(value, File):
            name = _arrays.text("name", value.name)
            self._handle.call("bytes", key, name, value.data, len(value.data), checked=False)
        else:
            self._handle.call("numbers", key, value, value.size, checked=False)

    def _flattened(self, words: Mapping[str, Value], kind: str = "") -> list[tuple[str, Plain]]:
        for value in words.values():
            if isinstance(value, Thing):
                value._id_in(self)
        return list(_words.flattened(words, kind=kind))

    def _has(self, name: str) -> bool:
        return name in self._things

    # Things.

    def add(self, name: str | None = None, **words: Value) -> Thing:
        """Adds an entity, with a `shape` or a `model`; or changes the one that has this name."""
        if name is None:
            shape = words.get("shape")
            stem = shape if isinstance(shape, str) else "thing"
            names = (f"{stem}-{self._mark}{number}" for number in self._numbers)
            name = next(each for each in names if not self._has(each))
        if not isinstance(name, str) or not name or name != name.strip():
            raise InputError(f"{name!r} cannot name a thing. Give text with no space at its ends, or None.")
        return self._define(self._things.get(name, name), words)

    def _define(self, target: Thing | str, words: Mapping[str, Value]) -> Thing:
        plain = self._flattened(words)
        said = dict(plain)
        for word in {"name", "remove"} & said.keys():
            raise InputError(f"{word} is no word of a change. Use remove(), and add it again.")
        points = said.get("points")
        is_surface = said["shape"] == b"surface" if "shape" in said else getattr(target, "_columns", None)
        if isinstance(points, np.ndarray) and points.ndim == 3 and is_surface and "columns" not in said:
            said["columns"] = float(points.shape[1])
            plain.append(("columns", said["columns"]))

        # A refusal of what went before must not seem to be this definition's, which would be obeyed.
        self._settle()
        if isinstance(target, Thing):
            thing, known = target, target._id_in(self)
            self._send(lambda: self._handle.call("change", known), plain)
        else:
            name = _arrays.text("the name", target)
            thing = Thing(self, target, self._send(lambda: self._handle.call("add", name), plain))
        self._settle()
        self._things[thing.name] = thing
        thing._remember(said)
        return thing

    def _remove(self, thing: Thing) -> None:
        self._call("remove", thing._id_in(self))
        gone = {thing.name}
        while gone:
            for name in gone:
                del self._things[name]
            gone = {name for name, each in self._things.items() if each._parent in gone}

    def __getitem__(self, name: str) -> Thing:
        if name not in self:
            raise UnknownThingError(f"no thing is named {name!r}. Add it first.")
        return self._things.get(name) or self.add(name)

    def __contains__(self, name: object) -> bool:
        return isinstance(name, str) and self._has(name)

    def __iter__(self) -> Iterator[Thing]:
        """Over the things that the script has added or asked for."""
        return iter(list(self._things.values()))

    def poses(self, things: Iterable[Thing | str], at: ArrayLike, turn: ArrayLike | None = None) -> None:
        """Moves n things at once. `at` is (n, 3); `turn` is (n, 4) or (n, 3, 3), as for `Thing.pose`."""
        ids = np.array([(each if isinstance(each, Thing) else self[each])._id_in(self) for each in things],
                       np.int32)
        positions = _arrays.numbers("at", at, (len(ids), 3))
        _arrays.require_within("at", positions, -1e9, 1e9)
        self._call("poses", len(ids), ids, positions,
                   None if turn is None else _arrays.quaternions(turn, len(ids)))

    # The rest of the world.

    def command(self, kind: str, /, **words: Value) -> None:
        """Gives a command of any kind in the schema, such as "use-terrain"."""
        if kind == "entity":
            raise InputError("an entity needs its Thing. Use add().")
        encoded = _arrays.text("the kind", kind)
        self._send(lambda: self._handle.call("command", encoded), self._flattened(words, kind))
        self._settle()

    def set_terrain(self, **words: Value) -> None:
        """Before any other command: `body`, and `elevation` and `imagery`, each a file, a dict or a list.

        So are `forest`, `lake` and `buildings`. `airfield`, `surface` and `models` are dicts, or lists.
        """
        self.command("terrain", **words)

    def set_frame(self, **words: Value) -> None:
        """The local frame: `pos`, `heading` and `up`; with no planet `grid`, `floor` and `background`."""
        self.command("frame", **words)

    def set_time(self, utc: str | datetime | None = None, rate: float | None = None) -> None:
        """The date from this step on, and its seconds in each second of the run."""
        self.command("time", utc=utc, rate=rate)

    def set_weather(self, **words: Value) -> None:
        """Such as `visibility`, `rain`, `cloud=dict(cover=0.5)`, `sea=dict(state=4)`, or a `metar`."""
        self.command("weather", **words)

    def set_exposure(self, **words: Value) -> None:
        """`ev`, `compensation` or `automatic`."""
        self.command("exposure", **words)

    def set_skybox(self, **words: Value) -> None:
        """Images for `north`, `east`, `south`, `west`, `up` and `down`, and their `luminance`."""
        self.command("skybox", **words)

    def light(self, name: str, **words: Value) -> None:
        """Adds or changes the fixed light of this name; `on=False` puts it out."""
        self.command("light", name=name, **words)

    def camera(self, name: str, **words: Value) -> None:
        """Adds or changes a camera: `at`, `look_at`, `follow`, `parent`, `watch`, `fov` and `viewport`.

        On a parent it may have `parent_part`, `offset` and `rot`. In place of `fov` it may have OpenCV's
        calibration: `size` as (width, height), `fx`, `fy`, `cx`, `cy` and `distortion`.
        All cameras share the picture. `remove=True` takes this one away.
        """
        size, distortion = words.get("size"), words.get("distortion")
        if size is not None and not isinstance(size, str):
            words["size"] = "%dx%d" % _arrays.picture_size(_arrays.numbers("size", size))
        if distortion is not None and not isinstance(distortion, str):
            terms = _arrays.numbers("distortion", distortion, (None,), (1, None), (None, 1))
            words["distortion"] = terms.ravel()
        self.command("camera", name=name, **words)

    # Steps.

    def begin_step(self, time: float) -> None:
        """What follows holds from this many seconds into the run, which must never go back."""
        self._call("begin_step", _arrays.number("time", time))

    def end_step(self) -> None:
        """Sends the step to a viewer. In lockstep, it waits until that has drawn it."""

    @contextmanager
    def step(self, time: float) -> Iterator[None]:
        """`begin_step`, and at the end of the block `end_step`."""
        self.begin_step(time)
        yield
        self.end_step()

    # Questions. Each sees all that was said before it, and needs no graphics device.

    def height(self, lat: ArrayLike, lon: ArrayLike) -> Doubles:
        """The solid ground above sea level, in the shape that the two broadcast to. NaN gives NaN."""
        lats, lons = _arrays.numbers("lat", lat, finite=False), _arrays.numbers("lon", lon, finite=False)
        shape = _arrays.common_shape(lat=lats.shape, lon=lons.shape)
        places = np.stack(np.broadcast_arrays(lats, lons), axis=-1)

        def ask(rows: Doubles, answers: Doubles) -> int:
            return self._handle.call("heights", len(rows), rows[:, 0].copy(), rows[:, 1].copy(), answers)

        return self._answers(places.reshape(-1, 2), [0], shape, ask)

    def sight(self, start: ArrayLike, end: ArrayLike) -> Doubles:
        """The range to what blocks each line, or NaN if it is clear. Ends are (..., 3): lat, lon, height."""
        starts, ends = _arrays.triples("start", start), _arrays.triples("end", end)
        shape = _arrays.common_shape(start=starts.shape, end=ends.shape)[:-1]
        lines = np.concatenate(np.broadcast_arrays(starts, ends), axis=-1).reshape(-1, 6)
        _arrays.require_within("a height", lines[:, 2::3], -1e9, 1e9)
        return self._answers(lines, [0, 3], shape,
                             lambda rows, answers: self._handle.call("sights", len(rows), rows, answers))

    def read(self, signal: str) -> float:
        """The value of a signal, such as a slider's, "own.height" or "terrain-alert"; NaN if it has none."""
        name, value = _arrays.text("the signal", signal), np.empty(1)
        self._wait_for(lambda: self._handle.call("read", name, value), True)
        return float(value[0])

    def scan(self, lidar: str) -> Cloud:
        """What the lidar of this name gets back now."""
        name = _arrays.text("the lidar", lidar)

        def ask() -> Doubles:
            first = POINTER(c_double)()
            count = self._handle.call("scan", name, byref(first))
            return np.array(np.ctypeslib.as_array(first, (count, 5))) if count else np.empty((0, 5))

        rows = self._wait_for(ask)
        return Cloud(rows[:, :3], rows[:, 3], rows[:, 4].astype(np.uint32))

    def _answers(self, rows: Doubles, lat_columns: list[int], shape: tuple[int, ...],
                 ask: Callable[[Doubles, Doubles], int]) -> Doubles:
        for column in lat_columns:
            _arrays.require_within("lat", rows[:, column], -90, 90)
            _arrays.require_within("lon", rows[:, column + 1], -360, 360)
        known = ~np.isnan(rows).any(axis=1)
        asked = np.ascontiguousarray(rows[known])
        answers, every = np.empty(len(asked)), np.full(len(rows), np.nan)
        if len(asked):
            self._wait_for(lambda: ask(asked, answers), len(asked) <= _FEW)
        every[known] = answers
        # One place gives a plain number.
        result: Doubles = every.reshape(shape)[()]
        return result

    def cast(self, start: ArrayLike, end: ArrayLike, *, radius: ArrayLike = 0, mask: ArrayLike = 0) -> Hits:
        """Casts rays between points (..., 3) of the local frame. All four arguments broadcast.

        With a `radius`, a sphere moves along each. A ray meets the things whose masks share a bit with its
        `mask`, or with 0 all of them.
        """
        starts, ends = _arrays.triples("start", start), _arrays.triples("end", end)
        radii, masks = _arrays.numbers("radius", radius), _arrays.numbers("mask", mask)
        _arrays.require_within("radius", radii, 0, 1000)
        _arrays.require_within("mask", masks, 0, 2 ** 31 - 1)
        if (masks % 1).any():
            raise ArrayError("mask must hold whole numbers.")
        shape = _arrays.common_shape(start=starts.shape[:-1], end=ends.shape[:-1], radius=radii.shape,
                                     mask=masks.shape)
        rays, hits = np.zeros(shape, _abi.RAY), np.zeros(shape, _abi.HIT)
        rays["from"], rays["to"], rays["radius"], rays["mask"] = starts, ends, radii, masks
        if rays.size:
            self._wait_for(lambda: self._handle.call("cast", rays.size, rays, hits), rays.size <= _FEW)
        met = hits["hit"] != 0
        vectors = (np.where(met[..., None], hits[name], np.nan) for name in ("point", "normal", "velocity"))
        return Hits(met, np.where(met, hits["id"], np.int32(NOTHING))[()], hits["distance"].copy()[()],
                    *vectors)

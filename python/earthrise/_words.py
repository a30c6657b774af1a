"""Turns keywords into a scene file's words."""

from __future__ import annotations

import os
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Iterator, Mapping, Sequence, Union

import numpy as np
from numpy.typing import ArrayLike

from . import _arrays
from ._arrays import Doubles
from .errors import ArrayError, InputError

if TYPE_CHECKING:
    from .thing import Thing


@dataclass(frozen=True)
class File:
    """A file in memory. The extension of its name tells its format."""

    name: str
    data: bytes = field(repr=False)

    def __post_init__(self) -> None:
        _arrays.text("a File's name", self.name)
        if self.name in ("", "..") or Path(self.name).name != self.name:
            raise InputError(f"{self.name!r} cannot name a File. Give a plain name, such as 'part.stl'.")
        if not isinstance(self.data, bytes):
            raise InputError(f"{self.name}: a File holds bytes, not {type(self.data).__name__}.")


Value = Union[None, ArrayLike, datetime, "os.PathLike[str]", File, "Thing", Mapping[str, object],
              Sequence[object]]
"""What a word may be given: see docs/python.md."""

Plain = Union[bytes, float, Doubles, Path, File]
"""What C takes. Bytes are text."""

_GRID = (None, None)
_SHAPES: dict[str, list[_arrays.Shape]] = {
    "points": [(None, 3), (*_GRID, 3)],
    "point_colours": [(None, 3), (*_GRID, 3)],
    "values": [(None,), _GRID],
    "triangles": [(None, 3)],
    "uv": [(None, 2), (*_GRID, 2)],
    **{word: [(3,)] for word in ("at", "look_at", "size", "pos", "rot", "offset", "eye", "colour")},
}
# Groups that may be given as their `src` alone.
_FILE_GROUPS = ("raster", "elevation", "imagery", "database", "kernel", "forest", "lake", "buildings")
# What True stands for, in groups that need no word.
_PLAIN_GROUPS: dict[str, dict[str, object]] = {
    "forest": {"density": 1}, "downwash": {"on": True}, "wake": {"on": True}}
_AREA: dict[str, list[_arrays.Shape]] = {"points": [(None, 2), (None,)]}
# Where a group's or a command's words have other shapes than an entity's.
_GROUP_SHAPES: dict[str, dict[str, list[_arrays.Shape]]] = {
    "forest": _AREA, "lake": _AREA, "surface": _AREA, "emitter": {"size": [(None,)], "colours": [(None, 3)]},
    "overlay": {"at": [(2,)], "size": [(2,)], "points": [(None, 2), (None,)]},
    "texture": {"size": [(2,)], "pixels": [_GRID, (*_GRID, 3), (*_GRID, 4), (None,)]}}


def list_of(word: str, given: object, group: str = "") -> Doubles:
    shapes = {**_SHAPES, **_GROUP_SHAPES.get(group.partition(".")[0], {})}
    array = _arrays.numbers(word, given, *shapes.get(word, [(None,)]))
    if array.size == 0:
        raise ArrayError(f"{word} is empty. Fill it in, or leave it out.")
    return array


def flattened(words: Mapping[str, object], group: str = "", kind: str = "") -> Iterator[tuple[str, Plain]]:
    """Such as ("light.1.type", b"spot"). What lies beside a command's files has the word ""."""
    for key, value in words.items():
        word = _arrays.text("a word", key).decode(errors="replace")
        word = word.rstrip("_").replace("-", "_").replace("color", "colour")
        if value is None:
            continue
        if word in _PLAIN_GROUPS and (value is True or isinstance(value, Mapping) and not value):
            value = _PLAIN_GROUPS[word]
        several = value if isinstance(value, (list, tuple)) else [value]
        # The weather's elevation and a lidar's are numbers.
        names_files = word in _FILE_GROUPS and kind not in ("weather", "lidar")
        if word == "files":
            for each in several:
                yield "", each if isinstance(each, File) else Path(os.fsdecode(_arrays.text(word, each)))
        elif names_files or any(isinstance(each, Mapping) for each in several):
            for place, each in enumerate(several):
                if not isinstance(each, Mapping) and word not in _FILE_GROUPS:
                    raise InputError(f"{word} holds a {type(each).__name__}. Give a dict for each.")
                inner = f"{word}.{place}." if several is value or word in _FILE_GROUPS else f"{word}."
                yield from flattened(each if isinstance(each, Mapping) else {"src": each}, group + inner)
        else:
            yield group + word, _plain(word, value, group or kind)


def _plain(word: str, value: object, group: str) -> Plain:
    from .thing import Thing

    if isinstance(value, Thing):
        return _arrays.text(word, value.name)
    if isinstance(value, (bool, np.bool_)):
        return b"true" if value else b"false"
    if isinstance(value, (str, datetime, np.datetime64)):
        return _arrays.text(word, value)
    if isinstance(value, os.PathLike):
        return Path(os.fsdecode(_arrays.text(word, value)))
    if isinstance(value, File):
        return value
    if isinstance(value, (int, float, np.number)) or getattr(value, "shape", None) == ():
        return _arrays.number(word, value)
    if word == "turn":
        return _arrays.quaternions(_arrays.numbers(word, value))
    return list_of(word, value, group)

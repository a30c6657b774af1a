"""The two C libraries, each loaded when it is first needed: client/earthrise.h and python/native/abi.cpp."""

from __future__ import annotations

import ctypes
import functools
import json
from ctypes import POINTER, c_char_p, c_double, c_int, c_size_t, c_void_p
from pathlib import Path
from typing import Any, Callable

import numpy as np

from .errors import Error

RAY = np.dtype([("from", "f8", 3), ("to", "f8", 3), ("radius", "f8"), ("mask", "i4")], align=True)
HIT = np.dtype([("hit", "i4"), ("id", "i4"), ("distance", "f8"), ("point", "f8", 3), ("normal", "f8", 3),
                ("velocity", "f8", 3)], align=True)


def _array_of(dtype: Any) -> Any:
    """An argument type that takes only None, or a packed array of this type."""
    wanted = np.dtype(dtype)

    def from_param(array: Any) -> c_void_p | None:
        if array is None:
            return None
        if array.dtype != wanted or not (array.flags.c_contiguous and array.flags.aligned):
            raise TypeError(f"expected a packed array of {wanted}")
        return c_void_p(array.ctypes.data)

    return type("Array", (), {"from_param": staticmethod(from_param)})


_DOUBLES, _INTS, _BYTES, _FLOATS, _LABELS = (_array_of(each) for each in ("f8", "i4", "u1", "f4", "u4"))
_TEXT = c_char_p

# The arguments after the handle. Each returns an int.
_SHARED: dict[str, list[Any]] = {
    "option": [_TEXT, _TEXT],
    "command": [_TEXT],
    "add": [_TEXT],
    "change": [c_int],
    "remove": [c_int],
    "text": [_TEXT, _TEXT],
    "number": [_TEXT, c_double],
    "numbers": [_TEXT, _DOUBLES, c_size_t],
    "send": [],
    "begin_step": [c_double],
    "poses": [c_size_t, _INTS, _DOUBLES, _DOUBLES],
    "place": [c_int, _DOUBLES],
    "size": [c_int] + [c_double] * 3,
    "paint": [c_int] + [c_double] * 4,
    "speed": [c_int, c_double],
    "points": [c_int, c_size_t, _DOUBLES],
    "values": [c_int, c_size_t, _DOUBLES],
    "point_colours": [c_int, c_size_t, _DOUBLES],
    "cast": [c_size_t, _array_of(RAY), _array_of(HIT)],
    "heights": [c_size_t, _DOUBLES, _DOUBLES, _DOUBLES],
    "sights": [c_size_t, _DOUBLES, _DOUBLES],
    "read": [_TEXT, _DOUBLES],
    "scan": [_TEXT, POINTER(POINTER(c_double))],
    "next_event": [POINTER(c_char_p)],
}
_OWN: dict[str, dict[str, list[Any]]] = {
    "client": {
        "connect": [],
        "close": [],
        "file": [_TEXT, _TEXT],
        "bytes": [_TEXT, _TEXT, c_char_p, c_size_t],
        "sync": [],
        "end_step": [],
        "pace": [c_double],
        "save": [_TEXT, c_int, c_int, c_double],
    },
    "scene": {
        "open": [],
        "times": [_DOUBLES],
        "has": [_TEXT],
        "take": [_DOUBLES] + [_TEXT] * 6 + [c_double, c_int, _INTS, POINTER(c_char_p)],
        "pixels": [c_size_t, _BYTES, _FLOATS, _LABELS],
        "check_output": [_TEXT],
        "tiff": [_TEXT, c_int, c_int, _FLOATS, _LABELS],
        "video_open": [_TEXT, c_int, c_int, c_double],
        "video_add": [c_size_t, _BYTES],
        "video_finish": [],
    },
}


@functools.lru_cache(maxsize=None)
def _places() -> dict[str, str]:
    file = Path(__file__).with_name("places.json")
    try:
        places: dict[str, str] = json.loads(file.read_text(encoding="utf-8"))
    except OSError:
        raise ImportError(f"{file.parent} is only the package's source. Run `pip install .`, or run "
                          "scripts/build and put build/release/python on PYTHONPATH.") from None
    return places


def version() -> str:
    return _places()["version"]


def place_of(part: str) -> Path:
    """The file of the "program", the "client" library or the "scene" library."""
    return (Path(__file__).resolve().parent / _places()["prefix"] / _places()[part]).resolve()


@functools.lru_cache(maxsize=None)
def functions_of(part: str) -> dict[str, Callable[..., Any]]:
    """By their names without the prefix."""
    try:
        # Local symbols keep one library's Protocol Buffers from standing in for the other's.
        library = ctypes.CDLL(str(place_of(part)), ctypes.RTLD_LOCAL)
    except OSError as error:
        raise Error(f"Earthrise's {part} library cannot be loaded: {error}. Install the system's libraries "
                    "that it was built with, or build it again on this machine.") from None

    def declared(name: str, result: Any, arguments: list[Any]) -> Callable[..., Any]:
        function = library[("er_" if part == "client" else "ers_") + name]
        function.restype, function.argtypes = result, arguments
        return function

    functions = {name: declared(name, c_int, [c_void_p, *arguments])
                 for name, arguments in {**_SHARED, **_OWN[part]}.items()}
    functions["new"] = declared("new", c_void_p, [])
    functions["free"] = declared("free", None, [c_void_p])
    functions["error"] = declared("error", c_char_p, [c_void_p])
    if part == "scene":
        functions["stop"] = declared("stop", None, [c_void_p, c_int])
    return functions

"""Turns what users give into what C takes, or says what is wrong with it."""

from __future__ import annotations

import os
from datetime import datetime, timezone
from typing import Any, Optional, Sequence, Union

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .errors import ArrayError, InputError

Doubles = NDArray[np.float64]
PathLike = Union[str, "os.PathLike[str]"]
Shape = Sequence[Optional[int]]


def numbers(what: str, given: object, *shapes: Shape, finite: bool = True) -> Doubles:
    """A packed copy, of one of the shapes if any is named. None in a shape is any length."""
    try:
        source: Any = given
        array = np.asarray(source)
    except ValueError:
        raise ArrayError(f"{what} has rows of different lengths. Give a regular array.") from None
    if array.dtype.kind not in "fiu":
        raise ArrayError(f"{what} must hold real numbers, not {array.dtype}.")
    if shapes and not any(_fits(array.shape, shape) for shape in shapes):
        wanted = " or ".join(str(tuple(shape)).replace("None, None", "rows, columns").replace("None", "n")
                             for shape in shapes)
        raise ArrayError(f"{what} has the shape {array.shape}, and must have {wanted}.")
    copy = np.array(array, np.float64, order="C")
    if finite and not np.isfinite(copy).all():
        raise ArrayError(f"{what} holds NaN or infinity. Give finite numbers.")
    return copy


def _fits(actual: Sequence[int], wanted: Shape) -> bool:
    return len(actual) == len(wanted) and all(each in (None, length) for length, each in zip(actual, wanted))


def number(what: str, given: object) -> float:
    return float(numbers(what, given, ()))


def triples(what: str, given: ArrayLike, finite: bool = True) -> Doubles:
    array = numbers(what, given, finite=finite)
    if array.shape[-1:] != (3,):
        raise ArrayError(f"{what} has the shape {array.shape}, and must have (..., 3).")
    return array


def common_shape(**shapes: tuple[int, ...]) -> tuple[int, ...]:
    try:
        return np.broadcast_shapes(*shapes.values())
    except ValueError:
        listed = ", ".join(f"{name} {shape}" for name, shape in shapes.items())
        raise ArrayError(f"these shapes do not broadcast together: {listed}.") from None


def require_within(what: str, array: Doubles, low: float, high: float) -> None:
    """NaN passes."""
    outside = array[(array < low) | (array > high)]
    if outside.size:
        raise ArrayError(f"{what} holds {outside[0]:g}, and must be from {low:g} to {high:g}.")


def quaternions(turn: ArrayLike, *before: int) -> Doubles:
    """From quaternions or matrices, in an array whose shape starts with `before`."""
    array = numbers("turn", turn, (*before, 4), (*before, 3, 3))
    if array.shape[-1] == 4:
        length = np.linalg.norm(array, axis=-1, keepdims=True)
        if not ((length > 1e-6) & (length < 1e6)).all():
            raise ArrayError("turn holds a quaternion that is 0 or huge. No turn is (1, 0, 0, 0).")
        return array
    m = array.reshape(-1, 3, 3)
    if (abs(m @ m.swapaxes(1, 2) - np.eye(3)) > 1e-2).any() or (np.linalg.det(m) < 0).any():
        raise ArrayError("turn holds a matrix that is no rotation. Give orthonormal, right-handed axes.")
    # Each row of this is the quaternion times one of its own parts, so the longest is the most exact.
    trace = np.trace(m, axis1=1, axis2=2)
    outer = np.empty((len(m), 4, 4))
    outer[:, 0, 0] = 1 + trace
    outer[:, 0, 1:] = outer[:, 1:, 0] = (m - m.swapaxes(1, 2))[:, [2, 0, 1], [1, 2, 0]]
    outer[:, 1:, 1:] = m + m.swapaxes(1, 2) + (1 - trace)[:, None, None] * np.eye(3)
    rows = outer[np.arange(len(m)), outer.diagonal(axis1=1, axis2=2).argmax(axis=1)]
    return numbers("turn", (rows / np.linalg.norm(rows, axis=1, keepdims=True)).reshape(*before, 4))


def picture_size(size: ArrayLike) -> tuple[int, int]:
    width, height = both = numbers("size", size, (2,))
    require_within("size", both, 1, 16384)
    if (both % 1).any():
        raise ArrayError(f"size is {width:g} by {height:g}. Give whole pixels.")
    return int(width), int(height)


def frame_rate(fps: float) -> float:
    require_within("fps", numbers("fps", fps, ()), 0.01, 1000)
    return float(fps)


def text(what: str, given: object) -> bytes:
    """Of a string, a path or a date. A date with no zone is in UTC."""
    if isinstance(given, np.datetime64):
        given = str(given)
    if isinstance(given, datetime):
        given = (given if given.tzinfo else given.replace(tzinfo=timezone.utc)).isoformat()
    if not isinstance(given, (str, os.PathLike)):
        raise InputError(f"{what} must be text, not {type(given).__name__}.")
    try:
        encoded = given.encode(errors="surrogateescape") if isinstance(given, str) else os.fsencode(given)
    except UnicodeError:
        raise InputError(f"{what} is not valid Unicode.") from None
    if b"\0" in encoded:
        raise InputError(f"{what} holds a null character. Remove it.")
    return encoded

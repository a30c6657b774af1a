"""The commands for overlays, signals, textures, materials, paths, lidars and terrain warning."""

from __future__ import annotations

from abc import ABC, abstractmethod
from typing import Iterable, Mapping

import numpy as np
from numpy.typing import ArrayLike

from . import _arrays
from ._words import Value


class Displays(ABC):
    """Each adds the one of its name, or changes it; `remove=True` takes it away. Keywords are a scene's."""

    @abstractmethod
    def command(self, kind: str, /, **words: Value) -> None:
        """Gives a command of any kind."""

    def overlay(self, name: str, type: str | None = None, *, signal: str | Iterable[str] | None = None,
                **words: Value) -> None:
        """Flat drawing, a control or an instrument, such as "text", "slider", "scope", "pfd" or "radar"."""
        self.command("overlay", name=name, type=type, signal=_joined(signal), **words)

    def signal(self, name: str, value: float | str | None = None, **words: Value) -> None:
        """A number or a text for overlays to show; `read` gives a number back."""
        words.setdefault("text" if isinstance(value, str) else "value", value)
        self.command("signal", name=name, **words)

    def texture(self, name: str, *, pixels: ArrayLike | None = None, **words: Value) -> None:
        """A picture from a file's `src`, a `stream`, a `camera`, an `overlay`, or an array of `pixels`.

        That is (height, width), perhaps with 3 or 4 channels: bytes, or numbers from 0 to 1.
        """
        if pixels is not None:
            shares = _arrays.numbers("pixels", pixels, (None, None), (None, None, 3), (None, None, 4))
            is_bytes = np.asarray(pixels).dtype == np.uint8
            words.update(pixels=shares / 255 if is_bytes else shares, size=shares.shape[1::-1])
        self.command("texture", name=name, **words)

    def material(self, name: str, *, textures: str | Iterable[str] | None = None, **words: Value) -> None:
        """A surface in GLSL, from its `code` or a file's `src`, with up to 16 `textures` and `values`."""
        self.command("material", name=name, textures=_joined(textures), **words)

    def path(self, name: str, points: ArrayLike | Iterable[Mapping[str, object]] | None = None,
             **words: Value) -> None:
        """A way for entities and cameras to follow.

        `points` is (n, 3) in the local frame; or dicts, each with `pos` or `at`, and perhaps `rot` or `turn`,
        and `speed`.
        """
        if points is not None:
            rows = list(points) if isinstance(points, Iterable) else [points]
            words["point"] = [each if isinstance(each, Mapping) else {"at": each} for each in rows]
        self.command("path", name=name, **words)

    def lidar(self, name: str, **words: Value) -> None:
        """A scanner on a `parent`: `offset`, `rot`, `azimuth`, `elevation`, `columns`, `rows` and `range`."""
        self.command("lidar", name=name, **words)

    def set_terrain_warning(self, on: bool = True, **words: Value) -> None:
        """It sets the signals "terrain-alert" and "terrain-clearance"."""
        self.command("terrain-warning", on=on, **words)


def _joined(names: str | Iterable[str] | None) -> str | None:
    return names if names is None or isinstance(names, str) else ",".join(names)

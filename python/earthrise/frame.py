"""One rendered picture, with its range and labels."""

from __future__ import annotations

import io
import os
import struct
import threading
import zlib
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from . import _arrays
from ._arrays import PathLike
from ._handle import Handle
from .errors import InputError, UnknownThingError
from .thing import Thing

SKY = 0
"""The label of the sky."""
TERRAIN = 1
"""The label of terrain, water and scattered things."""


@dataclass(frozen=True, eq=False, repr=False)
class Frame:
    """Rows are from the top. Range and labels are of the nearest opaque surface at each pixel's centre."""

    color: NDArray[np.uint8]
    """(height, width, 3), in sRGB."""
    range: NDArray[np.float32]
    """(height, width): metres from the eye, and NaN for sky."""
    labels: NDArray[np.uint32]
    """(height, width): SKY, TERRAIN, or an entity's label."""
    report: dict[str, Any]
    """What `earthrise render --report` writes, with the camera and each entity's pose."""

    @property
    def label_of(self) -> dict[str, int]:
        """Each entity's label by its name, whether it is seen or not."""
        return {entity["name"]: entity["label"] for entity in self.report["entities"]}

    @property
    def cameras(self) -> list[dict[str, Any]]:
        """Each camera's pose and calibration, as `cv2.projectPoints` takes them: see docs/cameras.md."""
        return list(self.report["cameras"])

    @property
    def utc(self) -> datetime:
        """The date that it shows, to the second."""
        return datetime.fromisoformat(self.report["utc"].replace("Z", "+00:00"))

    def mask(self, thing: Thing | str) -> NDArray[np.bool_]:
        """(height, width): where one entity is seen."""
        name = thing.name if isinstance(thing, Thing) else thing
        label = self.label_of.get(name)
        if label is None:
            raise UnknownThingError(f"no entity of this frame is named {name!r}. See its label_of.")
        return np.asarray(self.labels == label)

    def save(self, path: PathLike, layer: Literal["color", "range", "labels"] = "color") -> None:
        """Writes color as .png, range as .tif, labels as .tif or a 16-bit .png, or all three as .npz."""
        formats = {"color": [".png"], "range": [".tif", ".tiff"], "labels": [".png", ".tif", ".tiff"]}
        if layer not in formats:
            raise InputError(f"a frame has no layer {layer!r}. Write color, range or labels.")
        name, file = _arrays.text("the path", path), Path(path)
        suffix = file.suffix.lower()
        if suffix not in (*formats[layer], ".npz"):
            raise InputError(f"{file}: {layer} cannot be saved as that. Name it {formats[layer][0]} or .npz.")
        handle = Handle("scene", "frame")
        try:
            handle.call("check_output", name)
            if suffix.startswith(".tif"):
                band = np.ascontiguousarray(getattr(self, layer))
                height, width = band.shape
                bands = (band, None) if layer == "range" else (None, band)
                handle.call("tiff", name, width, height, *bands)
            else:
                _replace(file, self._encoded(suffix, layer))
        finally:
            handle.free()

    def _encoded(self, suffix: str, layer: str) -> bytes:
        if suffix == ".npz":
            archive = io.BytesIO()
            np.savez_compressed(archive, color=self.color, range=self.range, labels=self.labels)
            return archive.getvalue()
        if layer == "color":
            return _png(self.color)
        if self.labels.max() > 0xFFFF:
            raise InputError("these labels do not fit the 16 bits of a PNG file. Name it .tif.")
        return _png(self.labels.astype(">u2"))

    def _repr_png_(self) -> bytes:
        return _png(self.color)

    def __repr__(self) -> str:
        return f"<earthrise.Frame {self.color.shape[1]}x{self.color.shape[0]}>"


def _png(pixels: NDArray[Any]) -> bytes:
    """Of RGB bytes, or of big-endian 16-bit grey."""
    def chunk(body: bytes) -> bytes:
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    height, width = pixels.shape[:2]
    rows = np.frombuffer(pixels.tobytes(), np.uint8).reshape(height, -1)
    # Filter 2 gives each byte as its difference from the one above.
    filtered = np.insert(np.vstack([rows[:1], rows[1:] - rows[:-1]]), 0, 2, axis=1)
    header = struct.pack(">IIBB3x", width, height, 8 * pixels.itemsize, 2 if pixels.ndim == 3 else 0)
    data = zlib.compress(filtered.tobytes())
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR" + header) + chunk(b"IDAT" + data) + chunk(b"IEND")


def _replace(file: Path, data: bytes) -> None:
    """In one step, so that a failure leaves the old file whole."""
    draft = file.with_name(f"{file.name}.{threading.get_native_id()}.part")
    try:
        draft.write_bytes(data)
        os.replace(draft, file)
    finally:
        draft.unlink(missing_ok=True)

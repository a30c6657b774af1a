"""Frames to a video file."""

from __future__ import annotations

import weakref
from pathlib import Path
from types import TracebackType
from typing import Iterable

import numpy as np
from numpy.typing import NDArray

from . import _arrays
from ._arrays import PathLike
from ._handle import Handle
from .errors import ArrayError, InputError
from .frame import Frame


class VideoWriter:
    """Writes H.264 in an MP4 file. An older file of that name stays as it is until `close`.

    As a context manager it keeps the frames so far after Ctrl-C, and writes nothing after an exception.
    """

    def __init__(self, path: PathLike, fps: float = 30) -> None:
        self.path = Path(path).absolute()
        self.fps = _arrays.frame_rate(fps)
        self._name = _arrays.text("the path", self.path)
        self._shape: tuple[int, ...] | None = None
        if self.path.suffix.lower() != ".mp4":
            raise InputError(f"{path}: a video is written as H.264 in MP4. Name it .mp4.")
        self._handle = Handle("scene", "video")
        self._free = weakref.finalize(self, self._handle.free)
        self._handle.call("check_output", self._name)

    def add(self, frame: Frame | NDArray[np.uint8]) -> None:
        """A Frame, or sRGB bytes (height, width, 3). All must have one size; an odd side gains a pixel."""
        pixels = np.ascontiguousarray(frame.color if isinstance(frame, Frame) else frame)
        if pixels.dtype != np.uint8 or pixels.ndim != 3 or pixels.shape[2] != 3:
            raise ArrayError(f"the frame is {pixels.dtype} of the shape {pixels.shape}, and must be uint8 of "
                             "(height, width, 3).")
        width, height = _arrays.picture_size(pixels.shape[1::-1])
        if self._shape is None:
            self._handle.call("video_open", self._name, width, height, self.fps)
            self._shape = pixels.shape
        if pixels.shape != self._shape:
            raise ArrayError(f"the frame has the shape {pixels.shape}, and must have the first one's, "
                             f"{self._shape}.")
        self._handle.call("video_add", width * height, pixels)

    def close(self) -> None:
        """Finishes the file."""
        if not self._handle.is_open:
            return
        try:
            if self._shape is None:
                raise InputError(f"{self.path}: a video needs at least one frame; nothing was written.")
            self._handle.call("video_finish")
        finally:
            self._free()

    def __enter__(self) -> VideoWriter:
        return self

    def __exit__(self, kind: type[BaseException] | None, error: BaseException | None,
                 trace: TracebackType | None) -> None:
        if error is None or (isinstance(error, KeyboardInterrupt) and self._shape is not None):
            self.close()
        self._free()


def save_video(path: PathLike, frames: Iterable[Frame | NDArray[np.uint8]], fps: float = 30) -> Path:
    """Writes frames as a `VideoWriter` does. A generator of them needs memory for only one."""
    with VideoWriter(path, fps) as video:
        for frame in frames:
            video.add(frame)
    return video.path

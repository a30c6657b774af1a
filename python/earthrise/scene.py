"""Rendering in this process, with no display."""

from __future__ import annotations

import hashlib
import itertools
import json
import math
import os
import shutil
import sys
import tempfile
import warnings
import weakref
from ctypes import byref, c_char_p
from datetime import datetime
from pathlib import Path
from typing import Callable, Iterable, Iterator, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from . import _arrays
from ._arrays import PathLike
from ._handle import Handle
from ._words import File, Plain
from .errors import EarthriseWarning, InputError
from .frame import Frame
from .video import save_video
from .world import World

T = TypeVar("T")


class Scene(World):
    """A world to render and to ask questions of.

    The sources are those of `earthrise render`: rasters and folders of them, a scene file, a model, a
    recording, a track or a Modelica _visual.xml. With none, the world has no planet. The options are that
    command's too; `size`, `fov`, `quality` and `time` are what `render` takes when it is given none.

    A graphics device is opened for the first picture. It is kept, with the ground, tiles and models, until
    `close`.
    """

    def __init__(self, *sources: PathLike, size: ArrayLike | None = None, fov: float | None = None,
                 quality: str | None = None, time: str | datetime | None = None,
                 exposure: float | None = None, terrain: str | None = None, memory: int | None = None,
                 device: str | None = None, validate: bool = False) -> None:
        super().__init__(Handle("scene", "scene"))
        self._scratch: list[Path] = []
        self._free = weakref.finalize(self, _free, self._handle, self._scratch)
        options = [("size", _size_text(size)), ("fov", _number_text("fov", fov)),
                   ("exposure", _number_text("exposure", exposure)),
                   ("memory", _number_text("memory", memory)),
                   ("quality", _text("quality", quality)), ("time", _text("time", time)),
                   ("terrain", _text("terrain", terrain)), ("device", _text("device", device)),
                   ("validate", b"true" if validate else b"")]
        for name, value in [*(("source", _source(each)) for each in sources), *options]:
            if value:
                self._handle.call("option", name.encode(), value)
        self._wait_for(lambda: self._handle.call("open"))

    def close(self) -> None:
        """Frees the device and the memory. Frames stay usable."""
        self._free()

    def __enter__(self) -> Scene:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    @property
    def now(self) -> float:
        """Seconds into the run: the last step's. At first that is 0, or the end of a recording."""
        return self._times()[0]

    @property
    def duration(self) -> float | None:
        """Seconds of a recording, a track or a result; None for a world with no end."""
        length = self._times()[1]
        return None if math.isnan(length) else length

    def _times(self) -> tuple[float, float]:
        times = np.zeros(2)
        self._handle.call("times", times)
        return float(times[0]), float(times[1])

    def render(self, camera: ArrayLike | None = None, size: ArrayLike | None = None, *,
               fov: float | None = None, time: str | datetime | None = None, at: float | None = None,
               quality: str | None = None, follow: str | None = None) -> Frame:
        """An exact picture, with all its terrain loaded. Each argument holds for this picture only.

        camera: (lat, lon, height, heading, pitch, roll), or with no planet (x, y, z, heading, pitch, roll).
            Or a camera's name. Without it, all the scene's cameras, the main aircraft, or a good view.
        size: (width, height) in pixels; a calibrated camera's own, or (1280, 720), by default.
        fov: degrees from the left edge to the right; 60 by default.
        time: UTC at the start of the run. Without it the scene's, or a well-lit hour for the place.
        at: seconds into the run; `now` by default.
        quality: "basic", "low", "medium" or "high". To change it loads the tiles again.
        follow: "cockpit", "chase" or "orbit": how to follow the main aircraft, if `camera` is not given.
        """
        return self._take(camera, _view(size, fov, quality, follow, time), self.now if at is None else at)

    def _take(self, camera: ArrayLike | None, view: list[bytes], at: float,
              keeps_hour: bool = False) -> Frame:
        name = _text("camera", camera) if isinstance(camera, str) else b""
        eye = None if camera is None or name else _arrays.numbers("camera", camera, (6,))
        if eye is not None:
            _arrays.require_within("camera", eye, -1e9, 1e9)
        seconds = _arrays.number("at", at)

        def take() -> Frame:
            size, report = np.zeros(2, np.int32), c_char_p()
            self._handle.call("take", eye, name, *view, seconds, keeps_hour, size, byref(report))
            shape = int(size[1]), int(size[0])
            frame = Frame(np.empty((*shape, 3), np.uint8), np.empty(shape, np.float32),
                          np.empty(shape, np.uint32), json.loads(report.value or b""))
            self._handle.call("pixels", frame.range.size, frame.color, frame.range, frame.labels)
            return frame

        return self._wait_for(take)

    def frames(self, cameras: Iterable[ArrayLike] | None = None, size: ArrayLike | None = None, *,
               camera: ArrayLike | None = None, fps: float = 30, start: float | None = None,
               duration: float | None = None, fov: float | None = None, time: str | datetime | None = None,
               quality: str | None = None, follow: str | None = None) -> Iterator[Frame]:
        """Renders one frame after another, 1 / fps seconds apart, as they are asked for.

        There is one for each of `cameras`; or else they are from one `camera`, or the usual view, and last
        for `duration` or to the end of a recording. `start` is 0 for a recording, and otherwise `now`. The
        rest is as for `render`.
        """
        rate, length = _arrays.frame_rate(fps), self.duration
        first = _arrays.number("start", start) if start is not None else self.now if length is None else 0
        if cameras is not None and camera is not None:
            raise InputError("there are both cameras and a camera. Keep one of them.")
        if cameras is None and duration is None and length is None:
            raise InputError("this scene has no end. Give a duration, or a camera for each frame.")
        if length is not None and first > length:
            raise InputError(f"start={first:g} is past the end, at {length:.3f} s. Start sooner.")
        eyes: Iterable[ArrayLike | None] = itertools.repeat(camera) if cameras is None else cameras
        if duration is not None or cameras is None:
            seconds = 1e9 if duration is None else _arrays.number("duration", duration)
            if not 0 < seconds <= 1e9:
                raise InputError(f"duration is {seconds:g}. Give more than 0 seconds, and at most 1e9.")
            seconds = seconds if length is None else min(seconds, length - first)
            eyes = itertools.islice(eyes, max(math.ceil(seconds * rate - 1e-5), 1))
        view = _view(size, fov, quality, follow, time)
        return (self._take(eye, view, first + count / rate, count > 0) for count, eye in enumerate(eyes))

    def video(self, path: PathLike, cameras: Iterable[ArrayLike] | None = None,
              size: ArrayLike | None = None, *, camera: ArrayLike | None = None, fps: float = 30,
              start: float | None = None, duration: float | None = None, fov: float | None = None,
              time: str | datetime | None = None, quality: str | None = None,
              follow: str | None = None) -> Path:
        """Writes `frames` as an .mp4 file. After Ctrl-C, the file has those that were done."""
        frames = self.frames(cameras, size, camera=camera, fps=fps, start=start, duration=duration, fov=fov,
                             time=time, quality=quality, follow=follow)
        return save_video(path, frames, fps)

    def _has(self, name: str) -> bool:
        return bool(self._handle.call("has", _arrays.text("the name", name)))

    def _wait_for(self, action: Callable[[], T], is_brief: bool = False) -> T:
        try:
            result = action() if is_brief else self._handle.patiently(action)
        except InputError:
            # The validation layer's messages, for one, explain the error.
            self._warn()
            raise
        self._warn()
        return result

    def _call(self, function: str, *arguments: object) -> None:
        super()._call(function, *arguments)
        self._warn()

    def _warn(self) -> None:
        for _, line in self._handle.events():
            level, caller = 1, sys._getframe()
            while caller.f_back and caller.f_globals.get("__package__") == __package__:
                level, caller = level + 1, caller.f_back
            warnings.warn(line.removeprefix("earthrise: ").removeprefix("warning: "), EarthriseWarning, level)

    def _send(self, begin: Callable[[], int], words: list[tuple[str, Plain]]) -> int:
        named = self._with_files_named(words)

        def send() -> int:
            result = begin()
            for word, value in named:
                self._put(word, value)
            self._handle.call("send")
            return result

        return self._wait_for(send)

    def _with_files_named(self, words: list[tuple[str, Plain]]) -> list[tuple[str, Plain]]:
        """Files stay where they are, unless some are in memory or must lie beside the others."""
        files = [value for _, value in words if isinstance(value, (File, Path))]
        paths: dict[File | Path, Path] = {each: each for each in files if isinstance(each, Path)}
        if any(word == "" or isinstance(value, File) for word, value in words):
            contents = {each: each.data if isinstance(each, File) else _read(each) for each in files}
            digest = hashlib.sha256()
            for each, data in contents.items():
                digest.update(repr((each.name, len(data))).encode() + data)
            if not self._scratch:
                self._scratch.append(Path(tempfile.mkdtemp(prefix="earthrise-")))
            folder = self._scratch[0] / digest.hexdigest()
            folder.mkdir(exist_ok=True)
            for each, data in contents.items():
                paths[each] = folder / each.name
                if not paths[each].exists():
                    paths[each].write_bytes(data)
        return [(word, bytes(paths[value]) if isinstance(value, (File, Path)) else value)
                for word, value in words if word]


def _free(handle: Handle, scratch: list[Path]) -> None:
    if handle.is_open:
        handle.free()
        for folder in scratch:
            shutil.rmtree(folder, ignore_errors=True)


def _read(file: Path) -> bytes:
    try:
        return file.read_bytes()
    except OSError as error:
        raise InputError(f"{file}: it cannot be read: {error.strerror}.") from None


def _source(source: PathLike) -> bytes:
    """A full path, since rasters are opened again later. Built-in models and GDAL's own names stay."""
    name = _arrays.text("a source", source)
    if not name:
        raise InputError("a source's name is empty. Fill it in, or leave it out.")
    is_pattern = b":" not in name and any(sign in name for sign in b"*?[")
    return os.path.join(os.getcwdb(), name) if os.path.exists(name) or is_pattern else name


def _text(what: str, value: object) -> bytes:
    return b"" if value is None else _arrays.text(what, value)


def _number_text(what: str, value: float | None) -> bytes:
    return b"" if value is None else b"%.17g" % _arrays.number(what, value)


def _size_text(size: ArrayLike | None) -> bytes:
    return b"" if size is None else b"%dx%d" % _arrays.picture_size(size)


def _view(size: ArrayLike | None, fov: float | None, quality: str | None, follow: str | None,
          time: str | datetime | None) -> list[bytes]:
    return [_size_text(size), _number_text("fov", fov), _text("quality", quality), _text("follow", follow),
            _text("time", time)]

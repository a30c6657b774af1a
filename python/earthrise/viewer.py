"""A connection to `earthrise run`."""

from __future__ import annotations

import os
import weakref
from pathlib import Path
from types import TracebackType
from typing import Callable, Iterable, Literal, NamedTuple, TypeVar

from numpy.typing import ArrayLike

from . import _abi, _arrays
from ._arrays import PathLike
from ._handle import Handle
from ._words import Plain
from .errors import Error, InputError, RefusedError
from .world import World

T = TypeVar("T")
Mode = Literal["keep", "real-time", "lockstep"]
Start = Literal["if-needed", "never", "own"]


class Event(NamedTuple):
    kind: str
    """"warning", "key", "pick" or "alert"; or of an overlay "hover", "leave", "press", "drag", "release",
    "click" or "change"."""
    text: str
    """The warning; a character, "left", "right", "up", "down" or "enter"; the entity, or "" for the ground;
    "caution", "warning" or "clear"; or the overlay's name."""


class Viewer(World):
    """What `connect` returns. For one thread at a time."""

    def __init__(self, handle: Handle, mode: Mode, start: Start) -> None:
        self._mode = str(mode).replace("_", "-")
        super().__init__(handle, is_shared=self._mode == "real-time")
        self._free = weakref.finalize(self, handle.free)
        self._may_be_early = start == "never"
        self._has_answered = False

    def close(self) -> None:
        """Ends the run, and waits until the viewer has all of it. A viewer with a window stays open."""
        if not self._handle.is_open:
            return
        try:
            self._wait_for(lambda: self._handle.call("close"))
        finally:
            self._free()

    def __enter__(self) -> Viewer:
        return self

    def __exit__(self, kind: type[BaseException] | None, error: BaseException | None,
                 trace: TracebackType | None) -> None:
        if error is not None and self._handle.is_open and self._handle.is_busy():
            self._free()
        try:
            self.close()
        except Error:
            if error is None:
                raise

    def sync(self) -> None:
        """Waits until the viewer has obeyed all that was sent, and raises the first refusal."""
        self._wait_for(lambda: self._handle.call("sync"))

    def end_step(self) -> None:
        """Sends the step. In lockstep, it waits until the viewer has drawn it; in real-time mode, never."""
        if self._mode == "lockstep":
            self._handle.patiently(lambda: self._handle.call("end_step"))
        else:
            self._handle.call("end_step")

    def pace(self, speed: float = 1) -> None:
        """Ends the step, and sleeps until the wall clock has caught up, at `speed` simulated seconds each."""
        rate = _arrays.number("speed", speed)
        self._handle.patiently(lambda: self._handle.call("pace", rate))

    def events(self) -> list[Event]:
        """Those that have come since the last call, oldest first. It never waits."""
        kinds = dict(enumerate(
            "warning key hover leave press drag release click change pick alert".split(), 1))
        return [Event(kinds.get(kind, str(kind)), text) for kind, text in self._handle.events()]

    def save(self, path: PathLike, size: ArrayLike | None = None, fps: float = 30) -> Path:
        """Writes the run so far on this machine: a video if it is named .mp4, and otherwise a recording."""
        width, height = (0, 0) if size is None else _arrays.picture_size(size)
        name, rate = _arrays.text("the path", path), _arrays.frame_rate(fps)
        self._wait_for(lambda: self._handle.call("save", name, width, height, rate))
        return Path(path).absolute()

    def _wait_for(self, action: Callable[[], T], is_brief: bool = False) -> T:
        try:
            result = action() if is_brief and self._has_answered else self._handle.patiently(action)
        except RefusedError:
            self._has_answered = True
            raise
        self._has_answered = True
        return result

    def _send(self, begin: Callable[[], int], words: list[tuple[str, Plain]]) -> int:
        def send() -> int:
            result = begin()
            for word, value in words:
                self._put(word, value)
            self._handle.call("send")
            return result

        return self._handle.together(send)

    def _settle(self) -> None:
        if self._mode != "real-time" and (self._has_answered or not self._may_be_early):
            self.sync()


def connect(address: str | None = None, *, mode: Mode = "keep", start: Start = "if-needed",
            timeout: float = 30, arguments: Iterable[PathLike] = (),
            program: PathLike | None = None) -> Viewer:
    """Connects to a viewer, without waiting for it.

    address: "HOST:PORT". Without it $EARTHRISE_ADDRESS, or 127.0.0.1:5600.
    mode: "keep" keeps every step; "real-time" never blocks, and drops old poses; "lockstep" waits for each
        step to be drawn.
    start: "if-needed" starts a viewer if the address is this machine's and nothing listens there; "never"
        waits for one; "own" starts one on a free port.
    timeout: seconds for which a call waits for a viewer to come, or to answer.
    arguments: for `earthrise run`, if it starts one; such as ["scene.xml", "--headless"].
    program: the viewer to start. Without it $EARTHRISE_PROGRAM, or the package's own.
    """
    if isinstance(arguments, (str, os.PathLike)):
        raise InputError(f"arguments must be a list, such as [{os.fspath(arguments)!r}].")
    if program is None and not os.environ.get("EARTHRISE_PROGRAM"):
        program = _abi.place_of("program")
    options = [("address", address), ("mode", mode), ("start", start), ("program", program),
               ("timeout", repr(_arrays.number("timeout", timeout))),
               *(("argument", each) for each in arguments)]
    viewer = Viewer(Handle("client", "connection"), mode, start)
    for name, value in options:
        if value is not None:
            viewer._handle.call("option", name.encode(), _arrays.text(name, value))
    viewer._handle.call("connect")
    return viewer

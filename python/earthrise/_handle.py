"""Owns one object of a C library: its lifetime, its errors, and the calls that Ctrl-C must interrupt."""

from __future__ import annotations

import os
import queue
import threading
from concurrent.futures import Future, wait
from ctypes import byref, c_char_p
from typing import Any, Callable, TypeVar

from . import _abi
from .errors import ClosedError, Error, InputError, NoViewerError, RefusedError, VersionError

T = TypeVar("T")

_ERRORS: dict[int, type[Exception]] = {
    -1: InputError, -2: RefusedError, -3: NoViewerError, -4: VersionError, -101: MemoryError}


def _serve(tasks: queue.SimpleQueue[Callable[[], None] | None]) -> None:
    for task in iter(tasks.get, None):
        task()
        del task


class Handle:
    """No call reaches C after `free`, or while another is there. The owner must see to `free`."""

    def __init__(self, part: str, noun: str) -> None:
        self._functions = _abi.functions_of(part)
        self._noun = noun
        self._process = os.getpid()
        self._lock = threading.RLock()
        # Guards the pointer for `stop`, which must not wait for the call that it stops.
        self._stop_lock = threading.RLock()
        self._tasks: queue.SimpleQueue[Callable[[], None] | None] = queue.SimpleQueue()
        self._worker: threading.Thread | None = None
        # Clear from an interruption until the worker has taken its stop back.
        self._resumed = threading.Event()
        self._resumed.set()
        self._pointer: int | None = self._functions["new"]()
        if self._pointer is None:
            raise MemoryError

    @property
    def is_open(self) -> bool:
        return self._pointer is not None and os.getpid() == self._process

    def _require_open(self) -> None:
        if os.getpid() != self._process:
            raise ClosedError(f"this {self._noun} was made before the process forked. Make one in each "
                              'process, or use the start method "spawn".')
        if self._pointer is None:
            raise ClosedError(f"this {self._noun} is closed. Make another.")

    def _await_turn(self) -> None:
        self._require_open()
        if threading.current_thread() is not self._worker:
            self._resumed.wait()

    def call(self, name: str, *arguments: Any, checked: bool = True) -> int:
        self._await_turn()
        with self._lock:
            self._require_open()
            status: int = self._functions[name](self._pointer, *arguments)
            if status < 0 and checked:
                message = self._functions["error"](self._pointer).decode(errors="replace")
                raise _ERRORS.get(status, Error)(message)
            return status

    def together(self, action: Callable[[], T]) -> T:
        """Runs calls that must have no other between them."""
        self._await_turn()
        with self._lock:
            return action()

    def patiently(self, action: Callable[[], T]) -> T:
        """The same on another thread, since Python sees no signal while its own is in C."""
        self._require_open()
        future: Future[T] = Future()

        def task() -> None:
            if not future.set_running_or_notify_cancel():
                return
            try:
                future.set_result(self.together(action))
            except BaseException as error:
                future.set_exception(error)

        if self._worker is None:
            worker = threading.Thread(target=_serve, args=(self._tasks,), name="earthrise", daemon=True)
            try:
                worker.start()
            except RuntimeError:  # The interpreter is ending.
                return self.together(action)
            self._worker = worker
        try:
            self._tasks.put(task)
            while not wait([future], 0.1).done:
                self._require_open()
        except BaseException:
            if not future.cancel() and "stop" in self._functions:
                self._resumed.clear()
                self._stop(True)
                self._tasks.put(self._resume)
            raise
        return future.result()

    def _resume(self) -> None:
        self._stop(False)
        self._resumed.set()

    def _stop(self, is_set: bool) -> None:
        with self._stop_lock:
            if self._pointer is not None and "stop" in self._functions:
                self._functions["stop"](self._pointer, is_set)

    def is_busy(self) -> bool:
        """Whether an interrupted call is still in C."""
        if not self._lock.acquire(timeout=0.05):
            return True
        self._lock.release()
        return False

    def events(self) -> list[tuple[int, str]]:
        def drain() -> list[tuple[int, str]]:
            text = c_char_p()
            return [(kind, (text.value or b"").decode(errors="replace"))
                    for kind in iter(lambda: self.call("next_event", byref(text)), 0)]

        return self.together(drain)

    def free(self) -> None:
        """It does not wait for a call that cannot be stopped, but leaves the worker to follow it."""
        if not self.is_open:
            return
        self._stop(True)
        with self._stop_lock:
            pointer, self._pointer = self._pointer, None

        def release() -> None:
            with self._lock:
                self._functions["free"](pointer)

        if "stop" not in self._functions and self._worker is not None and self.is_busy():
            self._tasks.put(release)
        else:
            release()
        self._tasks.put(None)

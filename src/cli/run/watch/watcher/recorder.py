"""The recording. It is sent as one line on standard error, which `recording/sent.rs` reads."""

from __future__ import annotations

import json
import os
import sys
import threading
import time
from collections.abc import Callable
from traceback import walk_tb
from types import FrameType
from typing import Any

from .grids import Grid, Grids
from .values import Cell, describe, unicode

MARK = "\nplot-tiles recording: "
COMPREHENSIONS = ("<listcomp>", "<setcomp>", "<dictcomp>", "<genexpr>")
# Flags of a function's code.
VARARGS, GENERATOR = 0x04, 0x20

# A call, and the line that it is running.
Site = tuple[int, int]


class Recorder:
    def __init__(self, limit: int) -> None:
        self.limit = limit
        self.channel = os.fdopen(os.dup(2), "wb")
        self.sending = threading.Lock()
        self.is_on = True
        self.files: list[dict[str, str]] = []
        self.file_of_path: dict[str, int] = {}
        self.calls: list[dict[str, Any]] = []
        self.call_of_frame: dict[int, int] = {}
        self.generators: set[FrameType] = set()
        self.grids = Grids()
        self.writes: list[tuple[int, int | None, int, str, Site, bool]] = []
        self.prints: list[tuple[str, Site]] = []
        self.end: dict[str, Any] = {"kind": "exit"}

    def call_of(self, frame: FrameType) -> int | None:
        """A comprehension is part of the call around it."""
        is_comprehension = frame.f_code.co_name in COMPREHENSIONS
        return None if is_comprehension else self.call_of_frame.get(id(frame))

    def place(self, frame: FrameType | None) -> Site | None:
        """Of the innermost frame that is the program's."""
        line = 0
        while frame:
            if frame.f_code.co_filename in self.file_of_path:
                line = line or frame.f_lineno
                if (call := self.call_of(frame)) is not None:
                    return call, line or 1
            frame = frame.f_back
        return None

    def profile(self, frame: FrameType, event: str, _: Any) -> None:
        code = frame.f_code
        if code.co_filename not in self.file_of_path or code.co_name in COMPREHENSIONS:
            return
        if event == "return" and id(frame) in self.call_of_frame:
            self.calls[self.call_of_frame[id(frame)]]["last_line"] = frame.f_lineno or None
        elif event == "call" and frame not in self.generators:
            self.safely(self.enter, frame)

    def enter(self, frame: FrameType) -> None:
        code, values = frame.f_code, frame.f_locals
        if code.co_flags & GENERATOR:
            self.generators.add(frame)
        count = code.co_argcount + code.co_kwonlyargcount + bool(code.co_flags & VARARGS)
        parts = ((name, describe(values[name])) for name in code.co_varnames[:count])
        call = {
            "function": code.co_name,
            "file": self.file_of_path[code.co_filename],
            "caller": self.place(frame.f_back),
            "arguments": [(name, *part) for name, part in parts if part],
        }
        self.call_of_frame[id(frame)] = len(self.calls)
        self.calls.append(call)

    def safely(self, record: Callable[..., Any], *arguments: Any) -> Any:
        """What the watcher can't follow, such as a dict with odd keys, is no error of the program."""
        if self.is_on and max(len(self.calls), len(self.writes), len(self.prints)) >= self.limit:
            self.send({"kind": "limit", "location": self.place(sys._getframe())})
        try:
            return record(*arguments) if self.is_on else None
        except RecursionError:
            raise
        except Exception:  # noqa: BLE001
            return None

    def wrote(self, grid: Grid, cells: list[Cell], value: Any, line: int, has_landed: bool) -> None:
        if place := self.place(sys._getframe()):
            for cell, label in grid.written(cells, value):
                self.writes.append((grid.index, *cell, label, (place[0], line), has_landed))

    def printed(self, text: str) -> None:
        if place := self.place(sys._getframe()):
            self.prints.append((unicode(text), place))

    def crashed(self, error: BaseException) -> None:
        place = None
        for frame, line in walk_tb(error.__traceback__):
            if frame.f_code.co_filename in self.file_of_path:
                call = self.call_of(frame)
                place = (call, line) if call is not None else place and (place[0], line)
        text = f"{type(error).__name__}: {error}".removesuffix(": ")
        if isinstance(error, SyntaxError) and error.filename in self.file_of_path:
            file = self.file_of_path[error.filename]
            self.calls.append({"function": "<module>", "file": file, "caller": place})
            place = (len(self.calls) - 1, error.lineno or 1)
            text = f"{type(error).__name__}: {error.msg}"
        kind = "recursion" if isinstance(error, RecursionError) else "crash"
        self.end = {"kind": kind, "location": place, "error": unicode(text[:200])}

    def stop_after(self, seconds: float) -> None:
        time.sleep(seconds)
        self.is_on = False
        places = filter(None, map(self.place, sys._current_frames().values()))
        self.send({"kind": "timeout", "location": max(places, default=None)})
        os._exit(1)

    def send(self, end: dict[str, Any]) -> None:
        self.is_on = False
        sys.setprofile(None)
        with self.sending:
            if self.channel.closed:
                return
            # A run that is cut short may be between a write and its recording.
            has_ended = end["kind"] in ("exit", "crash")
            recording = {
                "files": self.files,
                "calls": self.calls,
                "grids": [grid.summary(has_ended) for grid in self.grids.by_id.values()],
                "writes": self.writes[: self.limit],
                "prints": self.prints,
                "end": end,
            }
            text = json.dumps(recording, separators=(",", ":"))
            with self.channel:
                self.channel.write(f"{MARK}{text}\n".encode())

    def add_file(self, path: str, name: str, text: str) -> None:
        self.file_of_path[path] = len(self.files)
        self.files.append({"name": unicode(os.path.normpath(name)), "text": text})

"""The recording. It is sent as one line on standard error, which `recording/watcher.rs` reads."""

from __future__ import annotations

import io
import json
import os
import sys
import threading
import time
from collections.abc import Callable
from contextlib import redirect_stderr
from traceback import walk_tb
from types import FrameType
from typing import Any

from .calls import Call
from .flow import Flow
from .grids import Grid, Grids
from .sites import Event, Site, index_of
from .values import Cell, board_in, cell_label, describe, unicode

MARK = "\nplot-tiles recording: "

# A call, and the line that it is running.
Location = tuple[int, int]


class Recorder:
    def __init__(self, limit: int) -> None:
        self.limit = limit
        self.recursion_limit = sys.getrecursionlimit()
        self.channel = os.fdopen(os.dup(2), "wb")
        self.sending = threading.Lock()
        self.is_on = True
        # Values are many, so only the first are recorded. Calls and writes are recorded after that.
        self.follows_values = True
        self.files: list[dict[str, str]] = []
        self.file_of_path: dict[str, int] = {}
        self.sites: list[Site] = []
        self.flow = Flow()
        self.calls: list[dict[str, Any]] = []
        self.call_of_frame: dict[int, Call] = {}
        self.grids = Grids()
        self.returned_boards: dict[int, Any] = {}
        self.writes: list[tuple[int, int | None, int, str, Location, bool, int | None]] = []
        self.prints: list[tuple[str, Location, list[int]]] = []
        self.end: dict[str, Any] = {"kind": "exit"}

    def call_of(self, frame: FrameType | None) -> Call | None:
        """Returns the call that a frame is or runs within, as a comprehension or a lambda does."""
        while frame:
            call = self.call_of_frame.get(id(frame))
            if call and call.code is frame.f_code:
                return call
            frame = frame.f_back
        return None

    def locate(self, frame: FrameType | None) -> Location | None:
        """Returns the location of the innermost frame that is the program's."""
        while frame and frame.f_code.co_filename not in self.file_of_path:
            frame = frame.f_back
        call = self.call_of(frame)
        return (call.index, frame.f_lineno or 1) if frame and call else None

    def safely(self, record: Callable[..., Any], *arguments: Any) -> Any:
        """What the watcher can't follow, such as a dict with odd keys, is no error of the program."""
        if self.is_on and max(len(self.calls), len(self.writes), len(self.prints)) >= self.limit:
            self.send({"kind": "limit", "location": self.locate(sys._getframe())})
        try:
            return record(*arguments) if self.is_on else None
        except Exception:  # noqa: BLE001
            return None

    def follow(self, record: Callable[..., Any], frame: FrameType, *arguments: Any) -> Any:
        """Calls a method of the flow for the call that a frame belongs to."""
        self.follows_values = self.is_on and len(self.flow.events) < self.limit // 2
        call = self.call_of(frame)
        try:
            return record(call, frame.f_code, *arguments) if call else None
        except Exception:  # noqa: BLE001
            return None

    def enter(self, frame: FrameType, entry: int, values: tuple[Any, ...]) -> Call:
        """Records a new call. The sites of its parameters follow that of its `entry`."""
        code = frame.f_code
        call = Call(len(self.calls), code, self.call_of(frame.f_back))
        arguments: list[tuple[str, str, list[int], list[int]]] = []
        self.calls.append(
            {
                "function": code.co_name,
                "file": self.file_of_path[code.co_filename],
                "first_line": self.sites[entry].line,
                "caller": self.locate(frame.f_back),
                "arguments": arguments,
            }
        )
        self.call_of_frame[id(frame)] = call
        sites = self.sites[entry + 1 : entry + 1 + len(values)]
        parameters = self.flow.passed(call, sites, values) if self.follows_values else []
        for position, (site, value) in enumerate(zip(sites, values)):
            if description := describe(value):
                text, numbers = description
                events = self.flow.numbers_in(call, parameters[position]) if parameters else []
                if parameters and len(events) != len(numbers):
                    events = [parameters[position]] * len(numbers)
                arguments.append((site.name, text, numbers, [event.index for event in events]))
        return call

    def leave(self, frame: FrameType, site: Site | None, value: Any) -> None:
        """Records that a call returns, by the `return` at a site or else at its function's end."""
        call = self.call_of_frame[id(frame)]
        record = self.calls[call.index]
        last_site = site or (call.last.site if call.last and self.follows_values else None)
        record["last_line"] = last_site.line if last_site else frame.f_lineno
        if site and self.follows_values:
            result = self.flow.evaluated(call, call.code, site, value)
            record["result"] = result.index
            if call.caller:
                call.caller.results.append(result)
        # A program that returns its one board from every call would fill the recording with it.
        board = board_in(value, self.returned_boards)
        if board is not None:
            find_item = self.flow.containers.find_item
            record["board"] = [
                [
                    (cell_label(cell) or "?", index_of(find_item(row, col, cell)))
                    for col, cell in enumerate(row)
                ]
                for row in board
            ]

    def wrote(
        self,
        site: Site,
        store: tuple[Any, Any, Any],
        found: tuple[Grid, list[Cell]] | None,
        has_landed: bool,
    ) -> None:
        """Records a `store` of a container, a key and a value, which may mean cells of a grid."""
        call = self.call_of(sys._getframe())
        if not call:
            return
        event: Event | None = None
        if self.follows_values:
            event = self.flow.stored(call, site, *store)
        if found:
            grid, cells = found
            location = (call.index, site.line)
            for cell, label in grid.written(cells, store[-1]):
                self.writes.append(
                    (grid.index, *cell, label, location, has_landed, index_of(event))
                )

    def unfinished(self, frame: FrameType, line: int) -> list[int]:
        call = self.call_of(frame)
        return call.unfinished(line) if call and self.follows_values else []

    def printed(self, text: str) -> None:
        frame = sys._getframe()
        if location := self.locate(frame):
            self.prints.append((unicode(text), location, self.unfinished(frame, location[1])))

    def raised_at(self, error: BaseException) -> tuple[Location | None, list[int]]:
        """Returns the program's line that raised an error, and the values that it had computed."""
        location = None
        operands = []
        for frame, line in walk_tb(error.__traceback__):
            if frame.f_code.co_filename in self.file_of_path:
                # A comprehension's frame that has ended may no longer know its caller.
                if call := self.call_of(frame):
                    location = (call.index, line)
                    operands = self.unfinished(frame, line)
                elif location:
                    location = (location[0], line)
        return location, operands

    def crashed(self, error: BaseException) -> None:
        """Records the error that ends the run. One in a thread may cause others, so the first counts."""
        if self.end["kind"] != "exit":
            return
        location, operands = self.raised_at(error)
        text = last_words(error)
        if isinstance(error, SyntaxError) and error.filename in self.file_of_path:
            file = self.file_of_path[error.filename]
            call_record = {
                "function": "<module>",
                "file": file,
                "first_line": 1,
                "caller": location,
            }
            self.calls.append(call_record)
            location = (len(self.calls) - 1, error.lineno or 1)
        kind = "recursion" if isinstance(error, RecursionError) else "crash"
        self.end = {"kind": kind, "location": location, "error": text, "operands": operands}

    def stop_after(self, seconds: float) -> None:
        time.sleep(seconds)
        self.is_on = False
        places = filter(None, map(self.locate, sys._current_frames().values()))
        self.send({"kind": "timeout", "location": max(places, default=None)})
        os._exit(1)

    def send(self, end: dict[str, Any]) -> None:
        self.is_on = False
        self.follows_values = False
        with self.sending:
            if self.channel.closed:
                return
            # A run that is cut short may be between a write and its recording.
            has_ended = end["kind"] in ("exit", "crash")
            recording = {
                "files": self.files,
                "calls": self.calls,
                "sites": [site.summary() for site in self.sites],
                "events": [event.summary() for event in self.flow.events[:]],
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


def last_words(error: BaseException) -> str:
    """Returns an error as Python prints it. Only that has a suggestion such as "Did you mean"."""
    name = type(error).__name__
    with redirect_stderr(io.StringIO()) as printed:
        sys.__excepthook__(type(error), error, error.__traceback__)
    lines = [line for line in printed.getvalue().splitlines() if line.startswith(name)]
    return unicode((lines[-1] if lines else f"{name}: {error}".removesuffix(": "))[:200])

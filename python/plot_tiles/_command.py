"""Running the command, and turning what it says into exceptions and log records."""

from __future__ import annotations

import functools
import json
import logging
import os
import subprocess
from collections.abc import Mapping
from dataclasses import dataclass

from ._board import Board, as_path, printed_rows
from ._errors import Error
from ._installation import binary
from ._keywords import arguments, flag

_LOG = logging.getLogger("plot_tiles")
_LOG_LEVELS = {"note": logging.INFO, "warning": logging.WARNING}


@dataclass(frozen=True)
class Message:
    """A line of the command's standard error. Its `level` is note, warning or error."""

    level: str
    message: str


@dataclass(frozen=True)
class Call:
    """A command with its flags and its board as it was, to be run for any kind of output."""

    command: str
    flags: tuple[str, ...] = ()
    file: str | None = None
    stdin: bytes = b""

    def has(self, keyword: str) -> bool:
        """Whether the caller gave this keyword."""
        return any(argument.partition("=")[0] == flag(keyword) for argument in self.flags)

    def run(
        self, *more_flags: str, terminal: int | None = None, is_quiet: bool = False
    ) -> subprocess.CompletedProcess[bytes]:
        """Runs the command, raises its error, and logs its warnings unless `is_quiet`.

        The output is captured, unless it is for the file descriptor `terminal`.
        """
        # With this, the command names keywords in place of flags, and gives messages as JSON.
        environment = {**os.environ, "PLOT_TILES_CALLER": "python"}
        if terminal is None:
            environment["NO_COLOR"] = "1"
        words = [binary(), self.command, *self.flags, *more_flags]
        if self.file:
            words.append(self.file)
        # The caller's standard input and output are never the command's: they are being graded.
        process = subprocess.run(
            words,
            input=self.stdin,
            stdout=subprocess.PIPE if terminal is None else terminal,
            stderr=subprocess.PIPE,
            env=environment,
            check=False,
        )

        # `check` ends with 1 for a wrong board and with 2 for an unreadable one. Both are verdicts.
        is_verdict = (
            self.command == "check" and process.returncode in (1, 2) and process.stdout != b""
        )
        if process.returncode != 0 and not is_verdict:
            raise _error(process)
        if not is_quiet:
            for said in _messages(process.stderr):
                if said.level in _LOG_LEVELS:
                    _LOG.log(_LOG_LEVELS[said.level], f"{said.level}: {said.message}")
        return process


def prepare_call(command: str, board: Board | None, options: Mapping[str, object]) -> Call:
    """Returns the call for a function's arguments, or raises if they can't be used."""
    options = dict(options)
    if options.keys() & {"o", "output", "format"}:
        raise Error("to choose the file and its format, call save() on the result")
    if board is None:
        needs_no_board = options.get("n") is not None or options.get("four_ls")
        if command == "check" or not needs_no_board:
            raise Error("the board is None: give a board, or to draw the reference n= and hole=")
        return Call(command, _checked_flags(command, options))
    if command != "check" and options.get("hole") is not None:
        raise Error("give either a board, or n= and hole= for the reference. check() takes both")

    path = as_path(board)
    if path is not None:
        if path.is_dir():
            raise Error(f"{path} is a folder: give one board at a time")
        if not path.exists():
            raise Error(f"there is no file {path}: check the path")
        # A full path can't be taken for a flag, and still holds after a change of folder.
        return Call(command, _checked_flags(command, options), os.path.abspath(path))

    if not isinstance(board, (str, bytes)):
        rows = printed_rows(board, options.get("n"), options.get("dialect"))
        if isinstance(board, Mapping) and command != "check":
            # Here `n` gave the dict its size, and does not ask for the reference.
            options.pop("n", None)
        if rows:
            # Every row is part of the board, so the command need not search for it.
            options.setdefault("lines", (1, len(rows)))
        board = "".join(row + "\n" for row in rows)
    text = board.encode(errors="replace") if isinstance(board, str) else board
    return Call(command, _checked_flags(command, options), "-", text)


def _checked_flags(command: str, options: Mapping[str, object]) -> tuple[str, ...]:
    """Returns the flags once the command has accepted them, so a misspelt keyword fails at once."""
    flags = []
    for keyword, value in options.items():
        # A flag that needs a value, as in `--title <TEXT>`, would take the next flag for it.
        if value is True and f" {flag(keyword)} <" in _help(command):
            raise Error(f"{keyword}= needs a value, not True")
        # `dividers=False` is --no-dividers, where they are on by default.
        opposite = flag(f"no_{keyword}")
        if value is False and opposite in _help(command).split():
            flags.append(opposite)
        flags += arguments(keyword, value)
    # With --help last, the command parses the flags and does no work.
    Call(command).run(*flags, "--help")
    return tuple(flags)


@functools.cache
def _help(command: str) -> str:
    return Call(command).run("--help").stdout.decode()


def _messages(stderr: bytes) -> list[Message]:
    """Returns the command's messages. Other lines, such as those of a crash, are left out."""
    lines = [line for line in stderr.splitlines() if line.startswith(b'{"level":')]
    return [Message(**json.loads(line)) for line in lines]


def _error(process: subprocess.CompletedProcess[bytes]) -> Error:
    """Returns the exception for a run that failed."""
    for said in _messages(process.stderr):
        if said.level == "error":
            # The command names the input first, but a call has only one.
            return Error(said.message.removeprefix("the board: "))
    stderr = process.stderr.decode(errors="replace")
    return Error(f"plot-tiles ended with status {process.returncode}\n{stderr}".rstrip())

"""Running the command."""

from __future__ import annotations

import functools
import logging
import os
import re
import subprocess
from collections.abc import Mapping
from dataclasses import dataclass

from ._board import Board, as_path, printed_rows
from ._errors import Error
from ._installation import binary
from ._keywords import arguments, flag, reworded

_LOG = logging.getLogger("plot_tiles")


@dataclass(frozen=True)
class Call:
    """A command with its flags and its board as it was, to be run for any kind of output."""

    command: str
    flags: tuple[str, ...] = ()
    file: str | None = None
    text: bytes = b""

    @classmethod
    def of(cls, command: str, board: Board | None, options: Mapping[str, object]) -> Call:
        options = dict(options)
        if options.keys() & {"o", "output", "format"}:
            raise Error("to choose the file and its format, call save() on the result")
        if board is None:
            if command == "check" or options.get("n") is None:
                raise Error(
                    "the board is None: give a board, or to draw the reference n= and hole="
                )
            return cls(command, _flags(command, options))
        if command != "check" and options.get("hole") is not None:
            raise Error(
                "give either a board, or n= and hole= for the reference. check() takes both"
            )
        if path := as_path(board):
            if path.is_dir():
                raise Error(f"{path} is a folder: give one board at a time")
            if not path.exists():
                raise Error(f"there is no file {path}: check the path")
            return cls(command, _flags(command, options), os.path.abspath(path))
        if not isinstance(board, (str, bytes)):
            rows = printed_rows(board, options.get("n"), options.get("dialect"))
            if isinstance(board, Mapping) and command != "check":
                # It gave the dict its size, and does not ask for the reference.
                options.pop("n", None)
            if rows:
                options.setdefault("lines", (1, len(rows)))
            board = "".join(row + "\n" for row in rows)
        text = board.encode(errors="replace") if isinstance(board, str) else board
        return cls(command, _flags(command, options), "-", text)

    def has(self, keyword: str) -> bool:
        return any(argument.partition("=")[0] == flag(keyword) for argument in self.flags)

    def run(
        self, *more: str, terminal: int | None = None, is_quiet: bool = False
    ) -> subprocess.CompletedProcess[bytes]:
        """Captures the output, unless it is for the file descriptor `terminal`."""
        flags = [*self.flags, *more]
        # The caller's standard input and output are never the command's: they are being graded.
        ran = subprocess.run(
            [binary(), self.command, *flags, *([self.file] if self.file else [])],
            input=self.text,
            stdout=subprocess.PIPE if terminal is None else terminal,
            stderr=subprocess.PIPE,
            env={**os.environ, "NO_COLOR": "1"} if terminal is None else None,
            check=False,
        )
        said = reworded(ran.stderr.decode(errors="replace"), flags)
        before, is_error, error = ("\n" + said).partition("\nerror: ")
        # `check` ends with 1 for a wrong board and with 2 for an unreadable one. Both are verdicts.
        is_verdict = self.command == "check" and ran.returncode in (1, 2) and ran.stdout != b""
        if ran.returncode != 0 and not is_verdict:
            if not is_error:
                raise Error(f"plot-tiles ended with status {ran.returncode}{before}")
            raise Error(error.removeprefix("the board: "))
        if not is_quiet:
            for remark in re.split(r"\n(?=note: |warning: )", before)[1:]:
                _LOG.log(logging.INFO if remark.startswith("note") else logging.WARNING, remark)
        return ran


def _flags(command: str, options: Mapping[str, object]) -> tuple[str, ...]:
    """The flags, which the command has accepted: a misspelt keyword fails on its own line."""
    flags = []
    for name, value in options.items():
        # Such a flag would take the next one for its value.
        if value is True and f" {flag(name)} <" in _help(command):
            raise Error(f"{name}= needs a value, not True")
        # `dividers=False` is --no-dividers, where they are on by default.
        if value is False and flag(f"no_{name}") in _help(command).split():
            flags.append(flag(f"no_{name}"))
        flags += arguments(name, value)
    # With --help last, the command parses the flags and does no work.
    Call(command).run(*flags, "--help")
    return tuple(flags)


@functools.cache
def _help(command: str) -> str:
    return Call(command).run("--help").stdout.decode()

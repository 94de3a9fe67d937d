"""Boards in Python's data, as the text that a program would print. The command does the reading."""

from __future__ import annotations

import math
import numbers
import os
import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, Union

from ._errors import Error

Board = Union[Iterable[Any], str, os.PathLike[str]]
"""Rows of cells, a NumPy array, a dict from (row, column) to a cell, printed text, or a path."""

_LARGEST_N = 12
# The command would split a label such as `dark red` or `(255, 0, 0)` at these.
_BETWEEN_CELLS = re.compile(r"""[\s,;:|&/\\()\[\]{}<>'"]""")


def plain(value: Any) -> Any:
    """NumPy's arrays and numbers, and tables such as pandas', as lists and Python's numbers."""
    if hasattr(value, "tolist"):
        return value.tolist()
    return value.__array__().tolist() if hasattr(value, "__array__") else value


def as_path(board: Board) -> Path | None:
    """A string is a path if it is one line that names a file, or ends as `out.txt` does."""
    if isinstance(board, str):
        names_a_file = "\n" not in board and (
            os.path.exists(board) or re.search(r"\w\.[a-zA-Z]\w*$", board)
        )
        return Path(os.path.expanduser(board)) if names_a_file else None
    return Path(os.path.expanduser(board)) if isinstance(board, os.PathLike) else None


def printed_rows(board: object, n: object, dialect: object) -> list[str]:
    """Data has no format to get wrong, so it is printed just as the dialect asks."""
    rows = _grid(board, n) if isinstance(board, Mapping) else plain(board)
    if not isinstance(rows, Iterable):
        raise Error(
            "a board is nested lists, a NumPy array, a dict of (row, column) pairs, text or a "
            f"path, not {board!r}. For the reference tiling, give n= and hole="
        )
    return [_printed_row(plain(row), dialect == "textbook") for row in rows]


def _grid(cells: Mapping[Any, object], n: object) -> list[list[object]]:
    """The smallest board that has all the keys and is as large as `n` says."""
    side = 2 ** int(n) if isinstance(n, numbers.Integral) and 0 < int(n) <= _LARGEST_N else 2
    for key in cells:
        is_pair = isinstance(key, tuple) and len(key) == 2
        if not is_pair or not all(index in range(2**_LARGEST_N) for index in map(plain, key)):
            raise Error(
                f"the board has the key {key!r}: a dict's keys are (row, column), "
                f"each from 0 to {2**_LARGEST_N - 1}"
            )
        while max(key) >= side:
            side *= 2
    return [[cells.get((row, col)) for col in range(side)] for row in range(side)]


def _printed_row(row: object, is_textbook: bool) -> str:
    if isinstance(row, str):
        return row
    if isinstance(row, Mapping):
        raise Error("a row of the board is a dict: use lists, or one dict of (row, column) pairs")
    cells = row if isinstance(row, Iterable) else [row]
    if is_textbook:
        return "".join(_label(cell, digits=1) + "\t" for cell in cells)
    return " ".join(_label(cell, digits=2) for cell in cells)


def _label(cell: Any, digits: int) -> str:
    if type(cell) is int:
        return str(cell).zfill(digits)
    cell = plain(cell)
    if isinstance(cell, float) and math.isnan(cell):
        return "None"
    if isinstance(cell, (int, float)) and cell % 1 == 0:
        return str(int(cell)).zfill(digits)
    return _BETWEEN_CELLS.sub("_", str(cell).strip()) or "."

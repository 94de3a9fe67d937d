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
    """Converts NumPy's arrays and numbers, and tables such as pandas', to lists and numbers."""
    if hasattr(value, "tolist"):
        return value.tolist()
    if hasattr(value, "__array__"):
        return value.__array__().tolist()
    return value


def as_path(board: Board) -> Path | None:
    """Returns the file that holds the board, or None if the board is data or printed text."""
    if isinstance(board, os.PathLike) or (isinstance(board, str) and _names_a_file(board)):
        return Path(os.path.expanduser(board))
    return None


def _names_a_file(text: str) -> bool:
    """Whether it is one line that is a file's name, or ends as `out.txt` does."""
    if "\n" in text:
        return False
    return os.path.exists(text) or re.search(r"\w\.[a-zA-Z]\w*$", text) is not None


def printed_rows(board: object, n: object, dialect: object) -> list[str]:
    """Returns a line for each row. Data has no format to get wrong, so it is as `dialect` asks."""
    rows = _grid(board, n) if isinstance(board, Mapping) else plain(board)
    if not isinstance(rows, Iterable):
        raise Error(
            "a board is nested lists, a NumPy array, a dict of (row, column) pairs, text or a "
            f"path, not {board!r}. For the reference tiling, give n= and hole="
        )
    return [_printed_row(plain(row), dialect == "textbook") for row in rows]


def _grid(cells: Mapping[Any, object], n: object) -> list[list[object]]:
    """Returns the rows of the smallest board that has all the keys and is as large as `n` says."""
    side = 2
    if isinstance(n, numbers.Integral) and 0 < int(n) <= _LARGEST_N:
        side = 2 ** int(n)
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
    """Returns a cell as one word. Whole numbers are padded with zeros to so many `digits`."""
    # Most cells are plain integers, and a large board has millions of them.
    if type(cell) is int:
        return str(cell).zfill(digits)
    cell = plain(cell)
    # A table of floats has NaN where a list would have None.
    if isinstance(cell, float) and math.isnan(cell):
        return "None"
    if isinstance(cell, (int, float)) and cell % 1 == 0:
        return str(int(cell)).zfill(digits)
    return _BETWEEN_CELLS.sub("_", str(cell).strip()) or "."

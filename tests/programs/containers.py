"""Stand-ins for a program's board, which behave as it does and log each write."""

from __future__ import annotations

import math
import sys
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

Cell = tuple[int, int]


class Write(NamedTuple):
    # As the program gave it, so (-1, 0) is off the board.
    cell: Cell
    value: Any
    line: int
    # The cells that changed: none after an IndexError, and several if rows are one list.
    landed: list[Cell]


class Log:
    def __init__(self, side: int) -> None:
        self.side = side
        self.writes: list[Write] = []

    def add(self, cell: Any, value: Any, landed: list[Cell]) -> None:
        """Called straight from a `__setitem__`, whose caller is the program."""
        if is_cell(cell):
            self.writes.append(Write(cell, value, sys._getframe(2).f_lineno, landed))

    def stand_in(self, board: Any) -> Any:
        if isinstance(board, np.ndarray):
            array = board.view(Array)
            array.log = self
            array.places = np.fromiter(np.ndindex(board.shape), object).reshape(board.shape)
            return array
        if isinstance(board, dict):
            return Pairs(board, self)
        if isinstance(board, list):
            flat = board and not isinstance(board[0], list)
            return Flat(board, self) if flat else Rows(board, self)
        return board


def is_index(key: Any) -> bool:
    return isinstance(key, (int, np.integer))


def is_cell(key: Any) -> bool:
    return isinstance(key, tuple) and len(key) == 2 and all(map(is_index, key))


def reaches(index: Any, length: int) -> bool:
    return is_index(index) and bool(-length <= index < length)


class Pairs(dict[Any, Any]):
    def __init__(self, items: dict[Any, Any], log: Log) -> None:
        super().__init__(items)
        self.log = log

    def __setitem__(self, key: Any, value: Any) -> None:
        self.log.add(key, value, [key])
        super().__setitem__(key, value)


class Flat(list[Any]):
    def __init__(self, items: list[Any], log: Log) -> None:
        super().__init__(items)
        self.log = log
        # A square list of the wrong size still has rows of its own width.
        root = math.isqrt(len(items))
        self.width = root if root * root == len(items) else log.side

    def __setitem__(self, key: Any, value: Any) -> None:
        if is_index(key):
            landed = [divmod(key % len(self), self.width)] if reaches(key, len(self)) else []
            self.log.add(divmod(key, self.width), value, landed)
        super().__setitem__(key, value)


class Rows(list[Any]):
    def __init__(self, rows: list[Any], log: Log) -> None:
        super().__init__(rows)
        self.log = log

    def __getitem__(self, key: Any) -> Any:
        # A missing row is an empty one, so that `board[9][0] = 1` is logged before it raises.
        missing = is_index(key) and not reaches(key, len(self))
        return Row(self, key, [] if missing else super().__getitem__(key))


class Row:
    """One row, and the index by which the program asked for it."""

    def __init__(self, rows: Rows, index: int, items: list[Any]) -> None:
        self.rows, self.index, self.items = rows, index, items

    def __iter__(self) -> Iterator[Any]:
        return iter(self.items)

    def __getitem__(self, key: Any) -> Any:
        return self.items[key]

    def __setitem__(self, key: Any, value: Any) -> None:
        landed = []
        if reaches(key, len(self.items)):
            column = key % len(self.items)
            landed = [(r, column) for r, row in enumerate(self.rows) if row is self.items]
        self.rows.log.add((self.index, key), value, landed)
        self.items[key] = value


class Array(np.ndarray[Any, Any]):
    """`places` holds each element's cell, and is sliced along with the array."""

    log: Log
    places: Any = None

    def __getitem__(self, key: Any) -> Any:
        part: Any = super().__getitem__(key)
        if isinstance(part, Array) and self.places is not None:
            part.log, part.places = self.log, self.places[key]
        return part

    def __setitem__(self, key: Any, value: Any) -> None:
        indices = key if isinstance(key, tuple) else (key,)
        if self.places is None:
            pass  # Another array, such as `board + 1`.
        elif len(indices) == self.ndim and all(map(is_index, indices)) and self.size:
            top, left = self.places.flat[0]
            down, across = (0, *indices)[-2:]
            landed = [self.places[key]] if all(map(reaches, indices, self.shape)) else []
            self.log.add((top + int(down), left + int(across)), value, landed)
        else:
            for cell in self.places[key].flat:
                self.log.add(cell, value, [cell])
        super().__setitem__(key, value)

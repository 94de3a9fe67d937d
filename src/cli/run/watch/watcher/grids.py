"""The lists, arrays and dicts that the program writes to, and which cells a write means."""

from __future__ import annotations

import gc
import sys
from array import array
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

from .values import Cell, cell_label, cells_of_view, fields_of, integer, is_array, whole

ROWS = (list, dict, array, bytearray)
# Of an oversized board, only so many rows and columns are looked at.
CORNER = 260


def entries(container: Any, most: int) -> Iterable[tuple[Any, Any]]:
    return container.items() if isinstance(container, dict) else zip(range(most), container)


def contents(grid: Any) -> Iterator[tuple[Cell, Any]]:
    for key, value in entries(grid, CORNER**2):
        if isinstance(value, ROWS) or is_array(value):
            is_in_corner = not isinstance(key, int) or key < CORNER
            for col, item in entries(value, CORNER if is_in_corner else 0):
                yield (key, col), item
        else:
            yield (tuple(key) if isinstance(key, tuple) else (None, key)), value


def grid_value(grid: Any, row: int | None, col: int) -> Any:
    """Unlike `grid[row][col]`, it adds nothing to a `defaultdict`."""
    if is_array(grid):
        return grid.flat[col] if row is None else grid[row, col]
    if isinstance(grid, dict) and (row, col) in grid:
        return grid[row, col]
    for key in (col,) if row is None else (row, col):
        if isinstance(grid, dict) and key not in grid:
            raise KeyError(key)
        grid = grid[key]
    return grid


class Grid:
    """A container that is written to, and what it would hold if every write was seen."""

    def __init__(self, index: int, container: Any, field: str | None) -> None:
        self.index = index
        self.container = container
        # The attribute that is written to, as in `board[r][c].tile = 3`.
        self.field = field
        self.cells = self.labels()
        counts = Counter(self.cells.values()).values()
        self.filled = sum(counts) - max(counts, default=0)
        rows = [row for _, row in entries(container, CORNER) if isinstance(row, ROWS)]
        self.has_one_row = len(rows) > 1 and all(row is rows[0] for row in rows)

    def label(self, value: Any) -> str | None:
        return cell_label(fields_of(value).get(self.field) if self.field else value)

    def labels(self) -> dict[Cell, str | None]:
        return {cell: self.label(value) for cell, value in contents(self.container)}

    def written(self, cells: list[Cell], value: Any) -> Iterator[tuple[Cell, str]]:
        """The labels that an assignment of `value` put there, or would have off the board."""
        one = cell_label(value)
        labels = []
        for cell in cells:
            try:
                labels.append(self.label(grid_value(self.container, *cell)))
            except LookupError:
                labels.append(one)
        # A block that is copied back, as with `numpy.where`, writes only the cells that differ.
        is_copy = one is None and len(set(labels)) > 1
        for (row, col), text in zip(cells, labels):
            if text is not None and not (is_copy and self.cells.get((row, col)) == text):
                if col < 0 or (row or 0) < 0:
                    self.cells = self.labels()
                self.cells[row, col] = text
                yield (row, col), text

    def summary(self, has_ended: bool) -> dict[str, Any]:
        now = self.labels().items() if has_ended else ()
        return {
            "length": None if isinstance(self.container, dict) else len(self.container),
            "filled": self.filled,
            "has_one_row": self.has_one_row,
            "has_unseen_writes": any(self.cells.get(cell, text) != text for cell, text in now),
        }


class Grids:
    def __init__(self) -> None:
        self.by_id: dict[tuple[int, str | None], Grid] = {}
        # By the `id` of an object that is a cell, its board and its place there.
        self.objects: dict[int, tuple[Any, Cell]] = {}
        self.lone_lines: set[int] = set()

    def grid(self, container: Any, field: str | None = None) -> Grid:
        key = (id(container), field)
        if key not in self.by_id:
            self.by_id[key] = Grid(len(self.by_id), container, field)
        return self.by_id[key]

    def locate_object(self, owner: Any, field: str, line: int) -> tuple[Grid, list[Cell]] | None:
        """Returns the cell that `owner.field` means, if the owner is in a list of rows."""
        if id(owner) not in self.objects and line not in self.lone_lines:
            self.lone_lines.add(line)
            for row in gc.get_referrers(owner):
                if type(row) is list and (found := holder(row, gc.get_referrers(row))):
                    board = found[0]
                    self.objects.update((id(item), (board, cell)) for cell, item in contents(board))
        if id(owner) not in self.objects:
            return None
        board, cell = self.objects[id(owner)]
        return self.grid(board, field), [cell]

    def outer(self, row: Any, line: int) -> tuple[Any, int] | None:
        """After `row = board[r]`, the board and r. A line that has no board is searched once."""
        if (id(row), None) in self.by_id or line in self.lone_lines:
            return None
        known = (grid.container for grid in self.by_id.values())
        found = holder(row, islice(known, 8)) or holder(row, gc.get_referrers(row))
        if not found:
            self.lone_lines.add(line)
        return found

    def locate(
        self, owner: Any, key: Any, above: tuple[Any, Any] | None, line: int
    ) -> tuple[Grid, list[Cell]] | None:
        """The cells that `owner[key]` means, with their indices as the program gave them.

        `owner` came from `above[0][above[1]]`, and is None if there is no such row.
        """
        if above and is_array(above[0]) and integer(above[1]) is not None:
            owner, key = above[0], (above[1], key)
        if is_array(owner) and not (above and isinstance(above[0], list)):
            numpy, base = sys.modules["numpy"], whole(owner)
            is_pair = isinstance(key, tuple) and len(key) == 2 and owner.ndim == 2
            if (
                is_pair
                and owner is base
                and all(numpy.asarray(it).dtype.kind in "iu" for it in key)
            ):
                return self.grid(base), [(int(r), int(c)) for r, c in numpy.broadcast(*key)]
            return self.grid(base), cells_of_view(owner, key)
        if isinstance(owner, dict) and isinstance(key, tuple):
            row, col = map(integer, key)
            return None if row is None or col is None else (self.grid(owner), [(row, col)])
        if not (isinstance(owner, ROWS) or is_array(owner) or owner is None):
            return None
        keys = range(len(owner))[key] if isinstance(key, slice) else [key]
        cols = [col for col in map(integer, keys) if col is not None]
        if not (above and isinstance(above[0], (list, tuple, dict))):
            above = self.outer(owner, line) if cols else None
        row = integer(above[1]) if above else None
        grid = self.grid(above[0] if above and row is not None else owner)
        return grid, [(row, col) for col in cols]


def holder(row: Any, candidates: Iterable[Any]) -> tuple[Any, int] | None:
    """The longest list of rows that has this one, since `board[2:4]` has it too."""
    for rows in sorted((it for it in candidates if type(it) is list), key=len, reverse=True):
        if id(row) in map(id, rows) and all(type(it) is type(row) for it in rows):
            return rows, list(map(id, rows)).index(id(row))
    return None

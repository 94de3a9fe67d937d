"""Runs a program with a logging board, and finds its first wrong write."""

from __future__ import annotations

import ast
import io
import re
import signal
import sys
from collections import defaultdict
from contextlib import redirect_stderr, redirect_stdout
from functools import lru_cache
from types import CodeType, ModuleType
from typing import Literal, NamedTuple

from containers import Cell, Log, Write
from corpus import MAIN, Program

# A right run takes about a millisecond.
CPU_SECONDS = 0.2


class Problem(NamedTuple):
    n: int
    hole: Cell

    @property
    def side(self) -> int:
        return 1 << self.n

    @property
    def input(self) -> str:
        return f"{self.n}\n{self.hole[0]} {self.hole[1]}\n"


Ending = Literal["finished", "crashed", "endless"]


class Run(NamedTuple):
    ending: Ending
    output: str
    writes: list[Write]


class Wrong(NamedTuple):
    reason: str
    # One write, or all those of a tile that is wrong only as a whole.
    writes: list[Write]


@lru_cache
def compiled(source: str, board: str | None) -> CodeType:
    """Turns `board = VALUE` into `board = stand_in(VALUE)`, and changes nothing else."""
    tree = ast.parse(source)
    for node in ast.walk(tree):
        if isinstance(node, ast.Assign) and ast.unparse(node.targets[0]) == board:
            node.value = ast.Call(ast.Name("stand_in", ast.Load()), [node.value], [])
    return compile(ast.fix_missing_locations(tree), "program", "exec")


def out_of_time(*_: object) -> None:
    raise TimeoutError


def run(program: Program, problem: Problem) -> Run:
    log, output = Log(problem.side), io.StringIO()
    files = sorted(program.sources, key=lambda file: file == MAIN)
    codes = [compiled(program.sources[file], program.board) for file in files]
    modules = {file.removesuffix(".py"): ModuleType("__main__") for file in files}
    ending: Ending = "finished"
    stdin, sys.stdin = sys.stdin, io.StringIO(problem.input)
    sys.modules.update(modules)
    signal.signal(signal.SIGVTALRM, out_of_time)
    signal.setitimer(signal.ITIMER_VIRTUAL, CPU_SECONDS)
    try:
        with redirect_stdout(output), redirect_stderr(io.StringIO()):
            for code, module in zip(codes, modules.values()):
                vars(module)["stand_in"] = log.stand_in
                exec(code, vars(module))  # noqa: S102
    except TimeoutError:
        ending = "endless"
    except Exception:  # noqa: BLE001 (a mutant may raise anything)
        ending = "crashed"
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        sys.stdin = stdin
        for name in modules:
            del sys.modules[name]
    return Run(ending, output.getvalue(), log.writes)


def tiles_rightly(run: Run, problem: Problem) -> bool:
    """Whether the run ends, and prints a tiling of the problem with a label for each tile."""
    lines = [line.split() for line in run.output.splitlines()]
    rows = [row for row in lines if row and all(re.fullmatch(r"-?\d+", word) for word in row)]
    if run.ending != "finished" or [len(row) for row in rows] != [problem.side] * problem.side:
        return False
    tiles = defaultdict(list)
    for r, row in enumerate(rows):
        for c, word in enumerate(row):
            tiles[int(word)].append((r, c))
    return tiles.pop(-1, None) == [problem.hole] and all(
        len(cells) == 3 and all(max(axis) - min(axis) == 1 for axis in zip(*cells))
        for cells in tiles.values()
    )


def recursion_tiles(problem: Problem) -> dict[Cell, Cell]:
    """For each cell, the centre of its tile. Order aside, the recursion has only one tiling."""
    centres: dict[Cell, Cell] = {}
    for half in (1 << k for k in reversed(range(problem.n))):
        taken = {(r // half, c // half) for r, c in [problem.hole, *centres]}
        middles = range(half, problem.side, 2 * half)
        for row, column in ((row, column) for row in middles for column in middles):
            for r, c in ((r, c) for r in (row - 1, row) for c in (column - 1, column)):
                if (r // half, c // half) not in taken:
                    centres[r, c] = (row, column)
    return centres


def first_wrong(run: Run, problem: Problem, interleaved: bool) -> Wrong | None:
    """The first write that no correct run could make. A tile is the writes of one label."""
    centres = recursion_tiles(problem)
    writes = [write for write in run.writes if write.value is not None]
    tiles = defaultdict(list)
    for write in writes:
        tiles[str(write.value)].append(write)
    covered = set()
    for write in writes:
        label = str(write.value)
        tile, is_mark = tiles[label], label.startswith("-")
        if not all(0 <= index < problem.side for index in write.cell):
            return Wrong("off the board", [write])
        if not write.landed:
            return Wrong("off a board that was made too small", [write])
        if len(write.landed) > 1:
            return Wrong("in rows that are one list", [write])
        if write.cell == problem.hole:
            if is_mark:
                continue
            return Wrong("on the hole", [write])
        if write.cell in covered:
            return Wrong("on a covered cell", [write])
        covered.add(write.cell)
        if is_mark:
            return Wrong("the hole's mark on another cell", tile)
        if centres[write.cell] != centres[tile[0].cell]:
            return Wrong("no tile of the recursion", tile)
        # A run that was cut off might yet have finished the tile.
        abandoned = run.ending == "finished" or not (interleaved or write is writes[-1])
        if write is tile[-1] and len(tile) < 3 and abandoned:
            return Wrong("a tile of under three cells", tile)
    return None

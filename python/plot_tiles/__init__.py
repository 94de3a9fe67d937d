"""Draw, animate and check L-tromino tilings.

Each function runs the `plot-tiles` command that was installed with this package. Its flags are
keywords here: `--hole-mark X` is `hole_mark="X"`, and `--labels` is `labels=True`.
"""

from __future__ import annotations

from collections.abc import Sequence

from ._board import Board
from ._command import prepare_call
from ._errors import Error
from ._figure import Animation, Figure
from ._finding import Fault, Finding, Hint
from ._installation import DISTRIBUTION

__all__ = [
    "Animation",
    "Board",
    "Error",
    "Fault",
    "Figure",
    "Finding",
    "Hint",
    "check",
    "draw",
    "frames",
    "show",
    "solve",
]
__version__: str = DISTRIBUTION.version


def show(board: Board | None = None, **options: object) -> None:
    """Shows a board now, finished or not: in the notebook, or else on standard error."""
    draw(board, **options).show()


def draw(board: Board | None = None, **options: object) -> Figure:
    """Returns a figure of a board, or of the reference tiling for `n=` and `hole=`."""
    return Figure(prepare_call("draw", board, options))


def frames(board: Board | None = None, **options: object) -> Animation:
    """Returns the steps that tile a board, or the reference tiling for `n=` and `hole=`."""
    return Animation(prepare_call("frames", board, options))


def solve(n: int, hole: Sequence[int], *, dialect: str | None = None) -> list[list[int]]:
    """Returns the reference tiling of the board with a side of 2**n and a hole at (row, column)."""
    call = prepare_call("solve", None, {"n": n, "hole": hole, "dialect": dialect})
    lines = call.run().stdout.splitlines()
    return [[int(label) for label in line.split()] for line in lines]


def check(
    board: Board, *, n: int | None = None, hole: Sequence[int] | None = None, **options: object
) -> Finding:
    """Judges a board as the answer to `n` and `hole`, or else by its own size and hole."""
    return Finding(prepare_call("check", board, {"n": n, "hole": hole, **options}))

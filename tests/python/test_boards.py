"""Each kind of board is read as what it holds."""

from pathlib import Path

import numpy as np
import plot_tiles
import pytest
from PIL import Image

PRINTED = "01 01 02 02\n01 00 -1 02\n03 00 00 04\n03 03 04 04\n"


def as_dict(rows):
    return {(r, c): cell for r, row in enumerate(rows) for c, cell in enumerate(row)}


def as_file(_):
    Path("-out").write_text(PRINTED)
    return Path("-out")


class Table:
    """Like a pandas table, it iterates over the names of its columns."""

    def __init__(self, rows):
        self.__array__ = lambda: np.array(rows)

    def __iter__(self):
        return iter("abcd")


KINDS = {
    "lists": list,
    "tuples": lambda rows: tuple(map(tuple, rows)),
    "generator": lambda rows: (iter(row) for row in rows),
    "array": np.array,
    "floats": lambda rows: np.array(rows, dtype=float),
    "list of arrays": lambda rows: list(np.array(rows)),
    "numpy numbers": lambda rows: [[np.int8(cell) for cell in row] for row in rows],
    "table": Table,
    "dict": as_dict,
    "text": lambda _: PRINTED,
    "bytes": lambda _: PRINTED.encode(),
    "lines": lambda _: PRINTED.splitlines(),
    "path": as_file,
    "name": lambda rows: str(as_file(rows)),
}


@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_of_board_is_exact(board, kind):
    assert plot_tiles.check(KINDS[kind](board), n=2, hole=(1, 2)).verdict == "exact"


def test_solve_gives_the_reference(board):
    assert plot_tiles.solve(2, (1, 2)) == board
    textbook = [[0 if cell < 0 else cell + 1 for cell in row] for row in board]
    assert plot_tiles.solve(2, np.array([1, 2]), dialect="textbook") == textbook
    assert plot_tiles.check(textbook, dialect="textbook").verdict == "exact"


def test_text_is_judged_as_it_was_printed(board):
    assert plot_tiles.check(str(board)).verdict == "reformatted"


@pytest.mark.parametrize("n", [5, 8])
def test_an_array_too_large_for_its_own_text_is_read_whole(n):
    array = np.array(plot_tiles.solve(n, (20, 7)))
    assert "..." in str(array)
    assert plot_tiles.check(array, n=n, hole=(20, 7)).verdict == "exact"
    plot_tiles.draw(array, cell=8, margin=0).save("a.png")
    picture = Image.open("a.png").convert("L")
    assert picture.size == (8 * 2**n, 8 * 2**n)
    assert picture.getpixel((7 * 8 + 4, 20 * 8 + 4)) < 60 < picture.getpixel((4, 4))


@pytest.mark.parametrize("blank", [None, float("nan"), "", " ", "."])
def test_a_half_filled_board_keeps_its_blank_cells(board, blank):
    half = [[cell if cell < 1 else blank for cell in row] for row in board]
    found = plot_tiles.check(half)
    assert (found.rows, found.cols, found.hole) == (4, 4, [1, 2])
    assert [(fault["kind"], len(fault["cells"])) for fault in found.faults] == [("uncovered", 12)]


@pytest.mark.parametrize("label", ["dark red {}", "a&{}", "(255, 0, {})", "#ff000{}", "{}.5"])
def test_a_label_is_one_cell_whatever_is_in_it(board, label):
    labelled = [[label.format(cell) if cell >= 0 else None for cell in row] for row in board]
    assert plot_tiles.check(labelled, n=2, hole=(1, 2)).verdict == "renumbered"


def test_every_moment_of_a_recursion_can_be_shown(board, capsys):
    cells = sorted(as_dict(board).items(), key=lambda item: item[1])
    for count in range(len(cells) + 1):
        plot_tiles.show(dict(cells[:count]), n=2)
        assert capsys.readouterr().err.count("·") >= 15 - count


def test_a_dict_is_as_large_as_its_keys_or_n_need():
    assert plot_tiles.check({(0, 0): -1, (2, 1): 0}).rows == 4
    assert plot_tiles.check({(0, 0): -1}, n=3, hole=(0, 0)).rows == 8


def test_a_figure_keeps_the_board_as_it_was(board):
    figure, before = plot_tiles.draw(board), plot_tiles.draw(board).to_bytes()
    board[0][0] = 9
    assert figure.to_bytes() == before != plot_tiles.draw(board).to_bytes()


@pytest.mark.parametrize(
    "board, words",
    [
        (None, "give a board"),
        (3, "not 3"),
        ({(-1, 0): 1}, r"key \(-1, 0\)"),
        ({(10**9, 0): 1}, "from 0 to 4095"),
        ({0: [1, 1]}, "key 0"),
        ([{0: 1}], "is a dict"),
        ([], "empty"),
        ("missing.txt", "missing.txt"),
        (".", "folder"),
    ],
)
def test_what_is_no_board_is_refused(board, words):
    with pytest.raises(plot_tiles.Error, match=words):
        plot_tiles.draw(board).save("a.png")
    assert not Path("a.png").exists()

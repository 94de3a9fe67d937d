"""Tests the harness's own parts, with no plot-tiles."""

import random
from pathlib import Path

import corpus
import mutator
import oracle
import proof
import pytest
from containers import Write
from corpus import Line
from oracle import Problem, Run

STYLES = corpus.styles()
SLIPS = {slip.name: slip for style in STYLES.values() for slip in corpus.slips(style)}
OTHER_ORDERS = {"breadth_first", "centre_last"}


@pytest.mark.parametrize("name", STYLES)
def test_a_style_is_right_on_every_hole(name):
    style = STYLES[name]
    for problem in proof.PROBLEMS:
        run = oracle.run(style, problem)
        assert oracle.tiles_rightly(run, problem)
        assert oracle.first_wrong(run, problem, style.interleaved) is None
        if style.board:
            assert len({write.cell for write in run.writes} - {problem.hole}) == 4**problem.n - 1
    sample = (Path(__file__).parent.parent / "fixtures/sample3.out").read_text().strip()
    output = oracle.run(style, Problem(4, (10, 10))).output
    assert (sample in output) == (name not in OTHER_ORDERS)


@pytest.mark.parametrize("name", SLIPS)
def test_a_slip_fails(name):
    problem, run = proof.first_failure(SLIPS[name], proof.PROBLEMS)
    assert not oracle.tiles_rightly(run, problem)


@pytest.mark.parametrize(
    "name, n, hole, reason, cells",
    [
        ("nested_lists.shared-rows", 1, (0, 0), "in rows that are one list", [(0, 0)]),
        ("nested_lists.hole-transposed", 1, (0, 1), "the hole's mark on another cell", [(1, 0)]),
        ("place_helper.copied-branch", 1, (1, 0), "on the hole", [(1, 0)]),
        ("corners.wrong-centre-cell", 2, (0, 0), "on a covered cell", [(2, 1)]),
        ("numpy_views.short-slice", 1, (0, 0), "a tile of under three cells", [(1, 0), (0, 1)]),
        ("explicit_stack.printed-transposed", 1, (0, 1), None, None),
        ("searched_hole.quadrant-skipped", 2, (0, 0), None, None),
    ],
)
def test_the_oracle_finds_what_the_slip_must_cause(name, n, hole, reason, cells):
    slip, problem = SLIPS[name], Problem(n, hole)
    wrong = oracle.first_wrong(oracle.run(slip, problem), problem, slip.interleaved)
    found = (wrong.reason, [write.cell for write in wrong.writes]) if wrong else (None, None)
    assert found == (reason, cells)


def test_an_l_that_the_recursion_cannot_finish_is_wrong_as_a_whole():
    writes = [Write(cell, 0, 1, [cell]) for cell in [(0, 1), (0, 2), (1, 2)]]
    wrong = oracle.first_wrong(Run("finished", "", writes), Problem(2, (0, 0)), False)
    assert wrong == ("no tile of the recursion", writes)


@pytest.mark.parametrize("row, landed", [(-1, [(1, 0)]), (2, [])])
@pytest.mark.parametrize(
    "board, target",
    [
        ("[[0, 0], [0, 0]]", "b[{}][0]"),
        ("[0] * 4", "b[{} * 2]"),
        ("numpy.zeros((2, 2))", "b[{}, 0]"),
    ],
)
def test_a_write_off_the_board_is_logged_as_given(board, target, row, landed):
    source = f"import numpy\nb = {board}\n{target.format(row)} = 7"
    run = oracle.run(corpus.Program("", "", {corpus.MAIN: source}, "b"), Problem(1, (0, 0)))
    assert run.writes == [Write((row, 0), 7, 3, landed)]
    assert run.ending == ("finished" if landed else "crashed")


@pytest.mark.parametrize("name", STYLES)
def test_mutants_repeat_with_the_seed_and_change_only_their_line(name):
    style = STYLES[name]
    mutants = mutator.mutants(style, 40, random.Random(1))
    assert len(mutants) == 40 and mutants == mutator.mutants(style, 40, random.Random(1))
    for mutant in mutants:
        assert mutant.text(mutant.slip) != style.text(mutant.slip)
        assert mutant.with_slip("", mutant.slip, style.text(mutant.slip)).sources == style.sources
        compile(mutant.sources[mutant.slip.file], mutant.name, "exec")


def test_a_finding_needs_both_the_cell_and_the_line():
    finding = {"cell": [1, 0], "lines": [4], "stack": [{"file": "a/tools.py", "line": 5}]}
    assert proof.names(finding, Write((1, 0), 0, 4, []))
    assert not proof.names(finding, Write((1, 0), 0, 5, []))
    assert not proof.names(finding, Write((0, 1), 0, 4, []))


def test_quoted_lines_keep_their_order_and_lose_their_folders():
    finding = {"origin": [{"file": "a/tools.py", "line": 5}, {"file": "main.py", "line": 2}]}
    assert proof.quoted_lines(finding) == [Line("tools.py", 5), Line("main.py", 2)]

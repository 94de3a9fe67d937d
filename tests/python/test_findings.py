import json
import sys

import plot_tiles
import pytest
from PIL import Image


def test_a_finding_has_the_fields_of_the_json(run, examples):
    path = examples / "broken.txt"
    flags = ["--json", "-n", "3", "--hole", "5,2", path]
    printed = run(sys.executable, "-m", "plot_tiles", "check", *flags, status=1).stdout
    fields, found = json.loads(printed), plot_tiles.check(path, n=3, hole=(5, 2))
    assert len(fields.pop("notes")) == len(found.notes) and "--" not in str(found.notes)
    assert {name: getattr(found, name) for name in fields} == fields
    assert set(plot_tiles.Finding.__annotations__) == {*fields, "notes"}
    assert found.verdict == "invalid" and found.faults[0]["message"] in str(found)
    found.save("faults.png")
    assert Image.open("faults.png").format == "PNG"


def test_a_finding_is_true_only_if_it_passes(board):
    renumbered = [[cell + 5 if cell >= 0 else cell for cell in row] for row in board]
    assert plot_tiles.check(renumbered)
    assert not plot_tiles.check(renumbered, require="exact")
    assert not plot_tiles.check(board, n=2, hole=(0, 0))


def test_unreadable_is_a_verdict():
    found = plot_tiles.check("Hello\n")
    assert (found.verdict, found.passed, found.rows) == ("unreadable", False, None)
    assert "no board" in str(found)
    assert "no board" in found._repr_mimebundle_()[0]["text/html"]


@pytest.mark.parametrize("board", [None, "missing.txt"])
def test_no_board_at_all_is_an_error(board):
    with pytest.raises(plot_tiles.Error, match=str(board)):
        plot_tiles.check(board, n=2, hole=(1, 2))


def test_quoted_output_stays_text_in_a_notebook():
    found = plot_tiles.check("<script>00 00\n-1 00\n")
    assert "<script>" in str(found.hints)
    assert "<script>" not in found._repr_mimebundle_()[0]["text/html"]

"""The installed command watches a program with no file from the checkout."""

import json
import shutil
import sys
from pathlib import Path

SHOWING = "        import plot_tiles; plot_tiles.show(grid)\n    count += 1"


def test_debug_finds_the_wrong_write(run, examples):
    shutil.copy(examples / "buggy.py", "tiling.py")
    ran = run("plot-tiles", "debug", "tiling.py", "--max-n", "2", "--json", status=1)
    lines = Path("tiling.py").read_text().splitlines()
    wrong = json.loads(ran.stdout)["first_wrong"]
    assert {lines[line - 1].strip() for line in wrong["lines"]} == {"grid[r][c] = count"}


def test_a_program_that_calls_show_is_debugged_alike(run, examples):
    shutil.copy(examples / "plot_tiles.py", ".")
    source, cells = (examples / "buggy.py").read_text(), []
    for program in source, source.replace("    count += 1", SHOWING):
        Path("tiling.py").write_text(program)
        flags = ["-n", "2", "--hole", "2,1", "--json"]
        ran = run("plot-tiles", "debug", "tiling.py", *flags, status=1)
        cells.append(json.loads(ran.stdout)["first_wrong"]["cell"])
    assert "show" in program and cells[0] == cells[1]


def test_programs_run_in_the_python_that_has_the_package(run, examples):
    check = f"import sys\nassert sys.prefix == {sys.prefix!r}\n"
    Path("tiling.py").write_text((examples / "student.py").read_text() + check)
    # With no path, no other way of finding a Python is left.
    for command in [shutil.which("plot-tiles")], [sys.executable, "-m", "plot_tiles"]:
        run(*command, "debug", "tiling.py", "--max-n", "1", env={"PATH": ""})

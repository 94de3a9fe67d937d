"""The example autograder, unpacked and run in folders laid out as Gradescope's are."""

import json
import os
import re
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).resolve().parents[2] / "examples"
RIGHT = (EXAMPLES / "student.py").read_text()
pytestmark = pytest.mark.skipif(os.geteuid() != 0, reason="the autograder adds a user, as root")
SAMPLE_1 = f"print({(EXAMPLES.parent / 'tests/fixtures/sample1.out').read_text()!r}, end='')"


@pytest.fixture
def grade(sh, monkeypatch):
    # Only its start is zipped: a debug build is huge, and may need a newer libc than Gradescope's.
    sh('head -c 99 "$(command -v plot-tiles)" > binary')
    sh("examples/gradescope/package.sh autograder.zip binary")
    sh("python3 -m zipfile -e autograder.zip source && mkdir submission results")
    assert Path("source/plot-tiles").read_bytes() == Path("binary").read_bytes()
    sh('cp "$(command -v plot-tiles)" source/plot-tiles')
    Path("submission_metadata.json").write_text("{}")
    # On Gradescope anyone may enter the autograder's root, so only its own guards count.
    for folder in [Path.cwd(), *Path.cwd().parents[:2]]:
        folder.chmod(folder.stat().st_mode | 0o011)
    monkeypatch.setenv("AUTOGRADER", str(Path.cwd()))

    def run(files, has_packages=False):
        # Installing takes longer than all the rest, so only one test does it.
        if not has_packages:
            Path("source/requirements.txt").unlink()
        sh("sh source/setup.sh")
        for name, text in files.items():
            Path("submission", name).parent.mkdir(parents=True, exist_ok=True)
            Path("submission", name).write_text(text)
        sh("sh source/run_autograder")
        return json.loads(Path("results/results.json").read_text())

    return run


def points(results, field="score"):
    visible = sum(test[field] for test in results["tests"] if test["visibility"] == "visible")
    return visible, sum(test[field] for test in results["tests"]) - visible


def test_a_right_submission_gets_the_handouts_points(grade):
    results = grade({"my work/tiles.py": RIGHT, "plot_tiles.py": "", "test_tiles.py": ""})
    assert points(results) == points(results, "max_score") == (10, 8)


def test_a_bug_that_the_samples_miss_shows_in_nothing_visible(grade):
    results = grade({"a.py": (EXAMPLES / "buggy.py").read_text()})
    assert points(results) == (10, 5)
    opening = (
        r"<p>Programs are run with Python 3\.[\d.]+</p><p>Of the cases shown, 3 of 3 pass.</p>"
    )
    assert re.fullmatch(opening, results["output"])


def test_numpy_is_installed_and_a_leftover_picture_costs_nothing(grade):
    program = f"import numpy\nfrom plot_tiles import show\n{RIGHT}\nshow(numpy.array(board))"
    assert points(grade({"a.py": program}, has_packages=True)) == (10, 8)


def test_the_package_solves_nothing(grade):
    results = grade({"a.py": "import plot_tiles\nprint(plot_tiles.solve(3, (0, 0)))"})
    assert points(results) == (0, 0) and "gives no answer" in results["output"]


def test_the_best_file_stands(grade):
    results = grade({"tiling.py": SAMPLE_1, "tiling_final.py": RIGHT})
    assert points(results) == (10, 8) and "tiling_final.py" in results["output"]


def test_a_failure_of_the_autograder_gives_no_score(grade, sh):
    grade({"a.py": RIGHT})
    sh("TMPDIR=missing sh source/run_autograder", status=1)
    assert not Path("results/results.json").exists()


def test_printing_a_sample_passes_only_that_one(grade):
    results = grade({"a.py": SAMPLE_1})
    assert points(results) == (3, 0)
    assert "hard-coded" not in json.dumps(results)
    assert '<img alt="The board' in results["tests"][1]["output"]


def test_a_crash_is_shown(grade):
    results = grade({"a.py": "[][0]"})
    assert points(results) == (0, 0) and "IndexError" in results["output"]


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({}, "nothing was handed in"),
        ({"hw.ipynb": "{}"}, "Hand in its code as a .py file"),
        ({"a.py": "import no_such_package"}, "only the packages that the course allows"),
    ],
)
def test_a_missing_or_doubtful_submission_is_told_so(grade, files, words):
    results = grade(files)
    assert points(results) == (0, 0) and words in results["output"]


def test_calling_the_key_scores_nothing(grade):
    key = str(Path("source/plot-tiles").resolve())
    results = grade({"a.py": f"import os\nos.execv({key!r}, ['plot-tiles', 'solve'])"})
    assert points(results) == (0, 0) and "PermissionError" in results["output"]


def test_only_what_is_not_private_can_be_read(grade):
    Path("notice").write_text("")
    Path("submission/link").symlink_to(Path("source/cases.csv").resolve())
    private = ["source/cases.csv", "results/results.json", "submission_metadata.json"]
    paths = [str(Path(name).resolve()) for name in ["notice", *private]] + ["link"]
    results = grade({"a.py": f"import os\nexit(str([os.access(p, os.R_OK) for p in {paths}]))"})
    assert "[True, False, False, False, False]" in results["output"]


def test_a_binary_for_another_system_is_refused(sh):
    sh("examples/gradescope/package.sh a.zip examples/student.py", status=2)
    sh('(head -c 99 "$(command -v plot-tiles)"; echo GLIBC_2.39) > new')
    sh("examples/gradescope/package.sh a.zip new", status=2)
    assert not Path("a.zip").exists()

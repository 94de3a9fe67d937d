"""The wheel in each place that pip can put it, and the ways to start the command."""

import json
import os
import re
import shutil
import sys
import venv
from importlib import metadata
from pathlib import Path

import plot_tiles
import pytest

SOLVE = "import plot_tiles; print(plot_tiles.solve(1, (0, 0)))"
SOLVED = "[[-1, 0], [0, 0]]\n"
WHICH = "from plot_tiles._installation import binary; print(binary())"


@pytest.fixture
def install(run):
    """Installs the wheel that is under test once more, with a Python that is in no venv."""
    wheel = json.loads(metadata.distribution("plot-tiles").read_text("direct_url.json"))["url"]
    pip = [sys.executable, "-m", "pip", "install", "--no-index", "--ignore-installed", wheel]
    return lambda *flags: run(*pip, *flags)


@pytest.fixture
def bare_python():
    venv.create("bare", symlinks=True)
    return Path("bare/bin/python").absolute()


def test_the_version_is_the_crates(run, examples):
    version = re.search(r'version = "(.*)"', (examples.parent / "Cargo.toml").read_text())[1]
    assert plot_tiles.__version__ == version
    assert run("plot-tiles", "--version").stdout == f"plot-tiles {version}\n"
    assert not metadata.requires("plot-tiles")
    assert Path(plot_tiles.__file__).with_name("py.typed").exists()


def test_a_venv_need_not_be_active(run):
    assert run(sys.executable, "-c", SOLVE, env={"PATH": ""}).stdout == SOLVED


def test_a_user_install_calls_its_own_binary(run, install):
    # A venv's pip refuses --user, but this is the same layout.
    base = Path("user").absolute()
    install("--prefix", base)
    settings = {**os.environ, "PYTHONUSERBASE": str(base)}
    found = run(Path(sys.base_prefix, "bin/python3"), "-c", WHICH, env=settings).stdout
    assert Path(found.strip()).samefile("user/bin/plot-tiles")


def test_a_target_install_calls_its_own_binary_and_no_other(run, install):
    install("--target", "a/b")
    # This is where pip's record says that it is.
    Path("bin").mkdir()
    Path("bin/plot-tiles").write_text("another version")
    settings = {**os.environ, "PYTHONPATH": "a/b"}
    found = run(sys.executable, "-c", WHICH, env=settings).stdout
    assert Path(found.strip()).samefile("a/b/bin/plot-tiles")
    assert run(sys.executable, "-c", SOLVE, env=settings).stdout == SOLVED

    Path("a/b/bin/plot-tiles").unlink()
    ran = run(sys.executable, "-m", "plot_tiles", env=settings, status=2)
    assert "install the package again" in ran.stderr


@pytest.mark.parametrize("start", [["-m", "plot_tiles"], ["plot_tiles.py"]])
@pytest.mark.parametrize("flags, status", [([], 0), (["check"], 1), (["--nothing"], 2)])
def test_the_module_and_the_courses_script_are_the_command(run, examples, start, flags, status):
    if start == ["plot_tiles.py"]:
        shutil.copy(examples / "plot_tiles.py", ".")
    settings = {"input": (examples / "broken.txt").read_text(), "status": status}
    ours = run(sys.executable, *start, *flags, **settings)
    commands = run("plot-tiles", *flags, **settings)
    assert (ours.stdout, ours.stderr) == (commands.stdout, commands.stderr)


def test_the_courses_script_does_not_shadow_the_package(run, examples):
    shutil.copy(examples / "plot_tiles.py", ".")
    Path("tiling.py").write_text(SOLVE + "\nfrom plot_tiles import show")
    assert run(sys.executable, "tiling.py").stdout == SOLVED
    assert run(sys.executable, "-m", "plot_tiles", "--version").stdout.startswith("plot-tiles")


@pytest.mark.parametrize("start", [["plot_tiles.py"], ["-c", "import plot_tiles"]])
def test_the_courses_script_says_how_to_get_the_package(run, examples, bare_python, start):
    shutil.copy(examples / "plot_tiles.py", ".")
    assert f"{bare_python} -m pip install" in run(bare_python, *start, status=1).stderr

"""The real programs that open our files. `.ci/` installs them and builds the command."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
ENGINES = ["chromium", "firefox", "webkit"]


def pytest_addoption(parser):
    parser.addoption("--page", default=ROOT / "target/plot-tiles.html", help="the page to test")
    parser.addoption("--engine", action="append", choices=ENGINES, help="default: all")


def pytest_configure(config):
    config.addinivalue_line("markers", "every_engine: a main job, not for Chromium alone")


def pytest_generate_tests(metafunc):
    if "engine" in metafunc.fixturenames:
        able = ENGINES if metafunc.definition.get_closest_marker("every_engine") else ENGINES[:1]
        chosen = [name for name in able if name in (metafunc.config.getoption("engine") or able)]
        metafunc.parametrize("engine", chosen)


@pytest.fixture
def root():
    return ROOT


@pytest.fixture
def sh(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(ROOT / "target/debug"), prepend=os.pathsep)
    shutil.copytree(ROOT / "examples", "examples")

    def run(line, status=0):
        done = subprocess.run(line, shell=True, capture_output=True, text=True, check=False)
        assert done.returncode == status, done.stdout + done.stderr
        return done.stdout

    return run


@pytest.fixture(scope="session")
def browsers(tmp_path_factory):
    # Only the tests that open a browser need Selenium.
    from browser import Browsers

    with Browsers(tmp_path_factory.mktemp("browsers")) as started:
        yield started


@pytest.fixture
def browser(browsers, engine):
    with browsers.tab(engine) as tab:
        yield tab


@pytest.fixture
def page(browser, sh, pytestconfig, tmp_path):
    from web_page import Page

    # Far from the checkout, with no file beside it that it could need.
    source = pytestconfig.invocation_params.dir / pytestconfig.getoption("page")
    return Page(browser, Path(shutil.copy(source, tmp_path)))

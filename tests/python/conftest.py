"""These tests use the installed package, never the sources in python/."""

import subprocess
from pathlib import Path

import pytest


@pytest.fixture(autouse=True)
def in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def examples():
    return Path(__file__).resolve().parents[2] / "examples"


@pytest.fixture
def run():
    def run(*command, status=0, input="", **settings):
        ran = subprocess.run(
            command, input=input, capture_output=True, encoding="utf-8", check=False, **settings
        )
        assert ran.returncode == status, ran.stdout + ran.stderr
        return ran

    return run


@pytest.fixture
def board():
    """The reference for n = 2 and the hole 1,2."""
    return [[1, 1, 2, 2], [1, 0, -1, 2], [3, 0, 0, 4], [3, 3, 4, 4]]

"""The real programs that open our files. `.ci/run` installs them and builds the command."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest
from selenium import webdriver

ROOT = Path(__file__).resolve().parents[2]


def pytest_addoption(parser):
    parser.addoption("--page", default=ROOT / "output/plot-tiles.html", help="the page to test")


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
def chromium():
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    for flag in ["headless", "disable-gpu", "disable-background-networking", "no-first-run"]:
        options.add_argument(f"--{flag}")
    if os.geteuid() == 0:
        options.add_argument("--no-sandbox")
    service = webdriver.ChromeService(shutil.which("chromedriver"))
    with webdriver.Chrome(options, service) as driver:
        yield driver


@pytest.fixture
def browser(chromium):
    """A new tab without a network, which must log no error."""
    first = chromium.current_window_handle
    chromium.switch_to.new_window("tab")
    chromium.set_window_size(1366, 900)
    offline = {"offline": True, "latency": 0, "downloadThroughput": 0, "uploadThroughput": 0}
    chromium.execute_cdp_cmd("Network.enable", {})
    chromium.execute_cdp_cmd("Network.emulateNetworkConditions", offline)
    yield chromium
    log = chromium.get_log("browser")
    chromium.close()
    chromium.switch_to.window(first)
    assert log == []

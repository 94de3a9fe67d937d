"""The page's downloads, against the commands that it shows for them."""

import shutil
from pathlib import Path

import pytest


def assert_same(page, sh, command, status=0):
    path = page.downloaded(command)
    sh(command, status)
    # Comparing in the assertion would have pytest spend minutes on a diff of the bytes.
    is_same = path.read_bytes() == Path(path.name).read_bytes()
    assert is_same, command


@pytest.mark.every_engine
def test_a_download_asked_for_during_another_is_made_too(page, sh):
    page.open(view="explore", n=4, depth="all", step=5)
    commands = [page.ask_for(extension) for extension in ["gif", "png", "svg"]]
    for command in commands:
        assert_same(page, sh, command)


@pytest.mark.parametrize(
    "settings, extensions",
    [
        ("n=3&hole=5,6&step=5", "png svg pdf gif html"),
        ("n=2&hole=1,2&sequence=calls&labels=1&pretend-holes=1&step=4", "png svg gif"),
        ("n=4&hole=9,3&depth=all&palette=grey&dividers=0&grid=1", "png pdf"),
        ("n=4&hole=0,15&sequence=levels&palette=level", "gif"),
        ("n=2&hole=1,2&explode=1&motion=1&step=5", "png gif html"),
        ("n=2&hole=1,2&zoom=1&depth=2&explode=1&motion=1&step=5", "png gif html"),
        ("n=2&hole=3,0&sequence=holes&step=5", "svg gif"),
        ("n=7&hole=100,3&sequence=none", "png svg pdf"),
    ],
)
def test_downloads_are_what_their_commands_write(page, sh, settings, extensions):
    page.tab.visit_file(page.path, f"#view=explore&{settings}")
    for extension in extensions.split():
        assert_same(page, sh, page.ask_for(extension))
        page("[name=dark]").click()


def test_a_diagnosis_is_what_its_command_writes(page, sh):
    shutil.copy("examples/broken.txt", "output.txt")
    page.open(output=Path("output.txt").read_text(), input="3\n5 2", dialect="textbook")
    for extension in ["png", "svg", "pdf"]:
        assert_same(page, sh, page.ask_for(extension), status=1)


def test_a_large_download_asks_first_and_can_be_cancelled(page):
    page.open(view="explore", n=7, sequence="calls")
    page.ask_for("html")
    page.tab.until(lambda: "MB" in page("#downloads").text)
    proceed, _ = page.all("#downloads button")
    proceed.click()
    assert page("#downloads").text.startswith("Making calls.html")
    page("#downloads button").click()
    assert not page.all("#downloads li") and not list(page.tab.downloads.iterdir())

"""The page's editor: what a paste does, and what Undo and Redo bring back."""

from pathlib import Path

import pytest
from selenium.webdriver import Keys
from selenium.webdriver.support.select import Select
from web_page import RIGHT


def press_undo(page) -> str:
    page.tab.press("z", holding=Keys.CONTROL)
    return page.value("#output")


def press_redo(page) -> str:
    page.tab.press("y", holding=Keys.CONTROL)
    return page.value("#output")


@pytest.mark.every_engine
def test_a_paste_of_several_rows_replaces_and_a_shorter_one_edits(page):
    page.open()
    example = page.value("#output")
    page.paste_by_keys("12 ", 3, 3)
    assert page.value("#output") == example[:3] + "12 " + example[3:]
    page.paste_by_keys("7 7 7 7\n", 0, 3)
    assert page.value("#output") == "7 7 7 7\n12 " + example[3:]
    for board in [RIGHT, "[[-1, 0], [0, 0]]"]:
        page.paste_by_keys(board, 3, 5)
        assert page.value("#output") == board
    assert press_undo(page) == RIGHT


@pytest.mark.every_engine
def test_typing_deleting_and_clearing_share_one_history(page):
    page.open()
    example = page.value("#output")
    assert not page("#undo").is_enabled()
    page("#clear").click()
    page.tab.press("-1 00", Keys.ENTER, "00 00")
    page.tab.press(Keys.BACKSPACE * 11)
    assert "Nothing to check" in page("#verdict").text

    assert [press_undo(page) for _ in range(4)] == [RIGHT.strip(), "", example, example]
    assert [press_redo(page) for _ in range(2)] == ["", RIGHT.strip()]
    assert page.verdict == "exact"
    page.tab.press("a", holding=Keys.CONTROL)
    page.tab.press("oops")
    assert not page("#redo").is_enabled()
    assert press_undo(page) == RIGHT.strip()


def test_undo_brings_back_a_file_and_the_input(page):
    Path("mine.txt").write_bytes(RIGHT.encode("utf-16"))
    page.open(input="1 0 0")
    page.choose("mine.txt")
    Select(page("#examples")).select_by_visible_text("Off by one")
    assert (page.value("#input"), page.verdict) == ("", "invalid")
    page("#undo").click()
    assert (page.value("#input"), page.verdict) == ("1 0 0", "exact")
    assert page("#origin").text == "mine.txt"
    page("#redo").click()
    assert page.verdict == "invalid"


def test_typing_goes_on_where_undo_has_changed_the_text(page):
    page.open(output=RIGHT)
    page("#output").send_keys(Keys.CONTROL, Keys.HOME, Keys.NULL, Keys.END, "x")
    assert press_undo(page) == RIGHT
    page.tab.press("y")
    assert page.value("#output") == "-1 00y\n00 00\n"

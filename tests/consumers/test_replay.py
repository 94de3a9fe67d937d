"""The page that replays a watched run, as `debug -o run.html` writes it."""

import io
import json
from pathlib import Path

import pytest
from PIL import Image
from selenium.webdriver import Keys
from test_player import CONTROLS

RUNNING_LINE = '.line:has(.now:not([style*="none"]))'


def open_replay(sh, browser, program: str = "examples/buggy.py") -> list[int]:
    """Returns the numbers of the lines that `debug` quotes."""
    report = json.loads(sh(f"plot-tiles debug {program} --json -o run.html", status=1))
    browser.visit_file("run.html")
    browser.until(lambda: browser.text(".position"))
    return [quote["line"] for quote in report["finding"]["origin"]]


def shows_in_source(browser, selector: str) -> bool:
    line = browser.box(selector)
    source = browser.box("#source")
    is_inside = source["top"] <= line["top"] + 1 and line["bottom"] - 1 <= source["bottom"]
    return is_inside and browser.shows_all_of(selector)


@pytest.mark.every_engine
def test_it_opens_on_the_line_to_edit_and_links_to_each_quoted_line(sh, browser):
    # The comments push the program's lines far below the top of the source.
    Path("long.py").write_text("# A remark.\n" * 100 + Path("examples/buggy.py").read_text())
    lines = open_replay(sh, browser, "long.py")
    browser.expect(".chosen i", str(lines[0]))
    assert shows_in_source(browser, ".chosen")
    messages = browser.script(
        "return [...document.querySelectorAll('h1, .remark, #steps')].map(part => part.textContent)"
    )
    assert "`" not in "".join(messages)

    step = browser.text(".position")
    links = browser.driver.find_elements("css selector", "#quotes a")
    for link, line in zip(links[: len(lines)], lines, strict=True):
        browser.script("source.scrollTop = 0")
        link.click()
        browser.expect(".chosen i", str(line))
        assert shows_in_source(browser, ".chosen") and browser.text(".position") == step


@pytest.mark.parametrize("screen", [(1024, 768), (390, 664), (844, 390)])
def test_the_board_the_line_and_the_controls_share_the_screen(sh, browser, screen):
    browser.resize(*screen)
    open_replay(sh, browser)
    parts = ["h1", "#figure svg", "#key", *CONTROLS]
    assert [part for part in parts if not browser.shows_all_of(part)] == []
    assert shows_in_source(browser, ".chosen") and shows_in_source(browser, RUNNING_LINE)
    assert all(word in browser.text("#key") for word in ["Frame", "Rings", "Hatching"])
    browser.press(Keys.HOME, Keys.RIGHT)
    browser.until(lambda: shows_in_source(browser, RUNNING_LINE))

    browser.find(".enlarge").click()
    browser.until(lambda: browser.script("return document.fullscreenElement !== null"))
    assert [part for part in parts if not browser.shows_all_of(part)] == []
    screenshot = Image.open(io.BytesIO(browser.driver.get_screenshot_as_png()))
    assert screenshot.convert("RGB").getpixel((2, 2)) == (255, 255, 255)


def count_shapes(browser, attribute: str) -> int:
    """Counts the tiles and holes that show, of those that have this attribute."""
    return browser.script(
        "const shapes = document.querySelectorAll(`#figure path[${arguments[0]}]`);"
        "return [...shapes].filter(shape => !shape.closest('g[style*=none]')).length",
        attribute,
    )


def test_the_hole_is_covered_and_marked_when_the_program_does_so(sh, browser):
    open_replay(sh, browser)
    hole = 'fill="#000000"'
    assert count_shapes(browser, hole) == 0
    browser.press(Keys.END)
    browser.until(lambda: "writes -1" in browser.text(".caption"))
    assert count_shapes(browser, hole) == 1


def test_a_long_run_stays_small(sh, browser):
    sh("plot-tiles debug examples/student.py -n 5 --hole 9,20 -o run.html")
    assert Path("run.html").stat().st_size < 2_000_000
    browser.visit_file("run.html")
    browser.until(lambda: browser.text(".position"))
    # The whole board is there: each of its 341 tiles, and the hole, is one outlined path.
    assert count_shapes(browser, "stroke") == 342

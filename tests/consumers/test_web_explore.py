"""The page's Explore view."""

import pytest
from PIL import Image
from selenium.webdriver import Keys
from selenium.webdriver.support.select import Select
from test_player import CONTROLS, SLOW_CLOCK, cells

# Every change of the counter, and whether the picture had changed since the one before.
WATCH = """window.seen = []; let last = document.querySelector('#board img');
new MutationObserver(() => {
    const image = document.querySelector('#board img');
    seen.push(image !== last); last = image;
}).observe(document.querySelector('.position'), {childList: true})"""


@pytest.mark.every_engine
def test_the_hole_follows_the_pointer_and_the_keys(page, sh):
    page.open(view="explore")
    page.click_cell(6, 3)
    page.tab.press(Keys.DOWN, Keys.DOWN, Keys.LEFT, holding=Keys.SHIFT)
    assert page.texts("#hole-status") == ["The hole is in row 7, column 2."]
    page.tab.press(Keys.HOME, Keys.RIGHT * 4)
    sh("plot-tiles frames -n 3 --hole 7,2 --margin 0 -o stills")
    expected = cells(Image.open("stills/t4.png"))
    page.tab.expect(".position", "5 / 9")
    page.tab.until(lambda: cells(page.tab.look_at("#board .cells")) == expected)

    page("[name=n]").send_keys(Keys.UP)
    assert "-n 2 --hole 3,2" in page("#command").text and not page.all("#problems li")


@pytest.mark.every_engine
def test_the_keys_step_wherever_a_click_leaves_the_focus(page):
    page.open(view="explore", step=1)
    command = page("#command").text
    assert command
    places = ["[name=n]", "[value=proof]", "[name=labels]", "#to-explore", "#download"]
    for place in [*places, ".slider", ".speed"]:
        page.tab.script("arguments[0].focus()", page(place))
        page.tab.press(Keys.END, Keys.LEFT, Keys.PAGE_UP)
        page.tab.expect(".position", "7 / 9")
        page.tab.press(Keys.HOME, Keys.RIGHT, Keys.PAGE_DOWN, Keys.PAGE_DOWN)
        page.tab.expect(".position", "4 / 9")
        for label in ["Pause", "Play"]:
            page.tab.press(Keys.SPACE)
            assert page.texts(".play") == [label], place
        page.tab.press(Keys.HOME)
        assert page("#command").text == command and not page.all("#downloads li"), place


@pytest.mark.every_engine
def test_keys_typed_in_a_field_belong_to_it(page):
    page.open(view="explore", n=4, hole="1,2", step=4)
    page.tab.script("arguments[0].focus()", page("#row"))
    page.tab.press(Keys.HOME, Keys.RIGHT, Keys.END, Keys.LEFT, "1")
    assert (page.value("#row"), page.texts(".position")) == ("11", ["4 / 9"])
    page.tab.press(Keys.RIGHT, holding=Keys.SHIFT)
    page.tab.press(Keys.END, "f")
    assert page.value("#col") == "2" and not page.all(".full")
    # A clicker's key is not typing.
    page.tab.press(Keys.PAGE_DOWN)
    page.tab.expect(".position", "5 / 9")


def test_a_clicker_goes_forward_from_each_new_sequence(page):
    page.open()
    for choice, steps in [("#to-explore", 9), ("[value=levels]", 6), ("[value=calls]", 24)]:
        page(choice).click()
        page.tab.expect(".position", f"1 / {steps}")
        page.tab.press(Keys.PAGE_DOWN)
        page.tab.expect(".position", f"2 / {steps}")


@pytest.mark.parametrize("sequence, largest_n", [("proof", 5), ("calls", 4), ("holes", 5)])
def test_motion_is_offered_only_where_it_can_be_drawn(page, sequence, largest_n):
    heaviest = {"sequence": sequence, "depth": "all", "motion": 1, "explode": 1, "pretend-holes": 1}
    for n in [largest_n, largest_n + 1]:
        page.open(view="explore", n=n, step=2, **heaviest)
        assert page.texts("#warnings li") == [] and page.all("#board img")
        assert page("[name=motion]").is_enabled() == (n == largest_n)
        assert page("#no-motion").is_displayed() == (n > largest_n)


def test_every_hole_is_not_offered_for_the_largest_board(page):
    page.open(view="explore", n=7)
    assert not page("[value=holes]").is_enabled()
    page.open(view="explore", sequence="holes")
    assert not page("[name=n] [value='7']").is_enabled()


def test_space_still_ticks_a_box_that_was_reached_by_tab(page):
    page.open(view="explore")
    page("[name=labels]").click()
    page.tab.press(Keys.TAB, Keys.SPACE)
    assert "--no-dividers" in page("#command").text and page(".play").text == "Play"


def test_the_counter_never_runs_ahead_of_the_picture(page):
    page.open(view="explore", n=7, sequence="calls", step=1)
    Select(page(".speed")).select_by_value("50")
    page.tab.script(WATCH)
    page.tab.press(Keys.RIGHT * 10, Keys.SPACE)
    page.tab.until(lambda: int(page.tab.text(".position").split()[0]) > 14)
    assert all(page.tab.script("return seen"))


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_motion_plays_between_steps_unless_the_viewer_wants_less(page, motion):
    page.tab.prefer("reduced-motion", motion)
    page.open(view="explore", motion=1, explode=1, step=2)
    page.all("body")
    page.tab.script(SLOW_CLOCK + WATCH)
    page.tab.press(Keys.RIGHT)
    page.tab.expect(".position", "3 / 9")
    if motion == "reduce":
        page.all("body")
        assert page.tab.script("return seen") == [True]
    else:
        page.tab.until(lambda: len(page.tab.script("return seen")) > 3)


def test_zoom_shows_a_quadrant_as_large_as_the_board_was(page, sh):
    page.open(view="explore", n=4, hole="5,9")
    page("[name=zoom]").click()
    page.tab.expect(".position", "1 / 19")
    assert not page("[name=depth]").is_enabled() and "--zoom" in page("#command").text
    page.tab.press(Keys.RIGHT * 4)
    page.tab.expect(".position", "5 / 19")
    sh("plot-tiles frames -n 3 --hole 5,1 --margin 0 --only 1 -o quadrant.png")
    expected = [cell == (0, 0, 0) for cell in cells(Image.open("quadrant.png"))]
    page.tab.until(
        lambda: [cell == (0, 0, 0) for cell in cells(page.tab.look_at("#board .cells"))] == expected
    )


def test_every_hole_starts_at_the_chosen_one(page):
    page.open(view="explore", n=2)
    page("[value=holes]").click()
    page.click_cell(3, 1, side=4)
    assert page.texts(".position") == ["1 / 16"] and "cell 14 of 16" in page(".caption").text


@pytest.mark.parametrize(
    "screen, proof, board, tree",
    [
        ((1920, 1080), 800, 620, 740),
        ((1366, 768), 480, 400, 480),
        ((1024, 768), 480, 400, 480),
        ((390, 664), 320, 130, 270),
        ((844, 390), 290, 210, 260),
    ],
)
def test_the_board_fills_the_screen_and_the_controls_are_on_it(page, screen, proof, board, tree):
    page.tab.resize(*screen)
    for sequence, widths in [("proof", [proof]), ("calls", [board, tree])]:
        page.open(view="explore", sequence=sequence, step=5)
        panels = [f"#board .panel:nth-child({index + 1})" for index in range(len(widths))]
        for panel, least in zip(panels, widths, strict=True):
            assert page(panel).rect["width"] >= least, panel
        assert [
            it for it in [*panels, ".caption", *CONTROLS] if not page.tab.shows_all_of(it)
        ] == []


@pytest.mark.every_engine
def test_full_screen_leaves_only_the_stage(page):
    page.open(view="explore")
    before = page("#board .cells").rect["width"]
    page(".enlarge").click()
    fills = "return arguments[0].offsetWidth >= innerWidth - 20"
    page.tab.until(lambda: page.tab.script(fills, page("#explore-stage")))
    page.tab.until(lambda: page("#board .cells").rect["width"] > before)
    page.tab.press("f")
    page.tab.until(lambda: not page.tab.script(fills, page("#explore-stage")))

"""The page's Check view, against the command."""

import shutil
from pathlib import Path

import pytest
from selenium.webdriver import Keys
from web_page import RIGHT


@pytest.mark.every_engine
def test_a_paste_typing_and_a_file_are_checked(page):
    page.open()
    assert page.verdict == "invalid" and page.all(".cause")
    assert len(page.all("#diagnosis img")) == 2
    page("#output").click()
    page.paste(RIGHT)
    assert page.verdict == "exact"
    page.tab.press(Keys.END, holding=Keys.CONTROL)
    page.tab.press(Keys.BACKSPACE * 2, "7")
    assert page.verdict == "invalid"

    text = "请输入棋盘大小\n" + Path("examples/broken.txt").read_text()
    Path("out put.txt").write_bytes(text.encode("utf-16"))
    page.choose("out put.txt")
    assert page.assert_agrees("'out put.txt'") == "invalid" and page.value("#output") == text
    assert page("#command").text.startswith("plot-tiles check 'out put.txt' ")


def test_verdicts_faults_and_causes_are_the_commands(page, root):
    page.open()
    files = [*Path("examples/class").glob("*.txt"), *root.glob("tests/fixtures/*.*")]
    verdicts = set()
    for asked, flags in [("", ""), ("3\n5 2", "-n 3 --hole 5,2")]:
        page("#input").send_keys(asked)
        for path in sorted(path for path in files if path.suffix != ".in"):
            page.choose(shutil.copy(path, "alone.txt"))
            verdicts.add(page.assert_agrees(f"alone.txt {flags}"))
    assert verdicts >= {"exact", "renumbered", "valid", "invalid", "unreadable"}


@pytest.mark.parametrize(
    "output, verdict",
    [(RIGHT, "exact"), ("-1 0\n0 0\n", "reformatted"), ("-1 07\n07 07\n", "renumbered")],
)
def test_only_an_exact_output_gets_the_tick(page, output, verdict):
    page.open(output=output)
    assert page.verdict == verdict
    sign = page.tab.script("return getComputedStyle(verdict, '::before').content")
    assert ("✓" in sign) == (verdict == "exact")
    assert ("autograder" in page("#verdict h2").text) == (verdict != "exact")
    assert bool(page.all("#verdict h2 span")) == (verdict != "exact")


def test_what_is_copied_reaches_the_clipboard(page):
    for button, start in [("#copy-command", "plot-tiles "), ("#link", "file:")]:
        page.open()
        page(button).click()
        page.tab.expect("#shared output", "Copied:")
        page("h1").click()
        page.tab.press("v", holding=Keys.CONTROL)
        assert page.value("#output").startswith(start) and page.verdict == "unreadable"


def test_no_result_or_crop_outlives_its_output(page, sh):
    page.open()
    page.paste(sh("plot-tiles solve -n 6 --hole 1,2"))
    page("#zoom").click()
    assert "--crop 0,0:31,31" in page("#command").text
    assert page.paste(sh("plot-tiles solve -n 9 --hole 1,2")) == "Checking…"
    assert "512×512" in page("#verdict").text and "--crop" not in page("#command").text


@pytest.mark.parametrize("screen", [(1366, 650), (911, 430), (390, 664)])
def test_the_verdict_comes_into_view(page, screen):
    page.tab.resize(*screen)
    page.open()
    for top in [0, 5000]:
        page.all("body")
        page.tab.script("scrollTo(0, arguments[0])", top)
        page.paste(Path("examples/broken.txt").read_text() + "\n" * (top > 0))
        assert page.verdict == "invalid" and page.tab.shows_all_of("#verdict")


@pytest.mark.parametrize("screen", [(1024, 768), (911, 430), (390, 664)])
def test_the_verdict_stays_in_view_while_a_fault_is_fixed(page, screen):
    page.tab.resize(*screen)
    page.open(output="01 01 02 02\n01 -1 00 02\n03 00 00 04\n03 03 04 09\n")
    page.all("#faults .link")[-1].click()
    page.tab.press(Keys.END)
    verdict = "#brief" if screen[0] < 800 else "#verdict"
    assert page.tab.shows_all_of(verdict) and "Not a tiling" in page(verdict).text
    page.tab.press(Keys.BACKSPACE, "4")
    assert "Exactly right" in page(verdict).text and page.tab.shows_all_of(verdict)


@pytest.mark.every_engine
def test_a_fault_of_a_large_board_can_be_zoomed_in_on(page, sh):
    rows = [row.split() for row in sh("plot-tiles solve -n 5 --hole 1,2").splitlines()]
    rows[20][30] = "999"
    page.open(output="".join(" ".join(row) + "\n" for row in rows))
    for side in [16, 8]:
        page("#zoom").click()
        top, left, bottom, right = shown_crop(page)
        assert top <= 20 <= bottom and left <= 30 <= right
        assert bottom - top == right - left == side - 1
    assert not page("#zoom").is_displayed()

    page("#whole").click()
    assert "--crop" not in page("#command").text
    page("#faults .link").click()
    assert shown_crop(page)[1::2] == [24, 31] and page.all("#diagnosis .ring")


def shown_crop(page) -> list[int]:
    corners = page("#command").text.split("--crop ")[1].split()[0]
    return [int(index) for index in corners.replace(":", ",").split(",")]


def test_a_pass_without_the_input_says_what_went_unchecked(page):
    page.open(output=RIGHT)
    assert "size and the hole were not checked" in page("#input-note").text
    page("#input-note button").click()
    page.tab.press("1 0 0")
    assert (page.verdict, page.texts("#input-note")) == ("exact", [""])


@pytest.mark.parametrize(
    "above, printed",
    [
        ("1\n0 {}\n", ""),
        ("1 0 {}\n\n", "\n"),
        ("$ python3 a.py\n1\n0\n{}\n", ""),
        ("Hello\nn (1-9): 1\nHole? 0 {}\n", "Hello\nn (1-9): Hole? "),
    ],
)
def test_an_input_above_the_board_is_used(page, above, printed):
    page.open(input="3 5 2")
    page.paste(above.format(1) + RIGHT)
    assert "another problem" in page("#verdict").text
    page.paste(above.format(0) + RIGHT)
    assert page.verdict == "reformatted" and "n = 1 and hole 0,0" in page("#input-note").text
    page("#input-note button").click()
    assert (page.value("#input"), page.value("#output")) == ("1\n0 0", printed + RIGHT)
    assert page.verdict == ("reformatted" if printed else "exact")


@pytest.mark.parametrize("output", ["2 2 4\n1 1 4\n1 4 3\n4 1 2\n4 4 1\n", "1\n1\n1\n0\n"])
def test_a_list_is_not_taken_for_an_input(page, output):
    page.open(output=output)
    assert "was taken" not in page.texts("#input-note")[0]


def test_messages_have_no_escapes_and_say_each_thing_once(page):
    page.open(output="-1\u00a000\n00 00\n")
    assert '"<no-break space>00"' in page("#verdict").text
    page.open(output="C:\\work\n" + RIGHT)
    assert '"C:\\work"' in page("#verdict").text
    page.open(output="Hello\n")
    assert page("#check-stage").text.lower().count("no board") == 1


@pytest.mark.parametrize("n", [3, 4])
def test_a_side_given_as_n_gets_a_question(page, sh, n):
    side = 2**n
    page.open(output=sh(f"plot-tiles solve -n {n} --hole 5,2"), input=f"{side}\n5 2")
    assert page("#verdict h2").text == f"Did you mean {side}×{side}?"
    assert not page.all("#diagnosis img")
    page("#answers .main").click()
    assert (page.value("#input"), page.verdict) == (f"{n}\n5 2", "exact")
    page("#input").send_keys(Keys.CONTROL, Keys.HOME, Keys.NULL, Keys.DELETE, str(side))
    page("#answers :last-child").click()
    assert ("256×256" if n == 3 else "out of range") in page("#check-stage").text


def test_dropped_files_fill_both_boxes_and_a_folder_is_named(page, sh):
    sh("plot-tiles solve -n 3 --hole 5,2 >a.out; printf '3\\n5 2\\n' >a.in")
    page.open(view="explore")
    page.drop("a.in", "a.out")
    page.tab.expect("#origin", "a.out")
    assert (page.value("#input"), page.verdict) == ("3\n5 2", "exact")

    # The program runs again, and the page still has what was dropped.
    Path("a.out").write_text("nothing")
    page("#input").send_keys(Keys.BACKSPACE, "3")
    assert page.verdict == "invalid"
    page.drop("examples")
    page.tab.until(lambda: "Examples is a folder" in page("#problems").text.capitalize())


def test_a_fault_points_to_its_cells_and_its_lines(page):
    # Tile 11 has only the cells 6,1 and 6,2. The first line makes row 6 line 8.
    page.open(output="Résultat 😀\n" + Path("examples/broken.txt").read_text())
    page.click_cell(6, 2)
    chosen = "#faults [aria-current=true]"
    assert "11 has 2 cells" in page(chosen).text
    assert page.texts(f"{chosen} mark") == page.texts("#underlay mark") == ["11 11"]
    board = page("#diagnosis .cells").rect
    rings = [ring.rect for ring in page.all("#diagnosis .panel:first-child .ring")]
    places = [
        [round((ring[axis] - board[axis]) * 8 / board["width"]) for axis in "yx"] for ring in rings
    ]
    assert places == [[6, 1], [6, 2]]

    line = page.all(f"{chosen} .link")[1]
    assert line.text == "Line 8"
    line.click()
    page.tab.press("!")
    assert page.value("#output").splitlines()[7].startswith("!14 11 11")


def test_text_stays_text(page, sh):
    label = "<img/src=x/onerror=alert(1)>"
    Path("<b>.txt").write_text(f"{label}\n-1 <i&\n<i& 00\n")
    page.open(view="explore", palette=label)
    assert label in page("#problems").text
    page.choose("<b>.txt")
    assert page("#origin").text == "<b>.txt"
    page.assert_agrees("'<b>.txt'")
    assert not page.all("main b, main i:not(.ring), main img:not(.panel > img)")

    mark = "'; touch ran; ’$(touch ran)"
    page.open(**{"output": RIGHT, "empty-mark": mark})
    assert mark in sh("printf '%s\\n' " + page("#command").text).splitlines()


def test_hopeless_and_large_inputs_get_a_message(page, sh):
    sh("plot-tiles draw -n 2 --hole 1,1 -o picture.png; plot-tiles solve -n 9 --hole 1,2 >large")
    with open("endless", "wb") as file:
        file.truncate(100_000_000)
    page.open()
    for name, words in [("picture.png", "PNG picture"), ("endless", "limit"), ("large", "512×512")]:
        page.choose(name)
        assert words in page("#verdict").text and "be shown" in page("#origin").text

    for asked, words in [("3", "three whole numbers"), ("0 0 0", "out of range")]:
        page("#input").send_keys(asked)
        assert words in page("#verdict").text
    page("h1").click()
    page.paste(" ")
    assert "Nothing to check" in page("#verdict").text


def test_a_job_that_never_ends_gives_way_to_the_next(page):
    page.open()
    assert page.verdict == "invalid"
    page.tab.script(
        "const post = Worker.prototype.postMessage;"
        "Worker.prototype.postMessage = () => { Worker.prototype.postMessage = post };"
    )
    page.paste("This job is lost.")
    page.paste(RIGHT)
    assert page.verdict == "exact"


def test_options_overrule_the_reader_as_flags_do(page):
    text = "x 1\n1 1\n\nsecond try\n\n1 1 x\n1 ? ?\n"
    Path("output.txt").write_text(text)
    for options in [
        {"board": "1", "hole-mark": "x"},
        {"lines": "1-2", "dialect": "textbook"},
        {"lines": "6-7", "outside-mark": "?"},
    ]:
        page.open(output=text, **options)
        assert page("#reading").get_property("open")
        flags = " ".join(f"--{name} '{value}'" for name, value in options.items())
        assert page.assert_agrees(f"output.txt {flags}") not in ["invalid", "unreadable"]


def test_advice_names_the_pages_own_controls(page):
    page.open(output=RIGHT, board="3")
    assert "(Options › Board number)" in page("#verdict").text
    page.open(view="explore", n=7, labels=1, sequence="none")
    warning = page("#warnings").text
    assert "label" in warning and not any(word in warning for word in ["crop", "size", "--"])

"""The HTML reports of `check`, `sweep` and `grade`, as a TA uses them."""

import base64
import random
import shutil
import unicodedata
from pathlib import Path

import pytest
from selenium.webdriver import Keys
from selenium.webdriver.common.actions.action_builder import ActionBuilder

PHONE, LAPTOP = (360, 640), (1280, 720)
JOSE = unicodedata.normalize("NFD", "José.txt")
MARKUP = "<img src=x onerror=alert(1)>"
# Swaps row and column when the hole is in the bottom half.
PROGRAM = """read n; read r c; [ $r -ge $((1 << n - 1)) ] && set -- $c $r || set -- $r $c
plot-tiles solve -n $n --hole $1,$2"""


class Report:
    def __init__(self, browser, screen=LAPTOP):
        self.driver, self.script = browser.driver, browser.script
        self.find, self.box, self.wait = browser.find, browser.box, browser.until
        browser.resize(*screen)
        browser.visit_file("report.html")

    def texts(self, selector):
        return self.script(
            "return [...document.querySelectorAll(arguments[0])]"
            ".filter(it => it.checkVisibility()).map(it => it.textContent)",
            selector,
        )

    def names(self):
        return sorted(self.texts("article h3"))

    def search(self, words):
        box = self.find("[type=search]")
        box.send_keys(Keys.BACKSPACE * len(box.get_property("value")) + words)
        return self.names()

    def pick(self, name):
        """Clicks a run's mark on the map."""
        mark = self.driver.find_element("xpath", f"//*[name()='a'][starts-with(*, '{name}:')]")
        # Only Chromium's driver can click a link in an SVG by itself.
        box = self.script(
            "arguments[0].scrollIntoView({block: 'center'});"
            "return arguments[0].getBoundingClientRect().toJSON()",
            mark,
        )
        actions = ActionBuilder(self.driver)
        middle = [round(box[start] + box["width"] / 2) for start in "xy"]
        actions.pointer_action.move_to_location(*middle).click()
        actions.perform()
        self.wait(lambda: self.texts("#picked h3") == [name])

    def printed(self, sh):
        Path("report.pdf").write_bytes(base64.b64decode(self.driver.print_page()))
        return sh("pdftotext -layout report.pdf -").split("\f")[:-1]


@pytest.fixture
def course(sh):
    for name in [JOSE, MARKUP]:
        shutil.copy("examples/class/03.txt", f"examples/class/{name}")
    sh("plot-tiles check examples/class -n 3 --hole 5,2 --report report.html", status=1)


@pytest.fixture
def sweep(sh):
    Path("program.sh").write_text(PROGRAM)
    sh("plot-tiles sweep --max-n 4 --report report.html -- sh program.sh", status=1)


def test_search_takes_words_in_any_order_and_any_spelling(course, browser):
    report = Report(browser)
    for words in ["José", JOSE, "jose ", "SWAPPED josé", "josé invalid", "hole-transposed jos"]:
        assert report.search(words) == [JOSE], words
    assert report.search("invalid") == ["03.txt", "04.txt", MARKUP, JOSE]
    assert report.search("pass") == ["01.txt", "02.txt"]
    assert report.search("indexerror") == ["06.txt"]
    assert report.search("valid") == []
    assert report.find("#showing").text.startswith("Nothing matches")


@pytest.mark.every_engine
def test_search_finds_names_however_they_are_typed(sh, browser):
    Path("class").mkdir()
    for name in ["O’Brien", "Łukasz", "Li Wei", "Alice", "Søren_Groß"]:
        shutil.copy("examples/broken.txt", f"class/{name}.txt")
    sh("plot-tiles check class --report report.html --title 'Lab 3'", status=1)
    report = Report(browser)
    assert "Lab 3" in report.driver.title and "line" in report.find("article").text
    for words, name in [
        ("O'Brien", "O’Brien"),
        ("brien", "O’Brien"),
        ("Lukasz", "Łukasz"),
        ("Li", "Li Wei"),
        ("gross soren", "Søren_Groß"),
    ]:
        assert report.search(words) == [f"{name}.txt"], words


def test_groups_say_pass_or_fail_and_the_cause_in_words(course, browser):
    report = Report(browser)
    assert report.find("h1").text == "2 of 8 pass"
    headings = report.texts("section h2")
    assert headings[0] == "Fail Row and column are swapped 3"
    assert [heading.split()[0] for heading in headings] == ["Fail"] * 4 + ["Pass"] * 2
    assert report.names() == [f"0{number}.txt" for number in range(1, 7)] + [MARKUP, JOSE]
    assert report.script("return [...document.images].every(image => image.naturalWidth > 0)")


def test_counts_the_printout_and_back_follow_the_filter(course, sh, browser):
    report = Report(browser)
    report.find("[type=checkbox]").click()
    failures = report.names()
    assert len(failures) == 6 and "01.txt" not in failures
    assert report.search("jose") == [JOSE]
    assert report.texts("output") == ["1", "1"]
    printed = "".join(report.printed(sh))
    assert "Showing 1 of 8: failures only, “jose”" in printed and "03.txt" not in printed

    report.driver.get("about:blank")
    report.driver.back()
    assert report.names() == [JOSE]
    report.driver.back()
    report.wait(lambda: report.names() == failures)
    report.driver.back()
    report.wait(lambda: len(report.names()) == 8)
    assert not report.find("[type=checkbox]").is_selected()


def test_filtering_from_far_down_shows_the_first_match(course, browser):
    report = Report(browser)
    report.script("scrollTo(0, 2000)")
    report.search("swapped")
    assert report.box("form")["bottom"] <= report.box("section:not([hidden])")["top"] < 400


@pytest.mark.parametrize("screen", [PHONE, LAPTOP])
def test_the_bar_hides_nothing_and_the_page_fits(course, browser, screen):
    report = Report(browser, screen)
    for group in [1, 2]:
        report.script(f"document.querySelector('[href=\"#group-{group}\"]').click()")
        heading = report.box(f"#group-{group} h2")
        assert max(report.box("form")["bottom"], 0) <= heading["top"] + 1 < 200
    assert report.script("return document.documentElement.scrollWidth") <= screen[0]


def test_a_sweep_opens_with_its_cause_and_its_map_leads_to_the_runs(sweep, sh, browser):
    report = Report(browser)
    lead = report.find("#lead").text
    assert lead.startswith("Row and column are swapped") and report.box("#lead")["top"] < 200
    assert "The smallest input that fails is n = 1, hole 1,0" in lead
    assert len(report.names()) < 10
    pages = report.printed(sh)
    assert len(pages) <= 4
    # Half of the 340 holes, less those on the diagonal, and one of each mark in the legend.
    assert ["".join(pages).count(mark) for mark in "✕✓"] == [170 - 15 + 1, 170 + 15 + 1]

    for words in ["n=3, hole 5,2", "hole 5, 2 n = 3 "]:
        assert report.search(words) == ["n = 3, hole 5,2"]
    assert report.search("n=4 hole 1,1") == ["n = 4, hole 1,1"]
    assert report.search("5, 2") == ["n = 3, hole 5,2", "n = 4, hole 5,2"]
    assert len(report.search("8x8")) == len(report.search("8 × 8")) == 64
    assert report.search("failed 2x2") == ["n = 1, hole 1,0"]


def test_a_class_opens_with_its_reviews_and_a_bar_leads_to_its_students(sh, browser):
    cases = "--cases examples/gradescope/cases.csv"
    sh(f"plot-tiles grade examples/programs {cases} --report report.html", status=1)
    report = Report(browser)
    assert report.texts("article h3")[0] == "fay"
    for words, names in [("review", ["fay"]), ("failed", ["ben", "cleo", "dev"])]:
        assert report.search(words) == names
    assert report.search("1, 2") == ["cleo", "dev"]

    for score, names in [(0, ["cleo", "dev"]), (18, ["ada"])]:
        report.find(f"[data-search='score={score}'] rect").click()
        assert report.names() == names
    report.driver.back()
    report.wait(lambda: report.names() == ["cleo", "dev"])


@pytest.mark.every_engine
def test_going_from_run_to_run_opens_no_fold_and_keeps_the_map(sweep, browser):
    report = Report(browser)
    names = ["n = 4, hole 12,3", "n = 2, hole 0,1", "n = 3, hole 6,1"]
    for name in names:
        report.pick(name)
        assert browser.shows_all_of("svg .picked") and browser.shows_all_of("#picked h3")
        assert report.texts("details[open]") == []
    # Firefox's driver would reload hard, which forgets the scroll position.
    for step in ["history.back()", "window.isLeaving = true; location.reload()"]:
        report.script(step)
        report.wait(lambda: report.script("return !window.isLeaving"))
        report.wait(lambda: report.texts("#picked h3") == names[1:2])
        report.wait(lambda: browser.shows_all_of("#picked h3"))

    browser.visit_file("report.html", "#n4-12-3")
    report.wait(lambda: browser.shows_all_of("#picked h3") and not report.texts("details[open]"))


def test_marks_stay_on_their_cells_and_a_cropped_board_says_so(sh, browser):
    rows = [line.split() for line in sh("plot-tiles solve -n 6 --hole 0,0").splitlines()]
    tile, rows[40][50] = rows[40][50], "9999"
    Path("out.txt").write_text("\n".join(map(" ".join, rows)))
    sh("plot-tiles check out.txt --report report.html", status=1)
    report = Report(browser, PHONE)
    assert set(" ".join(report.texts("pre ins")).split()) <= {tile, "9999"}
    assert report.texts("pre ins")
    assert "of the 64×64 board" in report.find(".board").text
    assert report.script("return document.documentElement.scrollWidth") <= PHONE[0]


def test_500_broken_boards_are_small_and_5000_open(sh, browser):
    board, rng = sh("plot-tiles solve -n 4 --hole 10,10"), random.Random(1)
    Path("class").mkdir()
    for student in range(500):
        rows = [line.split() for line in board.splitlines()]
        for _ in range(rng.choice([1, 2, 5, 20, 60])):
            rng.choice(rows)[rng.randrange(16)] = f"{rng.randrange(85, 99)}"
        Path(f"class/{student:03}.txt").write_text("\n".join(map(" ".join, rows)))
    sh("plot-tiles check class -n 4 --hole 10,10 --report report.html", status=1)
    page = Path("report.html").read_text()
    assert len(page.encode()) <= 6e6 and page.count("data:image/png") == 500

    # Ten times each entry is as hard on the browser as ten times the class, and quicker to make.
    entries = (line * 10 if line.startswith("<article") else line for line in articles(page))
    Path("report.html").write_text("".join(entries))
    report = Report(browser)
    assert report.find("#showing").text == "Showing all 5000"
    assert report.search("499.txt") == ["499.txt"] * 10


def articles(page):
    marked = page.replace("<article", "\0<article").replace("</article>", "</article>\0")
    return marked.split("\0")

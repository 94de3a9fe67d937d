"""The web page, opened from disk, against the command."""

import io
import json
import re
import shutil
import subprocess
from pathlib import Path
from urllib.parse import urlencode

import pytest
from PIL import Image
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.select import Select
from selenium.webdriver.support.wait import WebDriverWait
from test_pages import cells, use_phone

SETTLED = """return !document.querySelector('[aria-busy=true]')
    && [...document.querySelectorAll('.view:not([hidden]) img')].every(image => image.complete)"""


class Page:
    def __init__(self, browser, path):
        self.browser, self.path = browser, path

    def open(self, **settings):
        self.follow(self.path.as_uri() + "#" + urlencode(settings))

    def follow(self, link):
        self.browser.get("about:blank")
        self.browser.get(link)

    def until(self, condition):
        return WebDriverWait(self.browser, 90, 0.05).until(lambda _: condition())

    def all(self, selector):
        self.until(lambda: self.browser.execute_script(SETTLED))
        return self.browser.find_elements("css selector", selector)

    def __call__(self, selector):
        return self.until(lambda: self.all(selector))[0]

    def texts(self, selector):
        return [found.get_property("textContent") for found in self.all(selector)]

    def choose(self, path):
        self("#file").send_keys(str(Path(path).resolve()))

    def paste(self, text):
        self.browser.execute_script(
            "const clipboardData = new DataTransfer(); clipboardData.setData('text', arguments[0]);"
            "dispatchEvent(new ClipboardEvent('paste', {clipboardData}))",
            text,
        )

    def press(self, *keys):
        ActionChains(self.browser).send_keys(*keys).perform()

    def click_cell(self, row, col, side=8):
        board = self(".view:not([hidden]) .cells")
        x, y = (((index + 0.5) / side - 0.5) * board.rect["width"] for index in (col, row))
        ActionChains(self.browser).move_to_element_with_offset(board, x, y).click().perform()

    def download(self, extension):
        """The file, and the command that is said to make it."""
        self(f"[name=format][value={extension}]").click()
        self("#download").click()
        command = self("#command").text
        path = Path("downloads", command.split()[-1])
        self.until(lambda: path.exists() and path.stat().st_size)
        return path, command


@pytest.fixture
def page(browser, sh, pytestconfig, tmp_path):
    # Far from the checkout, with no file beside it that it could need.
    source = pytestconfig.invocation_params.dir / pytestconfig.getoption("page")
    path = Path(shutil.copy(source, tmp_path))
    downloads = {"behavior": "allow", "downloadPath": str(tmp_path / "downloads")}
    browser.execute_cdp_cmd("Browser.setDownloadBehavior", downloads)
    return Page(browser, path)


def plain(message):
    """Without what a front end adds to the library's words."""
    return re.sub(r" \(--[\w, -]+\)", "", message).replace("`", "").lower().rstrip(".")


def assert_agrees(page, arguments):
    done = subprocess.run(
        f"plot-tiles check --json {arguments}", shell=True, capture_output=True, check=False
    )
    result = json.loads(done.stdout)
    assert page("#verdict > code").text == result["verdict"]
    assert (page("#verdict").get_attribute("data-mood") == "pass") == (done.returncode == 0)
    for selector, key in [("#faults p:first-child", "faults"), (".cause p > span", "hints")]:
        told = [plain(finding["message"]) for finding in result[key]]
        assert [plain(text) for text in page.texts(selector)] == told
    return result["verdict"]


def test_the_page_is_small_and_may_reach_nothing(page):
    assert page.path.stat().st_size <= 1_500_000
    page.open()
    assert "Nothing leaves your browser" in page("header").text
    policy = page("[http-equiv=Content-Security-Policy]").get_attribute("content")
    assert policy.startswith("default-src 'none'") and not re.search(r"http|\*|'self'", policy)


def test_it_opens_with_an_example_that_gives_way(page):
    page.open()
    assert page("#verdict > code").text == "invalid" and page.all(".cause")
    assert page("#key").text
    assert len(page.until(lambda: page.all("#diagnosis img"))) == 2
    page("#output").click()
    page.paste("-1 00\n00 00\n")
    assert page("#verdict > code").text == "exact"
    page("#output").send_keys(Keys.BACKSPACE * 2, "7")
    assert page("#verdict > code").text == "invalid"
    for index, verdict in enumerate(["invalid", "invalid", "shared-labels", "exact"], 1):
        Select(page("#examples")).select_by_index(index)
        assert page("#verdict > code").text == verdict


@pytest.mark.parametrize("button, copied", [("#copy-command", "plot-tiles "), ("#link", "file:")])
def test_the_clipboard_works_both_ways(page, button, copied):
    page.open()
    page(button).click()
    page.until(lambda: page("#taken").text.startswith("Copied"))
    page("#output").send_keys(Keys.CONTROL, "v")
    assert page("#output").get_property("value").startswith(copied)
    assert page("#verdict > code").text == "unreadable"


def test_verdicts_faults_and_causes_are_the_commands(page, root):
    page.open()
    files = sorted([*Path("examples/class").glob("*.txt"), *root.glob("tests/fixtures/*.*")])
    verdicts = set()
    for asked, flags in [("", ""), ("3\n5 2", "-n 3 --hole 5,2")]:
        page("#input").send_keys(asked)
        for path in files:
            page.choose(path)
            verdicts.add(assert_agrees(page, f"{path} {flags}"))
    assert verdicts >= {"exact", "renumbered", "valid", "invalid", "unreadable"}


@pytest.mark.parametrize("encoding", ["utf-16", "gbk"])
def test_a_dropped_file_is_read_as_bytes(page, encoding):
    text = "请输入棋盘大小\n" + Path("examples/broken.txt").read_text()
    Path("out put.txt").write_bytes(text.encode(encoding))
    page.open(view="explore")
    data = {"items": [], "files": [str(Path("out put.txt").resolve())], "dragOperationsMask": 1}
    for event in ["dragEnter", "dragOver", "drop"]:
        drag = {"type": event, "x": 200, "y": 200, "data": data}
        page.browser.execute_cdp_cmd("Input.dispatchDragEvent", drag)
    page.until(lambda: page("#output").get_property("value") == text)
    assert assert_agrees(page, "'out put.txt'") == "invalid"
    assert page("#command").text.startswith("plot-tiles check 'out put.txt' ")


def test_a_fault_points_to_its_cells_and_its_lines(page):
    # Tile 11 has only the cells 6,1 and 6,2. The first line makes row 6 line 8.
    text = "Résultat 😀\n" + Path("examples/broken.txt").read_text()
    page.open(output=text)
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
    page.press("!")
    assert page("#output").get_property("value").splitlines()[7].startswith("!14 11 11")


def test_text_stays_text(page, sh):
    label = "<img/src=x/onerror=alert(1)>"
    Path("<b>.txt").write_text(f"{label}\n-1 <i&\n<i& 00\n")
    page.open(view="explore", palette=label)
    assert label in page("#link-problems").text
    page.choose("<b>.txt")
    assert page("#origin").text == "<b>.txt"
    assert_agrees(page, "'<b>.txt'")
    assert not page.all("main b, main i:not(.ring), main img:not(.panel > img)")

    mark = "'; touch ran; ’$(touch ran)"
    page.open(**{"output": "-1 00\n00 00\n", "empty-mark": mark})
    assert mark in sh("printf '%s\\n' " + page("#command").text).splitlines()


def test_hopeless_and_large_inputs_get_a_message(page, sh):
    sh("plot-tiles draw -n 2 --hole 1,1 -o picture.png; plot-tiles solve -n 9 --hole 1,2 >large")
    with open("endless", "wb") as file:
        file.truncate(100_000_000)
    page.open()
    for name, words in [("picture.png", "PNG picture"), ("endless", "limit"), ("large", "512×512")]:
        page.choose(name)
        assert words in page("#verdict").text
    assert "too long to show" in page("#origin").text
    page("#zoom").click()
    assert "--crop 0,0:31,31" in page("#command").text

    for asked, words in [("3", "three whole numbers"), ("0 0 0", "out of range")]:
        page("#input").send_keys(asked)
        assert words in page("#verdict").text
    page("h1").click()
    page.paste("\n" * 6000)
    assert "too long to show" in page("#origin").text
    page.paste(" ")
    assert "Nothing to check" in page("#verdict").text


def test_a_job_that_never_ends_gives_way_to_the_next(page):
    page.open()
    assert page("#verdict > code").text == "invalid"
    page.browser.execute_script(
        "const post = Worker.prototype.postMessage;"
        "Worker.prototype.postMessage = () => { Worker.prototype.postMessage = post };"
    )
    page.paste("This job is lost.")
    page.paste("-1 00\n00 00\n")
    assert page("#verdict > code").text == "exact"


def test_the_hole_follows_the_pointer_and_the_keys(page, sh):
    page.open(view="explore")
    page.click_cell(6, 3)
    page.press(Keys.DOWN, Keys.DOWN, Keys.LEFT)
    assert page("#hole-status").get_property("textContent") == "The hole is in row 7, column 2."
    page(".back").click()
    page.press(Keys.HOME, Keys.RIGHT * 4)
    sh("plot-tiles frames -n 3 --hole 7,2 --margin 0 -o stills")
    expected = cells(Image.open("stills/t4.png"))
    shot = lambda: Image.open(io.BytesIO(page("#board .cells").screenshot_as_png))
    page.until(lambda: cells(shot()) == expected)

    page("[name=n]").send_keys(Keys.UP)
    assert "-n 2 --hole 3,2" in page("#command").text


def test_a_link_restores_the_board_and_the_step(page):
    # Links like this one are on course pages, so it must keep its meaning.
    old = "#view=explore&n=4&hole=9,3&sequence=calls&tree=1&palette=level&labels=1&step=7"
    page.follow(page.path.as_uri() + old)
    assert page(".position").text == "7 / 88"
    assert len(page.until(lambda: page.all("#board img"))) == 2
    page(".next").click()
    command, caption = page("#command").text, page(".caption").text
    assert "-n 4 --hole 9,3 --sequence calls --tree --palette level --labels --only 7" in command
    page.follow(page("#link").get_attribute("href"))
    assert (page("#command").text, page(".caption").text) == (command, caption)

    page("#to-check").click()
    page.paste("0 1 & #\n1 1\n")
    page("#input").send_keys("1\n0 0")
    page.follow(page("#link").get_attribute("href"))
    fields = [page(field).get_property("value") for field in ["#output", "#input"]]
    assert fields == ["0 1 & #\n1 1\n", "1\n0 0"]


@pytest.mark.parametrize(
    "settings, extensions",
    [
        ("n=3&hole=5,6&step=5", "png svg pdf gif html"),
        ("n=2&hole=1,2&sequence=calls&labels=1&pretend-holes=1&step=4", "png svg gif"),
        ("n=4&hole=9,3&depth=all&palette=grey&dividers=0&grid=1", "png pdf"),
        ("n=4&hole=0,15&sequence=levels&palette=level", "gif"),
        ("n=7&hole=100,3&sequence=none", "png svg pdf"),
    ],
)
def test_downloads_are_what_their_commands_write(page, sh, settings, extensions):
    page.follow(f"{page.path.as_uri()}#view=explore&{settings}")
    for extension in extensions.split():
        path, command = page.download(extension)
        sh(command)
        assert path.read_bytes() == Path(path.name).read_bytes(), command
        page("[name=dark]").click()


def test_options_overrule_the_reader_as_flags_do(page):
    Path("output.txt").write_text("x 1\n1 1\n\nsecond try\n\n1 1 x\n1 ? ?\n")
    for options in [
        {"board": "1", "hole-mark": "x"},
        {"lines": "1-2", "dialect": "textbook"},
        {"lines": "6-7", "outside-mark": "?"},
    ]:
        page.open(output=Path("output.txt").read_text(), **options)
        assert page("#reading").get_property("open")
        flags = " ".join(f"--{name} '{value}'" for name, value in options.items())
        assert assert_agrees(page, f"output.txt {flags}") not in ["invalid", "unreadable"]


def test_a_diagnosis_is_what_its_command_writes(page, sh):
    shutil.copy("examples/broken.txt", "output.txt")
    page.open(output=Path("output.txt").read_text(), input="3\n5 2", dialect="textbook")
    for extension in ["png", "svg", "pdf"]:
        path, command = page.download(extension)
        sh(command, status=1)
        assert path.read_bytes() == Path(path.name).read_bytes(), command


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.parametrize("view", ["check", "explore"])
def test_it_fits_a_phone_and_passes_an_audit(page, root, view, scheme):
    use_phone(page.browser, 320, 568)
    features = [{"name": "prefers-color-scheme", "value": scheme}]
    page.browser.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": features})
    page.open(view=view, sequence="calls")
    assert page(".view:not([hidden]) .cells").rect["width"] >= 230
    page.browser.execute_script("document.querySelector('#reading').open = true")
    assert page("html").get_property("scrollWidth") <= 320

    page.browser.execute_script((root / "web/node_modules/axe-core/axe.min.js").read_text())
    violations = page.browser.execute_script("return (await axe.run()).violations")
    assert [(it["id"], [node["target"] for node in it["nodes"]]) for it in violations] == []

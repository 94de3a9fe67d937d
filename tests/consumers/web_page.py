"""The web page, opened from disk, as its tests handle it."""

import base64
import json
import re
import subprocess
from pathlib import Path
from urllib.parse import urlencode

from selenium.webdriver import ActionChains, Keys

SETTLED = """return document.body.className.includes('running')
    && !document.querySelector('[aria-busy=true]')"""
# WebKit's test browser saves only through a dialog, which its driver can't answer.
CATCH_DOWNLOADS = """if (window.saved) return;
window.saved = {};
const blobs = {}, address = URL.createObjectURL;
URL.createObjectURL = blob => { const href = address(blob); blobs[href] = blob; return href };
HTMLAnchorElement.prototype.click = function () {
    const reader = new FileReader();
    reader.onload = () => { saved[this.download] = reader.result };
    reader.readAsDataURL(blobs[this.href]);
}"""
RIGHT = "-1 00\n00 00\n"


class Page:
    def __init__(self, tab, path):
        self.tab, self.path = tab, path

    def open(self, **settings):
        self.tab.visit_file(self.path, "#" + urlencode(settings))

    def all(self, selector):
        """Waits until the page has no work left."""
        self.tab.until(lambda: self.tab.script(SETTLED))
        return self.tab.driver.find_elements("css selector", selector)

    def __call__(self, selector):
        return self.tab.until(lambda: self.all(selector))[0]

    def texts(self, selector):
        return [found.get_property("textContent") for found in self.all(selector)]

    def value(self, selector):
        return self(selector).get_property("value")

    @property
    def verdict(self):
        return self.texts("#verdict > code")[0]

    @property
    def address(self):
        return self.tab.script("return location.href")

    def choose(self, *paths):
        """Opens files, and waits until they are read."""
        chooser = self("#file")
        chooser.send_keys("\n".join(str(Path(path).resolve()) for path in paths))
        self.tab.until(lambda: not chooser.get_property("value"))

    def drop(self, *paths):
        """For Chromium alone."""
        files = [str(Path(path).resolve()) for path in paths]
        data = {"items": [], "files": files, "dragOperationsMask": 1}
        self.all("body")
        for event in ["dragEnter", "dragOver", "drop"]:
            self.tab.devtools("Input.dispatchDragEvent", type=event, x=200, y=200, data=data)

    def paste(self, text):
        """Returns the verdict's text in the very next moment."""
        return self.tab.script(
            "const clipboardData = new DataTransfer(); clipboardData.setData('text', arguments[0]);"
            # Firefox gives a made-up ClipboardEvent no data.
            "dispatchEvent(Object.assign(new Event('paste'), {clipboardData}));"
            "return document.querySelector('#verdict').textContent",
            text,
        )

    def paste_by_keys(self, text: str, start: int, end: int) -> None:
        """Pastes from the real clipboard, over this range of the output."""
        self.tab.script(
            "const field = document.body.appendChild(document.createElement('textarea'));"
            "Object.assign(field, {id: 'scrap', value: arguments[0]}).focus(); field.select()",
            text,
        )
        self.tab.press("c", holding=Keys.CONTROL)
        self.tab.script(
            "scrap.remove(); output.focus(); output.setSelectionRange(...arguments)", start, end
        )
        self.tab.press("v", holding=Keys.CONTROL)

    def click_cell(self, row, col, side=8):
        board = self(".view:not([hidden]) .cells")
        self.tab.script("arguments[0].scrollIntoView({block: 'nearest'})", board)
        x, y = (((index + 0.5) / side - 0.5) * board.rect["width"] for index in (col, row))
        ActionChains(self.tab.driver).move_to_element_with_offset(board, x, y).click().perform()

    def ask_for(self, extension):
        """Starts a download, and returns the command that is said to make the same file."""
        self(f"[name=format][value={extension}]").click()
        if self.tab.engine == "webkit":
            self.tab.script(CATCH_DOWNLOADS)
        self("#download").click()
        return self("#command").text

    def downloaded(self, command):
        path = self.tab.downloads / command.split()[-1]
        if self.tab.engine == "webkit":
            caught = self.tab.until(
                lambda: self.tab.script("return saved[arguments[0]]", path.name)
            )
            path.write_bytes(base64.b64decode(caught.split(",")[1]))
        self.tab.until(lambda: path.exists() and path.stat().st_size)
        return path

    def assert_agrees(self, arguments):
        """The page says what `check` does. Returns the verdict."""
        line = f"plot-tiles check --json {arguments}"
        done = subprocess.run(line, shell=True, capture_output=True, check=False)
        result = json.loads(done.stdout)
        mood = "inexact" if "autograder" in result["headline"] else "valid"
        mood = "fail" if done.returncode else "pass" if result["verdict"] == "exact" else mood
        assert self.verdict == result["verdict"], line
        assert self("#verdict").get_attribute("data-mood") == mood, line
        hints = "#verdict h2 span, .cause p > span"
        for selector, key in [("#faults p:first-child", "faults"), (hints, "hints")]:
            told = [plain(finding["message"]) for finding in result[key]]
            assert [plain(text) for text in self.texts(selector)] == told, line
        return result["verdict"]


def plain(message):
    """Without what a front end adds to the library's words."""
    return re.sub(r" \(--[\w, -]+\)", "", message).replace("`", "").lower().rstrip(".")

"""Chromium, Firefox and WebKit behind one interface. Each starts when a test first wants it."""

import io
import os
import shutil
import subprocess
from contextlib import ExitStack, contextmanager
from pathlib import Path

from PIL import Image
from selenium import webdriver
from selenium.common import NoSuchElementException, StaleElementReferenceException
from selenium.webdriver import ActionChains
from selenium.webdriver.support.wait import WebDriverWait

# Only a failing test waits this long.
PATIENCE = int(os.environ.get("PATIENCE", "60"))


class Tab:
    def __init__(self, engine, driver, downloads):
        self.engine, self.driver, self.downloads = engine, driver, downloads
        self.script = driver.execute_script

    def visit(self, address):
        """Loads the page afresh, even if only the fragment differs."""
        self.driver.get("about:blank")
        self.driver.get(address)

    def visit_file(self, path, fragment=""):
        self.visit(Path(path).resolve().as_uri() + fragment)

    def until(self, condition):
        passing = [NoSuchElementException, StaleElementReferenceException]
        return WebDriverWait(self.driver, PATIENCE, 0.05, passing).until(lambda _: condition())

    def find(self, selector):
        return self.until(lambda: self.driver.find_element("css selector", selector))

    def text(self, selector):
        return self.script("return document.querySelector(arguments[0])?.textContent", selector)

    def expect(self, selector, text):
        self.until(lambda: self.text(selector) == text)

    def box(self, selector):
        """In the viewport, as `left`, `top`, `right`, `bottom`, `width` and `height`."""
        return self.script(
            "return arguments[0].getBoundingClientRect().toJSON()", self.find(selector)
        )

    def shows_all_of(self, selector):
        box, (width, height) = self.box(selector), self.script("return [innerWidth, innerHeight]")
        is_inside = min(box["left"], box["top"], width - box["right"], height - box["bottom"]) > -1
        return is_inside and box["width"] > 0

    def look_at(self, selector):
        """Cut from the viewport, since WebKit's driver misplaces an element's own screenshot."""
        box, screen = self.box(selector), self.driver.get_screenshot_as_png()
        sides = [round(box[side]) for side in ["left", "top", "right", "bottom"]]
        return Image.open(io.BytesIO(screen)).crop(sides)

    def press(self, *keys, holding=None):
        actions = ActionChains(self.driver)
        if holding:
            actions.key_down(holding).send_keys(*keys).key_up(holding).perform()
        else:
            actions.send_keys(*keys).perform()

    def resize(self, width, height):
        """Sets the viewport. Only Chromium goes as narrow as a phone."""
        if self.engine == "chromium":
            is_phone = min(width, height) < 500
            screen = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": is_phone}
            self.devtools("Emulation.setDeviceMetricsOverride", **screen)
            self.devtools("Emulation.setTouchEmulationEnabled", enabled=is_phone)
        else:
            frame = self.script("return [outerWidth - innerWidth, outerHeight - innerHeight]")
            self.driver.set_window_size(width + frame[0], height + frame[1])

    def prefer(self, name, value):
        feature = {"name": f"prefers-{name}", "value": value}
        self.devtools("Emulation.setEmulatedMedia", features=[feature])

    def devtools(self, command, **arguments):
        """For Chromium alone."""
        return self.driver.execute_cdp_cmd(command, arguments)


class Browsers(ExitStack):
    def __init__(self, folder):
        super().__init__()
        self.folder, self.drivers = folder, {}

    @contextmanager
    def tab(self, engine):
        """A new tab. In Chromium it has no network, and must log no error."""
        downloads = self.folder / "Downloads"
        shutil.rmtree(downloads, ignore_errors=True)
        downloads.mkdir()
        if engine not in self.drivers:
            self.drivers[engine] = self.enter_context(getattr(self, engine)(downloads))
        driver = self.drivers[engine]
        first = driver.current_window_handle
        driver.switch_to.new_window("window" if engine == "webkit" else "tab")
        tab = Tab(engine, driver, downloads)
        tab.resize(1366, 768)
        if engine == "chromium":
            offline = {"latency": 0, "downloadThroughput": 0, "uploadThroughput": 0}
            tab.devtools("Network.enable")
            tab.devtools("Network.emulateNetworkConditions", offline=True, **offline)
            tab.devtools(
                "Browser.setDownloadBehavior", behavior="allow", downloadPath=str(downloads)
            )
        yield tab
        log = driver.get_log("browser") if engine == "chromium" else []
        driver.close()
        driver.switch_to.window(first)
        assert log == []

    def chromium(self, _downloads):
        options = webdriver.ChromeOptions()
        options.binary_location = shutil.which("chromium")
        for flag in ["headless", "disable-gpu", "disable-background-networking", "no-first-run"]:
            options.add_argument(f"--{flag}")
        if os.geteuid() == 0:
            options.add_argument("--no-sandbox")
        return webdriver.Chrome(options, webdriver.ChromeService(shutil.which("chromedriver")))

    def firefox(self, downloads):
        options = webdriver.FirefoxOptions()
        options.binary_location = shutil.which("firefox-esr") or shutil.which("firefox")
        options.add_argument("-headless")
        options.set_preference("browser.download.folderList", 2)
        options.set_preference("browser.download.dir", str(downloads))
        options.set_preference("browser.download.alwaysOpenPanel", False)
        options.set_preference("pdfjs.disabled", True)
        return webdriver.Firefox(options, webdriver.FirefoxService(shutil.which("geckodriver")))

    def webkit(self, _downloads):
        """WebKitGTK has no headless mode, so it gets a screen of its own."""
        command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "2000x1300x24"]
        screen = self.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
        self.callback(screen.terminate)
        environment = os.environ | {
            "DISPLAY": f":{screen.stdout.readline().strip()}",
            "HOME": str(self.folder),
        }
        service = webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"), env=environment)
        return webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service)

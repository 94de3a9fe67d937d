import io
from pathlib import Path

from PIL import Image
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.wait import WebDriverWait

TITLE = "<script>a&b</script>"


def visit(browser, name, motion="reduce"):
    features = [{"name": "prefers-reduced-motion", "value": motion}]
    browser.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": features})
    browser.get(Path(name).resolve().as_uri())
    return lambda selector: browser.find_element("css selector", selector)


def cells(image):
    side = min(image.size)
    left, top = (image.width - side) / 2, (image.height - side) / 2
    middles = [(index + 0.5) * side / 8 for index in range(8)]
    return [image.convert("RGB").getpixel((left + x, top + y)) for y in middles for x in middles]


def test_each_step_of_the_player_shows_its_still(sh, browser):
    sh("plot-tiles frames -n 3 --hole 6,2 --depth all --margin 0 -o a.html -o stills")
    browser.set_window_size(900, 900)
    find = visit(browser, "a.html")
    for frame in range(33):
        shown = Image.open(io.BytesIO(find("svg").screenshot_as_png))
        assert cells(shown) == cells(Image.open(f"stills/t{frame:02}.png"))
        find("#next").click()
    assert find("#position").text == "33 / 33"


def test_buttons_keys_and_slider(sh, browser):
    sh(f"plot-tiles frames -n 3 --hole 6,2 --captions --title '{TITLE}' --delay 50 -o a.html")
    find = visit(browser, "a.html")
    assert (browser.title, find("#play").text, find("#position").text) == (TITLE, "Play", "1 / 9")
    ActionChains(browser).send_keys(Keys.RIGHT * 5, Keys.LEFT).perform()
    find("#back").click()
    assert "bottom-left" in find("#caption").text
    find("#slider").click()
    assert find("#position").text == "5 / 9"
    find("#play").click()
    WebDriverWait(browser, 20, 0.05).until(lambda _: find("#position").text == "9 / 9")
    find("#play").click()
    assert find("#play").text == "Play"

    find = visit(browser, "a.html", motion="no-preference")
    assert find("#play").text == "Pause"


def test_the_player_fits_a_phone(sh, browser):
    sh("plot-tiles frames -n 4 --hole 6,2 -o a.html")
    phone = {"width": 320, "height": 568, "deviceScaleFactor": 2, "mobile": True}
    browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", phone)
    find = visit(browser, "a.html")
    for box in (find(selector).rect for selector in ["svg", "#back", "#next", "#slider"]):
        assert box["x"] + box["width"] <= 320 and box["y"] + box["height"] <= 568
        assert box["height"] >= 44


def test_the_report_filters_and_keeps_names_as_text(sh, browser):
    sh("cp examples/broken.txt 'examples/class/<img src=x onerror=alert(1)>'")
    sh("plot-tiles check examples/class -n 3 --hole 5,2 --report a.html", status=1)
    find = visit(browser, "a.html")

    def names():
        return browser.execute_script(
            "return [...document.querySelectorAll('article:not([hidden]) h3')]"
            ".map(name => name.textContent.replace('examples/class/', '')).sort()"
        )

    assert find("h1").text == "2 of 7 pass"
    assert "<img src=x onerror=alert(1)>" in names()
    assert browser.execute_script("return [...document.images].every(i => i.naturalWidth > 0)")
    find("[value=invalid]").click()
    assert names() == ["01.txt", "02.txt", "05.txt", "06.txt"]
    find("[type=search]").send_keys("indexerror")
    assert names() == ["06.txt"]

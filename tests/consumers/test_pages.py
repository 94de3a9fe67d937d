"""The exported player."""

import io
from pathlib import Path

import pytest
from PIL import Image
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.select import Select
from selenium.webdriver.support.wait import WebDriverWait

TITLE = "<script>a&b</script>"
CONTROLS = [".back", ".play", ".next", ".slider", ".speed"]


def visit(browser, name, fragment="", motion="reduce"):
    features = [{"name": "prefers-reduced-motion", "value": motion}]
    browser.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": features})
    browser.get("about:blank")
    browser.get(Path(name).resolve().as_uri() + fragment)
    return lambda selector: browser.find_element("css selector", selector)


def use_phone(browser, width, height):
    phone = {"width": width, "height": height, "deviceScaleFactor": 2, "mobile": True}
    browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", phone)


def cells(image):
    side = min(image.size)
    left, top = (image.width - side) / 2, (image.height - side) / 2
    middles = [(index + 0.5) * side / 8 for index in range(8)]
    return [image.convert("RGB").getpixel((left + x, top + y)) for y in middles for x in middles]


def shown(find):
    return cells(Image.open(io.BytesIO(find("svg").screenshot_as_png)))


def test_each_step_of_the_player_shows_its_still(sh, browser):
    sh("plot-tiles frames -n 3 --hole 6,2 --depth all --margin 0 -o a.html -o stills")
    find = visit(browser, "a.html")
    for frame in range(33):
        assert shown(find) == cells(Image.open(f"stills/t{frame:02}.png"))
        assert (find(".back").is_enabled(), find(".next").is_enabled()) == (frame > 0, frame < 32)
        find(".next").click()
    assert find(".position").text == "33 / 33"


def test_buttons_keys_and_slider(sh, browser):
    sh(f"plot-tiles frames -n 3 --hole 6,2 --captions --title '{TITLE}' --delay 30000 -o a.html")
    find = visit(browser, "a.html")
    assert (browser.title, find(".play").text, find(".position").text) == (TITLE, "Play", "1 / 9")
    assert "Space" in find(".keys").text
    ActionChains(browser).send_keys(Keys.RIGHT * 5, Keys.LEFT).perform()
    find(".back").click()
    assert "bottom-left" in find(".caption").text
    # Space does not press the button that was clicked.
    for label in ["Pause", "Play"]:
        ActionChains(browser).send_keys(Keys.SPACE).perform()
        assert (find(".play").text, find(".position").text) == (label, "4 / 9")
    find(".slider").click()
    assert find(".position").text == "5 / 9"

    find(".play").click()
    Select(find(".speed")).select_by_visible_text("0.05 s a step")
    WebDriverWait(browser, 20, 0.05).until(lambda _: find(".position").text == "9 / 9")

    find = visit(browser, "a.html", motion="no-preference")
    assert find(".play").text == "Pause"


def test_a_link_opens_at_its_step_and_waits(sh, browser):
    sh("plot-tiles frames -n 3 --hole 6,2 -o a.html")
    find = visit(browser, "a.html", "#step=4", motion="no-preference")
    assert (find(".position").text, find(".play").text) == ("4 / 9", "Play")
    find(".next").click()
    find(".position").click()
    assert browser.current_url.endswith("a.html#step=5")
    for step, position in [("99", "9 / 9"), ("x", "1 / 9")]:
        assert visit(browser, "a.html", f"#step={step}")(".position").text == position


def test_without_javascript_the_finished_board_shows(sh, browser):
    sh("plot-tiles frames -n 3 --hole 6,2 --depth all --margin 0 -o a.html -o stills")
    browser.execute_cdp_cmd("Emulation.setScriptExecutionDisabled", {"value": True})
    find = visit(browser, "a.html")
    assert shown(find) == cells(Image.open("stills/t32.png"))
    assert not browser.find_elements("css selector", "button")


@pytest.mark.parametrize("width, height", [(320, 568), (568, 320), (844, 390)])
def test_the_framed_player_fits_a_phone_and_keeps_still(sh, root, browser, width, height):
    sh("plot-tiles frames -n 3 --hole 6,2 --depth all -o player.html")
    lines = (root / "README.md").read_text().splitlines()
    frame = next(line for line in lines if line.startswith("<iframe"))
    viewport = '<meta name="viewport" content="width=device-width, initial-scale=1">'
    Path("course.html").write_text(f"<!DOCTYPE html>{viewport}{frame}")
    use_phone(browser, width, height)
    find = visit(browser, "course.html")
    room = find("iframe").rect
    assert room["y"] + room["height"] <= height

    browser.switch_to.frame(0)
    boxes = [find(selector).rect for selector in ["svg", *CONTROLS]]
    for box in boxes:
        assert box["x"] + box["width"] <= room["width"] and box["height"] >= 44
        assert box["y"] + box["height"] <= room["height"]
    assert min(boxes[0]["width"], boxes[0]["height"]) >= 200
    places = browser.execute_script(
        "const next = document.querySelector('.next');"
        "return Array.from({length: 32}, () => (next.click(), next.offsetTop))"
    )
    assert len(set(places)) == 1


def test_a_player_too_large_to_play_gets_a_warning(sh):
    assert "browsers get slow" in sh("plot-tiles frames -n 9 --hole 1,2 -o a.html 2>&1")
    assert sh("plot-tiles frames -n 7 --hole 1,2 -o a.html 2>&1") == ""

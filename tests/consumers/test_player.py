"""The exported player, and an animation as a browser plays it."""

from pathlib import Path

import pytest
from PIL import Image, ImageChops, ImageStat
from selenium.webdriver import Keys

TITLE = "<script>a&b</script>"
CONTROLS = [".back", ".play", ".next", ".slider", ".speed"]
# A tenth of a second for each look at the clock, so that a busy machine leaves out no more frames.
SLOW_CLOCK = "let now = 0; performance.now = () => (now += 100);"
# How many different pictures show on the way to the next step.
COUNT_PICTURES = """const seen = new Set();
document.querySelector('.next').click();
for (let frame = 0; frame < 20; frame++) {
    await new Promise(requestAnimationFrame);
    seen.add(document.querySelector('#figure').innerHTML);
}
return seen.size"""
# Stops the clock just before the middle of the way to a step, and returns the frame that is due.
STOP_HALFWAY = """const [before, step] = [...document.querySelectorAll('#steps li')]
    .slice(arguments[0] - 1).map(item => item.dataset);
let now = 0;
performance.now = () => now;
document.querySelector('.next').click();
now = 0.49 * step.glide;
for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
return Number(before.frame) + Math.ceil(0.49 * (step.frame - before.frame))"""


def cells(image):
    """The colour of each cell of an 8×8 board, which is in the middle of the image."""
    side = min(image.size)
    left, top = (image.width - side) / 2, (image.height - side) / 2
    middles = [(index + 0.5) * side / 8 for index in range(8)]
    return [image.convert("RGB").getpixel((left + x, top + y)) for y in middles for x in middles]


def shown(browser):
    return cells(browser.look_at("#figure svg"))


def embed(browser, root, fragment=""):
    """Opens `player.html` in the frame that the docs give. Files are each an origin of its own."""
    lines = (root / "docs/web.md").read_text().splitlines()
    frame = next(line for line in lines if line.startswith("<iframe"))
    viewport = '<meta name="viewport" content="width=device-width, initial-scale=1">'
    frame = frame.replace("player.html", f"player.html{fragment}")
    Path("course.html").write_text(f"<!DOCTYPE html>{viewport}{frame}")
    browser.visit_file("course.html")
    assert browser.shows_all_of("iframe")
    browser.driver.switch_to.frame(0)


def test_each_step_shows_its_still(sh, browser):
    sh("plot-tiles frames -n 3 --hole 6,2 --depth all --margin 0 -o a.html -o stills")
    browser.visit_file("a.html", "#step=1")
    for step in range(33):
        assert shown(browser) == cells(Image.open(f"stills/t{step:02}.png"))
        enabled = [browser.find(button).is_enabled() for button in [".back", ".next"]]
        assert enabled == [step > 0, step < 32]
        browser.find(".next").click()
    assert browser.text(".position") == "33 / 33"


@pytest.mark.every_engine
def test_buttons_keys_and_slider(sh, browser):
    sh(f"plot-tiles frames -n 3 --hole 6,2 --captions --title '{TITLE}' --delay 30000 -o a.html")
    browser.visit_file("a.html", "#step=1")
    browser.expect(".position", "1 / 9")
    assert browser.driver.title == TITLE and "Space" in browser.text(".keys")
    browser.press(Keys.RIGHT * 3, Keys.PAGE_DOWN * 3, Keys.PAGE_UP, Keys.LEFT)
    browser.find(".back").click()
    assert "bottom-left" in browser.text(".caption")
    # Space does not press the button that was clicked.
    for label in ["Pause", "Play"]:
        browser.press(Keys.SPACE)
        assert (browser.text(".play"), browser.text(".position")) == (label, "4 / 9")
    browser.find(".slider").click()
    browser.expect(".position", "5 / 9")
    browser.until(lambda: browser.script("return location.hash") == "#step=5")


@pytest.mark.every_engine
def test_a_replay_stops_at_its_explanation(sh, browser):
    sh("plot-tiles frames examples/broken.txt --sequence tiles --delay 20 -o a.html")
    browser.visit_file("a.html", "#step=1")
    browser.find(".play").click()
    browser.until(lambda: not browser.find(".next").is_enabled())
    assert browser.text(".play") == "Play"
    assert browser.text(".caption") == browser.text("#steps li:last-child")


def test_it_starts_itself_unless_a_link_or_the_viewer_says_not_to(sh, browser):
    sh("plot-tiles frames -n 3 --hole 6,2 --delay 30000 -o a.html")
    for motion, fragment, position, button in [
        ("no-preference", "", "1 / 9", "Pause"),
        ("no-preference", "#step=4", "4 / 9", "Play"),
        ("reduce", "#step=99", "9 / 9", "Play"),
        ("reduce", "#step=x", "1 / 9", "Play"),
    ]:
        browser.prefer("reduced-motion", motion)
        browser.visit_file("a.html", fragment)
        assert (browser.text(".position"), browser.text(".play")) == (position, button)


@pytest.mark.parametrize(
    "flags, step",
    [("--explode", 8), ("--explode", 5), ("--zoom", 9), ("--sequence calls", 23)],
)
def test_halfway_to_a_step_the_player_shows_the_frame_that_a_gif_has(sh, browser, flags, step):
    size = "--cell 32 --margin 0"
    sh(f"plot-tiles frames -n 3 --hole 6,2 --motion {flags} {size} -o a.html -o a.apng")
    browser.prefer("reduced-motion", "no-preference")
    browser.visit_file("a.html", f"#step={step}")
    frame = browser.script(STOP_HALFWAY, step)
    animation = Image.open("a.apng")
    # The picture for viewers that can't animate comes first.
    animation.seek(1 + frame)
    shot = browser.look_at("#figure svg").convert("RGB")
    side = min(shot.size)
    left, top = (shot.width - side) // 2, (shot.height - side) // 2
    # At this size, the smoothing of edges hardly counts.
    small = (48, 48)
    ours = shot.crop((left, top, left + side, top + side)).resize(small, Image.Resampling.BOX)
    theirs = animation.convert("RGB").resize(small, Image.Resampling.BOX)
    assert max(ImageStat.Stat(ImageChops.difference(ours, theirs)).mean) < 3


def test_motion_plays_between_steps_unless_the_viewer_wants_less(sh, browser):
    sh("plot-tiles frames -n 3 --hole 6,2 --motion --margin 0 -o a.html")
    sh("plot-tiles frames -n 3 --hole 6,2 --margin 0 -o stills")
    for motion in ["no-preference", "reduce"]:
        browser.prefer("reduced-motion", motion)
        browser.visit_file("a.html", "#step=4")
        pictures = browser.script(SLOW_CLOCK + COUNT_PICTURES)
        assert pictures == 1 if motion == "reduce" else pictures > 3
        assert browser.text(".position") == "5 / 9"
        assert shown(browser) == cells(Image.open("stills/t4.png"))


def test_without_scripts_the_finished_board_shows(sh, browser):
    sh("plot-tiles frames -n 3 --hole 6,2 --depth all --margin 0 -o a.html -o stills")
    browser.devtools("Emulation.setScriptExecutionDisabled", value=True)
    browser.visit_file("a.html")
    assert shown(browser) == cells(Image.open("stills/t32.png"))
    assert "save this file" in browser.find("#controls").text


@pytest.mark.every_engine
def test_in_a_frame_the_link_shows_for_copying(sh, root, browser):
    sh("plot-tiles frames -n 3 --hole 6,2 -o player.html")
    embed(browser, root, "#step=4")
    browser.find(".position").click()
    address = browser.find(".shared input")
    browser.until(address.is_displayed)
    assert address.get_property("value").endswith("player.html#step=4")
    browser.press(Keys.RIGHT)
    browser.expect(".position", "5 / 9")
    assert browser.find(".slider").is_displayed()


@pytest.mark.parametrize("screen", [(320, 568), (568, 320), (844, 390)])
def test_the_framed_player_fits_a_phone_and_keeps_still(sh, root, browser, screen):
    sh("plot-tiles frames -n 3 --hole 6,2 --depth all -o player.html")
    browser.resize(*screen)
    embed(browser, root, "#step=1")
    for selector in ["#figure svg", *CONTROLS]:
        assert browser.shows_all_of(selector) and browser.box(selector)["height"] >= 44
    assert min(browser.box("#figure svg")[side] for side in ["width", "height"]) >= 200
    places = browser.script(
        "const next = document.querySelector('.next'), tops = [];"
        "while (!next.disabled) { next.click(); await new Promise(requestAnimationFrame);"
        "tops.push(next.offsetTop) } return tops"
    )
    assert len(places) == 32 and len(set(places)) == 1


def test_on_a_phone_the_tree_goes_under_the_board(sh, browser):
    sh("plot-tiles frames -n 3 --hole 6,2 --sequence calls --tree -o a.html")
    browser.resize(390, 720)
    browser.visit_file("a.html", "#step=9")
    board, tree = ".panels > :first-child", ".panels > :last-child"
    assert browser.box(board)["bottom"] <= browser.box(tree)["top"]
    assert browser.box(tree)["width"] >= 340 and browser.box(board)["width"] >= 170
    assert all(map(browser.shows_all_of, [board, tree, *CONTROLS]))


def test_a_player_too_large_to_play_gets_a_warning(sh):
    assert "browsers get slow" in sh("plot-tiles frames -n 9 --hole 1,2 -o a.html 2>&1")
    assert sh("plot-tiles frames -n 7 --hole 1,2 -o a.html 2>&1") == ""


def test_chromium_plays_the_shortest_delay_as_fast_as_it_is(sh, browser):
    sh("plot-tiles frames -n 3 --hole 1,2 --delay 10 -o a.apng")
    Path("a.html").write_text("")
    browser.visit_file("a.html")
    frames, microseconds = browser.script(
        """
        const decoder = new ImageDecoder({ data: Uint8Array.from(arguments[0]), type: "image/png" });
        const { image } = await decoder.decode({ frameIndex: 1 });
        return [decoder.tracks.selectedTrack.frameCount, image.duration];
        """,
        list(Path("a.apng").read_bytes()),
    )
    assert (frames, microseconds) == (9, 11_000)

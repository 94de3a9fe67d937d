"""The page as a whole: its size, its policy, where it can't run, and how accessible it is."""

import re
from pathlib import Path

import pytest
from web_page import RIGHT


def test_the_committed_page_works(browser, root):
    """It is rebuilt only for a release, so this asks for what every release has."""
    browser.visit_file(root / "output/plot-tiles.html", "#output=-1+00%0A00+00%0A")
    browser.expect("#verdict > code", "exact")
    browser.visit_file(root / "output/plot-tiles.html", "#view=explore&step=4")
    browser.expect(".position", "4 / 9")
    assert browser.find("#board img").is_displayed()


def test_the_page_is_small_and_may_reach_nothing(page):
    assert page.path.stat().st_size <= 2_000_000
    page.open(output=RIGHT)
    assert "Nothing leaves your browser" in page("header").text
    assert not page("#blocked").is_displayed()
    policy = page("[http-equiv=Content-Security-Policy]").get_attribute("content")
    assert policy.startswith("default-src 'none'") and not re.search(r"http|\*|'self'", policy)


def test_without_scripts_it_says_what_to_do(page):
    page.tab.devtools("Emulation.setScriptExecutionDisabled", value=True)
    page.open()
    assert "Download the file" in page.tab.find("body").text


@pytest.mark.every_engine
def test_in_a_frame_the_link_shows_for_copying(page):
    frame = f'<iframe src="{page.path.name}#view=explore&step=4" width="1200" height="700">'
    Path("course.html").write_text(f"<!DOCTYPE html>{frame}</iframe>")
    page.tab.visit_file("course.html")
    page.tab.driver.switch_to.frame(0)
    page("#link").click()
    page.tab.until(lambda: page.tab.shows_all_of("#shared input"))
    assert page.value("#shared input") == f"{page.path.as_uri()}#view=explore&step=4"


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.parametrize("view", ["check", "explore"])
def test_it_fits_a_phone_and_passes_an_audit(page, root, view, scheme):
    page.tab.resize(320, 568)
    page.tab.prefer("color-scheme", scheme)
    page.open(view=view)
    assert page(".view:not([hidden]) .cells").rect["width"] >= 230
    page.tab.script("document.querySelector('#reading').open = true")
    assert page("html").get_property("scrollWidth") <= 320

    page.tab.script((root / "web/node_modules/axe-core/axe.min.js").read_text())
    violations = page.tab.script("return (await axe.run()).violations")
    assert [(it["id"], [node["target"] for node in it["nodes"]]) for it in violations] == []

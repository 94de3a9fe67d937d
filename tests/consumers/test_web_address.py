"""The page's state: in its address, through Back and a reload, and in links."""

from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import pytest
from selenium.webdriver import Keys
from web_page import RIGHT


def wait_for_address(page, **settings):
    def linked():
        query = parse_qs(urlsplit(page.address).fragment)
        return {name: query.get(name, [None])[0] for name in settings}

    page.tab.until(lambda: linked() == settings)


@pytest.mark.every_engine
def test_the_address_follows_and_back_and_forward_work(page):
    tab = page.tab
    page.open()
    page.paste("0 1 & #\n1 1\n")
    page("#input").send_keys("1", Keys.ENTER, "0 0")
    wait_for_address(page, output="0 1 & #\n1 1\n", input="1\n0 0")
    page("#to-explore").click()
    page.click_cell(6, 3)
    page.all("body")
    tab.press(Keys.HOME, Keys.RIGHT, Keys.RIGHT)
    wait_for_address(page, view="explore", hole="6,3", step="3")

    tab.driver.refresh()
    assert (page.value("#row"), page.texts(".position")) == ("6", ["3 / 9"])
    tab.script("history.back()")
    tab.expect(".position", "2 / 9")
    tab.script("history.back()")
    tab.until(lambda: page.value("#row") == "1")
    tab.script("history.back()")
    tab.until(lambda: page("#check").is_displayed())
    assert [page.value("#output"), page.value("#input")] == ["0 1 & #\n1 1\n", "1\n0 0"]
    tab.script("history.go(3)")
    tab.expect(".position", "3 / 9")


@pytest.mark.every_engine
@pytest.mark.parametrize("n", [7, 9])
def test_an_output_too_long_for_a_link_survives_a_reload(page, sh, n):
    page.open()
    page.paste(sh(f"plot-tiles solve -n {n} --hole 1,2"))
    assert page.verdict == "exact" and page("#unlinked").is_displayed()
    page.tab.driver.refresh()
    assert page.verdict == "exact" and f"{2**n}×{2**n}" in page("#verdict").text

    page.tab.visit(page.address)
    assert "lacks some or all" in page("#problems").text and not page.all("#verdict > code")


def test_unreadable_text_gets_a_link(page):
    page.open()
    page.paste("Segmentation fault\n")
    assert page.verdict == "unreadable" and not page("#download").is_displayed()
    assert page("#link").is_displayed()
    page.tab.visit(page("#link").get_attribute("href"))
    assert (page.value("#output"), page.verdict) == ("Segmentation fault\n", "unreadable")


def test_released_links_keep_their_meaning(page):
    old = "#view=explore&n=4&hole=9,3&sequence=calls&tree=1&palette=level&labels=1&step=7"
    page.tab.visit_file(page.path, old)
    assert page(".position").text == "7 / 88" and len(page.all("#board img")) == 2
    page(".next").click()
    command, caption = page("#command").text, page(".caption").text
    assert "-n 4 --hole 9,3 --sequence calls --tree --palette level --labels --only 7" in command
    page.tab.visit(page("#link").get_attribute("href"))
    assert (page("#command").text, page(".caption").text) == (command, caption)

    page.tab.visit_file(page.path, "#view=explore&n=3&hole=1,2")
    assert page(".position").text == "9 / 9"

    old = "#view=check&input=1%0A0+0&dialect=assignment&any-shape=0&output=-1+00%0A00+00%0A&new=1"
    page.tab.script("location.hash = arguments[0]", old)
    page.tab.until(lambda: page.value("#output") == RIGHT)
    assert (page.verdict, page.texts("#problems li")) == ("exact", [])


def test_a_damaged_link_says_so(page):
    page.open()
    page.paste(Path("examples/broken.txt").read_text())
    whole = "#" + urlsplit(page("#link").get_attribute("href")).fragment
    for cut in [1, 2, 3, 40, len(whole) - whole.index("&output")]:
        page.tab.visit_file(page.path, whole[:-cut])
        assert "link" in page("#problems").text and not page.all("#verdict > code"), cut
    for fragment in ["#view=expl", "#view=explore&n=4&ho", "#view%3Dexplore", "#output=1+1%0"]:
        page.tab.visit_file(page.path, fragment)
        assert "damaged" in page("#problems").text, fragment
    page.open(view="explore", hole="9,", step="x")
    assert len(page.all("#problems li")) == 2
    page("[name=labels]").click()
    assert not page.all("#problems li")

"""Where a viewer has a habit or a limit of its own, the real one opens our file."""

import json
import subprocess
import unicodedata
import xml.etree.ElementTree as ET
from pathlib import Path

import pytest
from fontTools.pens.statisticsPen import StatisticsPen
from fontTools.svgLib.path import parse_path
from fontTools.ttLib import TTFont
from PIL import Image, ImageChops, ImageStat

SVG = "{http://www.w3.org/2000/svg}"


def difference(a, b):
    """The mean difference of a channel, from 0 to 255, at the size of a thumbnail."""
    a, b = (Image.open(name).convert("RGB").resize((32, 32), Image.BOX) for name in (a, b))
    return max(ImageStat.Stat(ImageChops.difference(a, b)).mean)


def include(sh, typesetter, options):
    """Typesets a.pdf on a page of just its size, and draws that as page.png."""
    Path("page.tex").write_text(
        r"\documentclass{article}\usepackage{graphicx}"
        r"\usepackage[papersize={512bp,512bp},margin=0pt]{geometry}\parindent0pt"
        rf"\begin{{document}}\includegraphics[width=511.9bp{options}]{{a.pdf}}\end{{document}}"
    )
    sh(f"{typesetter} -halt-on-error -interaction=nonstopmode page.tex")
    assert sh("pdftoppm -r 144 -png -singlefile page.pdf page 2>&1") == ""


@pytest.mark.parametrize("typesetter", ["pdflatex", "xelatex"])
@pytest.mark.parametrize("flags", ["-n 8 --cell 2", "-n 2 --labels --cell 4096"])
def test_latex_includes_the_whole_of_a_large_figure(sh, typesetter, flags):
    board = f"plot-tiles {flags} --hole 1,2 --margin 0"
    sh(f"{board} -o a.pdf && {board.replace('4096', '256')} -o a.png")
    include(sh, typesetter, "")
    assert difference("a.png", "page.png") < 6


@pytest.mark.parametrize("typesetter", ["pdflatex", "xelatex"])
def test_latex_includes_a_page_that_shares_its_streams(sh, typesetter):
    frames = "frames -n 5 --hole 1,2 --sequence tiles --per-frame 4 --labels --cell 32 --margin 0"
    sh(f"plot-tiles {frames} -o a.pdf && plot-tiles {frames} --only 50 -o .")
    include(sh, typesetter, ",page=51")
    assert difference("t50.png", "page.png") < 10
    assert sh("qpdf --check a.pdf").count("No syntax or stream encoding errors") == 1


@pytest.mark.parametrize("typesetter", ["pdflatex", "xelatex"])
def test_latex_keeps_the_text_of_two_figures_apart(sh, typesetter):
    for name, title in [("a", "First figure"), ("b", "Quite another")]:
        sh(f"plot-tiles -n 1 --hole 0,0 --title '{title}' --size 5cm -o {name}.pdf")
    Path("page.tex").write_text(
        r"\documentclass{article}\usepackage{graphicx}\begin{document}"
        r"\includegraphics{a.pdf}\par\includegraphics{b.pdf}\end{document}"
    )
    sh(f"{typesetter} -halt-on-error -interaction=nonstopmode page.tex")
    text = sh("pdftotext page.pdf - 2>&1")
    assert text.split() == ["First", "figure", "Quite", "another", "1"]


def test_a_size_in_print_and_a_clear_ground_reach_the_viewers(sh):
    flags = "--size 5.08cm --dpi 200 --background none --margin 20 --title Clear"
    sh(f"plot-tiles -n 3 --hole 1,2 {flags} -o a.png -o a.svg -o a.pdf")
    sh("rsvg-convert -d 200 -p 200 a.svg -o svg.png")
    sh("pdftocairo -r 200 -png -transp -singlefile a.pdf pdf")
    assert Image.open("a.png").info["dpi"] == pytest.approx((200, 200), abs=0.01)
    for name in ["a.png", "svg.png", "pdf.png"]:
        image = Image.open(name).convert("RGBA")
        assert image.width == pytest.approx(400, abs=1)
        assert image.getpixel((2, 2))[3] == 0 and image.getpixel((200, 250))[3] == 255
        assert len(image.getchannel("A").getcolors()) > 4


@pytest.mark.parametrize("flags", ["--hole 1,2", "--hole 4,6 --crop 3,3:6,6"])
def test_ffmpeg_plays_an_apng_without_its_still(sh, flags):
    sh(f"plot-tiles frames -n 3 {flags} --cell 20 -o a.apng -o .")
    sh("ffmpeg -v error -i a.apng -fps_mode passthrough -start_number 0 played%d.png")
    assert len(list(Path().glob("played*"))) == 9
    for frame in range(9):
        assert difference(f"t{frame}.png", f"played{frame}.png") == 0


def test_every_glyph_has_the_outline_that_fonttools_reads(sh, root):
    listing = subprocess.check_output(["cargo", "metadata", "--format-version=1"], cwd=root)
    crate = next(it for it in json.loads(listing)["packages"] if it["name"] == "dejavu")
    font = TTFont(next(Path(crate["manifest_path"]).parent.rglob("DejaVuSans.ttf")))
    names = {chr(code): name for code, name in font.getBestCmap().items()}
    # Others are replaced, composed or split before they are drawn, and a mark needs a letter.
    text = [c for c in names if c.isprintable() and unicodedata.is_normalized("NFC", f" {c}")]
    text = [c for c in text if unicodedata.category(c)[0] != "M" and c != "\N{LAO VOWEL SIGN AM}"]
    drawn = {}
    for start in range(0, len(text), 400):
        Path("title").write_text(" ".join(text[start : start + 400]))
        sh('plot-tiles -n 1 --hole 0,0 --cell 400 --title="$(cat title)" -o a.svg')
        for path in ET.parse("a.svg").find(f"{SVG}defs"):
            drawn[font.getGlyphName(int(path.get("id")[1:]))] = path.get("d")

    glyphs = font.getGlyphSet()
    for name in (names[character] for character in text):
        ours, theirs = StatisticsPen(), StatisticsPen(glyphs)
        parse_path(drawn.get(name, ""), ours)
        font["glyf"][name].draw(theirs, font["glyf"])
        # Some glyphs' side bearings move them by a unit, of 2048 to the em.
        assert (-ours.area, ours.meanX, -ours.meanY) == pytest.approx(
            (theirs.area, theirs.meanX, theirs.meanY), rel=1e-3, abs=1.5
        ), name
    assert len(drawn) > 5000

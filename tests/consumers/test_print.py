import re
import shutil
from pathlib import Path

import pytest
from PIL import Image, ImageChops, ImageStat


def difference(a, b):
    """The mean difference of a channel, from 0 to 255."""
    a, b = (Image.open(name).convert("RGB") for name in (a, b))
    assert a.size == b.size
    return max(ImageStat.Stat(ImageChops.difference(a, b)).mean)


@pytest.mark.parametrize(
    ("flags", "svg_tolerance"),
    [
        ("-n 3 --hole 1,2 --dividers=2", 0),
        ("-n 5 --hole 9,2 --levels 4 --cell 21", 0),
        ("examples/broken.txt --labels --axes --title '<script>a&b</script> é'", 1),
    ],
)
def test_librsvg_and_poppler_draw_what_the_png_has(sh, flags, svg_tolerance):
    sh(f"plot-tiles {flags} -o a.png -o a.svg -o a.pdf")
    sh("rsvg-convert a.svg -o svg.png && pdftoppm -r 72 -png -singlefile a.pdf pdf")
    assert difference("a.png", "svg.png") <= svg_tolerance
    # Poppler moves thin lines by up to a pixel.
    assert difference("a.png", "pdf.png") < 8


def test_a_pdf_of_many_streams_is_whole(sh):
    sh("plot-tiles -n 8 --hole 9,2 --cell 3 -o a.png -o a.pdf")
    assert sh("pdftoppm -r 72 -png -singlefile a.pdf pdf 2>&1") == ""
    assert difference("a.png", "pdf.png") < 1


@pytest.mark.parametrize(
    "title", ["Officially “Šťastný” (AV)", "שלום (עולם) יפה", "مرحبا بالسلام", "Q棋 and 漢"]
)
def test_the_text_of_a_pdf_can_be_copied(sh, root, title):
    font = root / "tests/fixtures/fonts/square.otf"
    sh(f"plot-tiles -n 1 --hole 0,0 --labels --title '{title}' --font {font} -o a.pdf")
    # Poppler puts marks of direction around text that runs leftwards.
    text = re.sub("[\u202a-\u202c]", "", sh("pdftotext -layout a.pdf -"))
    assert text.split() == [*title.split(), "-1", "00", "00", "00"]
    fonts = sh("pdffonts a.pdf").splitlines()[2:]
    assert len(fonts) == (2 if "Q" in title else 1)
    # Each is embedded, is a subset, and has a table of its characters.
    assert all(line.split()[-5:-2] == ["yes"] * 3 for line in fonts)


def test_librsvg_sets_editable_text_where_the_outlines_are(sh):
    flags = "-n 2 --hole 1,2 --labels --axes --title 'שלום abc' --palette outline"
    sh(f"plot-tiles {flags} --editable-text -o a.svg -o a.png && rsvg-convert a.svg -o svg.png")
    assert difference("a.png", "svg.png") < 1


@pytest.fixture
def recipe(sh, root):
    """Runs the commands under a heading of the recipes, and returns its other block of code."""

    def run(heading):
        text = (root / "docs/recipes.md").read_text()
        section = text.split(f"\n## {heading}\n")[1].split("\n## ")[0]
        blocks = dict(re.findall(r"```(\w+)\n(.*?)```", section, re.DOTALL))
        sh("set -e\n" + blocks.pop("sh", ""))
        return "".join(blocks.values())

    return run


def large_areas(name):
    return sum(count > 200 for count, _ in Image.open(name).convert("RGB").getcolors(1 << 20))


@pytest.mark.parametrize(("heading", "pages"), [("LaTeX", 1), ("Beamer", 33)])
def test_the_latex_recipes_compile(sh, recipe, heading, pages):
    Path("page.tex").write_text(recipe(heading))
    log = sh("pdflatex -halt-on-error -interaction=nonstopmode page.tex")
    assert "Overfull" not in log and "pdfTeX warning" not in log
    assert re.search(rf"Pages: +{pages}\n", sh("pdfinfo page.pdf"))
    sh(f"pdftoppm -r 100 -f {pages} -png -singlefile page.pdf page")
    assert large_areas("page.png") >= 5


@pytest.mark.skipif(not shutil.which("typst"), reason="Debian has no typst")
def test_typst_shows_a_figure_at_its_size(sh, recipe):
    Path("page.typ").write_text(recipe("Typst"))
    sh("typst compile --ppi 254 page.typ page.png")
    left, _, right, _ = ImageChops.invert(Image.open("page.png").convert("RGB")).getbbox()
    # A pixel is 0.1 mm, and the figure's 15 cm include its margins.
    assert 1450 < right - left <= 1500
    assert large_areas("page.png") > 21


@pytest.mark.skipif(not shutil.which("typst"), reason="Debian has no typst")
def test_typst_includes_a_pdf_with_its_text(sh):
    sh("plot-tiles -n 3 --hole 1,2 --title 'Eight by eight' --size 8cm -o a.pdf")
    Path("page.typ").write_text('#image("a.pdf")')
    sh("typst compile page.typ page.pdf && pdftoppm -r 100 -png -singlefile page.pdf page")
    assert "Eight by eight" in sh("pdftotext page.pdf -")
    assert large_areas("page.png") > 21


def test_the_video_recipe_has_every_step(sh, recipe):
    recipe("A video")
    facts = sh("ffprobe -v error -show_entries stream=codec_name,width,duration -of csv calls.mp4")
    _, codec, width, seconds = facts.strip().split(",")
    assert (codec, width, round(float(seconds))) == ("h264", "1280", 2 * 24)
    sh("ffmpeg -v error -ss 47 -i calls.mp4 -frames:v 1 last.png")
    last = Image.open("calls/t23.png")
    Image.open("last.png").crop((0, 0, *last.size)).save("last.png")
    assert difference("last.png", "calls/t23.png") < 4

import re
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


def test_the_latex_recipes_compile(sh, root):
    recipes = (root / "docs/recipes.md").read_text()
    for block in re.findall(r"```sh\n(.*?)```", recipes, re.DOTALL):
        sh(block)
    documents = re.findall(r"```latex\n(.*?)```", recipes, re.DOTALL)
    for document, pages in zip(documents, [1, 33], strict=True):
        Path("page.tex").write_text(document)
        log = sh("pdflatex -halt-on-error -interaction=nonstopmode page.tex")
        assert "Overfull" not in log and "pdfTeX warning" not in log
        assert re.search(rf"Pages: +{pages}\n", sh("pdfinfo page.pdf"))
        sh(f"pdftoppm -r 100 -f {pages} -png -singlefile page.pdf page")
        colours = Image.open("page.png").getcolors(1 << 20)
        assert sum(count > 200 for count, _ in colours) >= 5

"""The example notebook in a real kernel, and the code in the manual."""

import base64
import io
import re
import shutil

import nbclient
import nbformat
from PIL import Image


def pictures(cell):
    for output in cell.outputs:
        assert output.output_type != "stream", output
        data = output.data
        tags = re.findall(r'base64,([^"]*)', data.get("text/html", ""))
        for encoded in tags or filter(None, [data.get("image/png")]):
            yield Image.open(io.BytesIO(base64.b64decode(encoded)))


def test_the_notebook_displays_figures_animations_and_findings(examples):
    notebook = nbformat.read(examples / "tiling.ipynb", as_version=4)
    nbclient.NotebookClient(notebook, timeout=120).execute()
    cells = {cell.id: cell for cell in notebook.cells if cell.cell_type == "code"}
    shown = {name: list(pictures(cell)) for name, cell in cells.items()}
    counts = {name: len(each) for name, each in shown.items()}
    assert counts == {"figure": 1, "steps": 1, "show": 5, "check": 1, "numpy": 1, "save": 0}
    assert shown["steps"][0].n_frames >= 9
    assert len({picture.tobytes() for picture in shown["show"]}) == 5
    assert "<b>invalid</b>" in cells["check"].outputs[0].data["text/html"]
    assert Image.open("proof.gif").is_animated


def test_the_code_in_the_manual_runs(examples):
    shutil.copytree(examples, "examples")
    blocks = re.findall(
        r"(?s)```python\n(.*?)```", (examples.parent / "docs/python.md").read_text()
    )
    assert blocks
    exec("\n".join(blocks), {})  # noqa: S102

"""Pictures that save themselves, and display themselves in Jupyter."""

from __future__ import annotations

import base64
import contextlib
import html
import importlib
import os
import sys

from ._command import Call
from ._errors import Error


class Figure:
    """A picture, which is drawn when it is saved or displayed. `str` gives it as text."""

    def __init__(self, call: Call) -> None:
        self._call = call

    def save(self, path: str | os.PathLike[str], *, format: str | None = None) -> None:
        """Writes the kind of file that `path` ends with. `format` is for a folder of frames."""
        path = os.path.expanduser(path)
        # To the command, a lone dash is its standard output.
        if path == "-":
            path = "./-"
        flags = [f"--output={path}"]
        if format:
            flags.append(f"--format={format}")
        self._call.run(*flags)

    def to_bytes(self, format: str = "png") -> bytes:
        """Returns what a file of this format would hold."""
        return self._call.run("--output=-", f"--format={format}").stdout

    def show(self) -> None:
        """Displays it now in a notebook. Elsewhere, writes it as text to standard error."""
        if _is_in_notebook():
            importlib.import_module("IPython.display").display(self)
        elif (terminal := _terminal()) is not None:
            # The command writes straight to the terminal, so earlier prints must be out first.
            sys.stdout.flush()
            sys.stderr.flush()
            self._call.run(terminal=terminal, is_quiet=True)
        else:
            sys.stderr.write(str(self))

    def __str__(self) -> str:
        return self._call.run(is_quiet=True).stdout.decode()

    def __repr__(self) -> str:
        return f"<plot_tiles.{type(self).__name__}>"

    def _repr_mimebundle_(self, **_: object) -> tuple[dict[str, str], dict[str, object]]:
        picture, width = self._preview("png")
        return {"image/png": picture}, {"image/png": {"width": width}}

    def _preview(self, format: str) -> tuple[str, int]:
        """Returns a PNG or GIF in base 64, and how wide to display it."""
        data = self._call.run("--output=-", f"--format={format}", is_quiet=True).stdout
        width = _width_in_pixels(data, format)
        # The default size is for print. At half of it, a picture is sharp on any screen.
        if not self._call.has("size") and not self._call.has("cell"):
            width //= 2
        return base64.b64encode(data).decode(), width

    def _image_tag(self, format: str, description: str) -> str:
        picture, width = self._preview(format)
        source = f"data:image/{format};base64,{picture}"
        return f'<img src="{source}" width="{width}" alt="{html.escape(description)}">'


class Animation(Figure):
    """Steps, to save as .gif, .apng, .html or .pdf, or as numbered files in a folder."""

    def to_bytes(self, format: str = "gif") -> bytes:
        """Returns what a file of this format would hold."""
        return super().to_bytes(format)

    def show(self) -> None:
        """Displays it now in a notebook. A terminal can't play it."""
        if not _is_in_notebook():
            raise Error("only a notebook can play an animation: call save() with a .gif or .html")
        super().show()

    def __str__(self) -> str:
        return repr(self)

    def _repr_mimebundle_(self, **_: object) -> tuple[dict[str, str], dict[str, object]]:
        if self._call.has("sheet"):
            return super()._repr_mimebundle_()
        # Not every notebook viewer takes image/gif.
        return {"text/html": self._image_tag("gif", "The steps of a tiling")}, {}


def _width_in_pixels(data: bytes, format: str) -> int:
    """Reads the width from a PNG's or a GIF's header, where each has it at a fixed place."""
    if format == "png":
        return int.from_bytes(data[16:20], "big")
    return int.from_bytes(data[6:8], "little")


def _is_in_notebook() -> bool:
    # IPython in a terminal has a shell too, but only a notebook's has a kernel.
    ipython = sys.modules.get("IPython")
    return ipython is not None and hasattr(ipython.get_ipython(), "kernel")


def _terminal() -> int | None:
    """Returns standard error's descriptor if it is a terminal, which has a width and colours."""
    # IDLE's stream says that it is one, but has no descriptor.
    with contextlib.suppress(AttributeError, OSError):
        if sys.stderr.isatty():
            return sys.stderr.fileno()
    return None

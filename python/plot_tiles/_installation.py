"""Finding the binary that was installed with this copy of the package. PATH plays no part."""

import csv
import functools
import sys
from importlib import metadata
from pathlib import Path

from ._errors import Error

_SITE = Path(__file__).absolute().parent.parent
_NAME = "plot-tiles.exe" if sys.platform == "win32" else "plot-tiles"


def _find_distribution() -> metadata.Distribution:
    """Returns the installer's record of this copy, though other copies may be installed too."""
    for distribution in metadata.distributions(name="plot-tiles", path=[str(_SITE)]):
        return distribution
    # Only an editable install keeps its record in another folder than the package.
    return metadata.distribution("plot-tiles")


DISTRIBUTION = _find_distribution()


@functools.cache
def binary() -> str:
    """Returns the command's path."""
    record = DISTRIBUTION.read_text("RECORD") or ""
    for path, _, size in csv.reader(record.splitlines()):
        if Path(path).name != _NAME:
            continue
        # `pip install --target` moves the binary to bin/ after it has recorded its place, so the
        # record may lead to another version's. The size tells.
        for place in _SITE / "bin" / _NAME, Path(str(DISTRIBUTION.locate_file(path))):
            if place.is_file() and str(place.stat().st_size) == size:
                return str(place)
    raise Error(
        f"the {_NAME} command that came with the package in {_SITE} is missing or was replaced: "
        "install the package again (with pip's --target, add --upgrade)"
    )

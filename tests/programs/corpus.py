"""The correct programs and their listed slips. `corpus.py DIR` writes each slip into DIR."""

from __future__ import annotations

import json
import sys
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

HERE = Path(__file__).parent
MAIN = "main.py"


class Line(NamedTuple):
    file: str
    number: int


@dataclass(frozen=True)
class Program:
    name: str
    style: str
    sources: dict[str, str]
    # What the board is assigned to, as in `self.grid`. None if the oracle can't judge its writes.
    board: str | None
    # Whether other tiles are written between the cells of one tile.
    interleaved: bool = False
    slip: Line | None = None

    def with_slip(self, name: str, slip: Line, text: str) -> Program:
        """This program with one line replaced by `text`."""
        lines = self.sources[slip.file].split("\n")
        lines[slip.number - 1] = text
        sources = {**self.sources, slip.file: "\n".join(lines)}
        return replace(self, name=f"{self.style}.{name}", sources=sources, slip=slip)

    def text(self, line: Line) -> str:
        return self.sources[line.file].split("\n")[line.number - 1]

    def save(self, parent: Path) -> Path:
        """Writes the program into a folder of its name, and returns the file to run."""
        folder = parent / self.name
        folder.mkdir(parents=True, exist_ok=True)
        for file, source in self.sources.items():
            (folder / file).write_text(source)
        return folder / MAIN


def styles() -> dict[str, Program]:
    programs = {}
    for name, note in json.loads((HERE / "styles/notes.json").read_text()).items():
        path = HERE / "styles" / name
        if path.is_dir():
            sources = {file.name: file.read_text() for file in sorted(path.glob("*.py"))}
        else:
            sources = {MAIN: path.with_suffix(".py").read_text()}
        programs[name] = Program(name, name, sources, **note)
    return programs


def slips(style: Program) -> list[Program]:
    programs = []
    for slip in json.loads((HERE / "slips/slips.json").read_text()):
        if slip["style"] != style.name:
            continue
        places = [
            (Line(file, number), text.replace(slip["old"], slip["new"]))
            for file, source in style.sources.items()
            for number, text in enumerate(source.split("\n"), 1)
            if slip["old"] in text
        ]
        if len(places) != 1:
            raise ValueError(f"{slip['name']} fits {len(places)} lines of {style.name}, not one")
        programs.append(style.with_slip(slip["name"], *places[0]))
    return programs


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    for correct in styles().values():
        for program in slips(correct):
            print(program.save(Path(sys.argv[1])))

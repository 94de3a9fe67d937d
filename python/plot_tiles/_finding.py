"""What `check` found."""

from __future__ import annotations

import html
import json
from typing import Any, TypedDict

from ._command import Call
from ._figure import Figure


class Fault(TypedDict):
    """Something that is wrong on the board."""

    kind: str
    message: str
    cells: list[list[int]]
    line: int | None


class Hint(TypedDict, total=False):
    """A possible cause. `call` is there if it is about one call."""

    kind: str
    message: str
    basis: str
    call: dict[str, Any]


class Finding(Figure):
    """The fields of `check --json`, and the figure of the faults. True if the board passed.

    `n` and `asked` are there only if the problem was given.
    """

    file: str
    n: int
    asked: list[int]
    verdict: str
    headline: str
    rows: int | None
    cols: int | None
    hole: list[int] | None
    faults: list[Fault]
    fault_count: int
    hints: list[Hint]
    notes: list[str]

    def __init__(self, call: Call) -> None:
        super().__init__(call)
        process = call.run("--json")
        vars(self).update(json.loads(process.stdout))
        self.passed = process.returncode == 0

    def __bool__(self) -> bool:
        return self.passed

    def __str__(self) -> str:
        # An unreadable output has no board to show.
        if not self.rows:
            return "\n".join([self.verdict, *self.notes, ""])
        return super().__str__().rstrip() + "\n"

    def __repr__(self) -> str:
        remarks = self._remarks()
        summary = f"{self.verdict}: {remarks[0]}" if remarks else self.verdict
        return f"<plot_tiles.Finding: {summary}>"

    def _repr_mimebundle_(self, **_: object) -> tuple[dict[str, str], dict[str, object]]:
        items = "".join(f"<li>{html.escape(remark)}</li>" for remark in self._remarks())
        body = f"<ul>{items}</ul>" if items else ""
        if self.rows:
            # The picture has the first cause and faults as its captions, so the list is folded.
            if body:
                body = f"<details><summary>In words</summary>{body}</details>"
            body = self._image_tag("png", f"The board, which is {self.verdict}") + body
        heading = f"<p><b>{self.verdict}</b>: {html.escape(self.headline)}</p>"
        return {"text/html": heading + body}, {}

    def _remarks(self) -> list[str]:
        """Returns all that there is to say, causes first."""
        hints = [hint["message"] for hint in self.hints]
        faults = [fault["message"] for fault in self.faults]
        return hints + faults + self.notes

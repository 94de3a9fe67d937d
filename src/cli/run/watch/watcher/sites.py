"""The places in the program's source whose values are recorded, and those values."""

from __future__ import annotations

import ast
from typing import Any

from .values import describe, integer, label, plain

# This stands for a function's result among its variables. It is a keyword, so none has this name.
RETURNED = "return"


class Site:
    """An expression, a parameter or the target of an assignment.

    Sites are numbered so that those within one come just before it, from `first` on.
    """

    def __init__(self, node: ast.expr | ast.stmt | ast.arg, kind: str, file: int) -> None:
        self.kind = kind
        self.file = file
        self.line = node.lineno
        self.start = node.col_offset
        self.end = node.end_col_offset if node.end_lineno == node.lineno else None
        self.index = 0
        self.first = 0
        # Sites of one statement have the same number here.
        self.statement = 0
        # The test or the loop that decides whether it runs.
        self.guard: Site | None = None
        # Whether the expression around it uses its value.
        self.is_operand = False
        self.is_test = False
        # For a comparison or a sum: its operators, such as "Lt" or "FloorDiv".
        self.operators: list[str] = []
        # The variable, or the method that is called.
        self.name = ""
        # For an argument: the `first` of its call, and its keyword or "*".
        self.call_start: int | None = None
        self.keyword: str | None = None
        # For a target: what is assigned, and the indices that unpack it. In `a, (b, c) = x`, the
        # path of `b` is (1, 0).
        self.assigned: Site | None = None
        self.path: tuple[int, ...] = ()
        # For a test or a loop's end: the variables that the statement may assign to or change, and
        # `RETURNED` if it has a `return`.
        self.decides: set[str] = set()
        # For a call of a method such as `append`: the site of the change to its container.
        self.change: Site | None = None
        # For a test of equality: the site that records that its operands can never be equal.
        self.mismatch: Site | None = None

    def summary(self) -> list[Any]:
        return [self.file, self.line, self.start, self.end, self.kind, self.is_test, self.operators]


class Event:
    """The value that a site had at one time, and the earlier events that it came from."""

    __slots__ = ("call", "guard", "index", "operands", "site", "source", "value")

    def __init__(self, site: Site, call: int, value: Any, guard: Event | None) -> None:
        self.site = site
        self.call = call
        self.value = value
        self.guard = guard
        # The event whose value this one only hands on, as a variable does.
        self.source: Event | None = None
        self.operands: list[Event] = []
        self.index = 0

    def summary(self) -> list[Any]:
        return [
            self.site.index,
            self.call,
            spell(self.value),
            index_of(self.source),
            [operand.index for operand in self.operands],
            index_of(self.guard),
        ]


def index_of(event: Event | None) -> int | None:
    return event.index if event else None


def spell(value: Any) -> int | str | None:
    """Returns a whole number as it is, and other values as text.

    This runs when the program has ended, so what may have changed by then gets no text.
    """
    if type(value) is int:
        return integer(value)
    if isinstance(value, float) or type(plain(value)) is bool:
        return str(value)
    if type(value) is str:
        return ascii(value) if len(value) <= 20 else None
    if label(value) is not None or isinstance(value, (tuple, range)):
        text, numbers = describe(value) or (None, [])
        return numbers[0] if integer(value) is not None else text
    return None

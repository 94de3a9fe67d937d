"""The program's values, as labels, arguments and places in an array."""

from __future__ import annotations

import sys
from typing import Any, Optional

# A flat grid has no rows.
Cell = tuple[Optional[int], int]


def unicode(text: str) -> str:
    """Without lone surrogates, which JSON can't carry."""
    return str.encode(text, errors="replace").decode()


def plain(value: Any) -> Any:
    """A NumPy scalar as Python's own, and `2.0` as `2`."""
    scalar: Any = getattr(sys.modules.get("numpy"), "generic", ())
    value = value.item() if isinstance(value, scalar) else value
    return int(value) if type(value) is float and value.is_integer() else value


def integer(value: Any) -> int | None:
    value = plain(value)
    return int(value) if isinstance(value, int) and abs(value) < 2**53 else None


def label(value: Any) -> str | None:
    """How a value reads, if a cell of a board could hold it."""
    value = plain(value)
    if type(value) is str:
        return unicode(value.strip()[:20])
    is_number = type(value) is float or type(value) is int and integer(value) is not None
    return str(value) if is_number or value is None else None


def is_array(value: Any) -> bool:
    return isinstance(value, getattr(sys.modules.get("numpy"), "ndarray", ()))


def whole(view: Any) -> Any:
    return view.base if is_array(view.base) else view


def cells_of_view(view: Any, key: Any) -> list[Cell]:
    """Where `view[key]` lies in the array whose memory it shares."""
    numpy, base = sys.modules["numpy"], whole(view)
    start = view.__array_interface__["data"][0] - base.__array_interface__["data"][0]
    steps = zip(numpy.indices(view.shape, sparse=True), view.strides)
    offsets = numpy.ravel((start + sum(index * stride for index, stride in steps))[key])
    if base.ndim != 2:
        return [(None, index) for index in (offsets // base.itemsize).tolist()]
    order = "C" if base.flags.c_contiguous else "F"
    rows, cols = numpy.unravel_index(offsets // base.itemsize, base.shape, order)
    return list(zip(rows.tolist(), cols.tolist()))


def describe(value: Any, depth: int = 0) -> tuple[str, list[int]] | None:
    """An argument's text and its numbers. None of the program's code runs for it."""
    number = integer(value)
    if number is not None:
        return str(value if type(value) in (bool, float) else number), [number]
    if label(value) is not None:
        return repr(plain(value))[:20], []
    if is_array(value) and value.ndim == 2 and value.size:
        ((top, left),) = cells_of_view(value, (0, 0))
        return f"<{len(value)} rows from {top or 0},{left}>", [top or 0, left, len(value)]
    if type(value) is range:
        return repr(value)[:40], [integer(value.start) or 0, integer(value.stop) or 0]
    if isinstance(value, (tuple, list)):
        # A board is no position, even a small one.
        is_small = len(value) <= 3 and not any(isinstance(item, list) for item in value)
        items = value if is_small or isinstance(value, tuple) else ()
        start, end = "()" if isinstance(value, tuple) else "[]"
        fields = [("", item) for item in items[:7]]
    else:
        start, end = f"{type(value).__name__}(", ")"
        own = vars(value) if type(value).__dictoffset__ else {}
        fields = [(f"{name}=", item) for name, item in own.items()]
    if depth > 1 or not 0 < len(fields) <= 6:
        return None
    parts = [(name, part) for name, item in fields if (part := describe(item, depth + 1))]
    text = ", ".join(name + text for name, (text, _) in parts)
    numbers = [number for _, (_, numbers) in parts for number in numbers]
    return (f"{start}{text}{end}"[:200], numbers) if len(parts) == len(fields) else None

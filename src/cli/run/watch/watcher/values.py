"""The program's values, as labels, arguments and places in an array."""

from __future__ import annotations

import sys
from collections import deque
from contextlib import suppress
from typing import Any, Optional

# A flat grid has no rows.
Cell = tuple[Optional[int], int]
# The items of a longer container are not followed one by one.
MAX_ITEMS = 64
# A board that a call returns is recorded up to this side.
MAX_RETURNED_SIDE = 64
# The field that labels an object in a cell is likely to end in one of these.
LABEL_FIELDS = ("id", "num", "number", "label", "value", "val", "tile", "index")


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


def fields_of(value: Any) -> dict[str, Any]:
    """Returns the attributes of an instance of one of the program's own classes."""
    kind = type(value)
    if kind.__module__ in ("builtins", "numpy", "_io") or callable(value):
        return {}
    if isinstance(value, tuple):
        return dict(zip(getattr(kind, "_fields", ()), value))
    if kind.__dictoffset__:
        return dict(vars(value))
    fields = {}
    for name in getattr(kind, "__slots__", ()):
        # For a slot that is not set, `getattr` would run the program's own `__getattr__`.
        with suppress(AttributeError):
            fields[name] = object.__getattribute__(value, name)
    return fields


def cell_label(value: Any) -> str | None:
    """Returns the label of a cell, which may hold an object such as `Tile(number=3)`."""
    text = label(value)
    if text is not None:
        return text
    labels = {name: label(item) for name, item in fields_of(value).items()}
    named = [
        text for name, text in labels.items() if name.lower().strip("_").endswith(LABEL_FIELDS)
    ]
    return next((text for text in [*named, *labels.values()] if text is not None), None)


def is_container(value: Any) -> bool:
    return isinstance(value, (list, tuple, dict, set, deque)) or bool(fields_of(value))


def items_of(value: Any) -> list[tuple[Any, Any]]:
    """Returns the keys and values in a small container or object, without running its code."""
    if isinstance(value, (int, str)) or value is None:
        return []
    if type(value) in (list, tuple, set, deque):
        return list(enumerate(value)) if len(value) <= MAX_ITEMS else []
    items = value if isinstance(value, dict) else fields_of(value)
    return list(dict.items(items)) if dict.__len__(items) <= MAX_ITEMS else []


def board_in(result: Any, seen: dict[int, Any]) -> Any:
    """Returns a square board that is or is in a `result`, unless it was `seen`."""
    for value in result if type(result) is tuple else [result]:
        is_owner = is_array(value) and value.ndim == 2 and value.base is None
        if not (type(value) is list or is_owner) or id(value) in seen:
            continue
        side = len(value)
        if 0 < side <= MAX_RETURNED_SIDE and all(
            (is_owner or type(row) is list) and len(row) == side for row in value
        ):
            seen[id(value)] = value
            return value
    return None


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
        fields = [(f"{name}=", item) for name, item in fields_of(value).items()]
    if depth > 1 or not 0 < len(fields) <= 6:
        return None
    parts = [(name, part) for name, item in fields if (part := describe(item, depth + 1))]
    text = ", ".join(name + text for name, (text, _) in parts)
    numbers = [number for _, (_, numbers) in parts for number in numbers]
    return (f"{start}{text}{end}"[:200], numbers) if len(parts) == len(fields) else None

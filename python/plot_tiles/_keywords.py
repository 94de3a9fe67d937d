"""Python's keywords as the command's flags. The command's flags.rs does the reverse for messages.

Only what can't be told from a value is listed here, so a new flag needs no change.
"""

from __future__ import annotations

import os
from collections.abc import Iterable

from ._board import plain

# The flags that are not spelt as their keywords. `board` is the first parameter's name.
_IRREGULAR_FLAGS = {"n": "-n", "board_number": "--board"}
# A list gives these flags once for each item. Other flags get the items joined.
_REPEATED = {"font", "heading", "report"}
# What joins the items, where that is not a comma.
_SEPARATORS = {"lines": "-", "size": "x"}


def flag(keyword: str) -> str:
    """Returns `--hole-mark` for `hole_mark`."""
    return _IRREGULAR_FLAGS.get(keyword, "--" + keyword.replace("_", "-"))


def arguments(keyword: str, value: object) -> list[str]:
    """Returns the command's arguments for one keyword.

    Each value is joined to its flag by `=`, so it may be optional or start with a dash.
    """
    value = plain(value)
    if value is None or value is False:
        return []
    if value is True:
        return [flag(keyword)]
    items = _items(value)
    if items is None:
        return [f"{flag(keyword)}={_text(value)}"]

    # A list of pairs is several holes, or the two corners of a crop, as in 0,0:3,3.
    is_nested = any(_items(item) is not None for item in items)
    if keyword in _REPEATED or (keyword == "hole" and is_nested):
        return [f"{flag(keyword)}={_text(item)}" for item in items]
    separator = _SEPARATORS.get(keyword, ":" if is_nested else ",")
    return [f"{flag(keyword)}={separator.join(map(_text, items))}"]


def _items(value: object) -> list[object] | None:
    """Returns the items of a list or the like, or None for a single value."""
    if isinstance(value, Iterable) and not isinstance(value, (str, bytes)):
        return [plain(item) for item in value]
    return None


def _text(value: object) -> str:
    """Returns a value as it would be typed."""
    items = _items(value)
    if items is not None:
        return ",".join(map(_text, items))
    if isinstance(value, (os.PathLike, bytes)):
        return os.fsdecode(value)
    # Arithmetic gives 30.0 where the command wants whole pixels.
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return str(value)

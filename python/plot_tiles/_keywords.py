"""Keywords as flags, and the flags in the command's messages as keywords.

Only what can't be told from a value is listed here, so a new flag needs no change.
"""

from __future__ import annotations

import os
import re
from collections.abc import Iterable

from ._board import plain

# `board` is the first parameter's name.
_FLAGS = {"n": "-n", "board_number": "--board"}
_KEYWORDS = {flag: f"{name}=" for name, flag in _FLAGS.items()} | {
    "-o": "save()",
    "--output": "save()",
}
# A list gives these flags once for each item. Other flags get the items joined.
_REPEATED = {"font", "heading", "report"}
_SEPARATORS = {"lines": "-", "size": "x"}

_FLAG = r"(?<![\w/\\.-])(?P<flag>--[a-z]+(?:-[a-z]+)*|-[no])(?![\w-]|\.\w)"
# What follows a flag: `=COLUMNS`, ` <R,C>` or `[=<DEPTH>]`, or the space before `R,C` or `0`.
_AFTER_FLAG = r"(?:\[?[ =]<[^>]*>\]?|=| (?=[A-Z0-9]))?"


def flag(keyword: str) -> str:
    return _FLAGS.get(keyword, "--" + keyword.replace("_", "-"))


def arguments(keyword: str, value: object) -> list[str]:
    """Each value is joined to its flag by `=`, so it may be optional or start with a dash."""
    value = plain(value)
    if isinstance(value, bool) or value is None:
        return [flag(keyword)] if value else []
    items = _items(value)
    is_nested = any(_items(item) is not None for item in items or [])
    if items is not None and (keyword in _REPEATED or (keyword == "hole" and is_nested)):
        return [f"{flag(keyword)}={_text(item)}" for item in items]
    separator = _SEPARATORS.get(keyword, ":" if is_nested else ",")
    return [f"{flag(keyword)}={_text(value if items is None else items, separator)}"]


def _items(value: object) -> list[object] | None:
    if isinstance(value, Iterable) and not isinstance(value, (str, bytes)):
        return list(map(plain, value))
    return None


def _text(value: object, separator: str = ",") -> str:
    if (items := _items(value)) is not None:
        return separator.join(map(_text, items))
    if isinstance(value, (os.PathLike, bytes)):
        return os.fsdecode(value)
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)


def reworded(message: str, given: Iterable[str]) -> str:
    """`-n needs --hole R,C` is `n= needs hole=R,C`. The values among `given` stay as they are."""
    values = (argument.partition("=")[2] for argument in given)
    quoted = [re.escape(value) for value in values if re.search(_FLAG, value)]

    def keyword(match: re.Match[str]) -> str:
        if not match["flag"]:
            return match[0]
        return _KEYWORDS.get(match["flag"], match["flag"][2:].replace("-", "_") + "=")

    message = re.sub(r"\n+(Usage:|For more information).*", "", message, flags=re.DOTALL)
    message = re.sub(r"`plot-tiles (draw|frames|solve|check)`", r"\1()", message)
    message = re.sub(r"(the input )?standard input", "the board", message)
    return re.sub("|".join([*quoted, _FLAG + _AFTER_FLAG]), keyword, message).rstrip()

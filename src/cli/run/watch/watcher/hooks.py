"""What a rewritten program calls. Each hook records, and leaves the program's values as they are."""

from __future__ import annotations

import sys
from collections.abc import Iterable
from types import GeneratorType
from typing import Any

from .grids import Grid
from .recorder import Recorder
from .sites import Site
from .values import Cell


class Hooks:
    """In each method, `site` is an index into the recorder's sites."""

    def __init__(self, recorder: Recorder) -> None:
        self.recorder = recorder
        self.flow = recorder.flow
        self.sites = recorder.sites

    def enter(self, site: int, *values: Any) -> None:
        call = self.recorder.safely(self.recorder.enter, sys._getframe(1), site, values)
        if call and call.depth > self.recorder.recursion_limit:
            raise RecursionError("maximum recursion depth exceeded")

    def returns(self, site: int, value: Any) -> Any:
        self.recorder.safely(self.recorder.leave, sys._getframe(1), self.sites[site], value)
        return value

    def leave(self) -> None:
        self.recorder.safely(self.recorder.leave, sys._getframe(1), None, None)

    def value(self, site: int, value: Any) -> Any:
        if self.recorder.follows_values:
            self.recorder.follow(self.flow.evaluated, sys._getframe(1), self.sites[site], value)
        return value

    def bound(self, site: int, value: Any) -> bool:
        """Returns true, because in a comprehension it stands as a condition."""
        if self.recorder.follows_values:
            self.recorder.follow(self.flow.bound, sys._getframe(1), self.sites[site], value)
        return True

    def each(self, site: int, items: Iterable[Any]) -> Iterable[Any]:
        if not self.recorder.follows_values:
            return items

        def record(item: Any) -> Any:
            if self.recorder.follows_values:
                frame = sys._getframe(1)
                self.recorder.follow(self.flow.looped, frame, self.sites[site], item)
            return item

        return map(record, items)

    def ended(self, site: int) -> None:
        if self.recorder.follows_values:
            self.recorder.follow(self.flow.ended, sys._getframe(1), self.sites[site])

    def deleting(self, site: int, key: Any) -> Any:
        if self.recorder.follows_values:
            self.recorder.follow(self.flow.deleted, sys._getframe(1), self.sites[site])
        return key

    def unused(self, site: int, value: Any, has_effect: bool) -> None:
        """Takes the value of a statement that is only an expression."""
        # Calling a generator function runs none of it.
        is_wasted = not has_effect or type(value) is GeneratorType
        if self.recorder.follows_values:
            self.recorder.follow(self.flow.discarded, sys._getframe(1), self.sites[site], is_wasted)

    def items(self, site: int, owner: Any, is_nested: bool, can_wait: bool) -> Items:
        return Items(self.recorder, self.sites[site], owner, is_nested, can_wait)

    def attributes(self, site: int, owner: Any) -> Any:
        return Attributes(self.recorder, self.sites[site], owner)


class Attributes:
    """Stands for `owner` in `owner.name = value`, and passes everything on to it."""

    def __init__(self, recorder: Recorder, site: Site, owner: Any) -> None:
        object.__setattr__(self, "target", (recorder, site, owner))

    def __getattribute__(self, name: str) -> Any:
        _, _, owner = object.__getattribute__(self, "target")
        return getattr(owner, name)

    def __setattr__(self, name: str, value: Any) -> None:
        recorder, site, owner = object.__getattribute__(self, "target")
        found = recorder.safely(recorder.grids.locate_object, owner, name, site.line)
        setattr(owner, name, value)
        # Python has changed a name such as `__count`, which is read by the name in the source.
        recorder.safely(recorder.wrote, site, (owner, site.name, value), found, True)


class Items:
    """Stands for `owner` in `owner[key] = value`, and passes everything on to it."""

    def __init__(
        self, recorder: Recorder, site: Site, owner: Any, is_nested: bool, can_wait: bool
    ) -> None:
        self.recorder = recorder
        self.site = site
        self.owner = owner
        self.is_nested = is_nested
        self.can_wait = can_wait
        self.above: tuple[Any, Any] | None = None
        self.error: LookupError | None = None

    def __getitem__(self, key: Any) -> Any:
        if self.error:
            raise self.error
        if not self.is_nested:
            return self.owner[key]
        row = Items(self.recorder, self.site, None, is_nested=False, can_wait=False)
        row.above = (self.owner, key)
        try:
            row.owner = self.owner[key]
        except LookupError as error:
            # In `board[9][0] = 1`, the error waits until the column is known.
            if not self.can_wait:
                raise
            row.error = error
        return row

    def __setitem__(self, key: Any, value: Any) -> None:
        found = self.recorder.safely(
            self.recorder.grids.locate, self.owner, key, self.above, self.site.line
        )
        try:
            if self.error:
                raise self.error
            self.owner[key] = value
        except LookupError:
            self.record(key, value, found, has_landed=False)
            raise
        self.record(key, value, found, has_landed=True)

    def record(
        self, key: Any, value: Any, found: tuple[Grid, list[Cell]] | None, has_landed: bool
    ) -> None:
        store = (self.owner, key, value)
        self.recorder.safely(self.recorder.wrote, self.site, store, found, has_landed)

    def __getattr__(self, name: str) -> Any:
        """A dict's `update` and `setdefault` write too."""
        if type(self.owner) is not dict:
            return getattr(self.owner, name)

        def update(*arguments: Any, **keywords: Any) -> None:
            for key, value in dict(*arguments, **keywords).items():
                self[key] = value

        def setdefault(key: Any, value: Any = None, /) -> Any:
            if key not in self.owner:
                self[key] = value
            return self.owner[key]

        return update if name == "update" else setdefault

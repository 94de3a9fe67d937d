"""Records where each of the program's values comes from.

The program's values are never wrapped or changed. Instead, each variable and each item of a small
container has a note of the event that put its value there. A note counts only while that event's
value is the very object that is found there, so a change that went unseen gives no false source.
"""

from __future__ import annotations

from collections.abc import Iterator
from types import CodeType
from typing import Any

from .sites import Event, Site
from .values import items_of

# These methods return an item of their container.
GETTERS = ("pop", "popleft", "get")
# A variable depends on at most this many tests that passed over an assignment to it.
MAX_TESTS = 4


class Call:
    """One call of one of the program's functions, while it runs."""

    def __init__(self, index: int, code: CodeType, caller: Call | None) -> None:
        self.index = index
        self.code = code
        self.caller = caller
        self.depth: int = caller.depth + 1 if caller else 1
        # What decided that the call is made.
        self.guard: Event | None = caller.last.guard if caller and caller.last else None
        self.variables: dict[str, Event] = {}
        # For each variable, the tests since its last assignment that could have led to another.
        self.tests: dict[str, list[Event]] = {}
        # The operands of the expressions that are not finished yet.
        self.pending: list[Event] = []
        self.latest: dict[Site, Event] = {}
        self.last: Event | None = None
        # What the last function that it called returned.
        self.result: Event | None = None

    def take_operands(self, site: Site) -> list[Event]:
        """Removes the events within a site from the pending ones, and returns them."""
        start = len(self.pending)
        for position in reversed(range(start if site.first < site.index else 0)):
            other = self.pending[position].site
            if site.first <= other.index < site.index:
                start = position
            elif other.statement == site.statement:
                # One of another statement is a lambda's or a generator's, and is passed over.
                break
        operands = self.pending[start:]
        del self.pending[start:]
        return operands

    def unfinished(self) -> list[int]:
        """Returns the last operands that the running statement has computed and not yet used."""
        last = self.pending[-8:]
        return [event.index for event in last if event.site.statement == last[-1].site.statement]


class Flow:
    def __init__(self) -> None:
        self.events: list[Event] = []
        self.globals: dict[str, Event] = {}
        # By a container's `id`: the container, which keeps the `id` its own, and its notes by key.
        self.notes: dict[int, tuple[Any, dict[Any, Event]]] = {}

    def add(self, call: Call, site: Site, value: Any) -> Event:
        guard = call.latest.get(site.guard) if site.guard else call.guard
        # `open(name, "w").write(text)` relies on the file being closed once nothing holds it.
        is_file = type(value).__module__ == "_io"
        event = Event(site, call.index, object() if is_file else value, guard)
        event.index = len(self.events)
        self.events.append(event)
        call.latest[site] = event
        call.last = event
        return event

    def evaluated(self, call: Call, code: CodeType, site: Site, value: Any) -> Event:
        """Records the value of an expression, which `code` has just computed."""
        operands = call.take_operands(site)
        event = self.add(call, site, value)
        event.operands = operands
        if site.kind == "name":
            event.source = holding(self.scope(call, code, site.name).get(site.name), value)
            event.operands = call.tests.get(site.name, [])
        elif site.kind == "item" and operands:
            key = site.name or operands[-1].value
            event.source = self.find_item(operands[0].value, key, value)
        elif site.kind in ("choice", "return") and operands:
            event.source = operands.pop()
        elif site.kind == "call":
            self.follow_call(call, event)
        if not event.source and site.kind not in ("name", "constant"):
            self.note_items(call, event, value)
        for name in site.decides:
            call.tests[name] = [*call.tests.get(name, []), event][-MAX_TESTS:]
        if site.is_operand:
            call.pending.append(event)
        return event

    def follow_call(self, call: Call, event: Event) -> None:
        event.source = holding(call.result, event.value)
        call.result = None
        if event.source or not (event.site.name and event.operands):
            return
        container = event.operands[0].value
        if event.site.name in GETTERS:
            event.source = self.find_item(container, None, event.value)
        elif event.site.name == "join" and id(event.operands[-1].value) in self.notes:
            event.operands += self.notes_on(event.operands[-1].value).values()
        elif event.value is None:
            # A method such as `append` may have put its argument into the container.
            self.note_items(call, event, container)

    def scope(self, call: Call, code: CodeType, name: str) -> dict[str, Event]:
        """Returns the variables among which `code` finds a name."""
        if name in code.co_freevars:
            owner: Call | None = call
            while owner and name not in owner.variables:
                owner = owner.caller
            return (owner or call).variables
        is_local = name in code.co_varnames or name in code.co_cellvars
        return call.variables if is_local else self.globals

    def notes_on(self, container: Any) -> dict[Any, Event]:
        return self.notes.setdefault(id(container), (container, {}))[1]

    def find_item(self, container: Any, key: Any, value: Any) -> Event | None:
        """Returns the event that put a value into a container, by its key if that still fits."""
        if id(container) not in self.notes:
            return None
        notes = self.notes_on(container)
        if type(key) is int and hasattr(type(container), "_fields"):
            # The notes on a named tuple are by its fields' names.
            key = container._fields[key]
        if is_key(key) and holding(notes.get(key), value):
            return notes[key]
        if key is not None and isinstance(value, int) and not (type(key) is int and key < 0):
            # Equal small numbers are one object, so another key's note would fit by chance.
            return None
        return next((note for note in reversed(notes.values()) if note.value is value), None)

    def note_items(self, call: Call, event: Event, container: Any) -> None:
        """Notes which of an event's operands, or of their items, each item of a container is."""
        items = items_of(container)
        if not items:
            return
        notes = self.notes_on(container)
        candidates = [operand for operand in event.operands if operand.value is not container]
        if event.site.kind != "collection" or len(candidates) != len(items):
            for operand in event.operands:
                if id(operand.value) in self.notes:
                    candidates += self.notes_on(operand.value).values()
        for key, value in items:
            if holding(notes.get(key), value):
                continue
            note = next((other for other in candidates if other.value is value), None)
            if note:
                candidates.remove(note)
                notes[key] = note
            elif type(value) is int and event.site.kind == "call":
                # The number is new, as in `tuple(map(int, words))`.
                notes[key] = self.add(call, event.site, value)
                notes[key].operands = [event]

    def part(self, call: Call, site: Site, whole: Event, key: Any, value: Any) -> Event:
        """Records that an item is taken out of a container, as by a loop or by unpacking."""
        event = self.add(call, site, value)
        event.operands = [whole]
        event.source = self.find_item(whole.value, key, value)
        if not event.source and isinstance(value, tuple) and id(value) not in self.notes:
            # `zip`, `enumerate` and `items` make new pairs of the items of their own operands.
            for position, item in items_of(value):
                for operand in whole.operands:
                    if note := self.find_item(operand.value, key, item):
                        self.notes_on(value)[position] = note
        return event

    def looped(
        self, call: Call, _: CodeType, site: Site, value: Any, positions: Iterator[int]
    ) -> None:
        """Records a loop's next item."""
        if site.assigned in call.latest:
            self.part(call, site, call.latest[site.assigned], next(positions), value)

    def parts(self, call: Call, whole: Event) -> list[Event]:
        items = items_of(whole.value)
        return [self.part(call, whole.site, whole, key, value) for key, value in items]

    def assign(self, call: Call, site: Site, value: Any, old: Event | None) -> Event:
        """Records what a target is given. `old` is the event of the value that it had."""
        assigned = call.latest[site.assigned] if site.assigned else None
        if not assigned:
            return self.add(call, site, value)
        if site.kind == "update":
            event = self.add(call, site, value)
            event.operands = [old, assigned] if old else [assigned]
            self.note_items(call, event, value)
            return event
        for index in site.path[:-1]:
            inner = dict(enumerate(item for _, item in items_of(assigned.value))).get(index)
            assigned = self.part(call, site, assigned, index, inner)
        if site.path:
            assigned = self.part(call, site, assigned, site.path[-1], value)
        event = self.add(call, site, value)
        event.source = assigned
        return event

    def bound(self, call: Call, code: CodeType, site: Site, value: Any) -> None:
        """Records an assignment to a variable."""
        scope = self.scope(call, code, site.name)
        scope[site.name] = self.assign(call, site, value, scope.get(site.name))
        call.tests.pop(site.name, None)

    def stored(self, call: Call, site: Site, container: Any, key: Any, value: Any) -> Event:
        """Records an assignment to an item or an attribute.

        The event's operands are the container and then each index.
        """
        operands = call.take_operands(site)
        if isinstance(key, tuple) and operands and operands[-1].value is key:
            operands += self.parts(call, operands.pop())
        notes = self.notes_on(container) if is_key(key) else {}
        key = key if is_key(key) else None
        event = self.assign(call, site, value, notes.get(key))
        if site.kind == "store":
            event.operands = operands
        notes[key] = event
        return event

    def passed(self, call: Call, sites: list[Site], values: tuple[Any, ...]) -> list[Event]:
        """Records a new call's parameters, each with the argument that it came from."""
        by_position: list[Event] = []
        by_keyword: dict[str, Event] = {}
        starred: list[Event] = []
        if call.caller and call.caller.pending:
            start = call.caller.pending[-1].site.call_start
            for argument in call.caller.pending[-2 * len(sites) - 1 :]:
                if start is None or argument.site.call_start != start:
                    continue
                if argument.site.keyword == "*":
                    starred.append(argument)
                    by_position += self.parts(call.caller, argument)
                elif argument.site.keyword:
                    by_keyword[argument.site.keyword] = argument
                else:
                    by_position.append(argument)
        parameters = []
        for site, value in zip(sites, values):
            event = self.add(call, site, value)
            event.source = holding(by_keyword.get(site.name), value)
            if site.keyword == "*":
                event.operands = by_position
                self.note_items(call, event, value)
            elif not event.source:
                event.source = next((other for other in by_position if other.value is value), None)
                if event.source:
                    del by_position[: by_position.index(event.source) + 1]
                else:
                    # It may be from an iterator such as `*map(int, words)`, which has no items.
                    event.operands = starred
            call.variables[site.name] = event
            parameters.append(event)
        return parameters

    def numbers_in(self, call: Call, event: Event, depth: int = 0) -> list[Event]:
        """Returns an event for each number in a value, in the order in which `describe` has them."""
        parts = self.parts(call, event) if depth < 2 else []
        if not parts:
            return [] if event.value is None or isinstance(event.value, str) else [event]
        return [number for part in parts for number in self.numbers_in(call, part, depth + 1)]


def holding(note: Event | None, value: Any) -> Event | None:
    return note if note and note.value is value else None


def is_key(key: Any) -> bool:
    """Whether a key can be hashed without running any of the program's code."""
    return isinstance(key, (int, str)) or type(key) is tuple and all(map(is_key, key))

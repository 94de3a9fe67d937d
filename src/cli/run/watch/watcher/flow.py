"""Records where each of the program's values comes from.

The program's values are never wrapped or changed. Instead, each variable and each item of a small
container has a note of the event that put its value there. A note counts only while that event's
value is the very object that is found there, so a change that went unseen gives no false source.
"""

from __future__ import annotations

from collections.abc import Iterator
from enum import Enum
from types import CodeType, GeneratorType
from typing import Any

from .calls import Call
from .containers import Containers, holding, is_key
from .sites import RETURNED, Event, Site
from .values import is_container, items_of

# These methods return an item of their container.
GETTERS = ("pop", "popleft", "get")
# These methods put their last argument into their container.
ADDERS = ("add", "append", "appendleft", "insert")


class Flow:
    def __init__(self) -> None:
        self.events: list[Event] = []
        self.globals: dict[str, Event] = {}
        self.containers = Containers()
        # The last value that a generator gave.
        self.yielded: Event | None = None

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
        if site.name == "join" and site.kind == "call" and operands:
            operands += self.parts(call, operands[-1])
        event = self.add(call, site, value)
        event.operands = list(operands)
        results = call.take_results()
        if site.kind == "name":
            event.source = holding(self.scope(call, code, site.name).get(site.name), value)
            event.operands = call.tests_behind(site.name, site)
        elif site.kind == "item" and operands and site.name:
            event.source = holding(self.attribute(operands[0].value, site.name), value)
        elif site.kind == "item" and operands:
            event.source = self.containers.find_item(operands[0].value, operands[-1].value, value)
        elif site.kind in ("choice", "return", "yield") and operands:
            event.source = event.operands.pop()
        elif site.kind == "call":
            self.follow_call(call, event)

        if site.kind == "return":
            event.operands = call.tests_behind(RETURNED, site)
        elif site.kind == "yield":
            self.yielded = event
        elif results and site.kind != "name":
            event.source = holding(results[-1], value) or event.source
            event.operands += [] if event.source else results
        self.follow_container(call, event)
        call.note_test(event)
        if site.is_operand:
            call.pending.append(event)
        if site.mismatch and (listed := find_list_beside_tuple(site, operands)):
            self.add(call, site.mismatch, None).operands = [listed]
        if site.change and operands:
            self.changed(call, site.change, operands[:-1] if site.name in ADDERS else operands)
        return event

    def follow_call(self, call: Call, event: Event) -> None:
        """Finds where the result of a built-in function or method comes from."""
        if not event.operands:
            return
        container = event.operands[0].value
        if event.site.name in GETTERS:
            key = event.operands[1].value if len(event.operands) > 1 else None
            event.source = self.containers.find_item(container, key, event.value)
        elif type(container) is GeneratorType:
            event.source = holding(self.yielded, event.value)
        elif event.site.name and event.value is None:
            # A method such as `append` may have put its argument into the container.
            self.note_items(call, event, container)

    def follow_container(self, call: Call, event: Event) -> None:
        """Links a container to the event that made it, or to a later one that changed it.

        Unlike a number, it can be told by its `id` however it got here, as through `sorted`.
        """
        if not is_container(event.value):
            return
        maker = self.containers.makers.setdefault(id(event.value), event)
        change = self.containers.changes.get(id(event.value))
        if change and not (event.source and event.source.index > change.index):
            event.source = change
        elif maker is not event:
            event.source = event.source or maker
        elif not event.source and event.site.kind != "name":
            # A new object's fields have been assigned by its `__init__`.
            event.operands += self.containers.notes_on(event.value).values()
            self.note_items(call, event, event.value)

    def changed(self, call: Call, site: Site, operands: list[Event]) -> None:
        """Records a change to the container that is the first operand. The others say which."""
        container, *arguments = operands
        event = self.add(call, site, container.value)
        event.source = container
        event.operands = arguments
        self.containers.changes[id(container.value)] = event

    def deleted(self, call: Call, _: CodeType, site: Site) -> None:
        self.changed(call, site, call.take_operands(site))

    def discarded(self, call: Call, _: CodeType, site: Site, is_wasted: bool) -> None:
        """Records a statement that has no effect, and forgets the value of any other."""
        operands = call.take_operands(site)
        if is_wasted:
            self.add(call, site, None).operands = operands

    def attribute(self, owner: Any, name: str) -> Event | None:
        """Returns the last assignment to an attribute of an object, or else of its class."""
        for holder in (owner, type(owner)):
            if self.containers.has_notes(holder) and name in self.containers.notes_on(holder):
                return self.containers.notes_on(holder)[name]
        # The assignments in the body of a class or a module are noted among the globals.
        return self.globals.get(name)

    def scope(self, call: Call, code: CodeType, name: str) -> dict[str, Event]:
        """Returns the variables among which `code` finds a name."""
        if name in code.co_freevars:
            owner: Call | None = call
            while owner and name not in owner.variables:
                owner = owner.caller
            return (owner or call).variables
        is_local = name in code.co_varnames or name in code.co_cellvars
        return call.variables if is_local else self.globals

    def note_items(self, call: Call, event: Event, container: Any) -> None:
        """Notes which of an event's operands, or of their items, each item of a container is."""
        items = items_of(container)
        if not items:
            return
        notes = self.containers.notes_on(container)
        candidates = [operand for operand in event.operands if operand.value is not container]
        # These are the notes on the containers whose items it may have taken over.
        sources = []
        if event.site.kind != "collection" or len(candidates) != len(items):
            others = [operand.value for operand in event.operands]
            noted = filter(self.containers.has_notes, others)
            sources = [self.containers.notes_on(other) for other in noted]
            candidates += [note for source in sources for note in source.values()]
        for key, value in items:
            if holding(notes.get(key), value):
                continue
            # Of several equal numbers, the one with the same key in another dict is the likeliest.
            same_key = [source.get(key) for source in sources if isinstance(container, dict)]
            note = next((other for other in same_key + candidates if holding(other, value)), None)
            if note:
                candidates = [other for other in candidates if other is not note]
                notes[key] = note
            elif type(value) in (int, str) and event.site.kind == "call":
                # The item is new, as in `line.split()` or `tuple(map(int, words))`.
                notes[key] = self.add(call, event.site, value)
                notes[key].operands = [event]

    def part(self, call: Call, site: Site, whole: Event, key: Any, value: Any) -> Event:
        """Records that an item is taken out of a container, as by a loop or by unpacking."""
        event = self.add(call, site, value)
        event.operands = [whole]
        event.source = self.source_of_item(call, whole, key, value)
        if not event.source and isinstance(value, tuple):
            # `zip`, `enumerate` and `items` make new pairs of the items of their own operands.
            for position, item in items_of(value):
                for operand in whole.operands:
                    if note := self.source_of_item(call, operand, key, item):
                        self.containers.notes_on(value)[position] = note
                        event.operands.append(note)
        return event

    def source_of_item(self, call: Call, whole: Event, key: Any, value: Any) -> Event | None:
        if isinstance(whole.value, Iterator):
            # It may be a generator of the program's, or call one of its functions for each item.
            source = holding(self.yielded, value) or holding(next(iter(call.results), None), value)
        elif isinstance(value, Enum) and whole.value is type(value):
            source = self.globals.get(value.name)
        else:
            source = self.containers.find_item(whole.value, key, value)
        return source or self.containers.makers.get(id(value))

    def looped(self, call: Call, _: CodeType, site: Site, value: Any) -> None:
        """Records a loop's next item."""
        if site.assigned in call.latest:
            whole = call.latest[site.assigned]
            position = call.item_counts.get(whole, 0)
            call.item_counts[whole] = position + 1
            self.part(call, site, whole, position, value)
            call.take_results()

    def ended(self, call: Call, _: CodeType, site: Site) -> None:
        """Records that a loop is out of items. The event's value is how many it has given."""
        if site.assigned and site.assigned.assigned in call.latest:
            whole = call.latest[site.assigned.assigned]
            event = self.add(call, site, call.item_counts.pop(whole, 0))
            event.operands = [whole]
            call.note_test(event)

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
        call.take_operands(site)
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
        notes = self.containers.notes_on(container) if is_key(key) else {}
        key = key if is_key(key) else None
        old = self.attribute(container, key) if isinstance(key, str) else notes.get(key)
        event = self.assign(call, site, value, old)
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


def find_list_beside_tuple(comparison: Site, operands: list[Event]) -> Event | None:
    """Returns the operand with the list, if a list is compared with a tuple or sought among some."""
    left, right = operands[0], operands[-1]
    other = right.value
    if comparison.operators[0] in ("In", "NotIn"):
        other = next((item for _, item in items_of(other)), None)
    if type(left.value) is list and type(other) is tuple:
        return left
    return right if type(left.value) is tuple and type(other) is list else None

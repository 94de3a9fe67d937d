"""What the watcher keeps about a call of one of the program's functions, while that runs."""

from __future__ import annotations

from types import CodeType

from .sites import Event, Site

# A variable depends on at most this many tests that passed over an assignment to it.
MAX_TESTS = 4


class Call:
    def __init__(self, index: int, code: CodeType, caller: Call | None) -> None:
        self.index = index
        self.code = code
        self.caller = caller
        self.depth: int = caller.depth + 1 if caller else 1
        # What decided that the call is made.
        self.guard: Event | None = caller.last.guard if caller and caller.last else None
        self.variables: dict[str, Event] = {}
        # For each variable, the last outcome of each test or loop since its last assignment that
        # could have led to another.
        self.tests: dict[str, dict[Site, Event]] = {}
        # For each loop that has begun, by the event of its container: how many items it has given.
        self.item_counts: dict[Event, int] = {}
        # The operands of the expressions that are not finished yet.
        self.pending: list[Event] = []
        self.latest: dict[Site, Event] = {}
        self.last: Event | None = None
        # What the program's functions have returned to it since its last expression. There are
        # several after `map(pad, row)`, and an operator may give one too.
        self.results: list[Event] = []

    def take_results(self) -> list[Event]:
        results = self.results
        self.results = []
        return results

    def note_test(self, test: Event) -> None:
        for name in test.site.decides:
            self.tests.setdefault(name, {})[test.site] = test

    def tests_behind(self, name: str, reader: Site) -> list[Event]:
        tests = [test for test in self.tests.get(name, {}).values() if test.site is not reader]
        return tests[-MAX_TESTS:]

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

    def unfinished(self, line: int) -> list[int]:
        """Returns the last operands that the running statement has computed and not yet used."""
        if not self.last:
            return []
        statement = self.last.site.statement
        operands = [event for event in self.pending[-8:] if event.site.statement == statement]
        # What a loop goes through, or an assignment unpacks, is no operand of anything.
        if self.last.site.line == line and self.last not in operands:
            operands.append(self.last)
        return [event.index for event in operands + self.results]

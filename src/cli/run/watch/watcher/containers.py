"""Remembers which events made the program's lists, dicts and objects, and put their items there."""

from __future__ import annotations

from typing import Any

from .sites import Event


class Containers:
    def __init__(self) -> None:
        # By a container's `id`: the container, which keeps the `id` its own, and its notes by key.
        self.notes: dict[int, tuple[Any, dict[Any, Event]]] = {}
        # By a container's `id`: the event that made it, and the last that changed it.
        self.makers: dict[int, Event] = {}
        self.changes: dict[int, Event] = {}

    def has_notes(self, container: Any) -> bool:
        return id(container) in self.notes

    def notes_on(self, container: Any) -> dict[Any, Event]:
        return self.notes.setdefault(id(container), (container, {}))[1]

    def find_item(self, container: Any, key: Any, value: Any) -> Event | None:
        """Returns the event that put a value into a container, by its key if that still fits."""
        if not self.has_notes(container):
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


def holding(note: Event | None, value: Any) -> Event | None:
    """Returns a note only if it still tells of the very object that is found."""
    return note if note and note.value is value else None


def is_key(key: Any) -> bool:
    """Whether a key can be hashed without running any of the program's code."""
    return isinstance(key, (int, str)) or type(key) is tuple and all(map(is_key, key))

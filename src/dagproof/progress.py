"""Lets a long job report how far it is, without knowing who is watching."""

from collections.abc import Callable, Iterable, Iterator
from contextvars import ContextVar
from typing import TypeVar

Item = TypeVar("Item")

# Called with the job's description, the items done, and their total if it is known.
Watcher = Callable[[str, int, int | None], None]
watcher: ContextVar[Watcher | None] = ContextVar("watcher", default=None)


def track(items: Iterable[Item], description: str, total: int | None = None) -> Iterator[Item]:
    """Yield the items, and tell the watcher of each."""
    report = watcher.get()
    for done, item in enumerate(items):
        if report:
            report(description, done, total)
        yield item

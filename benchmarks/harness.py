"""Timing and reporting, shared by the suites."""

import resource
import time
from collections.abc import Callable, Iterable
from pathlib import Path
from statistics import median
from typing import NamedTuple

from benchmarks import graphs
from dagproof import Model


class Inputs(NamedTuple):
    network_folder: Path | None
    file_folder: Path | None

    def networks(self) -> dict[str, Model]:
        """The real networks, smallest first."""
        files = self.network_folder.glob("*.txt") if self.network_folder else ()
        return dict(sorted(((f.stem, Model.load(f)) for f in files), key=lambda item: len(item[1].variables)))

    def models(self, shapes: Iterable[tuple[Callable[[int], graphs.Arrows], int]]) -> dict[str, Model]:
        """The real networks, then a generated graph for each shape and size."""
        return self.networks() | {
            f"{shape.__name__}, {size:,} nodes": Model.parse(graphs.program(shape(size)))
            for shape, size in shapes
        }

    def file(self, name: str) -> Path | None:
        return next(self.file_folder.rglob(name), None) if self.file_folder else None


class Row(NamedTuple):
    task: str
    seconds: float
    peer: str = ""
    peer_seconds: float = 0

    def __str__(self) -> str:
        theirs = (
            f"{duration(self.peer_seconds)} | {self.peer_seconds / self.seconds:,.1f}x"
            if self.peer
            else " | "
        )
        return f"| {self.task} | {duration(self.seconds)} | {self.peer} | {theirs} |"


def duration(seconds: float) -> str:
    scale, unit = (1, "s") if seconds >= 1 else (1e3, "ms") if seconds >= 1e-3 else (1e6, "µs")
    return f"{float(f'{seconds * scale:.3g}'):g} {unit}"


def cpu_time() -> float:
    """Of this process and of the children that it has waited for."""
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def medians(*jobs: Callable[[], object], rounds: int = 7) -> list[float]:
    """The median CPU seconds of each job. They take turns, so that a busy spell slows all alike."""
    times: list[list[float]] = [[] for _ in jobs]
    for _ in range(rounds):
        for job, taken in zip(jobs, times, strict=True):
            start = cpu_time()
            job()
            taken.append(cpu_time() - start)
    return [median(taken) for taken in times]


def require_same(task: str, ours: object, theirs: object) -> None:
    if ours != theirs:
        raise SystemExit(f"{task}: the answers differ")

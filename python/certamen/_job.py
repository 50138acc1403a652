"""The limits of a call, and the line that shows its progress."""

import sys
import time
from collections.abc import Callable
from typing import TypedDict

from . import _native
from ._inputs import optional


class Limits(TypedDict, total=False):
    """The keywords of every call that solves or checks."""

    time_limit: float | None
    """Seconds, after which the call is undecided."""
    memory_limit: int | str | None
    """Bytes, or a size such as "8G", for the whole process."""
    threads: int | None
    budget: int | None
    """The checker's steps for each certificate."""
    input_limit: int | str | None
    """The size of the largest file to read, after decompression."""
    progress: bool | Callable[[str], object] | None
    """Whether to show progress, or a function that gets each line of it."""


class ProgressLine:
    """A line on standard error that is written over, and cleared at the end."""

    def __init__(self) -> None:
        self.start = time.monotonic()
        self.width = 0

    def __call__(self, line: str | None) -> None:
        text = "" if line is None else f"{time.monotonic() - self.start:.0f} s {line}"[:79]
        print(f"\r{text:{self.width}}", end="" if text else "\r", file=sys.stderr, flush=True)
        self.width = len(text)


def _is_watched() -> bool:
    return "ipykernel" in sys.modules or (sys.stderr is not None and sys.stderr.isatty())


def _display(
    progress: bool | Callable[[str], object] | None,
) -> Callable[[str | None], object] | None:
    if callable(progress):
        return lambda line: line is None or progress(line)
    return ProgressLine() if (_is_watched() if progress is None else progress) else None


def job(
    *,
    time_limit: float | None = None,
    memory_limit: int | str | None = None,
    threads: int | None = None,
    budget: int | None = None,
    input_limit: int | str | None = None,
    progress: bool | Callable[[str], object] | None = None,
) -> _native.Job:
    """Starts the clock of a call."""
    return _native.Job(
        time_limit,
        None if memory_limit is None else str(memory_limit),
        optional("threads", threads, 1),
        optional("budget", budget),
        None if input_limit is None else str(input_limit),
        _display(progress),
    )

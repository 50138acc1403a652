"""The limits of a call, and the line that shows its progress."""

import sys
from collections.abc import Callable
from typing import TypedDict

from . import _native
from ._inputs import natural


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


# The width of the progress line, which must not wrap.
WIDTH = 79


def _show(line: str | None, seconds: float) -> None:
    """Writes over the last line on standard error. No line clears it."""
    text = "" if line is None else f"{seconds:.0f} s {line}"
    print(f"\r{text:{WIDTH}.{WIDTH}}", end="" if text else "\r", file=sys.stderr, flush=True)


def _show_if_watched(line: str | None, seconds: float) -> None:
    if "ipykernel" in sys.modules or (sys.stderr is not None and sys.stderr.isatty()):
        _show(line, seconds)


def _display(
    progress: bool | Callable[[str], object],
) -> Callable[[str | None, float], object] | None:
    if callable(progress):
        return lambda line, _: line is None or progress(line)
    return _show if progress else None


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
        None if threads is None else natural("threads", threads, 1),
        None if budget is None else natural("budget", budget),
        None if input_limit is None else str(input_limit),
        _show_if_watched if progress is None else _display(progress),
    )

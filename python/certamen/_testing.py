"""Tests a solver that is a Python function, or a command."""

import ctypes
import threading
import time
import traceback
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple, Unpack

from . import _native
from ._inputs import File, natural, optional
from ._job import Limits, job
from ._results import Report

DEFAULT_CASES = 1000
DEFAULT_SHRINK_TIME = 60.0


class TestOptions(Limits, total=False):
    """The keywords of each game's `test`. Here `time_limit` is how long new cases are started."""

    seed: int
    cases: int | None
    """The most cases to run: 1000, or as many as `time_limit` allows."""
    exhaustive: int | None
    """Every case up to this size comes first."""
    max_size: int | None
    timeout: float
    """The seconds that the solver has for one case: 2."""
    shrink_time: float | None
    """The seconds to spend on shrinking a failure: 60, or 0 with `replay`."""
    replay: File | None
    """A file with the only case to run."""
    output: File | None
    """Where to save a failure, if not below certamen-failures."""


class Protocol(NamedTuple):
    """A game, and the translation between its commands' text and its functions' objects."""

    game: str
    read_case: Callable[[str], object]
    write_answer: Callable[[Any], str]
    winners_only: bool = False
    all_moves: bool = False
    infinite: bool = False


class Flags(NamedTuple):
    seed: int
    cases: int | None
    exhaustive: int | None
    max_size: int | None
    timeout: float
    shrink_time: float
    replay: File | None
    output: File | None
    winners_only: bool
    all_moves: bool
    infinite: bool


class Overdue(BaseException):
    """Raised in a solver that has run out of time. `except Exception` does not catch it."""


def run(
    protocol: Protocol,
    solver: Callable[[Any], object] | str,
    *,
    seed: int = 0,
    cases: int | None = None,
    exhaustive: int | None = None,
    max_size: int | None = None,
    timeout: float = 2,
    shrink_time: float | None = None,
    replay: File | None = None,
    output: File | None = None,
    **limits: Unpack[Limits],
) -> Report:
    if cases is None and limits.get("time_limit") is None:
        cases = DEFAULT_CASES
    if shrink_time is None:
        shrink_time = DEFAULT_SHRINK_TIME if replay is None else 0
    flags = Flags(
        seed=natural("seed", seed),
        cases=optional("cases", cases, 1),
        exhaustive=optional("exhaustive", exhaustive),
        max_size=optional("max_size", max_size, 1),
        timeout=timeout,
        shrink_time=shrink_time,
        replay=replay,
        output=output,
        winners_only=protocol.winners_only,
        all_moves=protocol.all_moves,
        infinite=protocol.infinite,
    )
    if isinstance(solver, str):
        return Report(_native.test_solver(protocol.game, solver, None, flags, job(**limits)))
    if not callable(solver):
        raise TypeError(f"a solver is a function or a command, not {solver!r}")

    def call(case: str, seconds: float) -> tuple[str, str, str]:
        return _trial(protocol, solver, protocol.read_case(case), seconds)

    name = getattr(solver, "__qualname__", repr(solver))
    return Report(_native.test_solver(protocol.game, name, call, flags, job(**limits)))


def _trial(
    protocol: Protocol, solver: Callable[[Any], object], case: object, seconds: float
) -> tuple[str, str, str]:
    """How the solver ended, its answer or the reason for none, and a traceback."""
    try:
        answer = _within(seconds, solver, case)
    except Overdue:
        return "timed out", "", ""
    except (Exception, SystemExit) as error:  # noqa: BLE001 - any of them is a crash
        # The first two frames are ours.
        frames = traceback.extract_tb(error.__traceback__)[2:]
        trace = [*traceback.format_list(frames[-5:]), *traceback.format_exception_only(error)]
        return "raised", _encodable(repr(error)), _encodable("".join(trace))
    try:
        text = answer if isinstance(answer, str) else protocol.write_answer(answer)
    except (TypeError, ValueError, LookupError) as error:
        return "unreadable", _encodable(f"the answer {answer!r:.80} cannot be read: {error}"), ""
    return "answered", _encodable(text), ""


def _encodable(text: str) -> str:
    return text.encode(errors="replace").decode()


def _within(seconds: float, solver: Callable[[Any], object], case: object) -> object:
    """Calls a solver, or raises Overdue. A call into C is not cut short, but is late all the same.

    An alarm would need Unix and the main thread, and Sage has its own use for that signal.
    """
    caller, running = ctypes.c_ulong(threading.get_ident()), threading.Lock()
    running.acquire()

    def watch() -> None:
        if not running.acquire(timeout=min(seconds, threading.TIMEOUT_MAX)):
            ctypes.pythonapi.PyThreadState_SetAsyncExc(caller, ctypes.py_object(Overdue))

    watcher = threading.Thread(target=watch, daemon=True)
    try:
        watcher.start()
        start = time.monotonic()
        answer = solver(case)
        # A generator has yet to do its work.
        answer = list(answer) if isinstance(answer, Iterator) else answer
        is_late = time.monotonic() - start > seconds
    finally:
        running.release()
        # After this, no exception is still on its way.
        watcher.join()
    if is_late:
        raise Overdue
    return answer

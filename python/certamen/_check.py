"""Checks certificates that are on disk."""

import os
from collections.abc import Iterable
from typing import Any, Literal, Unpack

from . import _games, _inputs, _native
from ._inputs import Board, File, Position
from ._job import Limits, job
from ._results import Report, Result


def check(
    certificate: File,
    *,
    lemmas: File | Iterable[File] = (),
    against: Position | Board | _games.Game | None = None,
    min_parity: bool = False,
    dead_ends: Literal["error", "lose"] = "error",
    **limits: Unpack[Limits],
) -> Result:
    """Checks a certificate, or raises Rejected.

    `lemmas` are files and folders with the certificates that it cites. With `against`, it must be
    about that position, board or game; `min_parity` and `dead_ends` say how the game is read.
    """
    work, reading = job(**limits), _games.reading(min_parity, dead_ends)
    places = [lemmas] if isinstance(lemmas, (str, os.PathLike)) else list(lemmas)
    subject = None if against is None else _subject(against, reading, work)
    if isinstance(subject, tuple):
        game, labels = subject
        return Result(_native.check(certificate, places, game, reading, work), labels.readers)
    return Result(_native.check(certificate, places, subject, reading, work))


def check_all(*paths: File, **limits: Unpack[Limits]) -> Report:
    """Checks the certificates in some files and folders, which may cite one another."""
    return Report(_native.check_all(paths, job(**limits)))


def _subject(
    given: Position | Board | _games.Game, reading: _games.Reading, work: _native.Job
) -> str | _games.Loaded:
    """Tells the games apart by their items: numbers, cells or rows, and vertices."""
    if isinstance(given, _games.Graph) or (isinstance(given, str) and _games.is_text(given)):
        return _games.load(given, reading, work)
    if isinstance(given, (str, os.PathLike)):
        return _inputs.board(given)
    items: list[Any] = list(given)
    if all(hasattr(item, "__index__") for item in items):
        return _inputs.position(items)
    if isinstance(items[0], str) or len(items[0]) == 2:
        return _inputs.board(items)
    return _games.load(items, reading, work)

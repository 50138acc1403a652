"""Python's numbers, collections and paths, as the text that the library reads."""

import operator
import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, SupportsIndex, TypeAlias

from ._errors import BadInput

File: TypeAlias = str | os.PathLike[str]
Position: TypeAlias = str | Iterable[SupportsIndex]
Board: TypeAlias = File | Iterable[Iterable[SupportsIndex]] | Iterable[str]


def integer(number: SupportsIndex) -> int:
    """Takes the integers of NumPy and Sage too, but no float and no truth value."""
    if number is True or number is False:
        raise TypeError(f"expected an integer, not {number}")
    return operator.index(number)


def natural(name: str, number: SupportsIndex, least: int = 0, most: int = 2**64 - 1) -> int:
    value = integer(number)
    if not least <= value <= most:
        raise BadInput(f"{name} is {value}, but must lie between {least} and {most}")
    return value


def optional(
    name: str, number: SupportsIndex | None, least: int = 0, most: int = 2**64 - 1
) -> int | None:
    return None if number is None else natural(name, number, least, most)


def position(numbers: Position) -> str:
    if isinstance(numbers, str):
        return numbers
    # Asking whether something is a Mapping is slow.
    if not isinstance(numbers, list) and isinstance(numbers, (bytes, Mapping)):
        raise TypeError(f"a position is text or a collection of numbers, not {numbers!r}")
    return str(list(map(integer, numbers)))


def cell(pair: Any) -> tuple[int, int]:
    try:
        x, y = pair
    except (TypeError, ValueError):
        raise BadInput(f"{pair!r} is no cell (x, y); a rectangle is written '5x4'") from None
    return integer(x), integer(y)


def board(shape: Board) -> str:
    if isinstance(shape, str):
        return shape
    if isinstance(shape, os.PathLike):
        # A file called 2x3 must not be read as that rectangle.
        return os.path.join(os.curdir, shape)
    items = list(shape)
    rows = [item for item in items if isinstance(item, str)]
    if not rows:
        return str([cell(item) for item in items])
    if len(rows) < len(items) or isinstance(shape, (set, frozenset)):
        raise BadInput("the rows of a drawing are strings in a list, from the top down")
    return "\n".join(row.rstrip("\r\n") for row in rows)


def source(given: File, marks: str = "\n") -> str | Path:
    """A string with one of the marks is the input itself. Anything else names a file."""
    is_text = isinstance(given, str) and any(mark in given for mark in marks)
    return str(given) if is_text else Path(given)

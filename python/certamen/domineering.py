"""Domineering, in which Left plays vertically.

A board is "5x4" (rows by columns), a drawing such as ".#|.#|.." or a list of its rows, a collection
of cells (x, y) with (0, 0) at the bottom left, or a file that holds one of these.
"""

import os
from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeAlias, Unpack

from . import _inputs, _native, _tables, _testing
from ._errors import BadInput
from ._inputs import Board, File
from ._job import Limits, job
from ._results import Report, Result
from ._value import Value, ValueLike

__all__ = ["Value", "audit", "census", "compare", "family", "solve", "test", "value"]

Answer: TypeAlias = "ValueLike | tuple[str, ValueLike]"


def value(board: Board, **limits: Unpack[Limits]) -> Result:
    """Proves a board's canonical `value`, which gives its `outcome`, `mean` and `temperature`."""
    return Result(_native.domineering_value(_inputs.board(board), job(**limits)))


def solve(
    board: Board,
    *,
    first: str | None = None,
    move: tuple[int, int] | None = None,
    **limits: Unpack[Limits],
) -> Result:
    """Proves a board's `outcome` and `winning_moves`.

    With `first`, "vertical" or "horizontal", it proves only the `winner` when that player starts,
    and with `move` when they start there. A move is named by its upper or right-hand cell.
    """
    cell = None if move is None else _inputs.cell(move)
    if cell is not None and max(map(abs, cell)) >= 2**63:
        raise BadInput(f"{cell} is not on the board")
    return Result(_native.domineering_solve(_inputs.board(board), first, cell, job(**limits)))


def compare(board: Board, other: "Board | ValueLike", **limits: Unpack[Limits]) -> Result:
    """Proves the `relation` of a board to a board or a value: greater, less, equal or confused."""
    text = _inputs.board(other) if isinstance(other, (Iterable, os.PathLike)) else str(Value(other))
    return Result(_native.domineering_compare(_inputs.board(board), text, job(**limits)))


def family(rectangles: str, *, start: int | None = None, **limits: Unpack[Limits]) -> Result:
    """Proves the `eventual_outcome` of rectangles such as "3 x n", and lists the `exceptions`.

    A hard n may stay `open`, unless it is at least `start`.
    """
    least = _inputs.optional("start", start, 1, 2**32 - 1)
    return Result(_native.domineering_family(rectangles, least, job(**limits)))


def census(cells: int, *, value: "ValueLike | None" = None, **limits: Unpack[Limits]) -> Result:
    """Proves the greatest `temperature` of the connected boards of at most this many cells, and
    which `boards` reach it. With `value`, it proves which of them have that value."""
    most = _inputs.natural("cells", cells, 1, 255)
    form = None if value is None else Value(value)._form
    return Result(_native.domineering_census(most, form, job(**limits)))


def audit(
    table: _tables.Table,
    *,
    columns: Mapping[str, str | int] | None = None,
    no_header: bool = False,
    row_time_limit: float = 10,
    output: File | None = None,
    **limits: Unpack[Limits],
) -> Report:
    """Judges each row of a table: a `board`, with its `value`, `outcome`, `temperature` or `mean`.

    `columns` maps these roles to other headers, and `output` is a folder for the certificates.
    """
    flags = _tables.Flags(_tables.roles(columns), no_header, False, row_time_limit, output)
    return _tables.audit("domineering", table, flags, job(**limits))


def test(
    solver: Callable[[frozenset[tuple[int, int]]], Answer] | str,
    **options: Unpack[_testing.TestOptions],
) -> Report:
    """Tests a solver on generated boards, and follows a `failure` to a smallest board.

    A function gets the cells. It gives "L", "R", "N" or "P", a value, or a pair of both.
    """
    return _testing.run(_testing.Protocol("domineering", _case, _answer), solver, **options)


def _case(drawing: str) -> frozenset[tuple[int, int]]:
    rows = enumerate(reversed(drawing.strip().split("|")))
    return frozenset((x, y) for y, row in rows for x, mark in enumerate(row) if mark == ".")


def _answer(answer: Any) -> str:
    if isinstance(answer, tuple):
        outcome, game = answer
        return f"{outcome} {Value(game)}"
    return str(Value(answer))

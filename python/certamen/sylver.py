"""Sylver Coinage. A position is a collection of numbers, or text such as "4, 11, 13, 14"."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeAlias, Unpack

from . import _inputs, _native, _tables, _testing
from ._inputs import File, Position
from ._job import Limits, job
from ._results import Report, Result

__all__ = ["audit", "family", "pairs", "solve", "test"]

Answer: TypeAlias = str | Iterable[int] | tuple[str, Iterable[int]]


def solve(
    position: Position,
    *,
    all_moves: bool = False,
    explicit: bool = False,
    move_bound: int | None = None,
    effort: int | None = None,
    **limits: Unpack[Limits],
) -> Result:
    """Proves who wins a position, finite or not: `outcome`, `winning_moves` and `complete`.

    `all_moves` proves that no other move wins, and `explicit` uses no theorem. Where no rule can
    prove P, moves up to `move_bound` are tried, for `effort` million steps.
    """
    bound = _inputs.optional("move_bound", move_bound, 2, 1_000_000)
    steps = _inputs.optional("effort", effort)
    text = _inputs.position(position)
    return Result(_native.sylver_solve(text, all_moves, explicit, bound, steps, job(**limits)))


def family(
    terms: str, *, where: str | None = None, start: int | None = None, **limits: Unpack[Limits]
) -> Result:
    """Proves the `outcome` of a family such as "4, x, x + 2, 6" for every x but its `exceptions`.

    `where` is a condition such as "x % 4 == 1", and no x is below `start`.
    """
    least = _inputs.optional("start", start, 0, 2**32 - 1)
    return Result(_native.sylver_family(terms, where, least, job(**limits)))


def pairs(up_to: int, **limits: Unpack[Limits]) -> Result:
    """Proves the list of `pairs`: the P-positions {4, q, x} with odd q < x and q <= `up_to`."""
    bound = _inputs.natural("up_to", up_to, 0, 2**32 - 1)
    return Result(_native.sylver_pairs(bound, job(**limits)))


def audit(
    table: _tables.Table,
    *,
    all_moves: bool = False,
    columns: Mapping[str, str | int] | None = None,
    no_header: bool = False,
    row_time_limit: float = 10,
    output: File | None = None,
    **limits: Unpack[Limits],
) -> Report:
    """Judges each row of a table: a `position`, with its `outcome`, `winning_moves` or both.

    `columns` maps these roles to other headers, and `output` is a folder for the certificates.
    """
    flags = _tables.Flags(_tables.roles(columns), no_header, all_moves, row_time_limit, output)
    return _tables.audit("sylver", table, flags, job(**limits))


def test(
    solver: Callable[[tuple[int, ...]], Answer] | str,
    *,
    all_moves: bool = False,
    infinite: bool = False,
    **options: Unpack[_testing.TestOptions],
) -> Report:
    """Tests a solver on generated positions, and follows a `failure` to a smallest position.

    A function gets the minimal generators. It gives "P" or "N", winning moves, or a pair of both.
    """
    protocol = _testing.Protocol("sylver", _case, _answer, all_moves=all_moves, infinite=infinite)
    return _testing.run(protocol, solver, **options)


def _case(text: str) -> tuple[int, ...]:
    return tuple(int(number) for number in text.split(",") if number.strip())


def _answer(answer: Any) -> str:
    if isinstance(answer, tuple) and answer and isinstance(answer[0], str):
        outcome, moves = answer
        return f"{outcome} {_inputs.position(moves)}"
    return _inputs.position(answer)

"""Parity games, in which Even wins a play if its largest recurring priority is even.

A game is a file, its text, a list of vertices (id, priority, owner, successors), or a networkx
graph whose nodes have the attributes `priority` and `owner`. A player is 0 or "even", 1 or "odd".
With `min_parity` the least priority decides. With dead_ends="lose" a player who cannot move loses.
"""

import os
from collections.abc import Callable, Hashable, Iterable
from typing import Any, Literal, Unpack

from . import _games, _inputs, _native, _testing
from ._games import Game, Player, Solution, Vertex
from ._inputs import File
from ._job import Limits, job
from ._results import Report, Result

__all__ = [
    "Vertex",
    "attractor",
    "audit",
    "audit_controller",
    "measure",
    "solve",
    "synthesize",
    "test",
]


class Options(Limits, total=False):
    """The limits, and what a game's file does not say."""

    min_parity: bool
    dead_ends: Literal["error", "lose"]
    ignore_header: bool
    """Whether to read a game though its header promises more ids than it has."""


def solve(
    game: Game,
    *,
    start: Hashable | None = None,
    strategies: bool = False,
    algorithm: str | None = None,
    **options: Unpack[Options],
) -> Result:
    """Proves who wins each vertex: `regions`, `won_by_even`, `won_by_odd` and, if they are asked
    for, `strategies`. With `start`, it need prove only the `winner` of that vertex."""
    (native, labels), work = _load(game, **options)
    id = None if start is None else labels.id(start)
    return Result(_native.parity_solve(native, algorithm, strategies, id, work), labels.readers)


def measure(game: Game, **options: Unpack[Options]) -> Result:
    """Proves the `regions` by Jurdziński's small progress `measures`."""
    (native, labels), work = _load(game, **options)
    return Result(_native.parity_measure(native, work), labels.readers)


def attractor(
    game: Game, player: Player, target: Iterable[Any], **options: Unpack[Options]
) -> Result:
    """Proves the `ranks` from which a player forces a visit to the target. The rest is a `trap`."""
    (native, labels), work = _load(game, **options)
    ids = [labels.id(vertex) for vertex in target]
    finding = _native.parity_attractor(native, _games.is_odd(player), ids, work)
    return Result(finding, labels.readers)


def audit(
    game: Game,
    solution: Solution,
    *,
    partial: bool = False,
    player: Player | None = None,
    winners_only: bool = False,
    **options: Unpack[Options],
) -> Result:
    """Proves the `verdict` on a solution: correct, wrong or incomplete. Only correct is true.

    A solution is a paritysol file, its text, a mapping from vertices to winners, or a pair of that
    and a mapping from vertices to moves. `partial` lets it leave things out. So do `player` and
    `winners_only`, which judge only that player's moves, or none.
    """
    (native, labels), work = _load(game, **options)
    if isinstance(solution, (str, os.PathLike)):
        claimed = _inputs.source(solution, ";\n")
    else:
        claimed = _games.paritysol(solution, labels)
    judged = None if player is None else _games.is_odd(player)
    finding = _native.parity_audit(native, claimed, partial, judged, winners_only, work)
    return Result(finding, labels.readers)


def synthesize(
    specification: File, *, controller: File | None = None, **limits: Unpack[Limits]
) -> Result:
    """Proves whether a specification in extended HOA, a file or its text, is `realizable`.

    If it is, an audited `controller` is written to that file: .aag, .aig or .hoa.
    """
    return Result(_native.synthesize(_inputs.source(specification), controller, job(**limits)))


def audit_controller(specification: File, controller: File, **limits: Unpack[Limits]) -> Result:
    """Proves the `verdict` on a circuit in AIGER or a Mealy machine in HOA, a file or its text."""
    source, said = _inputs.source(specification), _inputs.source(controller)
    return Result(_native.audit_controller(source, said, job(**limits)))


def test(
    solver: Callable[[list[Vertex]], Solution] | str,
    *,
    winners_only: bool = False,
    **options: Unpack[_testing.TestOptions],
) -> Report:
    """Tests a solver on generated max-parity games, and shrinks a `failure`.

    A function gets the vertices, whose ids are 0, 1, 2, …, and gives a solution as for `audit`.
    """
    protocol = _testing.Protocol("parity", _case, _answer, winners_only=winners_only)
    return _testing.run(protocol, solver, **options)


def _load(
    game: Game,
    *,
    min_parity: bool = False,
    dead_ends: str = "error",
    ignore_header: bool = False,
    **limits: Unpack[Limits],
) -> tuple[_games.Loaded, _native.Job]:
    work = job(**limits)
    return _games.load(game, _games.reading(min_parity, dead_ends, ignore_header), work), work


def _case(text: str) -> list[Vertex]:
    rows = _native.Game.read(text, _games.reading(False, "error"), job(progress=False)).vertices()
    return [Vertex(*row) for row in rows]


def _answer(solution: Any) -> str:
    return _games.paritysol(solution, _games.PLAIN_IDS)

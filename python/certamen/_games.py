"""Parity games and their solutions, from graphs, lists and mappings with any labels."""

import os
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple, Protocol, TypeAlias, runtime_checkable

from . import _inputs, _native
from ._errors import BadInput
from ._inputs import File
from ._results import Readers

Player: TypeAlias = int | str
Winners: TypeAlias = Mapping[Any, Player] | list[Player]
Solution: TypeAlias = File | Winners | tuple[Winners, Mapping[Any, Any]]


class Vertex(NamedTuple):
    """A vertex of a parity game. Its owner is 0 for Even and 1 for Odd."""

    id: int
    priority: int
    owner: int
    successors: list[int]


@runtime_checkable
class Graph(Protocol):
    """What is used of a networkx graph. Its nodes have the attributes `priority` and `owner`."""

    @property
    def nodes(self) -> Any: ...
    @property
    def adj(self) -> Any: ...


Game: TypeAlias = File | Graph | Iterable[tuple[Any, int, Player, Iterable[Any]]]


# Whether the least priority decides, dead ends lose, and the header is ignored.
Reading: TypeAlias = tuple[bool, bool, bool]


def reading(min_parity: bool, dead_ends: str, ignore_header: bool = False) -> Reading:
    if dead_ends not in ("error", "lose"):
        raise BadInput(f"dead_ends is 'error' or 'lose', not {dead_ends!r}")
    return min_parity, dead_ends == "lose", ignore_header


def is_odd(player: Player) -> bool:
    word = str(player).lower() if isinstance(player, str) else str(_inputs.integer(player))
    if word not in ("0", "even", "1", "odd"):
        raise BadInput(f"{player!r} is no player; 0 is 'even' and 1 is 'odd'")
    return word in ("1", "odd")


def is_text(game: str) -> bool:
    """Whether a string is a game, and not a file, a position or a board."""
    return ";" in game or game.lstrip().startswith(("HOA:", '{"'))


class Labels:
    """The id of each vertex: its label if all are natural numbers, and else its place."""

    def __init__(self, labels: Sequence[Any] = ()) -> None:
        are_ids = all(hasattr(v, "__index__") and 0 <= v < 2**64 for v in labels)
        self.labels = [] if are_ids else labels
        self.ids = {label: place for place, label in enumerate(self.labels)}
        if len(self.ids) < len(self.labels):
            twice = next(v for place, v in enumerate(labels) if self.ids[v] != place)
            raise BadInput(f"vertex {twice!r} is defined twice")

    def id(self, label: Any) -> int:
        if label in self.ids:
            return self.ids[label]
        if self.ids or not hasattr(label, "__index__"):
            raise BadInput(f"the game has no vertex {label!r}")
        return _inputs.natural("a vertex", label)

    def label(self, id: int | str) -> Hashable:
        return self.labels[int(id)] if self.labels else int(id)

    @cached_property
    def readers(self) -> Readers:
        """Puts the labels back into the fields that name vertices."""

        def listed(ids: list[int]) -> list[Hashable]:
            return [self.label(id) for id in ids]

        def keyed(field: dict[str, object]) -> dict[Hashable, object]:
            return {self.label(id): entry for id, entry in field.items()}

        def moves(field: dict[str, int]) -> dict[Hashable, Hashable]:
            return {self.label(id): self.label(to) for id, to in field.items()}

        readers: dict[str, Callable[[Any], object]] = {
            "strategies": lambda field: {player: moves(own) for player, own in field.items()},
            "measures": lambda field: {player: keyed(own) for player, own in field.items()},
            "ranks": keyed,
        }
        if self.labels:
            readers["regions"] = lambda field: {player: listed(v) for player, v in field.items()}
            readers["trap"] = readers["wrong_winners"] = listed
        return readers


PLAIN_IDS = Labels()

Loaded: TypeAlias = tuple[_native.Game, Labels]


def load(game: Game, reading: Reading, work: _native.Job) -> Loaded:
    if isinstance(game, list):
        # Taking vertices apart here costs more than solving a small game, so plain ones go straight
        # through. Whatever is refused is converted below, or refused there in better words.
        try:
            return _native.Game.build(game, (), reading), PLAIN_IDS
        except (TypeError, ValueError, OverflowError):
            pass
    if isinstance(game, (str, os.PathLike)):
        source = game if isinstance(game, str) and is_text(game) else Path(game)
        return _native.Game.read(source, reading, work), PLAIN_IDS
    rows = _vertices(game) if isinstance(game, Graph) else [_vertex(row) for row in game]
    labels = Labels([row[0] for row in rows])
    vertices = [
        (
            labels.id(label),
            _inputs.natural("a priority", priority),
            is_odd(owner),
            [labels.id(successor) for successor in successors],
        )
        for label, priority, owner, successors in rows
    ]
    names = [str(label) for label in labels.labels]
    return _native.Game.build(vertices, names, reading), labels


def _vertex(row: Any) -> tuple[Any, Any, Any, Any]:
    try:
        label, priority, owner, successors = row
    except (TypeError, ValueError):
        raise BadInput(f"{row!r} is no vertex (id, priority, owner, successors)") from None
    return label, priority, owner, successors


def _vertices(graph: Graph) -> list[tuple[Any, Any, Any, Any]]:
    vertices = []
    for node, data in graph.nodes.items():
        if "priority" not in data or "owner" not in data:
            raise BadInput(f"node {node!r} needs the attributes 'priority' and 'owner'")
        vertices.append((node, data["priority"], data["owner"], graph.adj[node]))
    return vertices


def paritysol(solution: Any, labels: Labels) -> str:
    """The text of some winners, or of a pair of winners and moves."""
    winners, moves = solution if isinstance(solution, tuple) else (solution, {})
    if isinstance(winners, list):
        winners = {labels.label(place): winner for place, winner in enumerate(winners)}
    if not isinstance(winners, Mapping) or not isinstance(moves, Mapping):
        raise TypeError("a solution is a mapping of winners, or a pair of that and one of moves")
    if stray := [vertex for vertex in moves if vertex not in winners]:
        raise BadInput(f"vertex {stray[0]!r} has a move but no winner")
    lines = ["paritysol 0;"]
    for vertex, winner in winners.items():
        move = "" if moves.get(vertex) is None else f" {labels.id(moves[vertex])}"
        lines.append(f"{labels.id(vertex)} {is_odd(winner):d}{move};")
    return "\n".join(lines)

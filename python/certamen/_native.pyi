from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Self, final

from . import _tables, _testing
from ._games import Reading
from ._inputs import File

__all__ = [
    "VERSION",
    "Finding",
    "Form",
    "Game",
    "Job",
    "audit_table",
    "check",
    "check_all",
    "domineering_census",
    "domineering_compare",
    "domineering_family",
    "domineering_solve",
    "domineering_value",
    "parity_attractor",
    "parity_audit",
    "parity_measure",
    "parity_solve",
    "run_ledgers",
    "sylver_family",
    "sylver_pairs",
    "sylver_solve",
    "test_solver",
]

VERSION: str

@final
class Job:
    def __new__(
        cls,
        time: float | None,
        memory: str | None,
        threads: int | None,
        budget: int | None,
        input_size: str | None,
        progress: Callable[[str | None, float], object] | None,
    ) -> Self: ...

@final
class Finding:
    def is_ok(self) -> bool: ...
    def text(self) -> str: ...
    def json(self) -> str: ...
    def field(self, name: str) -> str | None: ...
    def render(self, format: str, job: Job) -> str: ...
    def save(self, path: File, job: Job) -> None: ...

@final
class Form:
    def __new__(cls, text: str) -> Self: ...
    def text(self) -> str: ...
    def negated(self) -> Form: ...
    def plus(self, other: Form, job: Job) -> Form: ...
    def compare(self, other: Form) -> str: ...
    def outcome(self) -> str: ...
    def number(self) -> str | None: ...
    def stops(self) -> tuple[str, str]: ...
    def mean_and_temperature(self) -> tuple[str, str]: ...

@final
class Game:
    @staticmethod
    def read(source: str | Path, reading: Reading, job: Job) -> Game: ...
    @staticmethod
    def build(vertices: Sequence[object], names: Sequence[str], reading: Reading) -> Game: ...
    def vertices(self) -> list[tuple[int, int, int, list[int]]]: ...

def sylver_solve(
    position: str,
    all_moves: bool,
    explicit: bool,
    move_bound: int | None,
    effort: int | None,
    job: Job,
) -> Finding: ...
def sylver_family(terms: str, condition: str | None, start: int | None, job: Job) -> Finding: ...
def sylver_pairs(up_to: int, job: Job) -> Finding: ...
def domineering_value(board: str, job: Job) -> Finding: ...
def domineering_solve(
    board: str, first: str | None, opening: tuple[int, int] | None, job: Job
) -> Finding: ...
def domineering_compare(board: str, other: str, job: Job) -> Finding: ...
def domineering_family(family: str, start: int | None, job: Job) -> Finding: ...
def domineering_census(cells: int, value: Form | None, job: Job) -> Finding: ...
def parity_solve(
    game: Game, algorithm: str | None, strategies: bool, start: int | None, job: Job
) -> Finding: ...
def parity_measure(game: Game, job: Job) -> Finding: ...
def parity_attractor(game: Game, is_odd: bool, target: list[int], job: Job) -> Finding: ...
def parity_audit(
    game: Game,
    solution: str | Path,
    partial: bool,
    judged: bool | None,
    winners_only: bool,
    job: Job,
) -> Finding: ...
def check(
    path: File, lemmas: Sequence[File], against: str | Game | None, reading: Reading, job: Job
) -> Finding: ...
def check_all(paths: Sequence[File], job: Job) -> Finding: ...
def run_ledgers(
    ledgers: list[str | Path], deep: bool, bundle: File | None, check_only: bool, job: Job
) -> Finding: ...
def audit_table(game: str, table: str | Path, flags: _tables.Flags, job: Job) -> Finding: ...
def test_solver(
    game: str,
    name: str,
    call: Callable[[str, float], tuple[str, str, str]] | None,
    flags: _testing.Flags,
    job: Job,
) -> Finding: ...

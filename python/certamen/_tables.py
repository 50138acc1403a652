"""Audits tables of results that are files, text, or rows in memory."""

import json
import math
import os
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple, TypeAlias

from . import _inputs, _native
from ._inputs import File
from ._results import Report

Table: TypeAlias = File | Iterable[Mapping[str, Any]]


class Flags(NamedTuple):
    columns: list[tuple[str, str]]
    no_header: bool
    all_moves: bool
    row_time_limit: float
    output: File | None


def roles(columns: Mapping[str, str | int] | None) -> list[tuple[str, str]]:
    return [(role, str(header)) for role, header in (columns or {}).items()]


def audit(game: str, table: Table, flags: Flags, work: _native.Job) -> Report:
    if isinstance(table, (str, os.PathLike)):
        return Report(_native.audit_table(game, _inputs.source(table), flags, work))
    lines = "\n".join(json.dumps(_row(game, row)) for row in table)
    return Report(_native.audit_table(game, lines, flags, work))


def _row(game: str, row: Mapping[str, Any]) -> dict[str, str]:
    if not isinstance(row, Mapping):
        raise TypeError(f"a row is a mapping, not {row!r}; a DataFrame has to_dict('records')")
    return {str(header): _cell(game, cell) for header, cell in row.items()}


def _cell(game: str, cell: Any) -> str:
    # pandas marks an empty cell with NaN.
    if cell is None or (isinstance(cell, float) and math.isnan(cell)):
        return ""
    if isinstance(cell, str) or not isinstance(cell, Iterable):
        return str(cell)
    return _inputs.position(cell) if game == "sylver" else _inputs.board(cell)

"""Ledgers of claims. A ledger is a TOML file, or its text."""

from typing import Unpack

from . import _inputs, _native
from ._errors import BadInput
from ._inputs import File
from ._job import Limits, job
from ._results import Report

__all__ = ["run"]


def run(
    *ledgers: File,
    deep: bool = False,
    output: File | None = None,
    check_only: File | None = None,
    **limits: Unpack[Limits],
) -> Report:
    """Grades the `claims` of some ledgers, or else of the built-in ones.

    `output` is a folder for the certificates. With `check_only`, such a folder, nothing is solved.
    `deep` uses the wider ranges that claims give under that key.
    """
    if output is not None and check_only is not None:
        raise BadInput("check_only solves nothing, so there is nothing to write to output")
    sources = [_inputs.source(ledger) for ledger in ledgers]
    bundle = output if check_only is None else check_only
    return Report(_native.run_ledgers(sources, deep, bundle, check_only is not None, job(**limits)))

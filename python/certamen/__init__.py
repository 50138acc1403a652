"""Solves parity games, Sylver Coinage and Domineering, and checks a certificate for each answer.

>>> certamen.sylver.solve([4, 11, 13, 14], all_moves=True).winning_moves
[5, 7]
>>> certamen.domineering.value("2x3").value
Value('{2|-1/2}')
"""

from . import _native, claims, domineering, parity, sylver
from ._check import check, check_all
from ._errors import BadInput, Error, Rejected, Undecided
from ._job import Limits
from ._results import Page, Report, Result
from ._value import Value

__version__ = _native.VERSION

__all__ = [
    "BadInput",
    "Error",
    "Limits",
    "Page",
    "Rejected",
    "Report",
    "Result",
    "Undecided",
    "Value",
    "check",
    "check_all",
    "claims",
    "domineering",
    "parity",
    "sylver",
]

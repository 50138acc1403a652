"""Values of games, as Python numbers are written."""

import operator
from fractions import Fraction
from numbers import Rational
from typing import TypeAlias

from . import _native
from ._errors import BadInput
from ._job import job

ValueLike: TypeAlias = "Value | str | int | Fraction | float"


class Value:
    """A short combinatorial game in canonical form, such as Value("{2|0} - 1") or Value("^*").

    Values add, negate and compare, with one another, with numbers and with text. The order is
    partial: `not a <= b` does not give `a > b`. Arithmetic is not certified, as a Result is.
    """

    __module__ = "certamen"
    __slots__ = ("_form",)
    _form: _native.Form

    def __init__(self, value: ValueLike = 0) -> None:
        form = _form_of(value)
        if form is None:
            raise TypeError(f"a value is text or a number, not {value!r}")
        self._form = form

    @property
    def outcome(self) -> str:
        """Who wins: L, R, N or P."""
        return self._form.outcome()

    @property
    def number(self) -> Fraction | None:
        """The number that the game equals, if it equals one."""
        number = self._form.number()
        return None if number is None else Fraction(number)

    @property
    def stops(self) -> tuple[Fraction, Fraction]:
        """The Left stop and the Right stop."""
        left, right = self._form.stops()
        return Fraction(left), Fraction(right)

    @property
    def mean(self) -> Fraction:
        """What the game is worth, on average, among many copies of itself."""
        return Fraction(self._form.mean_and_temperature()[0])

    @property
    def temperature(self) -> Fraction:
        """The temperature. A number with denominator d has -1/d."""
        return Fraction(self._form.mean_and_temperature()[1])

    def compare(self, other: ValueLike) -> str:
        """How this game stands to another: greater, less, equal or confused."""
        return self._form.compare(Value(other)._form).lower()

    def __add__(self, other: ValueLike) -> "Value":
        form = _form_of(other)
        return NotImplemented if form is None else _wrapped(self._form.plus(form, job()))

    def __radd__(self, other: ValueLike) -> "Value":
        return self.__add__(other)

    def __sub__(self, other: ValueLike) -> "Value":
        form = _form_of(other)
        return NotImplemented if form is None else self + _wrapped(form.negated())

    def __rsub__(self, other: ValueLike) -> "Value":
        return (-self).__add__(other)

    def __neg__(self) -> "Value":
        return _wrapped(self._form.negated())

    def __pos__(self) -> "Value":
        return self

    def __eq__(self, other: object) -> bool:
        try:
            form = _form_of(other)
        except BadInput:
            return False
        return NotImplemented if form is None else self._form.compare(form) == "Equal"

    def __lt__(self, other: ValueLike) -> bool:
        return self.compare(other) == "less"

    def __le__(self, other: ValueLike) -> bool:
        return self.compare(other) in ("less", "equal")

    def __gt__(self, other: ValueLike) -> bool:
        return self.compare(other) == "greater"

    def __ge__(self, other: ValueLike) -> bool:
        return self.compare(other) in ("greater", "equal")

    def __bool__(self) -> bool:
        return self.outcome != "P"

    def __hash__(self) -> int:
        number = self.number
        return hash(str(self) if number is None else number)

    def __reduce__(self) -> tuple[type["Value"], tuple[str]]:
        return Value, (str(self),)

    def __str__(self) -> str:
        return self._form.text()

    def __repr__(self) -> str:
        return f"Value({str(self)!r})"


def _wrapped(form: _native.Form) -> Value:
    value = Value.__new__(Value)
    value._form = form
    return value


def _form_of(value: object) -> _native.Form | None:
    if isinstance(value, Value):
        return value._form
    if isinstance(value, bool):
        return None
    if isinstance(value, (str, Rational)):
        return _native.Form(str(value))
    if isinstance(value, float):
        try:
            exact = Fraction(value)
        except (ValueError, OverflowError):
            raise BadInput(f"{value} is no value of a game") from None
        return _native.Form(str(exact))
    return _native.Form(str(operator.index(value))) if hasattr(value, "__index__") else None

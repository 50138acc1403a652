"""What calls return: the fields of the command line's JSON object, as attributes."""

import html
import json
from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import Any, NoReturn, TypeAlias, Unpack

from . import _native
from ._errors import BadInput, Undecided
from ._inputs import File
from ._job import Limits, job
from ._value import Value

Readers: TypeAlias = Mapping[str, Callable[[Any], object]]

# The seconds that a page may solve on, as for `certamen show`, and that a picture may take unasked.
PAGE_TIME = 60
PICTURE_TIME = 5

# The fields that JSON can hold only as text.
NUMBERS: Readers = {
    "value": Value,
    "left_stop": Fraction,
    "right_stop": Fraction,
    "mean": Fraction,
    "temperature": Fraction,
}


class Page(str):
    """The text of a self-contained page, which a notebook shows in a frame."""

    __module__ = "certamen"
    __slots__ = ()

    def _repr_html_(self) -> str:
        frame = 'sandbox="allow-scripts" title="certamen" style="width:100%;height:42rem;border:0"'
        return f'<iframe {frame} srcdoc="{html.escape(self)}"></iframe>'

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(f"<a page of {len(self)} characters>")


class Fields:
    """What a Result and a Report share."""

    __slots__ = ("_finding", "_read", "_readers")

    def __init__(self, finding: _native.Finding, readers: Readers = NUMBERS) -> None:
        if not isinstance(finding, _native.Finding):
            raise TypeError("only solving or checking gives a result")
        self._finding = finding
        self._readers = readers
        self._read: dict[str, Any] = {}

    @property
    def ok(self) -> bool:
        """Whether the command would exit with status 0. This is also the truth value."""
        return self._finding.is_ok()

    def to_dict(self) -> dict[str, Any]:
        """The JSON object, as the command line prints it."""
        fields: dict[str, Any] = json.loads(self._finding.json())
        return fields

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        if name not in self._read:
            text = self._finding.field(name)
            if text is None:
                raise AttributeError(f"no field {name!r}; there are {', '.join(self.to_dict())}")
            field, read = json.loads(text), self._readers.get(name)
            self._read[name] = field if read is None or field is None else read(field)
        return self._read[name]

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self.to_dict()]

    def __bool__(self) -> bool:
        return self.ok

    def __repr__(self) -> str:
        return self._finding.text()

    def __reduce__(self) -> NoReturn:
        raise TypeError("a result is not pickled, since a copy would be unchecked; save it")


class Result(Fields):
    """A statement that the checker has accepted, with its certificate."""

    __module__ = "certamen"
    __slots__ = ()

    def save(self, path: File) -> None:
        """Writes the certificate (.cert, .json), or a view of it (.svg, .dot, .html, .txt)."""
        self._finding.save(path, job(time_limit=PAGE_TIME))

    def explain(self, **limits: Unpack[Limits]) -> str:
        """The strategy in words, as `certamen show` prints it."""
        return self._finding.render("txt", job(**limits))

    def svg(self, **limits: Unpack[Limits]) -> str:
        """The game, the gaps, the 4-pairs, or the board and its thermograph."""
        return self._finding.render("svg", job(**limits))

    def page(self, **limits: Unpack[Limits]) -> Page:
        """A page on which to play against the proof."""
        limits.setdefault("time_limit", PAGE_TIME)
        return Page(self._finding.render("html", job(**limits)))

    def _repr_svg_(self) -> str | None:
        try:
            return self.svg(time_limit=PICTURE_TIME, progress=False)
        except (BadInput, Undecided):
            # What is too large to draw is shown as text.
            return None


class Report(Fields):
    """The verdicts on many cases: a ledger, a table, a solver's test, or a folder of proofs."""

    __module__ = "certamen"
    __slots__ = ()

    def save(self, path: File) -> None:
        """Writes the report as .json, .txt or JUnit .xml; a table's also as .csv, and a ledger's
        as .md or .html."""
        self._finding.save(path, job())

    def _repr_html_(self) -> str | None:
        try:
            return Page(self._finding.render("html", job()))._repr_html_()
        except BadInput:
            # Only a ledger has a page.
            return None

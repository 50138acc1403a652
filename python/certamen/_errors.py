"""The three ways in which a call ends without a proof."""


class Error(Exception):
    """There is no checked result. Nothing is claimed."""

    __module__ = "certamen"

    def __str__(self) -> str:
        return str(self.args[0]) if self.args else ""


class BadInput(Error, ValueError):
    """The input is malformed, or a file cannot be read or written."""

    __module__ = "certamen"


class Undecided(Error):
    """A limit was reached, or no rule applies. `cause` is time, memory, budget or other."""

    __module__ = "certamen"

    def __init__(self, reason: str, cause: str) -> None:
        super().__init__(reason, cause)
        self.cause = cause


class Rejected(Error):
    """The checker refused a certificate. `rule` is the rule's name in SPEC.md."""

    __module__ = "certamen"

    def __init__(self, reason: str, rule: str) -> None:
        super().__init__(reason, rule)
        self.rule = rule

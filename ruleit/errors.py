"""The errors that ruleit reports, and the places they point to."""

from bisect import bisect
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from difflib import get_close_matches

_EXCERPT_REACH = 100
MOST_ERRORS = 100
_SUGGESTION_REACH = 250


@dataclass(frozen=True)
class Place:
    """A position in a file. Lines and columns count from 1."""

    file: str
    line: int = 1
    column: int = 1
    excerpt: str = ""  # the whole line
    width: int = 1

    @classmethod
    def within(cls, file: str, text: str, start: int, end: int | None = None) -> "Place":
        line_start = text.rfind("\n", 0, start) + 1
        line_end = text.find("\n", start)
        excerpt = text[line_start : len(text) if line_end < 0 else line_end].rstrip()
        width = min(end or start, line_start + len(excerpt)) - start
        return cls(file, text.count("\n", 0, start) + 1, start - line_start + 1, excerpt, max(width, 1))

    def __str__(self) -> str:
        return f"{self.file}:{self.line}:{self.column}"

    def pointer(self) -> str:
        """The line, with carets under the place."""
        if not self.excerpt:
            return ""
        first = max(self.column - 1 - _EXCERPT_REACH, 0)
        shown = self.excerpt[first : self.column + _EXCERPT_REACH].replace("\t", " ")
        return f"\n    {shown}\n    {' ' * (self.column - 1 - first)}{'^' * min(self.width, _EXCERPT_REACH)}"


class RuleitError(Exception):
    """The root of every error that bad input or bad usage raises."""

    def __init__(self, message: str, place: Place | None = None) -> None:
        super().__init__(message, place)
        self.message = message
        self.place = place

    def __str__(self) -> str:
        return f"{self.place}: {self.message}{self.place.pointer()}" if self.place else self.message


class InputError(RuleitError):
    """A document, labelled data or a confidence file cannot be read."""


class ModelError(RuleitError):
    """A model or an analyser cannot be loaded, or does not fit its use."""


class RuleError(RuleitError):
    """A rule file or a word list is broken. `errors` holds every fault found, this one first."""

    others: Sequence["RuleError"] = ()

    @property
    def errors(self) -> list["RuleError"]:
        return [RuleError(self.message, self.place), *self.others]

    def __str__(self) -> str:
        return "\n".join([super().__str__(), *map(str, self.others)])


def raise_together(errors: Iterable[RuleError]) -> None:
    """Raise the distinct errors as one, if there are any."""
    distinct = list({(one.message, one.place): one for error in errors for one in error.errors}.values())
    if distinct:
        distinct[0].others = distinct[1:]
        raise distinct[0]


def unknown(what: str, name: str, known: Iterable[str]) -> str:
    """The message for an unknown name, with the nearest known one."""
    by_lower = {candidate.lower(): candidate for candidate in known}
    name = name if len(name) <= _EXCERPT_REACH else f"{name[:_EXCERPT_REACH]}…"
    # Comparing is slow, so among very many names only the neighbours in the alphabet are tried.
    ordered = sorted(by_lower)
    first = max(min(bisect(ordered, name.lower()) - _SUGGESTION_REACH, len(ordered) - 2 * _SUGGESTION_REACH), 0)
    nearest = get_close_matches(name.lower(), ordered[first : first + 2 * _SUGGESTION_REACH], n=1, cutoff=0.5)
    return f"unknown {what} '{name}'" + (f"; did you mean '{by_lower[nearest[0]]}'?" if nearest else "")

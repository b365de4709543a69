"""What `check` and the language server report."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any

from ruleit.analysis.occurrence import Occurrence
from ruleit.errors import Place, RuleError, RuleitError
from ruleit.explanation.report import Miss

ERROR, FAILURE, WARNING = "error", "failure", "warning"
_NAMES_SHOWN = 5


@dataclass(frozen=True)
class Finding:
    severity: str
    code: str  # names the sort of finding, such as "unused"
    place: Place
    message: str
    details: Sequence[str] = ()  # such as the sentences that a rule got wrong
    trace: tuple[Miss, Occurrence] | None = None  # of an example that failed

    def to_dict(self) -> dict[str, Any]:
        place = {"file": self.place.file, "line": self.place.line, "column": self.place.column}
        trace = asdict(self.trace[0]) | {"words": self.trace[1].words} if self.trace else None
        about = {"severity": self.severity, "code": self.code, "message": self.message}
        return place | about | {"details": list(self.details), "trace": trace}


def errors_of(error: RuleitError, file: str) -> list[Finding]:
    """An error with no place of its own stands at the top of the file."""
    errors = error.errors if isinstance(error, RuleError) else [error]
    return [Finding(ERROR, ERROR, each.place or Place(file), each.message) for each in errors]


def bracketed(occurrence: Occurrence) -> str:
    """The sentence as an example would have it."""
    sentence, at = occurrence.sentence, occurrence.sentence_start
    return f"{sentence[:at]}[{occurrence.text}]{sentence[at + len(occurrence.text) :]}"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def some_of(names: Sequence[str]) -> str:
    more = len(names) - _NAMES_SHOWN
    return ", ".join(names[:_NAMES_SHOWN]) + (f" and {more} more" if more > 0 else "")

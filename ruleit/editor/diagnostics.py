"""What `check` finds, as an editor shows it."""

from collections.abc import Mapping

from lsprotocol import types

from ruleit.analysis.analysers import EMBEDDED, WORDS, load_analyser
from ruleit.editor.documents import Document
from ruleit.errors import Place, RuleitError
from ruleit.language import syntax
from ruleit.language.parser import parse
from ruleit.language.wordlists import read_word_lists
from ruleit.workbench.checking import check, compiled
from ruleit.workbench.findings import WARNING, Finding, errors_of

_HINTS = ("stale",)  # true after nearly every edit, so not worth a squiggle


def findings_for(name: str, unsaved: Mapping[str, str], is_word_lists: bool = False) -> list[Finding]:
    """Examples are run on words alone: loading a parser would take longer than a pause in typing."""
    try:
        if is_word_lists:
            read_word_lists(name, unsaved[name])
            return []
        return check(compiled(name, unsaved), load_analyser(WORDS), load_analyser(EMBEDDED)).findings
    except RuleitError as error:
        return errors_of(error, name)


def warm_up() -> None:
    """Build the grammar and inflect the built-in lists at the start, so that the first file does not wait for it."""
    findings_for("english", {})


def _use_of(file: str, document: Document) -> Place:
    """The `use` that most likely brings the file in, or else the top of the document."""
    uses = [
        (statement.node.reference.text.rpartition("/")[2] in file, statement.place(statement.node))
        for statement in parse(document.name, document.text)[0]
        if isinstance(statement.node, syntax.Use)
    ]
    return max(uses, key=lambda pair: pair[0], default=(False, Place(document.name)))[1]


def _diagnostic(finding: Finding, document: Document) -> types.Diagnostic:
    place, message, related = finding.place, finding.message, None
    if place.file != document.name:
        related = [types.DiagnosticRelatedInformation(document.location_of(place), message)]
        place, message = _use_of(place.file, document), f"{place}: {message}"
    levels = types.DiagnosticSeverity
    severity = (
        levels.Hint if finding.code in _HINTS else levels.Warning if finding.severity == WARNING else levels.Error
    )
    return types.Diagnostic(
        document.range_of(place), message, severity, code=finding.code, source="ruleit", related_information=related
    )


def diagnostics(document: Document, unsaved: Mapping[str, str]) -> list[types.Diagnostic]:
    return [_diagnostic(each, document) for each in findings_for(document.name, unsaved, document.is_word_lists)]

"""Self-contained pages: they run no script, and fetch nothing."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import TYPE_CHECKING

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from ruleit.decision import UNKNOWN
from ruleit.evaluation.listing import answer, decider
from ruleit.evaluation.tables import percent
from ruleit.explanation.display import record
from ruleit.explanation.report import Explanation
from ruleit.formats.html_drawings import arc_diagram, coverage_chart
from ruleit.formats.terminal import harmless
from ruleit.language.compiler import load_rules
from ruleit.language.sources import PRELUDE, path_of

if TYPE_CHECKING:
    from ruleit.evaluation.changes import Changes
    from ruleit.evaluation.concordance import Concordance
    from ruleit.evaluation.report import Report

_TONES = 4


def _visible(value: object) -> object:
    """Control characters are spelt out, as in the terminal. A browser knows what to do with a carriage return."""
    if not isinstance(value, str) or isinstance(value, Markup):
        return value
    return "\r".join(map(harmless, value.replace("\f", "\n").split("\r")))


@cache
def templates() -> Environment:
    environment = Environment(
        loader=PackageLoader("ruleit.formats"),
        autoescape=True,
        undefined=StrictUndefined,
        finalize=_visible,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters |= {"percent": percent, "thousands": "{:,}".format, "record": record, "decider": decider}
    environment.globals |= {"answer": answer, "arc_diagram": arc_diagram}
    return environment


def tones(labels: Iterable[str]) -> dict[str, str]:
    """The class that colours each label."""
    return {label: f"tone-{at % _TONES}" for at, label in enumerate(labels)} | {UNKNOWN: "tone-none"}


def explanations_page(explanations: Sequence[Explanation]) -> str:
    """The page of `explain --format html`."""
    # An explanation does not carry its rule set, and the usual labels should have their usual colours.
    usual = load_rules(path_of(PRELUDE)).labels
    labels = dict.fromkeys([*usual, *(each.decision.label for each in explanations)])
    return templates().get_template("explain.html").render(explanations=explanations, tones=tones(labels))


def report_page(report: "Report", about: str, changes: "Changes | None", concordance: "Concordance | None") -> str:
    """The page of `evaluate --format html`. `about` says what was measured."""
    template = templates().get_template("evaluate.html")
    chart = coverage_chart(report.coverage)
    return template.render(report=report, about=about, changes=changes, concordance=concordance, chart=chart)

"""An evaluation in the terminal."""

from collections.abc import Iterable, Iterator, Sequence

from rich import box
from rich.console import RenderableType
from rich.table import Table

from ruleit.evaluation.report import POOLED, Report
from ruleit.formats.terminal import harmless


def percent(value: float | None) -> str:
    return "-" if value is None else f"{100 * value:.1f}"


def table(title: str, headings: Sequence[str], rows: Iterable[Sequence[object]], left: int = 1) -> Table:
    """The first `left` columns are text, and the rest figures."""
    shown = Table(
        title=title, title_justify="left", title_style="bold", box=box.SIMPLE_HEAD, pad_edge=False, min_width=len(title)
    )
    for at, heading in enumerate(headings):
        shown.add_column(harmless(heading), justify="left" if at < left else "right", overflow="fold")
    for row in rows:
        shown.add_row(*[harmless(str(cell)) for cell in row], style="bold" if row[0] == POOLED else None)
    return shown


def tables(report: Report) -> Iterator[RenderableType]:
    yield table(
        "By rule",
        ["rule", "says", "decisions", "right", "precision", "95% interval", "claimed"],
        [
            [name, says, count, right, percent(right / count), "-".join(map(percent, interval)), percent(claimed)]
            for name, says, count, right, interval, claimed in report.rules
        ],
        left=2,
    )
    if confusion := report.kind_confusion:
        said = [kind for kind in [*report.kinds, "none"] if any(kind in row for row in confusion.values())]
        yield table(
            "Kinds: gold in rows, decided in columns",
            ["gold", *(kind[:5] for kind in said), "total", "recall"],
            [
                [kind, *(row[each] or "." for each in said), row.total(), percent(row[kind] / row.total())]
                for kind in report.kinds
                if (row := confusion.get(kind))
            ],
        )
    yield table(
        "Coverage against accuracy",
        ["confidence from", "coverage", "accuracy"],
        [
            [f"{threshold:.2f}", percent(coverage), percent(accuracy if coverage else None)]
            for threshold, coverage, accuracy in report.coverage
        ],
    )
    if report.calibration_error is not None:
        yield f"Expected calibration error: {report.calibration_error:.3f}\n"
    yield table(
        f"By corpus, for the label {report.positive}",
        ["corpus", "occurrences", report.positive, "precision", "recall", "F1", "accuracy", "kind right"],
        [
            [name, *row[:2], *map(percent, row[2:]), percent(report.kind_accuracy[name])]
            for name, row in report.by_corpus.items()
        ],
    )
    if scheme := report.scheme:
        yield table(
            f"By class, in the scheme {scheme.name}",
            ["class", "occurrences", "of the class", "precision", "recall", "F1", "accuracy"],
            [[name, *row[:2], *map(percent, row[2:])] for name, row in scheme.by_class.items()],
        )
        yield f"Class right: {percent(scheme.accuracy)} of the {scheme.occurrences:,} annotated with one class."
    if report.model_labelled:
        yield f"{report.model_labelled:,} of these labels are a model's, so the figures show agreement, not accuracy."

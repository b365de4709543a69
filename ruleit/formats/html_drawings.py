"""The geometry of the pages' two drawings, in pixels. The templates turn it into SVG."""

from collections.abc import Sequence
from itertools import accumulate
from math import floor
from typing import NamedTuple

from rich.cells import cell_len

from ruleit.evaluation.scores import Coverage
from ruleit.explanation.report import Arc, Explanation
from ruleit.formats.terminal import harmless

# Words are set in a fixed-width font, so that their widths are known without a browser.
_WORD_CELL, _SMALL_CELL, _WORD_GAP = 9.0, 6.4, 16
_LEVEL_HEIGHT, _ARC_MARGIN, _UNDER_WORDS = 24, 14, 44
_WORDS_BEFORE, _WORDS_AFTER, _LONGEST_WORD = 6, 18, 24

_CHART_LEFT, _CHART_RIGHT, _CHART_TOP, _CHART_BOTTOM = 52, 540, 24, 280
_LABEL_WIDTH, _LABEL_HEIGHT = 32, 14


class DrawnWord(NamedTuple):
    text: str
    tag: str
    x: float
    is_target: bool


class DrawnArc(NamedTuple):
    role: str
    head_x: float
    dependent_x: float
    top: float
    is_used: bool  # by the rule that decided


class ArcDiagram(NamedTuple):
    width: float
    height: float
    base: float  # where the arcs stand
    words: list[DrawnWord]
    arcs: list[DrawnArc]
    is_cut: bool


def _ends(arc: Arc) -> tuple[int, int]:
    return min(arc.dependent, arc.head), max(arc.dependent, arc.head)


def _levels(arcs: Sequence[Arc]) -> dict[Arc, int]:
    """Each arc stands just above the shorter ones that it overlaps."""
    levels: dict[Arc, int] = {}
    for arc in sorted(arcs, key=lambda arc: abs(arc.head - arc.dependent)):
        left, right = _ends(arc)
        under = [level for other, level in levels.items() if _ends(other)[0] < right and left < _ends(other)[1]]
        levels[arc] = max(under, default=0) + 1
    return levels


def arc_diagram(explanation: Explanation) -> ArcDiagram | None:
    """The tree around the occurrence, as far as the deciding rule's links and the occurrence's own reach."""
    index, count = explanation.index, len(explanation.words)
    used = explanation.deciding.arcs if explanation.deciding else []
    ends = [end for arc in explanation.tree if arc in used or index in _ends(arc) for end in _ends(arc)]
    first, last = max(min([index - _WORDS_BEFORE, *ends]), 0), min(max([index + _WORDS_AFTER, *ends]), count - 1)
    levels = _levels([arc for arc in explanation.tree if first <= _ends(arc)[0] and _ends(arc)[1] <= last])
    if not levels:
        return None
    shown = range(first, last + 1)
    texts = [harmless(explanation.words[at])[:_LONGEST_WORD] for at in shown]
    tags = [explanation.tags[at] for at in shown]
    widths = [max(cell_len(text) * _WORD_CELL, len(tag) * _SMALL_CELL) for text, tag in zip(texts, tags, strict=True)]
    steps = [(left + right) / 2 + _WORD_GAP for left, right in zip([0, *widths], widths, strict=False)]
    for arc in levels:  # shortest first
        left, right = (end - first + 1 for end in _ends(arc))
        steps[right - 1] += max(len(arc.role) * _SMALL_CELL + 2 * _WORD_GAP - sum(steps[left:right]), 0)
    x = dict(zip(shown, (round(place, 1) for place in accumulate(steps)), strict=True))
    base = max(levels.values()) * _LEVEL_HEIGHT + _ARC_MARGIN
    return ArcDiagram(
        round(x[last] + widths[-1] / 2 + _WORD_GAP),
        base + _UNDER_WORDS,
        base,
        [DrawnWord(text, tag, x[at], at == index) for text, tag, at in zip(texts, tags, shown, strict=True)],
        [
            DrawnArc(arc.role, x[arc.head], x[arc.dependent], base - level * _LEVEL_HEIGHT, arc in used)
            for arc, level in levels.items()
        ],
        len(shown) < count,
    )


class Point(NamedTuple):
    x: float
    y: float
    row: Coverage
    is_labelled: bool


class CoverageChart(NamedTuple):
    points: list[Point]
    across: list[tuple[float, int]]  # each tick's place, and its percentage
    up: list[tuple[float, int]]
    left: int = _CHART_LEFT
    right: int = _CHART_RIGHT
    top: int = _CHART_TOP
    bottom: int = _CHART_BOTTOM


def coverage_chart(coverage: Sequence[Coverage]) -> CoverageChart | None:
    if not (rows := [row for row in coverage if row.coverage]):
        return None
    least = min(100 * row.accuracy for row in rows)
    step = 2 if least > 88 else 5 if least > 70 else 20
    lowest = min(floor(least / step) * step, 100 - step)

    def x(percentage: float) -> float:
        return round(_CHART_LEFT + (_CHART_RIGHT - _CHART_LEFT) * percentage / 100, 1)

    def y(percentage: float) -> float:
        return round(_CHART_BOTTOM - (_CHART_BOTTOM - _CHART_TOP) * (percentage - lowest) / (100 - lowest), 1)

    points: list[Point] = []
    for row in rows:
        across, up = x(100 * row.coverage), y(100 * row.accuracy)
        is_crowded = any(
            each.is_labelled and abs(each.x - across) < _LABEL_WIDTH and abs(each.y - up) < _LABEL_HEIGHT
            for each in points
        )
        points.append(Point(across, up, row, not is_crowded))
    return CoverageChart(
        points, [(x(tick), tick) for tick in range(0, 101, 20)], [(y(tick), tick) for tick in range(lowest, 101, step)]
    )

"""An explanation in the terminal."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import TextIO

from rich.cells import cell_len
from rich.console import Console, RenderableType
from rich.padding import Padding
from rich.text import Text

from ruleit.analysis.occurrence import Occurrence
from ruleit.decision import FALLBACK, RULE
from ruleit.explanation.misses import veto_reason
from ruleit.explanation.report import Explanation, Figure, MatchedLine, Miss, RuleTrace
from ruleit.explanation.tracing import shortened
from ruleit.formats.terminal import console, harmless

_CONTEXT_TOKENS = 4
_LONGEST_PATTERN = 36
_BAR_CELLS = 16
_COLUMN_GAP = 2
_ROWS = 3


def text(content: str, style: str = "") -> Text:
    return Text(harmless(content), style)


def indented(content: RenderableType, depth: int = 1) -> RenderableType:
    return Padding(content, (0, 0, 0, 2 * depth), expand=False)


def lined_up(line: MatchedLine, explanation: Explanation | Occurrence, width: int) -> Iterator[Text]:
    """The elements, the words under each, and the lists that those came from, folded to the width."""
    words = explanation.words
    first, last = line.elements[0].first, line.elements[-1].last
    before = ["…"] * (first > _CONTEXT_TOKENS) + words[max(first - _CONTEXT_TOKENS, 0) : first]
    after = words[last : last + _CONTEXT_TOKENS] + ["…"] * (last + _CONTEXT_TOKENS < len(words))
    columns = [[Text(), text(" ".join(before), "dim"), Text()]] if before else []
    for each in line.elements:
        style = "bold reverse" if (each.first, each.last) == (explanation.index, explanation.index + 1) else "bold"
        covered = text(" ".join(words[each.first : each.last]), style) if each.last > each.first else Text("·", "dim")
        columns.append(
            [text(shortened(each.pattern, _LONGEST_PATTERN), "cyan"), covered, text(", ".join(each.lists), "green")]
        )
    columns += [[Text(), text(" ".join(after), "dim"), Text()]] if after else []
    rows, used = [Text(), Text(), Text()], 0
    for column in columns:
        needed = max(cell_len(cell.plain) for cell in column) + _COLUMN_GAP
        if used and used + needed > width:
            yield from _filled(rows)
            rows, used = [Text(), Text(), Text()], 0
        for row, cell in zip(rows, column, strict=True):
            row.append_text(cell).append(" " * (needed - cell_len(cell.plain)))
        used += needed
    yield from _filled(rows)


def _filled(rows: Sequence[Text]) -> Iterator[Text]:
    for row in rows:
        row.rstrip()
        if row:
            yield row


def record(figure: Figure | None) -> str:
    if not figure:
        return "unmeasured: run `ruleit calibrate` to give it a confidence"
    low, high = figure.interval
    stale = "; stale, as its lists or the rules before it have changed since" if figure.is_stale else ""
    times = "once" if figure.correct == 1 else f"{figure.correct:,} times"
    return (
        f"right {times} in {figure.decisions:,}, 95% interval {low:.2f}-{high:.2f} "
        f"(on {', '.join(figure.data)}, with {figure.analyser}){stale}"
    )


def matched_lines(
    lines: Sequence[MatchedLine], explanation: Explanation | Occurrence, width: int
) -> Iterator[RenderableType]:
    for line in lines:
        if line.elements:
            rows = list(lined_up(line, explanation, width - 4))
            if len(rows) > _ROWS:  # it was folded, so make room: leave out what matched nothing
                filled = [each for each in line.elements if each.last > each.first]
                rows = list(lined_up(replace(line, elements=filled), explanation, width - 4))
            yield from (indented(row, 2) for row in rows)
        else:
            yield indented(text(line.text, "cyan"), 2)
            yield from (indented(text(fact), 4) for fact in line.facts)


def _deciding(trace: RuleTrace, explanation: Explanation, width: int) -> Iterator[RenderableType]:
    source = f"  ({trace.source})" if trace.source else ""
    yield indented(
        Text.assemble("Rule ", text(trace.name, "bold"), text(f"  {trace.file}:{trace.line}{source}", "dim"))
    )
    yield from matched_lines(trace.lines, explanation, width)
    yield indented(text(f"Record: {record(trace.figure)}"))


def _features(explanation: Explanation) -> Iterator[RenderableType]:
    yield indented(text(f"No rule decided, so the fallback ({explanation.learner}) did. For (+) and against (-):"))
    heaviest = max((abs(each.weight) for each in explanation.features), default=0) or 1
    for each in explanation.features:
        bar = "█" * max(round(_BAR_CELLS * abs(each.weight) / heaviest), 1)
        coloured = Text(bar.ljust(_BAR_CELLS), "green" if each.weight > 0 else "red")
        yield indented(Text.assemble(f"{each.weight:+.2f}  ", coloured, "  ", text(each.feature)), 2)


def _brief(trace: RuleTrace) -> str:
    confidence = f"{trace.figure.confidence:.2f}" if trace.figure else "unmeasured"
    return f"{trace.name} ({trace.kind or trace.label}, {confidence})"


def miss_trace(miss: Miss, explanation: Explanation | Occurrence, width: int) -> Iterator[RenderableType]:
    """As much as matched, then the repairs."""
    yield from matched_lines(miss.lines, explanation, width)
    yield from (indented(text(repair.text, "yellow"), 2) for repair in miss.repairs)


def _asked_about(miss: Miss, explanation: Explanation, width: int) -> Iterator[RenderableType]:
    decision = explanation.decision
    decider = {RULE: f"the rule {decision.rule}", FALLBACK: "the fallback"}.get(decision.source, "nothing")
    yield indented(text(f"Decided by {decider}."))
    yield indented(Text.assemble("Why not ", text(miss.name, "bold"), "?", text(f"  {miss.file}:{miss.line}", "dim")))
    yield indented(text(miss.reason, "bold"), 2)
    yield from miss_trace(miss, explanation, width)


def _nearest(misses: Sequence[Miss]) -> Iterator[RenderableType]:
    yield indented(text("Nearest misses:"))
    for miss in misses:
        name = Text.assemble(text(miss.name, "bold"), text(f" ({miss.kind or miss.label}) "))
        if not miss.repairs:
            yield indented(name + text(miss.reason), 2)
        for _, same_word in groupby(miss.repairs, lambda repair: repair.word):
            first, *others = same_word
            yield indented(name + text(" or ".join([first.text, *(each.list for each in others)]), "yellow"), 2)


def _headline(explanation: Explanation) -> Iterator[RenderableType]:
    decision = explanation.decision
    at, sentence = decision.sentence_start, decision.sentence
    yield Text.assemble(
        text(sentence[:at]), text(f"[{decision.text}]", "bold reverse"), text(sentence[at + len(decision.text) :])
    )
    confidence = "" if decision.confidence is None else f", confidence {decision.confidence:.2f}"
    kind = f" ({decision.kind})" if decision.kind else ""
    yield indented(Text.assemble(text(decision.label, "bold magenta"), kind, confidence))


def _parts(explanation: Explanation, width: int) -> Iterator[RenderableType]:
    yield from _headline(explanation)
    yield ""
    if explanation.why_not:
        yield from _asked_about(explanation.misses[0], explanation, width)
        return
    if explanation.deciding:
        yield from _deciding(explanation.deciding, explanation, width)
    elif explanation.decision.source == FALLBACK:
        yield from _features(explanation)
    else:
        yield indented(text("No rule decided, and the fallback is off, absent or below the minimum confidence."))
    for title, traces in (
        ("Below the minimum confidence", explanation.passed_over),
        ("Also matched", explanation.also_matched),
    ):
        if traces:
            yield indented(text(f"{title}: {', '.join(map(_brief, traces))}"))
    for trace in explanation.vetoed:
        if trace.veto:
            yield indented(text(f"Vetoed: {_brief(trace)} by {veto_reason(trace.veto, explanation.words)}"))
    if explanation.misses:
        yield from _nearest(explanation.misses)
    if explanation.skipped:
        names = ", ".join(explanation.skipped)
        yield indented(
            text(f"Skipped, as they need annotation that '{explanation.analyser}' does not give: {names}", "dim")
        )


def render(explanations: Sequence[Explanation], terminal: Console) -> None:
    for at, explanation in enumerate(explanations):
        if at:
            terminal.print()
        for part in _parts(explanation, terminal.width):
            terminal.print(part)


def show(explanations: Sequence[Explanation], stream: TextIO) -> None:
    render(explanations, console(stream))

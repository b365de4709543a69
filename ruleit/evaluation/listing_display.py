"""Changes and concordances in the terminal."""

from collections.abc import Iterator

from rich.cells import cell_len, set_cell_size
from rich.console import RenderableType
from rich.text import Text

from ruleit.decision import Verdict
from ruleit.evaluation.changes import Changes
from ruleit.evaluation.concordance import Concordance
from ruleit.evaluation.listing import Entry, Group, answer, decider
from ruleit.evaluation.tables import percent, table
from ruleit.formats.terminal import harmless

_COLOURS = {True: "green", False: "red", None: "yellow"}
_SENTENCE_REACH = 160
_PLACE_WIDTH = 24
_LEAST_CONTEXT = 40


def _one_line(text: str) -> str:
    return harmless(text).replace("\n", " ").replace("\t", " ")


def _start_of(text: str, width: int) -> str:
    return text if cell_len(text) <= width else set_cell_size(text, width - 1) + "…"


def _end_of(text: str, width: int) -> str:
    return _start_of(text[::-1], width)[::-1]


def _heading(group: Group) -> Text:
    return Text(f"{group.title} ({len(group.entries):,})", f"bold {_COLOURS[group.is_good]}")


def _said(verdict: Verdict) -> str:
    return f"{answer(verdict.label, [verdict.kind])} by {decider(verdict)}"


def _change(entry: Entry) -> Iterator[Text]:
    before, word, after = map(_one_line, entry.context)
    yield Text.assemble(
        "  ", _end_of(before, _SENTENCE_REACH), (f"[{word}]", "bold reverse"), _start_of(after, _SENTENCE_REACH)
    )
    yield Text.assemble(("    gold ", "dim"), entry.gold_answer, (f"  {_one_line(entry.place)}", "dim"))
    for when, verdict in (("was ", entry.old), ("now ", entry.verdict)):
        if verdict:
            yield Text.assemble((f"    {when} ", "dim"), _said(verdict))


def shown_changes(changes: Changes) -> Iterator[RenderableType]:
    for group in changes.groups:
        if group.entries:
            yield Text("\n").join(
                [_heading(group), *(line for each in group.entries for line in _change(each)), Text()]
            )
    old, new = changes.old_scores[2:], changes.new_scores[2:]
    yield table(
        f"For the label {changes.positive}, on {changes.new_scores.occurrences:,} occurrences",
        ["rules", "precision", "recall", "F1", "accuracy"],
        [
            ["old", *map(percent, old)],
            ["new", *map(percent, new)],
            ["change", *(f"{100 * (now - was):+z.1f}" for was, now in zip(old, new, strict=True))],
        ],
    )
    yield Text(harmless(changes.summary), "bold")


def _aligned(group: Group, notes: list[str], width: int) -> Iterator[Text]:
    """A line for each entry, with the occurrences one under another. A narrow terminal does without the places."""
    note_width = max(map(cell_len, notes))
    places = [_end_of(_one_line(entry.place), _PLACE_WIDTH) for entry in group.entries]
    room = width - note_width - max(cell_len(entry.context[1]) for entry in group.entries) - 4
    if room - _PLACE_WIDTH - 2 < _LEAST_CONTEXT:
        places = [""] * len(places)
    else:
        room -= max(map(cell_len, places)) + 2
    left = max(room // 3, 2)
    right = max(room - left, 2)
    for entry, note, place in zip(group.entries, notes, places, strict=True):
        before, word, after = map(_one_line, entry.context)
        before, after = _end_of(before, left), set_cell_size(_start_of(after, right), right)
        tail = f"  {set_cell_size(note, note_width)}  {place}".rstrip()
        yield Text.assemble(" " * (left - cell_len(before)), before, (f"[{word}]", "bold"), after, (tail, "dim"))


def shown_concordance(concordance: Concordance, width: int) -> Iterator[RenderableType]:
    for group in concordance.groups:
        if group.entries:
            names_decider = group is concordance.not_reached
            notes = [
                f"{each.gold.label}, {decider(each.verdict)}" if names_decider else each.gold_answer
                for each in group.entries
            ]
            heading = _heading(group) + Text(f", with the gold label{' and what decided' * names_decider}", "not bold")
            yield Text("\n").join([heading, *_aligned(group, notes, width), Text()])
    yield Text(concordance.summary, "bold")

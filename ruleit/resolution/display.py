"""A pronoun's candidates and their scores, for a reader."""

from collections.abc import Iterable
from textwrap import shorten
from typing import TextIO

from ruleit.classifier import Classifier
from ruleit.formats.terminal import harmless
from ruleit.resolution.resolver import Ranking, Resolver

CANDIDATES_SHOWN = 6
_PHRASE_WIDTH = 32


def _phrase(text: str) -> str:
    return harmless(shorten(text, _PHRASE_WIDTH, placeholder="…", break_long_words=True))


def as_text(ranking: Ranking) -> str:
    pronoun, candidates = ranking.resolution, ranking.candidates
    place = f"{harmless(pronoun.doc)}:" if pronoun.doc else "at "
    heading = f'"{harmless(pronoun.text)}" ({place}{pronoun.start})'
    if not pronoun.antecedent:
        why = "it is pleonastic" if pronoun.is_pleonastic else "nothing within reach agrees with it"
        return f"{heading} has no antecedent: {why}"
    lines = [
        f'{heading} refers to "{_phrase(pronoun.antecedent.text)}"',
        f"  {'candidate':{_PHRASE_WIDTH}} {'start':>7} {'score':>6} {'prob.':>5} {'Hobbs':>5}  most telling",
    ]
    for each in candidates[:CANDIDATES_SHOWN]:
        reasons = "; ".join(f"{lead:+.1f} {name}" for name, lead in each.reasons[:2])
        figures = f"{each.antecedent.start:7} {each.score:6.2f} {each.probability:5.2f} {each.hobbs_rank:5}"
        lines.append(f"  {_phrase(each.antecedent.text):{_PHRASE_WIDTH}} {figures}  {reasons}".rstrip())
    if len(candidates) > CANDIDATES_SHOWN:
        lines.append(f"  and {len(candidates) - CANDIDATES_SHOWN} more")
    if any(each.score > candidates[0].score for each in candidates):
        lines.append("  The predicate-argument counts moved the runner-up ahead.")
    return "\n".join(lines)


def show(rankings: Iterable[Ranking], stream: TextIO) -> None:
    for ranking in rankings:
        print(as_text(ranking), end="\n\n", file=stream)


def show_candidates(text: str, classifier: Classifier, stream: TextIO) -> None:
    show(Resolver(classifier).explain(text), stream)

"""The text that passages were cut from, put together again."""

from ruleit.analysis.passages import Passage, TextPassage
from ruleit.formats.conllu import ConlluPassage


def own_text(passage: Passage) -> tuple[int, str]:
    """Where a passage's own text starts in its document, and that text. A document starts at 0."""
    if isinstance(passage, TextPassage):
        return passage.offset + passage.first, passage.text[passage.first : passage.last]
    if not isinstance(passage, ConlluPassage):
        raise TypeError(f"a {type(passage).__name__} does not keep its text")
    pieces = [
        ("" if not each.start else "\n\n" if each.opens_paragraph else " ", each.text) for each in passage.sentences
    ]
    return passage.sentences[0].start - len(pieces[0][0]), "".join(gap + text for gap, text in pieces)

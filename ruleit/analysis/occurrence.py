"""What the engine reads: one possible target in its sentence."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

# An occurrence sees this many tokens of its sentence on each side. The cap keeps matching linear.
WINDOW = 100

# What a rule can need, and an analyser give, beyond the words.
TAGS, LEMMAS, TREE = "tags", "lemmas", "tree"
# No analyser gives these: annotation that came with the input, and a translation beside it.
SUPPLIED, ALIGNED = "annotated input", "parallel text"
Layers = frozenset[str]


class Annotation(NamedTuple):
    """A token's annotation, as its parser or treebank wrote it."""

    lemma: str
    pos: str
    tag: str
    features: str
    dep: str


class Edge(NamedTuple):
    """A link of the normal form: token `dependent` has `role` under token `head`."""

    dependent: int
    role: str
    head: int


NO_ANNOTATION = Annotation("", "", "", "", "")


@dataclass(frozen=True, slots=True)
class Parse:
    """The annotation of a run of tokens."""

    tokens: Sequence[Annotation]
    edges: Sequence[Edge]

    def window(self, first: int, length: int) -> "Parse":
        """The parse for `length` tokens from `first`. Tokens that it does not cover are left bare."""
        if first == 0 and length == len(self.tokens):
            return self
        tokens = [NO_ANNOTATION] * -first + list(self.tokens[max(first, 0) : first + length])
        edges = [
            Edge(dependent - first, role, head - first)
            for dependent, role, head in self.edges
            if first <= dependent < first + length and first <= head < first + length
        ]
        return Parse(tokens + [NO_ANNOTATION] * (length - len(tokens)), edges)


class Given(NamedTuple):
    """The annotation that came with the input."""

    layers: Layers
    measured_as: str  # the analyser whose figures and fallback it borrows
    parse: Callable[[], Parse]  # of the whole sentence


@dataclass(slots=True)
class Occurrence:
    """A candidate for the target, with its own copy of the words around it."""

    words: list[str]  # the window, in plain spelling
    index: int  # of the candidate in `words`
    start: int  # in the document's text
    text: str
    sentence: str  # for a reader
    sentence_start: int = 0  # where the candidate stands in it
    previous: str = ""  # the sentence before
    opens_document: bool = True  # said of the sentence
    opens_paragraph: bool = True
    skipped: int = 0  # tokens of the sentence before the window
    reaches_end: bool = True
    token: int | None = None  # its number in input that came as tokens
    given: Given | None = None
    parse: Parse | None = None  # of the window, once something has needed it
    aligned: int = 0  # how many of `words`, at their end, are an empty word and then the aligned sentence

    @property
    def end(self) -> int:
        return self.start + len(self.text)


def window_around(words: list[str], index: int) -> tuple[list[str], int]:
    """The words that an occurrence sees, and how many of the sentence's come before them."""
    skipped = max(index - WINDOW, 0)
    return words[skipped : index + WINDOW + 1], skipped

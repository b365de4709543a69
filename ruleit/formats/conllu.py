"""Reads CoNLL-U. A document's text is its sentences, with a space between them and a blank line between paragraphs."""

import logging
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache

from ruleit.analysis.analysers import nearest_measured
from ruleit.analysis.occurrence import LEMMAS, TAGS, TREE, Annotation, Given, Layers, Occurrence, Parse
from ruleit.analysis.passages import PASSAGE_CHARACTERS, Candidates, TokenisedSentence
from ruleit.analysis.roles import SPACY_SCHEME_LABELS, normalise
from ruleit.analysis.tokeniser import plain
from ruleit.errors import InputError, Place
from ruleit.formats.records import LONGEST_RECORD, too_long

ID, FORM, LEMMA, UPOS, XPOS, FEATS, HEAD, DEPREL, DEPS, MISC = range(10)
_COLUMNS = ["ID", "FORM", "LEMMA", "UPOS", "XPOS", "FEATS", "HEAD", "DEPREL", "DEPS", "MISC"]
LONGEST_SENTENCE = 10_000
_PLUS_COLUMNS = re.compile(r"#\s*global\.columns\s*=(.*)")
_NEW_UNIT = re.compile(r"#\s*(newdoc|newpar)(?:[\s_]+id\s*=\s*(.*)|\b)")
_TEXT = re.compile(r"#\s*text\s*=\s*(.*)")
_RANGE = re.compile(r"([0-9]{1,9})-([0-9]{1,9})")
_EMPTY_NODE = re.compile(r"[0-9]+\.[0-9]+")
_SPACE = re.compile(r"\s*")

log = logging.getLogger("ruleit")


def _is_spelt_by(token: str, words: str) -> bool:
    return len(token) == len(words) and plain(token).lower() == plain(words).lower()


@dataclass(slots=True)
class Sentence:
    """The lines of one sentence as they came, blank ones too, and what was read from them."""

    lines: list[str] = field(default_factory=list)
    words: list[list[str]] = field(default_factory=list)  # the ten columns of each
    word_lines: list[int] = field(default_factory=list)  # where in `lines` each word is
    # By first word: the last, and the columns.
    multiwords: dict[int, tuple[int, list[str]]] = field(default_factory=dict)
    text: str = ""
    new_doc: str | None = None  # "" for a new document with no id
    opens_paragraph: bool = False
    start: int = 0
    size: int = 0  # characters in `lines`

    def _surface(self) -> Iterator[tuple[list[str], list[list[str]]]]:
        """Each token as it was written, with the words that it stands for."""
        first = 0
        while first < len(self.words):
            last, token = self.multiwords.get(first, (first, self.words[first]))
            yield token, self.words[first : last + 1]
            first = last + 1

    def rebuilt_text(self) -> str:
        spaced = (t[FORM] + ("" if "SpaceAfter=No" in t[MISC].split("|") else " ") for t, _ in self._surface())
        return "".join(spaced).rstrip()

    def spans(self) -> list[tuple[int, int]] | None:
        """Where each word is in `text`, or None if the text does not spell the tokens."""
        spans: list[tuple[int, int]] = []
        at = 0
        for token, words in self._surface():
            at = _SPACE.match(self.text, at).end()  # type: ignore[union-attr]
            if not self.text.startswith(form := token[FORM].strip(), at):
                return None
            if len(words) > 1 and _is_spelt_by(form, "".join(word[FORM] for word in words)):
                for word in words:
                    spans.append((at, at := at + len(word[FORM])))
            else:
                spans += [(at, at := at + len(form))] * len(words)
        return spans

    def heads(self) -> list[int]:
        return [-1 if word[HEAD] == "_" else int(word[HEAD]) - 1 for word in self.words]

    def layers(self) -> Layers:
        columns = {TAGS: UPOS, LEMMAS: LEMMA, TREE: DEPREL}
        given = frozenset(layer for layer, column in columns.items() if any(word[column] != "_" for word in self.words))
        # HEAD is on every word or on none.
        return given - {TREE} if TREE in given and self.words[0][HEAD] == "_" else given

    def parse(self) -> Parse:
        tokens = [
            Annotation(*["" if word[column] == "_" else word[column] for column in (LEMMA, UPOS, XPOS, FEATS, DEPREL)])
            for word in self.words
        ]
        edges = normalise([word[FORM] for word in self.words], tokens, self.heads()) if TREE in self.layers() else []
        return Parse(tokens, edges)


@dataclass(slots=True)
class ConlluPassage:
    """Some sentences of one document."""

    doc: str
    sentences: list[Sentence]
    previous: str = ""
    first_token: int = 0

    @property
    def size(self) -> int:
        return sum(sentence.size for sentence in self.sentences)

    def tokenised(self) -> Iterator[tuple[Sentence, TokenisedSentence]]:
        previous, first_token = self.previous, self.first_token
        for sentence in self.sentences:
            layers, count = sentence.layers(), len(sentence.words)
            is_spacy = not SPACY_SCHEME_LABELS.isdisjoint(word[DEPREL] for word in sentence.words)
            measured_as = nearest_measured(layers, is_spacy)
            yield (
                sentence,
                TokenisedSentence(
                    sentence.text,
                    sentence.start,
                    [word[FORM] for word in sentence.words],
                    sentence.spans() or [],
                    range(first_token, first_token + count),
                    Given(layers, measured_as, cache(sentence.parse)) if layers else None,
                    previous,
                    sentence.start == 0,
                    sentence.start == 0 or sentence.opens_paragraph,
                ),
            )
            previous, first_token = sentence.text, first_token + count

    def occurrences(self, candidates: Candidates) -> list[Occurrence]:
        return [each for _, sentence in self.tokenised() for each in sentence.occurrences(candidates)]


def _check_tree(sentence: Sentence, file: str, first_line: int) -> None:
    def error(word: int, message: str) -> InputError:
        at = sentence.word_lines[word]
        line = sentence.lines[at].rstrip()
        column = sum(len(cell) + 1 for cell in line.split("\t")[:HEAD]) + 1
        return InputError(message, Place(file, first_line + at, column, line))

    if any(last >= len(sentence.words) for last, _ in sentence.multiwords.values()):
        raise error(-1, "the sentence ends before its multiword token does")
    if all(word[HEAD] == "_" for word in sentence.words):
        return
    for number, word in enumerate(sentence.words):
        head = word[HEAD]
        if not (head.isascii() and head.isdecimal() and len(head) < 10 and int(head) <= len(sentence.words)):
            raise error(
                number,
                f"HEAD has to be 0 or the ID of one of the sentence's {len(sentence.words)} words, not '{head[:20]}'",
            )
    heads, rooted = sentence.heads(), {-1}
    for number in range(len(heads)):
        trail = set()
        while number not in rooted:
            if number in trail:
                raise error(number, "the tree has a cycle: following HEAD from this word leads back to it")
            trail.add(number)
            number = heads[number]
        rooted |= trail


def _read_row(sentence: Sentence, line: str, place: Place) -> None:
    columns = line.split("\t")
    if len(columns) != 10:
        raise InputError(f"a CoNLL-U line has 10 columns with tabs between them, and this has {len(columns)}", place)
    if "" in columns or not columns[FORM].strip():
        empty = columns.index("") if "" in columns else FORM
        raise InputError(f"{_COLUMNS[empty]} is empty; CoNLL-U has _ where there is no value", place)
    expected = len(sentence.words) + 1
    if columns[ID] == str(expected):
        sentence.words.append(columns)
        sentence.word_lines.append(len(sentence.lines))
    elif (span := _RANGE.fullmatch(columns[ID])) and int(span[1]) == expected <= int(span[2]):
        if sentence.multiwords and next(reversed(sentence.multiwords.values()))[0] >= expected - 1:
            raise InputError("this multiword token overlaps the one before", place)
        sentence.multiwords[expected - 1] = int(span[2]) - 1, columns
    elif not _EMPTY_NODE.fullmatch(columns[ID]):
        hint = "; a blank line has to end the sentence before" if columns[ID] == "1" else ""
        raise InputError(f"expected the ID {expected}, not '{columns[ID][:20]}'{hint}", place)


def _read_comment(sentence: Sentence, line: str, place: Place) -> None:
    if text := _TEXT.match(line):
        sentence.text = text[1]
    elif unit := _NEW_UNIT.match(line):
        sentence.opens_paragraph = True
        sentence.new_doc = unit[2] or "" if unit[1] == "newdoc" else sentence.new_doc
    elif (columns := _PLUS_COLUMNS.match(line)) and columns[1].split() != _COLUMNS:
        raise InputError(f"this is CoNLL-U Plus, and ruleit reads only the columns {' '.join(_COLUMNS)}", place)


def _blocks(lines: Iterable[str], file: str) -> Iterator[tuple[Sentence, int]]:
    """Each sentence, and the number of its first line."""
    sentence, first_line, is_closed = Sentence(), 1, False
    for number, raw in enumerate(lines, 1):
        line = raw.lstrip("\ufeff").strip()
        if line and is_closed:
            yield sentence, first_line
            sentence, first_line, is_closed = Sentence(), number, False
        if not line:
            is_closed = bool(sentence.words)
        else:
            (_read_comment if line[0] == "#" else _read_row)(sentence, line, Place(file, number, 1, line))
        sentence.lines.append(raw)
        sentence.size += len(raw)
        if sentence.size > LONGEST_RECORD:
            raise too_long(Place(file, first_line))
        if len(sentence.words) > LONGEST_SENTENCE or len(sentence.lines) > 10 * LONGEST_SENTENCE:
            raise InputError(
                f"this sentence is longer than the limit of {LONGEST_SENTENCE:,} words", Place(file, first_line)
            )
    if sentence.lines:
        yield sentence, first_line


def read_sentences(lines: Iterable[str], file: str) -> Iterator[Sentence]:
    """Every line is in some sentence. Comments after the last one come as a sentence with no words."""
    has_warned = False
    for sentence, first_line in _blocks(lines, file):
        if sentence.words:
            _check_tree(sentence, file, first_line)
        elif sentence.multiwords:
            raise InputError("this multiword token has no words", Place(file, first_line + len(sentence.lines) - 1))
        if sentence.spans() is None:
            if sentence.text and not has_warned:
                has_warned = True
                log.warning(
                    "%s:%d: `# text` does not spell the tokens; wherever that is so, offsets count in the tokens' text",
                    file,
                    first_line,
                )
            sentence.text = sentence.rebuilt_text()
        yield sentence


def conllu_passages(lines: Iterable[str], file: str) -> Iterator[ConlluPassage]:
    passage, size, documents, end, tokens = ConlluPassage(file, []), 0, 0, 0, 0
    for sentence in read_sentences(lines, file):
        if sentence.new_doc is not None or size > PASSAGE_CHARACTERS:
            if passage.sentences:
                yield passage
            if sentence.new_doc is None:
                passage = ConlluPassage(passage.doc, [], passage.sentences[-1].text, tokens)
            else:
                documents += 1
                passage, end, tokens = ConlluPassage(sentence.new_doc or f"{file}#{documents}", []), 0, 0
            size = 0
        sentence.start = end and end + (2 if sentence.opens_paragraph else 1)
        end, tokens, size = sentence.start + len(sentence.text), tokens + len(sentence.words), size + sentence.size
        passage.sentences.append(sentence)
    if passage.sentences:
        yield passage

"""The names that a rule file sees, with where each is defined and what to say of it. The file may be half-written."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from functools import partial
from typing import NamedTuple, cast

from ruleit.analysis.analysers import EMBEDDED, load_analyser
from ruleit.analysis.roles import ANNOTATED, PROPERTIES, ROLES
from ruleit.confidence import Confidences
from ruleit.errors import Place, RuleError, RuleitError
from ruleit.explanation.display import record
from ruleit.explanation.explainer import figure_of
from ruleit.language import syntax
from ruleit.language.compiler import compile_sources
from ruleit.language.modules import UNIVERSAL_TAGS, Linker, Written
from ruleit.language.parser import PIECE, parse, statement_spans
from ruleit.language.sources import PRELUDE, Sources, gather, locate, path_of
from ruleit.language.wordlists import WordList

LIST, FRAGMENT, TARGET, TAG = "list", "fragment", "target", "tag"
RULE, LABEL, ROLE, CAPTURE, FILE = "rule", "label", "role", "capture", "file"
WORDS_SHOWN = 200
_USE = re.compile(r"^\s*use\b.*", re.MULTILINE)
_MARKDOWN = re.compile(r"[\\`*_\[\]<>&]")
_RULE_NAME_FOLLOWS = re.compile(
    r"\s*(?:(?:rule|feature)\s+|rule\s+\w+\s*:\s*\w+\s+(?:before|after)\s+|disable\s+(?:\w+\s*,\s*)*)\w*"
)
_LABEL_FOLLOWS = re.compile(r"\s*(?:rule\s+\w+\s*:\s*\w*|label\s[\w\s:,]*)")


class Symbol(NamedTuple):
    name: str
    sort: str
    about: Callable[[], str]  # in Markdown
    place: Callable[[], Place] | None = None


def _escaped(text: str) -> str:
    return _MARKDOWN.sub(r"\\\g<0>", text)


def _code(text: str) -> str:
    fence = "`" * max(3, 1 + max(map(len, re.findall("`+", text)), default=0))
    return f"{fence}rules\n{text}\n{fence}"


def _about_list(words: WordList) -> str:
    entries = list(dict.fromkeys(entry.text for entry in words.entries))
    shown = ", ".join(entries[:WORDS_SHOWN]) + (", …" if len(entries) > WORDS_SHOWN else "")
    parts = [words.description, shown, words.source and f"Source: {words.source}"]
    heading = f"`{words.name}`: a list of {len(entries):,}; inflection: {words.inflection}"
    return "\n\n".join([heading, *map(_escaped, filter(None, parts))])


def _as_written(statement: syntax.Statement) -> str:
    return _code(statement.text_of(statement.node))


def _defined(written: Written, sort: str, about: Callable[[syntax.Statement], str] = _as_written) -> Symbol:
    statement = written.statement
    name = cast(syntax.Definition, statement.node).name
    return Symbol(name.text, sort, partial(about, statement), partial(statement.place, name))


def _sources(name: str, unsaved: Mapping[str, str]) -> Sources:
    """While a `use` fails, the file is read without any."""
    try:
        return gather(name, unsaved)
    except RuleError:
        blanked = _USE.sub(lambda use: re.sub(".", " ", use[0]), unsaved[name])
        try:
            return gather(name, {name: blanked})
        except RuleError:
            return gather(path_of(PRELUDE))


class Symbols:
    def __init__(self, name: str, unsaved: Mapping[str, str]) -> None:
        self.name, self.text = name, unsaved[name]
        self.sources = _sources(name, unsaved)
        self._linker = Linker(self.sources)
        self._module = self._linker.module(self.sources.entry)

    def _about_rule(self, statement: syntax.Statement) -> str:
        node, figure = cast(syntax.Rule, statement.node), ""
        with suppress(RuleitError):  # there is no figure to look up until the set compiles
            measures = Confidences.beside(self.sources).measures(compile_sources(self.sources), load_analyser(EMBEDDED))
            measure = measures.get(node.name.text)
            figure = f"Confidence {measure.confidence:.2f}: " if measure else "Confidence "
            figure += record(figure_of(measure)) + "\n\n"
        return (figure if node.outcome else "") + _as_written(statement)

    def patterns(self) -> Iterator[Symbol]:
        if target := self._module.target or self._linker.prelude.target:
            yield _defined(target, TARGET)
        for name, defined in self._linker.scopes[self.sources.entry].items():
            if isinstance(defined, WordList):
                yield Symbol(name, LIST, partial(_about_list, defined), defined.place)
            else:
                yield _defined(defined, FRAGMENT)
        for tag in sorted(UNIVERSAL_TAGS):
            yield Symbol(tag, TAG, partial(str, f"`{tag}`: a Universal Dependencies part-of-speech tag"))

    def rules(self) -> Iterator[Symbol]:
        return (_defined(written, RULE, self._about_rule) for written in self._module.rules.values())

    def labels(self) -> Iterator[Symbol]:
        labels = self._module.labels or self._linker.prelude.labels
        known = {name for label, kinds in labels.items() for name in (label, *kinds)}
        for source in (each for each in reversed(self.sources.files) if not each.is_word_lists):
            for statement in parse(source.name, source.text)[0]:
                for name in (node.name, *node.kinds) if isinstance(node := statement.node, syntax.Label) else ():
                    if name.text in known:
                        known.remove(name.text)
                        yield Symbol(name.text, LABEL, partial(_as_written, statement), partial(statement.place, name))

    def roles(self) -> Iterator[Symbol]:
        for name in (*ROLES, *PROPERTIES):
            usage = f"`a is {name}`" if name in PROPERTIES else f"`a is {name} of b`, `b has {name} a`"
            yield Symbol(name, ROLE, partial(str, f"{usage}: needs a dependency tree"))
        yield Symbol(ANNOTATED, ROLE, partial(str, f"`a is {ANNOTATED}`: the input came with its own annotation"))

    def statement_around(self, offset: int) -> tuple[int, int]:
        return [span for span in statement_spans(self.text) if span[0] <= offset][-1]

    def captures(self, offset: int) -> Iterator[Symbol]:
        """Read off the text, as the statement that is being typed seldom parses."""
        for piece in list(PIECE.finditer(self.text, *self.statement_around(offset)))[2:]:
            if piece[0].isidentifier() and self.text.startswith(":", piece.end()):
                place = partial(Place.within, self.name, self.text, *piece.span())
                yield Symbol(piece[0], CAPTURE, partial(_code, place().excerpt.strip()), place)

    def wanted_in_heading(self, offset: int) -> list[Symbol] | None:
        """The rules or the labels, where only one of those can stand."""
        before = self.text[self.statement_around(offset)[0] : offset]
        if _RULE_NAME_FOLLOWS.fullmatch(before):
            return list(self.rules())
        return list(self.labels()) if _LABEL_FOLLOWS.fullmatch(before) else None

    def _used_file(self, piece: re.Match[str]) -> Symbol | None:
        if self.text[self.statement_around(piece.start())[0] : piece.start()].strip("\ufeff \t") == "use":
            with suppress(RuleError):
                file = locate(piece[0][1:-1], path_of(self.name).parent)
                return Symbol(piece[0], FILE, partial(_escaped, str(path_of(file))), partial(Place, file))
        return None

    def at(self, offset: int) -> tuple[Symbol, Place] | None:
        """What the name at the offset stands for, and where that name is. A cursor just after it counts."""
        pieces = PIECE.finditer(self.text, *self.statement_around(offset))
        touching = [piece for piece in pieces if piece.start() <= offset <= piece.end() and piece[0][0] != "#"]
        for piece in reversed(touching):
            known = self.wanted_in_heading(piece.start()) or [*self.captures(offset), *self.patterns(), *self.roles()]
            if symbol := next((each for each in known if each.name == piece[0]), None) or self._used_file(piece):
                return symbol, Place.within(self.name, self.text, *piece.span())
        return None

"""Compiles the patterns of sequences into the engine's paths and token sets."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from itertools import product
from math import prod
from typing import NamedTuple, TypeVar, cast

import regex

from ruleit.analysis.occurrence import WINDOW
from ruleit.engine import context, paths, tokensets
from ruleit.engine.lexicon import Lexicon
from ruleit.engine.node import Node
from ruleit.engine.paths import NOTHING, Head, Path, Step
from ruleit.engine.query import TARGET
from ruleit.engine.tokensets import ANY_TOKEN, TokenSet
from ruleit.errors import MOST_ERRORS, RuleError, unknown
from ruleit.language import syntax
from ruleit.language.inflection import BY_LEMMA, UNINFLECTED, Phrase, forms_of, head_of
from ruleit.language.modules import UNIVERSAL_TAGS, Linker, Written
from ruleit.language.regexes import unrolled_size, unsupported_part
from ruleit.language.wordlists import WordList, checked_entry

MOST_READINGS = 256
MOST_OPERATIONS = 50_000
DEEPEST_EXPANSION = 100
MOST_WORD_CLASSES = 10_000
LARGEST_REGEXES = 200_000
_PUNCTUATION = r"^[\p{P}\p{Sk}<>=|~+]+$"
_HEAD = "head"  # in a fragment, the capture that marks the phrase's head

N = TypeVar("N", bound=Node)


class Element(NamedTuple):
    """A part of a sequence. A named one is a single token, and its path is a Step."""

    path: Path
    text: str
    name: str | None = None
    mention: syntax.Name | None = None  # where it refers to a capture, rather than makes one


# One way through a sequence. Alternatives give several only where they hold a capture or the target.
Reading = tuple[Element, ...]


class AlreadyReported(Exception):
    """What is being compiled stands on something broken, which has its own error."""


def _is_plain(readings: Sequence[Reading]) -> bool:
    return not any(element.name for reading in readings for element in reading)


class Patterns:
    """Shared by the rules of one set, so that equal patterns are one node, computed once for a batch."""

    def __init__(
        self, linker: Linker, target_name: str, describe: Callable[[syntax.Described, Written], TokenSet]
    ) -> None:
        self.linker = linker
        self.target_name = target_name
        self.describe = describe
        self.lexicon = Lexicon()
        self.used: set[WordList | syntax.Statement] = set()  # lists and fragments, since last cleared
        self._nodes: dict[Hashable, Node] = {}
        self._fragments: dict[syntax.Statement, tuple[list[Reading], set[WordList | syntax.Statement]]] = {}
        self._expanding: list[syntax.Statement] = []
        self._regex_room = LARGEST_REGEXES

    def shared(self, make: Callable[..., N], *arguments: Hashable) -> N:
        if (node := self._nodes.get((make, arguments))) is None:
            node = self._nodes[make, arguments] = make(*arguments)
        return cast(N, node)

    def path(self, node: syntax.Syntax, written: Written, under: str) -> Path:
        """The path of a pattern that may hold no capture, as it stands `under` something."""
        readings = self.readings(node, written)
        if not _is_plain(readings):
            raise written.statement.error(node, f"a capture or the target cannot stand {under}")
        return paths.chain([element.path for element in readings[0]])

    def token(self, node: syntax.Syntax, written: Written, under: str) -> TokenSet:
        return self.head_tokens(self.path(node, written, under), node, written)

    def head_tokens(self, path: Path, node: syntax.Syntax, written: Written) -> TokenSet:
        """Where one token is wanted, a phrase stands for its head."""
        heads = self._heads(path, node, written)
        bare = [h.token if h.before is h.after is NOTHING else self.shared(paths.InPhrase, h) for h in heads]
        return self._union(bare)

    def readings(self, node: syntax.Syntax, written: Written) -> list[Reading]:
        text = written.statement.text_of(node)
        match node:
            case syntax.Name():
                return self._named(node, written)
            case syntax.Group():
                readings = self.readings(node.inner, written)
                return self._as_one(readings, text) if _is_plain(readings) else readings
            case syntax.Sequence():
                each = [self.readings(part, written) for part in node.parts]
                self.limit_readings(prod(map(len, each)), node, written)
                return [tuple([element for reading in parts for element in reading]) for parts in product(*each)]
            case syntax.Choice():
                return self._choice(node, written)
            case syntax.Capture():
                return self._capture(node.name.text, self.path(node.inner, written, "in a capture"), node, written)
            case syntax.Repeat(inner=syntax.Capture() as capture) if node.bounds.least:
                inner = self.path(capture.inner, written, "in a capture")
                return self._capture(capture.name.text, self._repeat(inner, node.bounds, written), node, written)
            case syntax.Both():
                return self._both(node, written)
        path = self._unnamed(node, written)
        self.limit_size(path, node, written)
        return [(Element(path, text),)]

    def limit_readings(self, count: int, node: syntax.Syntax, written: Written) -> None:
        if count > MOST_READINGS:
            message = f"the alternatives that hold captures combine in more than the limit of {MOST_READINGS} ways"
            raise written.statement.error(node, message)

    def limit_size(self, compiled: Node, node: syntax.Syntax, written: Written) -> None:
        if self.lexicon.size > MOST_WORD_CLASSES:  # each listed word holds a bit for every class
            if self.linker.errors:
                raise AlreadyReported
            message = f"the rules test more than the limit of {MOST_WORD_CLASSES:,} different words, lists and regexes"
            raise written.statement.error(node, f"{message}; gather words in lists")
        if compiled.cost > MOST_OPERATIONS or compiled.depth > DEEPEST_EXPANSION:
            raise written.statement.error(
                node,
                f"with its fragments and repeats written out, this passes the limit of {MOST_OPERATIONS:,} "
                f"elements or {DEEPEST_EXPANSION} levels",
            )

    def _unnamed(self, node: syntax.Syntax, written: Written) -> Path:
        match node:
            case syntax.Literal():
                entry = checked_entry(node.text, lambda: written.statement.place(node))
                return self.shared(self._phrases, frozenset(forms_of(entry.text, UNINFLECTED)), UNINFLECTED, None)
            case syntax.Regex():
                return Step(self._regex(node, written))
            case syntax.Test():
                return Step(self._attribute(node, written))
            case syntax.Negation():
                return Step(self.shared(tokensets.Complement, self.token(node.inner, written, "under '!'")))
            case syntax.Described():
                return Step(self.describe(node, written))
            case syntax.Edge():
                return paths.Stay(self.opening("sentence") if node.is_start else self._closing())
            case syntax.Gap():
                allowed: TokenSet = ANY_TOKEN
                if node.excluded:
                    allowed = self.shared(tokensets.Complement, self.token(node.excluded, written, "in a gap"))
                return self._repeat(Step(allowed), node.bounds, written)
            case syntax.Repeat():
                inner = self.path(node.inner, written, f"under '{written.statement.text_of(node.bounds)}'")
                return self._repeat(inner, node.bounds, written)
        raise written.statement.error(node, "expected a pattern here")

    def opening(self, unit: str) -> TokenSet:
        return self.shared(context.Opening, unit, self._from_prelude("SENTENCE_OPENING"))

    def _closing(self) -> TokenSet:
        return self.shared(context.Closing, self._from_prelude("SENTENCE_CLOSING"))

    def _from_prelude(self, name: str) -> Path:
        return self.fragment(cast(Written, self.linker.prelude.names[name]))[0][0].path

    def _repeat(self, inner: Path, bounds: syntax.Bounds, written: Written) -> Path:
        least, most = bounds.least, paths.LONGEST_RUN if bounds.most is None else bounds.most
        if least > paths.LONGEST_RUN:
            raise written.statement.error(bounds, f"a rule sees only {WINDOW} tokens on each side of the target")
        if least > most:
            raise written.statement.error(bounds, f"the smaller number comes first: {most} before {least}")
        if least == most == 1:
            return inner
        most = min(most, paths.LONGEST_RUN)
        return paths.Run(inner.token, least, most) if isinstance(inner, Step) else paths.Repeat(inner, least, most)

    def _named(self, node: syntax.Name, written: Written) -> list[Reading]:
        name = node.text
        if name == self.target_name:
            return [(Element(paths.NEXT, name, TARGET),)]
        if not name[0].isupper():
            return [(Element(paths.NEXT, name, name, node),)]
        found = written.scope.get(name)
        if isinstance(found, Written):
            if found.statement in self._expanding:
                raise written.statement.error(node, f"the fragment '{name}' is defined by itself")
            readings = self.fragment(found)
            # A mention's offsets are those of its own statement, so point to this use instead.
            return [
                tuple(
                    [
                        e._replace(mention=syntax.Name(node.start, node.end, e.mention.text)) if e.mention else e
                        for e in r
                    ]
                )
                for r in readings
            ]
        if found and found.inflection == BY_LEMMA:
            self.used.add(found)
            lemmas = self.shared(tokensets.Attribute, "lemma", frozenset(entry.text for entry in found.entries))
            path: Path = Step(self.shared(tokensets.Listed, name, lemmas))
        elif found:
            self.used.add(found)
            path = self.shared(self._phrases, found.forms(), found.inflection, name)
        elif name == "PUNCT":
            path = Step(self._pattern_class(_PUNCTUATION, 0, node, written))
        elif name in UNIVERSAL_TAGS:
            path = Step(self.shared(tokensets.Attribute, "pos", frozenset({name})))
        elif name in self.linker.broken or len(self.linker.errors) >= MOST_ERRORS:
            raise AlreadyReported
        else:
            known = [*written.scope, *UNIVERSAL_TAGS, self.target_name]
            raise written.statement.error(node, unknown("list, fragment or tag", name, known))
        return [(Element(path, name),)]

    def fragment(self, written: Written) -> list[Reading]:
        statement = written.statement
        if statement not in self._fragments:
            node = cast(syntax.Let, statement.node)
            if len(self._expanding) >= DEEPEST_EXPANSION // 2:
                raise statement.error(
                    node.name, f"fragments are nested deeper than the limit of {len(self._expanding)}"
                )
            outer, self.used = self.used, {statement}
            self._expanding.append(statement)
            try:
                readings = self.readings(node.pattern, written)
                if all(e.name in (None, _HEAD) and not e.mention for reading in readings for e in reading):
                    [(element,)] = readings = self._as_one(readings, node.name.text)
                    if isinstance(element.path, paths.Chain | paths.Repeat):
                        readings = [(element._replace(path=paths.Remembered(element.path)),)]
                for reading in readings:
                    self.limit_size(paths.Chain(*[element.path for element in reading]), node.name, written)
                self._fragments[statement] = readings, self.used
            finally:
                self._expanding.pop()
                self.used = outer
        readings, used = self._fragments[statement]
        self.used |= used
        return readings

    def _as_one(self, readings: Sequence[Reading], text: str) -> list[Reading]:
        branches = []
        for reading in readings:
            steps = [element.path for element in reading]
            head = next((at for at, element in enumerate(reading) if element.name == _HEAD), None)
            branches.append(paths.chain(steps) if head is None or len(steps) == 1 else paths.Chain(*steps, head=head))
        return [(Element(self._any_of(branches), text),)]

    def _choice(self, node: syntax.Choice, written: Written) -> list[Reading]:
        # Plain words become one class of the lexicon, which costs no more than one of them.
        literals = [part for part in node.parts if isinstance(part, syntax.Literal)]
        entries = [checked_entry(part.text, lambda part=part: written.statement.place(part)) for part in literals]  # type: ignore[misc]
        phrases = frozenset([form for entry in entries for form in forms_of(entry.text, UNINFLECTED)])
        readings = [
            r for part in node.parts if not isinstance(part, syntax.Literal) for r in self.readings(part, written)
        ]
        if phrases:
            readings.append((Element(self.shared(self._phrases, phrases, UNINFLECTED, None), ""),))
        named = [reading for reading in readings if not _is_plain([reading])]
        self.limit_readings(len(named), node, written)
        plain = [reading for reading in readings if _is_plain([reading])]
        return named + (self._as_one(plain, written.statement.text_of(node)) if plain else [])

    def _any_of(self, branches: Sequence[Path]) -> Path:
        flat = [b for branch in branches for b in (branch.branches if isinstance(branch, paths.Choice) else [branch])]
        flat = list(dict.fromkeys(flat))
        tokens = [branch.token for branch in flat if isinstance(branch, Step)]
        merged = ([Step(self._union(tokens))] if tokens else []) + [b for b in flat if not isinstance(b, Step)]
        return merged[0] if len(merged) == 1 else paths.Choice(*merged)

    def _union(self, members: Sequence[TokenSet]) -> TokenSet:
        return members[0] if len(members) == 1 else self.shared(tokensets.Union, *members)

    def _both(self, node: syntax.Both, written: Written) -> list[Reading]:
        named, members = None, []
        for part in node.parts:
            readings = self.readings(part, written)
            if len(readings) == len(readings[0]) == 1 and readings[0][0].name and not named:
                named = readings[0][0]
                members.append(cast(Step, named.path).token)
            else:
                members.append(self.token(part, written, "here, beside another"))
        path = Step(members[0] if len(members) == 1 else self.shared(tokensets.Intersection, *members))
        text = written.statement.text_of(node)
        return [(named._replace(path=path, text=text) if named else Element(path, text),)]

    def _heads(self, path: Path, node: syntax.Syntax, written: Written) -> list[Head]:
        if not (heads := path.heads()):
            raise written.statement.error(node, "this has to match a word, but it can match nothing at all")
        return heads

    def _capture(self, name: str, path: Path, node: syntax.Syntax, written: Written) -> list[Reading]:
        text = written.statement.text_of(node)
        heads = self._heads(path, node, written)
        self.limit_readings(len(heads), node, written)
        readings = []
        for before, token, after in heads:
            elements = [Element(before, text), Element(Step(token), text, name), Element(after, text)]
            readings.append(tuple([element for element in elements if element.path is not NOTHING]))
        return readings

    def _words(self, words: frozenset[str]) -> TokenSet:
        return tokensets.WordClass(self.lexicon.add_words(words), words)

    def _phrases(self, phrases: Iterable[Phrase], inflection: str, list_name: str | None) -> Path:
        by_length: dict[int, list[Phrase]] = {}
        for phrase in phrases:
            by_length.setdefault(len(phrase), []).append(phrase)
        branches = []
        for length, group in sorted(by_length.items()):
            head = head_of(group[0], inflection)
            columns = [self.shared(self._words, frozenset(column)) for column in zip(*group, strict=True)]
            token = columns[0] if length == 1 else tokensets.PhraseHeads(frozenset(group), columns, head)
            steps = [paths.NEXT] * length
            steps[head] = Step(tokensets.Listed(list_name, token) if list_name else token)
            branches.append(steps[0] if length == 1 else paths.Chain(*steps, head=head))
        return self._any_of(branches or [Step(self.shared(self._words, frozenset()))])

    def _regex(self, node: syntax.Regex, written: Written) -> TokenSet:
        if part := unsupported_part(node.pattern):
            raise written.statement.error(node, f"a regex in a rule cannot have {part}")
        return self._pattern_class(node.pattern, regex.IGNORECASE if node.ignores_case else 0, node, written)

    def _pattern_class(self, pattern: str, flags: int, node: syntax.Syntax, written: Written) -> TokenSet:
        if (pattern, flags) not in self._nodes:
            if (size := unrolled_size(pattern, self._regex_room)) > self._regex_room:
                raise written.statement.error(
                    node,
                    f"with their repeats written out, the regexes pass the limit of {LARGEST_REGEXES:,} characters",
                )
            self._regex_room -= size
            try:
                compiled = regex.compile(pattern, flags)
            except (regex.error, RecursionError, OverflowError, ValueError, KeyError) as error:
                raise written.statement.error(node, f"this regex is broken: {error}") from None
            number = self.lexicon.add_pattern(compiled, written.statement.place(node))
            self._nodes[pattern, flags] = tokensets.WordClass(number, None)
        return cast(TokenSet, self._nodes[pattern, flags])

    def _attribute(self, node: syntax.Test, written: Written) -> TokenSet:
        key = node.key.text
        if key not in tokensets.ATTRIBUTE_LAYERS and (
            not key[0].isupper() or key.lower() in tokensets.ATTRIBUTE_LAYERS
        ):
            message = unknown("attribute", key, tokensets.ATTRIBUTE_LAYERS)
            raise RuleError(
                f"{message} (features are capitalised, as in [Number=Sing])", written.statement.place(node.key)
            )
        return self.shared(tokensets.Attribute, key, frozenset(node.values))

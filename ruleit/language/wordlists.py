"""Word lists, and the YAML files that hold them."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache, partial
from typing import NamedTuple

import yaml

from ruleit.errors import Place, RuleError, unknown
from ruleit.language.inflection import INFLECTIONS, UNINFLECTED, Phrase, forms_of
from ruleit.safe_yaml import YamlFile

FORMAT_VERSION = 1
LONGEST_ENTRY = 12
_FIELDS = ("description", "source", "inflect", "words", "add")
_LIST_NAME = re.compile(r"[A-Z]\w*")


class Entry(NamedTuple):
    text: str
    place: Callable[[], Place]


@dataclass(eq=False)
class WordList:
    """A list, or with `extends` some entries to add to the list of that name."""

    name: str
    place: Callable[[], Place]
    entries: list[Entry] = field(default_factory=list)
    inflection: str = UNINFLECTED
    description: str = ""
    source: str = ""
    extends: bool = False

    def forms(self) -> frozenset[Phrase]:
        return _forms(tuple([entry.text for entry in self.entries]), self.inflection)


@lru_cache(maxsize=1024)
def _forms(entries: tuple[str, ...], inflection: str) -> frozenset[Phrase]:
    return frozenset([form for entry in entries for form in forms_of(entry, inflection)])


def checked_entry(text: str, place: Callable[[], Place]) -> Entry:
    text = text.strip()
    if not (text.isascii() and text.isalpha()):
        if len(text) > 2 and text[0] == "“" and text[-1] == "”":  # YAML takes curly quotes for text
            text = text[1:-1]
        forms = forms_of(text, UNINFLECTED)
        if not forms or len(forms[0]) > LONGEST_ENTRY:
            raise RuleError(f"an entry needs from 1 to {LONGEST_ENTRY} words", place())
    return Entry(text, place)


def checked_inflection(name: str, place: Callable[[], Place]) -> str:
    if name not in INFLECTIONS:
        raise RuleError(f"{unknown('inflection', name, INFLECTIONS)} (one of {', '.join(INFLECTIONS)})", place())
    return name


@lru_cache(maxsize=64)
def read_word_lists(file: str, text: str) -> tuple[WordList, ...]:
    document = YamlFile(file, text, RuleError)
    entries = document.entries(document.root, "word lists")
    document.check_version(entries.pop("version", (None, None))[1], FORMAT_VERSION)
    return tuple(_read_list(document, name, key, body) for name, (key, body) in entries.items())


def _read_list(document: YamlFile, name: str, key: yaml.Node, body: yaml.Node) -> WordList:
    def place(node: yaml.Node) -> Callable[[], Place]:
        return partial(document.place, node.start_mark)

    if not _LIST_NAME.fullmatch(name):
        raise document.error(key, f"a list's name is written in capitals, as {name.upper()}")
    for field_name, (field_key, _) in document.entries(body, "the list's description, source and words").items():
        if field_name not in _FIELDS:
            raise document.error(field_key, unknown("field", field_name, _FIELDS))
    fields = document.mapping(body, "the list's fields")
    if ("words" in fields) == ("add" in fields):
        raise document.error(key, "a list has either 'words', or 'add' to extend the list of that name")
    words = document.sequence(fields.get("words") or fields["add"], "the words")
    about = {name: document.scalar(fields[name], f"the {name}") for name in _FIELDS[:3] if name in fields}
    return WordList(
        name,
        place(key),
        [checked_entry(document.scalar(word, "a word"), place(word)) for word in words],
        checked_inflection(about.get("inflect", UNINFLECTED), place(fields.get("inflect", key))),
        about.get("description", ""),
        about.get("source", ""),
        extends="add" in fields,
    )

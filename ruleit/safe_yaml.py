"""Reads users' YAML as nodes: every scalar is text, every node has its place, and nothing is expanded."""

from typing import Any

import yaml

from ruleit.errors import Place, RuleitError
from ruleit.resources import TextLoader

DEEPEST_NESTING = 20


class YamlFile:
    def __init__(self, file: str, text: str, error: type[RuleitError]) -> None:
        self.file, self.text, self._error = file, text, error
        try:
            self._refuse_expansion()
            self.root: yaml.Node | None = yaml.compose(text, TextLoader)
        except yaml.MarkedYAMLError as fault:
            mark = fault.problem_mark or fault.context_mark
            place = self.place(mark)
            raise error(f"this is not valid YAML: {fault.problem}{self._unseen_cause(place)}", place) from None
        except (yaml.YAMLError, UnicodeError) as fault:
            unprintable = yaml.reader.Reader.NON_PRINTABLE.search(text)
            place = Place.within(file, text, unprintable.start() if unprintable else 0)
            raise error(f"this is not valid YAML: {str(fault).splitlines()[0]}", place) from None

    def _unseen_cause(self, place: Place) -> str:
        if "\t" in place.excerpt[: place.column]:
            return "; indent with spaces, not tabs"
        if (at := self.text.find(":\xa0")) >= 0:
            return f"; line {Place.within(self.file, self.text, at).line} has a non-breaking space after a colon"
        return ""

    def _refuse_expansion(self) -> None:
        depth = 0
        for event in yaml.parse(self.text, TextLoader):
            if isinstance(event, yaml.ScalarEvent):
                continue
            depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
            if isinstance(event, yaml.AliasEvent):
                raise self._error("YAML aliases are not allowed; write the entries out", self.place(event.start_mark))
            if depth > DEEPEST_NESTING:
                raise self._error(
                    f"this is nested deeper than the limit of {DEEPEST_NESTING}", self.place(event.start_mark)
                )

    def place(self, mark: Any) -> Place:
        return Place.within(self.file, self.text, min(mark.index, len(self.text)) if mark else 0)

    def error(self, node: yaml.Node, message: str) -> RuleitError:
        return self._error(message, self.place(node.start_mark))

    def entries(self, node: yaml.Node | None, what: str) -> dict[str, tuple[yaml.Node, yaml.Node]]:
        """A mapping's key and value nodes, by key."""
        if node is None:
            return {}
        if not isinstance(node, yaml.MappingNode):
            raise self.error(node, f"expected {what}, as 'name: value' lines")
        found = {}
        for key, value in node.value:
            if (name := self.scalar(key, "a name")) in found:
                raise self.error(key, f"'{name}' is given twice")
            found[name] = key, value
        return found

    def mapping(self, node: yaml.Node | None, what: str) -> dict[str, yaml.Node]:
        return {name: value for name, (_, value) in self.entries(node, what).items()}

    def sequence(self, node: yaml.Node, what: str) -> list[yaml.Node]:
        if not isinstance(node, yaml.SequenceNode):
            raise self.error(node, f"expected {what}, as [a, b] or '- a' lines")
        return list(node.value)

    def scalar(self, node: yaml.Node, what: str) -> str:
        if not isinstance(node, yaml.ScalarNode):
            raise self.error(node, f"expected {what}, as plain text")
        return str(node.value)

    def number(self, node: yaml.Node, what: str) -> int:
        text = self.scalar(node, what)
        if not (text.isascii() and text.isdecimal() and len(text) < 16):
            raise self.error(node, f"expected {what}, as a whole number")
        return int(text)

    def check_version(self, node: yaml.Node | None, newest: int) -> None:
        if node is not None and (version := self.number(node, "a format version")) > newest:
            raise self.error(node, f"format version {version} is from a newer ruleit, which you need to read it")

"""The texts of a rule set: its file and all that it uses. They travel as plain data."""

import os
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ruleit.errors import InputError, RuleError, raise_together, unknown
from ruleit.files import read_text
from ruleit.language import syntax
from ruleit.language.parser import parse
from ruleit.resources import RULES, WORDLISTS

PRELUDE = "rules/prelude.rules"
DEEPEST_USE = 30
_BUILT_IN = {"rules": RULES, "wordlists": WORDLISTS}


@dataclass(frozen=True)
class Source:
    """A built-in file is named `rules/...` or `wordlists/...`; a user's by its path."""

    name: str
    text: str
    uses: tuple[tuple[str, str], ...] = ()  # what each `use` says, and the source that it names

    @property
    def is_word_lists(self) -> bool:
        return _is_yaml(self.name)


@dataclass(frozen=True)
class Sources:
    entry: str
    files: tuple[Source, ...]

    def __getitem__(self, name: str) -> Source:
        return next(source for source in self.files if source.name == name)

    def to_json(self) -> dict[str, Any]:
        files = [{"name": each.name, "text": each.text, "uses": dict(each.uses)} for each in self.files]
        return {"entry": self.entry, "files": files}

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> "Sources":
        files = [Source(each["name"], each["text"], tuple(each["uses"].items())) for each in data["files"]]
        return cls(data["entry"], tuple(files))


def _is_yaml(name: str) -> bool:
    return name.lower().endswith((".yaml", ".yml"))


def built_in_sets() -> list[str]:
    return sorted(path.stem for path in RULES.glob("*.rules") if path.stem != "prelude")


def path_of(name: str) -> Path:
    """Where a source is on disk."""
    folder, _, rest = name.partition("/")
    return _BUILT_IN[folder] / rest if folder in _BUILT_IN else Path(name)


def name_of(path: Path) -> str:
    real = path.resolve()
    for folder, root in _BUILT_IN.items():
        if real.is_relative_to(root.resolve()):
            return f"{folder}/{real.relative_to(root.resolve()).as_posix()}"
    name = os.path.normpath(path)
    return f"./{name}" if name.partition("/")[0] in _BUILT_IN else name


def locate(reference: str, folder: Path = Path()) -> str:
    """The source that `--rules` or a `use` names. A bare name means the built-in set, if there is one."""
    paths = [folder / reference, folder / f"{reference}.rules", WORDLISTS / reference]
    if reference in built_in_sets():
        paths.insert(0, RULES / f"{reference}.rules")
    if found := next((path for path in paths if os.path.isfile(path)), None):
        return name_of(found)
    if "." in reference or "/" in reference:
        raise RuleError(f"{folder / reference}: there is no such file")
    raise RuleError(f"{unknown('rule set', reference, built_in_sets())} (built in: {', '.join(built_in_sets())})")


def gather(reference: str | Path, unsaved: Mapping[str, str] | None = None) -> Sources:
    """Read a rule set's files. `unsaved` gives texts, by source name, that stand in for those on disk."""
    unsaved = unsaved or {}
    files: dict[str, Source] = {}
    names: dict[Path, str] = {}  # one name for a file, however it is reached
    errors: list[RuleError] = []

    def visit(name: str, users: tuple[str, ...]) -> str:
        name = names.setdefault(path_of(name).resolve(), name)
        if name in users:
            raise RuleError(f"these files use each other in a circle: {' -> '.join([*users, name])}")
        if len(users) > DEEPEST_USE:
            raise RuleError(f"`use` is nested deeper than the limit of {DEEPEST_USE}")
        if name not in files:
            text = unsaved[name] if name in unsaved else _read(name)
            uses = {}
            for statement in [] if _is_yaml(name) else parse(name, text)[0]:
                if isinstance(use := statement.node, syntax.Use):
                    try:
                        used = locate(use.reference.text, path_of(name).parent)
                        uses[use.reference.text] = visit(used, (*users, name))
                    except RuleError as error:
                        errors.append(error if error.place else statement.error(use.reference, error.message))
            files[name] = Source(name, text, tuple(uses.items()))
        return name

    entry = str(reference) if str(reference) in unsaved else locate(str(reference))
    if _is_yaml(entry):
        raise RuleError(f'{entry} is a word list, not a rule file; write `use "{entry}"` in a rule file')
    visit(PRELUDE, ())
    entry = visit(entry, ())
    raise_together(errors)
    return Sources(entry, tuple(files.values()))


def _read(name: str) -> str:
    path = path_of(name)
    try:
        return read_text(path)
    except InputError as error:
        raise RuleError(error.message, error.place) from error

"""The spaCy component. spaCy imports this module for every pipeline, so it imports the rest only when used."""

from collections.abc import Iterable, Iterator
from itertools import tee
from pathlib import Path
from typing import TYPE_CHECKING, Any

import srsly  # type: ignore[import-untyped]
from spacy.language import Language
from spacy.tokens import Doc, Token

from ruleit.errors import ModelError, RuleitError

if TYPE_CHECKING:
    from ruleit.classifier import Classifier

FORMAT_VERSION = 1
_EXTENSIONS = {f"ruleit_{field}": field for field in ("label", "kind", "confidence", "rule")}
_FILE = "ruleit.msgpack"


def _register_extensions() -> None:
    for name in _EXTENSIONS:
        if not Token.has_extension(name):
            Token.set_extension(name, default=None)


class RuleitComponent:
    """Uses the pipeline's own parse, or where there is none the words alone."""

    def __init__(self, rules: str, min_confidence: float | None, model: str | None, fallback: bool) -> None:
        from ruleit.classifier import Classifier

        _register_extensions()
        # The config, which spacy.load can override, wins over what was saved.
        self._options = {"min_confidence": min_confidence, "uses_fallback": fallback}
        self._loaded: Classifier | RuleitError
        try:
            self._loaded = Classifier(rules, "words", min_confidence, model=model, fallback=fallback)
        except RuleitError as error:
            # spacy.load builds the component before it calls from_disk, and by then the files may be gone.
            self._loaded = error

    def __setstate__(self, state: dict[str, Any]) -> None:
        _register_extensions()
        vars(self).update(state)

    @property
    def classifier(self) -> "Classifier":
        if isinstance(self._loaded, RuleitError):
            raise self._loaded
        return self._loaded

    def __call__(self, doc: Doc) -> Doc:
        return next(self.pipe([doc]))

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 256) -> Iterator[Doc]:
        docs, to_decide = tee(stream)
        for decisions, doc in zip(self.classifier.pipe(to_decide, batch_size), docs, strict=True):
            for decision in decisions:
                extensions = doc[decision.token or 0]._
                for name, field in _EXTENSIONS.items():
                    extensions.set(name, getattr(decision, field))
            yield doc

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        settings = self.classifier.settings
        return bytes(
            srsly.msgpack_dumps({"version": FORMAT_VERSION, "settings": settings.to_json(), "model": settings.model})
        )

    def from_bytes(self, content: bytes, *, exclude: Iterable[str] = ()) -> "RuleitComponent":
        from ruleit.classifier import Classifier
        from ruleit.settings import Settings

        saved = srsly.msgpack_loads(content)
        if saved["version"] > FORMAT_VERSION:
            raise ModelError("this pipeline was saved by a newer ruleit, which you need to load it")
        settings = saved["settings"] | self._options
        self._loaded = Classifier.from_settings(Settings.from_json(settings, saved["model"]))
        return self

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        from ruleit.files import replacing

        Path(path).mkdir(parents=True, exist_ok=True)
        with replacing(Path(path, _FILE)) as stream:
            stream.write(self.to_bytes())

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> "RuleitComponent":
        return self.from_bytes(Path(path, _FILE).read_bytes())


@Language.factory(
    "ruleit",
    default_config={"rules": "english", "min_confidence": None, "model": None, "fallback": True},
    assigns=[f"token._.{name}" for name in _EXTENSIONS],
)
def make_component(
    nlp: Language, name: str, rules: str, min_confidence: float | None, model: str | None, fallback: bool
) -> RuleitComponent:
    return RuleitComponent(rules, min_confidence, model, fallback)

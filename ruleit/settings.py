"""All that a classifier is made from, as plain data that needs no file: what is pickled, or saved with a pipeline."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ruleit.confidence import Confidences
from ruleit.errors import ModelError, RuleitError
from ruleit.language.sources import Sources, gather


@dataclass(frozen=True)
class Settings:
    sources: Sources
    confidences: Confidences
    analyser: str
    min_confidence: float | None
    uses_fallback: bool
    model_name: str | None  # a model of the user's own
    model: bytes | None

    @classmethod
    def read(
        cls,
        rules: str | Path,
        analyser: str | Path,
        min_confidence: float | None,
        model: str | Path | None,
        fallback: bool,
    ) -> "Settings":
        if min_confidence is not None and not 0 <= min_confidence <= 1:
            raise RuleitError(f"the minimum confidence is a number from 0 to 1, not {min_confidence}")
        if model is not None and not fallback:
            raise RuleitError("a model is a fallback: give a model or turn the fallback off, not both")
        sources = gather(rules)
        try:
            content = None if model is None else Path(model).read_bytes()
        except OSError as error:
            raise ModelError(f"{model}: cannot read the model: {error.strerror}") from error
        name = None if model is None else str(model)
        return cls(sources, Confidences.beside(sources), str(analyser), min_confidence, fallback, name, content)

    def to_json(self) -> dict[str, Any]:
        """Everything but the model's bytes."""
        plain = ("analyser", "min_confidence", "uses_fallback", "model_name")
        return {"sources": self.sources.to_json(), "confidences": dict(self.confidences.texts)} | {
            name: getattr(self, name) for name in plain
        }

    @classmethod
    def from_json(cls, data: dict[str, Any], model: bytes | None) -> "Settings":
        rebuilt: dict[str, Any] = {
            "sources": Sources.from_json(data["sources"]),
            "confidences": Confidences(data["confidences"]),
        }
        return cls(**data | rebuilt, model=model)

"""A resolver's weights and counts, and their file: numpy arrays and JSON in a zip. Loading one runs no code."""

import io
import json
import zipfile
import zlib
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from ruleit.errors import ModelError
from ruleit.files import replacing
from ruleit.resolution.counts import Counts
from ruleit.resolution.features import SIZE, TEMPLATES, Features
from ruleit.resolution.knowledge import Agreement
from ruleit.resolution.mentions import Ints
from ruleit.resolution.pairs import Floats
from ruleit.resources import MODELS

FORMAT_VERSION = 1
SHIPPED = MODELS / "resolver.npz"


class Scorer(NamedTuple):
    """Every method is a weight for each feature. With all of them zero, Hobbs's order decides."""

    weights: Floats
    threshold: float | None = None  # K of the postprocessor, if it has one

    def scores(self, features: Features) -> Floats:
        scores: Floats = self.weights[features.cells].sum(axis=0)
        return scores

    def choose(self, features: Features) -> Ints:
        """A pair for each pronoun that has any."""
        pairs, scores = features.pairs, self.scores(features)
        first = pairs.best(scores)
        if self.threshold is None:
            return first
        # Dagan et al.: the runner-up wins if ln(stat(C2) / stat(C1)) > K (sal(C1) - sal(C2)). A pronoun has no stat.
        salience = pairs.softmax(scores)
        scores[first] = -np.inf
        second = pairs.best(scores)
        gain = features.log_stat[second] - features.log_stat[first]
        return np.where(gain > self.threshold * (salience[first] - salience[second]), second, first)


HOBBS = Scorer(np.zeros(SIZE))


@dataclass
class ResolverModel:
    counts: Counts
    scorers: dict[str, Scorer]  # the first is the default

    def save(self, path: str | Path) -> None:
        counts = self.counts
        manifest = {
            "version": FORMAT_VERSION,
            "templates": _layout(),
            "thresholds": {name: scorer.threshold for name, scorer in self.scorers.items()},
            "nouns": counts.nouns,
            "predicates": counts.predicates,
        }
        arrays: dict[str, Any] = {
            "manifest": np.frombuffer(json.dumps(manifest, separators=(",", ":")).encode(), np.uint8),
            "weights": np.array([scorer.weights for scorer in self.scorers.values()], np.float32),
            "key_steps": np.diff(counts.keys, prepend=0).astype(np.uint32),
            "seen": counts.seen.astype(np.uint32),
            "drawn": counts.drawn.astype(np.float32),
        }
        np.savez_compressed(content := io.BytesIO(), **arrays)
        with replacing(path) as stream:
            stream.write(content.getvalue())


def _layout() -> list[Any]:
    return [[list(template.variables), list(template.shape)] for template in TEMPLATES]


def _read(path: str | Path) -> ResolverModel:
    with open(path, "rb") as stream, np.load(stream, allow_pickle=False) as arrays:
        manifest = json.loads(arrays["manifest"].tobytes())
        if manifest["version"] > FORMAT_VERSION:
            raise ModelError(f"{path}: resolver format {manifest['version']} is from a newer ruleit")
        if manifest["templates"] != _layout():
            raise ModelError(f"{path}: this resolver was built for other features; rebuild it")
        nouns, thresholds = manifest["nouns"], manifest["thresholds"]
        keys = np.cumsum(arrays["key_steps"], dtype=np.intp)
        drawn = arrays["drawn"].astype(np.float64).reshape(len(nouns), len(Agreement))
        counts = Counts(nouns, manifest["predicates"], keys, arrays["seen"].astype(np.intp).reshape(keys.shape), drawn)
        weights = arrays["weights"].astype(np.float64).reshape(len(thresholds), SIZE)
    return ResolverModel(counts, {name: Scorer(weights[at], thresholds[name]) for at, name in enumerate(thresholds)})


def load_model(path: str | Path) -> ResolverModel:
    try:
        return _read(path)
    except OSError as error:
        raise ModelError(f"{path}: cannot read the resolver: {error.strerror or error}") from error
    except (zipfile.BadZipFile, zlib.error, EOFError, LookupError, TypeError, ValueError) as error:
        raise ModelError(f"{path}: this is not a resolver's file, or it is damaged") from error


@cache
def shipped_model() -> ResolverModel:
    return load_model(SHIPPED)

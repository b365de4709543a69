"""Model files: a zip of one JSON file and numpy arrays. Loading one runs no code."""

import io
import json
import zipfile
import zlib
from functools import cache
from importlib import import_module
from typing import Any

import numpy as np

from ruleit.analysis.occurrence import Occurrence
from ruleit.errors import ModelError, RuleError
from ruleit.learning.model import Model
from ruleit.literature.model import PaperModel
from ruleit.resources import MODELS

FORMAT_VERSION = 1
LARGEST_MODEL = 1_000_000_000
_MANIFEST = "model.json"
# The only classes that a file can name, and where they are.
_FEATURE_SETS = {
    "ruleit": "learning.features.RuleitFeatures",
    "wood": "literature.wood.WoodFeatures",
    "wood, passives inverted": "literature.wood.InvertedWoodFeatures",
    "evans": "literature.templates.EvansFeatures",
    "weissenbacher": "literature.weissenbacher.WeissenbacherFeatures",
    "nada": "literature.nada.NadaFeatures",
}
_PREDICTORS = {
    "linear": "learning.linear.Linear",
    "trees": "learning.trees.BoostedTrees",
    "knn": "learning.neighbours.Neighbours",
    "decision list": "literature.decision_list.DecisionList",
    "stages": "literature.decision_list.Stages",
    "stumps": "literature.decision_list.Stumps",
    "memory": "literature.memory.Memory",
    "bayesian network": "literature.bayes.BayesianNetwork",
    "word classes": "literature.weissenbacher.WordClasses",
    "combination": "literature.nada.Combination",
}
_MODELS = {each.__name__: each for each in (Model, PaperModel)}
_PLAIN_FIELDS = ("learner", "analyser", "trained_on", "labels", "calibration", "kinds")


def packed(part: Any) -> dict[str, Any] | None:
    """A feature set or a predictor, with the name of its class."""
    return None if part is None else {"name": part.name, "state": part.state()}


def _unpacked(part: dict[str, Any] | None, classes: dict[str, str]) -> Any:
    if part is None:
        return None
    module, _, name = classes[part["name"]].rpartition(".")
    return getattr(import_module(f"ruleit.{module}"), name).restore(part["state"])


def unpacked_predictor(part: dict[str, Any] | None) -> Any:
    return _unpacked(part, _PREDICTORS)


def model_to_bytes(model: Model) -> bytes:
    members: dict[str, bytes] = {}

    def store(array: Any) -> dict[str, str]:
        np.save(buffer := io.BytesIO(), array, allow_pickle=False)
        members[name := f"{len(members)}.npy"] = buffer.getvalue()
        return {"$array": name}

    manifest = {"format": "ruleit model", "version": FORMAT_VERSION, "class": type(model).__name__} | {
        name: getattr(model, name) for name in _PLAIN_FIELDS
    }
    manifest |= {name: packed(getattr(model, name)) for name in ("features", "predictor", "kind_predictor")}
    members[_MANIFEST] = json.dumps(manifest, default=store, separators=(",", ":")).encode()
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        for name, data in members.items():
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)  # undated, so builds repeat
    return content.getvalue()


def _read(content: bytes, name: str) -> Model:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        if sum(member.file_size for member in archive.infolist()) > LARGEST_MODEL:
            raise ModelError(f"{name}: unpacked, this model is larger than the limit of {LARGEST_MODEL:,} bytes")

        def load(item: dict[str, Any]) -> Any:
            return np.load(io.BytesIO(archive.read(item["$array"])), allow_pickle=False) if "$array" in item else item

        manifest = json.loads(archive.read(_MANIFEST), object_hook=load)
    if manifest["version"] > FORMAT_VERSION:
        raise ModelError(
            f"{name}: model format {manifest['version']} is from a newer ruleit, which you need to load it"
        )
    return _MODELS[manifest.get("class", Model.__name__)](
        features=_unpacked(manifest["features"], _FEATURE_SETS),
        predictor=unpacked_predictor(manifest["predictor"]),
        kind_predictor=unpacked_predictor(manifest["kind_predictor"]),
        **{field: manifest[field] for field in _PLAIN_FIELDS},
    )


def model_from_bytes(content: bytes, name: str) -> Model:
    try:
        model = _read(content, name)
        # A damaged model should fail here, with its name, and not in the middle of a corpus.
        model.predict([Occurrence(["it"], 0, 0, "it", "it")])
    except (
        zipfile.BadZipFile, zlib.error, ArithmeticError, AttributeError, EOFError, LookupError, MemoryError,
        RuleError, RuntimeError, TypeError, ValueError,
    ) as error:  # fmt: skip
        raise ModelError(f"{name}: this is not a model from `ruleit train`, or it is damaged ({error})") from error
    return model


@cache
def shipped_model(analyser: str) -> Model:
    path = MODELS / f"{analyser}.model"
    return _read(path.read_bytes(), str(path))

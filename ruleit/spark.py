"""Classifies a text column of a Spark DataFrame. It needs the extra `spark`."""

import json
from collections.abc import Iterator
from functools import lru_cache
from typing import TYPE_CHECKING, Any, cast

import pandas as pd  # type: ignore[import-untyped, import-not-found, unused-ignore]
from pyspark.sql import functions
from pyspark.sql.types import ArrayType, DoubleType, LongType, StringType, StructField, StructType

from ruleit.classifier import Classifier
from ruleit.decision import FIELDS
from ruleit.errors import InputError
from ruleit.settings import Settings

if TYPE_CHECKING:
    from pyspark.sql import Column, DataFrame

_NAMES = [name for name in FIELDS if name != "doc"]  # the row is the document
_TYPES = {"start": LongType(), "end": LongType(), "confidence": DoubleType()}
DECISIONS = ArrayType(StructType([StructField(name, _TYPES.get(name, StringType())) for name in _NAMES]))


@lru_cache(maxsize=4)
def worker_classifier(settings: str, model: bytes | None) -> Classifier:
    """Spark sends the function again with each task, but keeps a worker's modules, and so this cache."""
    return Classifier.from_settings(Settings.from_json(json.loads(settings), model))


def classify(
    frame: "DataFrame", column: "str | Column" = "text", classifier: Classifier | None = None, output: str = "decisions"
) -> "DataFrame":
    """The frame with one more column: for each row, an array of its decisions, or null where the text is null.

    The classifier's rules, word lists and model travel with the job: workers need ruleit, but none of those files.
    """
    if output.lower() in map(str.lower, frame.columns):
        raise InputError(f"the DataFrame has a column '{output}' already; name another with output=")
    [source] = frame.select(column).schema
    if not isinstance(source.dataType, StringType):
        raise InputError(f"the column '{source.name}' holds {source.dataType.simpleString()}, not text")
    settings = (classifier or Classifier()).settings
    plain, model = json.dumps(settings.to_json()), settings.model

    def decide(batches: Iterator[pd.Series]) -> Iterator[pd.Series]:
        for texts in batches:
            decided = worker_classifier(plain, model).pipe(texts.dropna())
            rows = [
                [{name: getattr(each, name) for name in _NAMES} for each in next(decided)] if is_text else None
                for is_text in texts.notna()
            ]
            yield pd.Series(rows, dtype=object)

    # PySpark's stubs do not know of functions that it tells apart by their type hints.
    udf = cast(Any, functions).pandas_udf(decide, DECISIONS)
    # Spark may repeat a deterministic function, once for the `explode` that usually follows and once for its filter.
    return frame.withColumn(output, udf.asNondeterministic()(column))

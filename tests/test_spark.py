import os
import shutil
import sys
from pathlib import Path

import pytest

from ruleit import Classifier, InputError

pytest.importorskip("pyspark")
pytest.importorskip("pyarrow")
pd = pytest.importorskip("pandas")
pytestmark = [
    pytest.mark.skipif(not shutil.which("java"), reason="Spark needs Java"),
    pytest.mark.filterwarnings("ignore:PySpark does not yet fully support pandas"),
]

RULES = """
use "words.yaml"
rule murky: prop
  match IT BE MURK
rule tree_object: nominal
  where IT is object of verb:VERB
"""
WORDS = "version: 1\nMURK:\n  description: Bad light.\n  source: none\n  words: [foggy]\n"
TEXTS = ["It is foggy.", None, "", "No target here.", "Café 🙂: she took it home, and it broke.", "It is hard to tell."]


@pytest.fixture
def spark(monkeypatch, tmp_path):
    """A master and two workers, each with an executor in a JVM of its own, all on the loopback address."""
    import pyspark
    from pyspark.sql import SparkSession

    # Workers write their logs under Spark's home, which should not be the installed package.
    (home := tmp_path / "home").mkdir()
    for name in ("bin", "jars", "python"):
        (home / name).symlink_to(Path(pyspark.__file__).parent / name)
    monkeypatch.setenv("SPARK_HOME", str(home))
    monkeypatch.setenv("SPARK_LOCAL_IP", "127.0.0.1")
    monkeypatch.setenv("SPARK_LOCAL_HOSTNAME", "127.0.0.1")
    monkeypatch.setenv("PYSPARK_PYTHON", sys.executable)
    # The JVMs are short-lived, and the optimising compiler would take half of the time.
    monkeypatch.setenv("JAVA_TOOL_OPTIONS", "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC")
    session = (
        SparkSession.builder.master("local-cluster[2,1,1024]")
        .config("spark.driver.host", "127.0.0.1")
        .config("spark.driver.bindAddress", "127.0.0.1")
        .config("spark.ui.enabled", "false")
        .config("spark.local.dir", str(tmp_path / "spark"))
        .config("spark.scheduler.minRegisteredResourcesRatio", "1")
        .config("spark.scheduler.maxRegisteredResourcesWaitingTime", "120s")
        .config("spark.sql.execution.arrow.maxRecordsPerBatch", "4")
        .getOrCreate()
    )
    yield session
    session.stop()


def test_two_workers_agree_with_one_process_and_load_the_rules_once(spark, write):
    from pyspark.sql.functions import explode, pandas_udf

    from ruleit.spark import classify

    @pandas_udf("executor long, loads long, reuses long")
    def worker(texts: pd.Series) -> pd.DataFrame:
        from ruleit.spark import worker_classifier

        uses = worker_classifier.cache_info()
        return pd.DataFrame([{"executor": os.getppid(), "loads": uses.misses, "reuses": uses.hits}] * len(texts))

    files = [write("own.rules", RULES), write("words.yaml", WORDS)]
    classifier = Classifier("own.rules")
    for file in files:
        Path(file).unlink()
    texts = TEXTS * 10
    rows = spark.sparkContext.parallelize(list(enumerate(texts)), 8)
    frame = spark.createDataFrame(rows, "id long, body string")

    classified = classify(frame, "body", classifier)
    found = classified.collect()
    expected = [
        None if text is None else [{k: v for k, v in each.to_dict().items() if k != "doc"} for each in classifier(text)]
        for text in texts
    ]
    assert [row.asDict(recursive=True)["decisions"] for row in found] == expected
    assert [row.body for row in found] == texts
    assert {each["rule"] for row in expected for each in row or []} == {"murky", "tree_object", None}

    workers = {row[0] for row in frame.select(worker("body")).collect()}
    assert len({each.executor for each in workers}) == 2
    assert {each.loads for each in workers} == {1}
    assert sum(each.loads + each.reuses for each in workers) >= rows.getNumPartitions()

    murky = classified.select(explode("decisions").alias("it")).where("it.rule = 'murky'")
    assert murky.count() == 10
    with pytest.raises(InputError, match="holds bigint, not text"):
        classify(frame, "id", classifier)
    with pytest.raises(InputError, match="has a column 'Body' already"):
        classify(frame, "body", classifier, output="Body")

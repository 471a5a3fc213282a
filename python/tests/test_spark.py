"""Real PySpark, with two executor processes on loopback."""

import json
import os
import sys

import gistmill
import pytest
from pages import blocks
from support import ACCENTED, ARTICLE, MEETING, ROOT, command, json_lines, needs

needs("the Spark tests", packages=["pyspark", "pyarrow", "pandas"], program="java")

from gistmill.spark import with_scores, with_summary  # noqa: E402
from pyspark.sql import SparkSession  # noqa: E402

TEXTS = [ARTICLE, ACCENTED, MEETING, " ", None, *ARTICLE.split("\n\n")]
ROWS = [
    {"id": index, "text": text, "query": None if index % 3 else "the marsh"}
    for index, text in enumerate(TEXTS * 3)
]


@pytest.fixture(scope="module")
def spark(tmp_path_factory):
    folder = tmp_path_factory.mktemp("spark")
    # The executors would otherwise keep their work beside PySpark's own files.
    home = folder / "home"
    home.mkdir()
    for part in "bin", "jars", "python":
        (home / part).symlink_to(os.path.join(sys.modules["pyspark"].__path__[0], part))
    (home / "RELEASE").touch()
    os.environ.update(SPARK_HOME=str(home), SPARK_LOCAL_IP="127.0.0.1", SPARK_SCALA_VERSION="2.13")
    os.environ["PYSPARK_PYTHON"] = sys.executable
    settings = {
        "spark.driver.host": "127.0.0.1",
        "spark.ui.enabled": "false",
        "spark.local.dir": str(folder),
        "spark.sql.warehouse.dir": str(folder),
        "spark.sql.execution.arrow.maxRecordsPerBatch": "4",
        "spark.scheduler.minRegisteredResourcesRatio": "1",
        "spark.scheduler.maxRegisteredResourcesWaitingTime": "120s",
        "spark.cores.max": "2",
        "spark.executor.extraJavaOptions": "-XX:TieredStopAtLevel=1",
    }
    session = SparkSession.builder.master("local-cluster[2,1,1024]").config(map=settings)
    with session.getOrCreate() as session:
        yield session


def test_two_executors_give_the_rows_of_batch(spark):
    frame = spark.createDataFrame(ROWS, "id long, text string, query string")
    result = with_summary(frame, sentences=2)
    # A Python worker is forked by a daemon, of which each executor has its own.
    tagged = result.rdd.map(lambda row: (os.getppid(), row.asDict())).collect()
    assert len({executor for executor, _ in tagged}) == 2

    printed = command("batch", "-n2", stdin=json_lines(ROWS), check=False).stdout.decode()
    expected = [json.loads(line) for line in printed.split("\n")[:-1]]
    assert sum("error" in row for row in expected) == 6
    for (_, ours), theirs, given in zip(tagged, expected, ROWS, strict=True):
        error = theirs["error"].split(": ", 1)[1] if "error" in theirs else None
        assert ours == {**given, "summary": theirs.get("summary"), "error": error}


def test_a_model_travels_and_scores_are_columns(spark, examples, tmp_path):
    gistmill.train("svm", examples, path := tmp_path / "rockets.model", sentences=1)
    rows = [(row["text"], row["references"]) for row in examples[:4]] + [("Alone.", None)]
    frame = spark.createDataFrame(rows, "Body string, references array<string>")
    frame = with_scores(with_summary(frame, "body", model=path, sentences=1), metrics="rouge2")
    path.unlink()
    *good, bad = frame.collect()
    assert [(row.rouge2_f1, row.score_error) for row in good] == [(1, None)] * 4
    assert bad.rouge2_f1 is None and "no `references`" in bad.score_error

    with pytest.raises(gistmill.OptionsError, match="column `summary` already"):
        with_summary(frame, "body")
    with pytest.raises(gistmill.OptionsError, match="no single column `text`"):
        with_summary(frame)


def test_the_example_in_the_docs_runs(spark, tmp_path):
    folder = (tmp_path / "articles").as_posix()
    spark.createDataFrame([(ARTICLE, "A marsh.")], ["body", "abstract"]).write.parquet(folder)
    [example] = blocks(ROOT / "docs/spark.md", "python")
    exec(example.replace('"articles"', repr(folder)), names := {"spark": spark})
    assert names["frame"].first()["rouge1_f1"] > 0

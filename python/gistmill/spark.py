"""Summaries and scores as columns of a Spark DataFrame. It needs `gistmill[spark]`.

Rows cross as Arrow batches, and each task works on one thread, since Spark fills the cores. The
options are checked on the driver, and travel with the job, as does the model that they name.
"""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

try:
    import pyarrow as pa
    from pyspark.sql import DataFrame
    from pyspark.sql.types import DataType, DoubleType, StringType, StructField, StructType
except ImportError as error:
    raise ImportError("gistmill.spark needs PySpark; run: pip install 'gistmill[spark]'") from error

from ._score import Scorer
from ._summarizer import Summarizer
from .errors import OptionsError

TEXT_FIELDS = ("text", "sentences", "documents")
FIELDS = (*TEXT_FIELDS, "title", "query", "background", "language")


def with_summary(
    frame: DataFrame,
    column: str | None = None,
    *,
    columns: Mapping[str, str] | None = None,
    output: str = "summary",
    error: str = "error",
    **options: Any,
) -> DataFrame:
    """Adds each row's summary as `output`, or else why it has none as `error`.

    A row is read as `gistmill batch` reads it: `text`, `sentences` or `documents`, with any
    `title`, `query`, `background` and `language`. `column` names another column for the text, and
    `columns` for any field. The options are those of `gistmill.Summarizer`.
    """
    named = {**({} if column is None else {"text": column}), **(columns or {})}
    if unknown := named.keys() - FIELDS:
        raise OptionsError(f"unknown field `{min(unknown)}`; choose from {', '.join(FIELDS)}")
    sources = {field: _find(frame, name) for field, name in named.items()}
    present = {name.lower(): name for name in frame.columns if name not in sources.values()}
    for field in FIELDS:
        if field in present and not (field in TEXT_FIELDS and named.keys() & TEXT_FIELDS):
            sources.setdefault(field, present[field])
    if not sources.keys() & TEXT_FIELDS:
        _find(frame, "text")
    # Spark gives each task a core.
    summarizer = Summarizer(**{"threads": 1, **options})

    def summarize(batch: pa.RecordBatch) -> list[pa.Array]:
        rows = pa.table({field: batch.column(name) for field, name in sources.items()})
        results = summarizer.summarize_many(rows, threads=1, errors="return")
        return [
            pa.array(
                [str(it) if isinstance(it, Exception) == failed else None for it in results],
                "string",
            )
            for failed in (False, True)
        ]

    return _extend(frame, [(output, StringType()), (error, StringType())], summarize)


def with_scores(
    frame: DataFrame,
    summary: str = "summary",
    references: str | None = "references",
    documents: str | None = None,
    *,
    prefix: str = "",
    error: str = "score_error",
    **options: Any,
) -> DataFrame:
    """Adds each row's scores, such as `rouge1_f1`, or else why it has none as `error`.

    `references` and `documents` name columns of texts, or of lists of them. The options are those
    of `gistmill.Scorer`.
    """
    sources = [name and _find(frame, name) for name in (summary, references, documents)]
    scorer = Scorer(**{**options, "resamples": 0})
    values = scorer._native.columns()

    def score(batch: pa.RecordBatch) -> list[pa.Array]:
        summaries, references, documents = (name and batch.column(name) for name in sources)
        report, failures = scorer._report(summaries, references, documents, 1)
        items: list[Any] = report["items"] if report else [{"error": it} for it in failures]
        scores = [[item.get(metric, {}).get(field) for item in items] for metric, field in values]
        errors = pa.array([item.get("error") for item in items], "string")
        return [*(pa.array(column, "float64") for column in scores), errors]

    added = [(f"{prefix}{metric}_{field}", DoubleType()) for metric, field in values]
    return _extend(frame, [*added, (error, StringType())], score)


def _find(frame: DataFrame, name: str) -> str:
    """The column of this name, in any letter case, as Spark has it."""
    found = [known for known in frame.columns if known.lower() == name.lower()]
    if len(found) != 1:
        raise OptionsError(f"there is no single column `{name}`; name one of {frame.columns}")
    return str(found[0])


def _extend(
    frame: DataFrame,
    added: list[tuple[str, DataType]],
    compute: Callable[[pa.RecordBatch], list[pa.Array]],
) -> DataFrame:
    names, taken = [name for name, _ in added], {name.lower() for name in frame.columns}
    if clash := next((name for name in names if name.lower() in taken), None):
        raise OptionsError(
            f"there is a column `{clash}` already; drop it, or choose another name for the new one "
            "with `output`, `prefix` or `error`"
        )

    def extend(batches: Iterator[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
        for batch in batches:
            arrays = [*batch.columns, *compute(batch)]
            yield pa.RecordBatch.from_arrays(arrays, [*batch.schema.names, *names])

    fields = [StructField(name, kind) for name, kind in added]
    return frame.mapInArrow(extend, StructType([*frame.schema.fields, *fields]))

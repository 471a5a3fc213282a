"""Scores."""

import json
import warnings
from collections.abc import Mapping
from typing import Any

from . import _native, _values
from ._results import Summary
from .errors import GistmillWarning, ScoreError


class Scores(dict[str, dict[str, float]]):
    """Scores by metric and field, as in `scores["rouge1"]["f1"]`.

    A ratio that has nothing to count, such as a ceiling that nobody was tested for, is None.
    """

    def __init__(self, report: Mapping[str, Any]) -> None:
        super().__init__(report["scores"])
        self.intervals: dict[str, dict[str, list[float] | None]] = report["intervals"]
        """The bootstrap interval of each."""
        self.per_item: list[dict[str, Any]] = report["items"]
        """Each item's index as `id`, with its scores or its `error`."""
        self.count: int = report["count"]
        """How many items were scored."""
        self.signature: str = report["signature"]
        """Every setting that can change a figure."""


def texts(value: Any) -> list[str]:
    """One text or several, without nulls."""
    if isinstance(value, str):
        return [value]
    return [] if value is None else [text for text in _values.listed(value) if text is not None]


class Scorer:
    """Options that are checked once. It can be shared between threads, and pickled.

    They are the flags of `gistmill score`, with `_` for `-`: `metrics` (by default ROUGE-1, -2, -L
    and -Lsum), `stem`, `compat`, `against`, `language`, `limit_words`, `resamples` and so on.
    """

    def __init__(self, **options: Any) -> None:
        self.__setstate__(_values.keywords(options))

    def __getstate__(self) -> str:
        return self._options

    def __setstate__(self, options: str) -> None:
        self._options, self._native = options, _native.Scorer(options)

    def __repr__(self) -> str:
        return f"<Scorer {self._options}>"

    def score(
        self,
        summaries: Any,
        references: Any = None,
        documents: Any = None,
        *,
        study: Any = None,
        threads: int | None = None,
    ) -> Scores:
        """Scores one summary or many. See `gistmill.score`."""
        return self._score(summaries, references, documents, threads, study)

    def _score(
        self, summaries: Any, references: Any, documents: Any, threads: int | None, study: Any
    ) -> Scores:
        if isinstance(summaries, str | Summary):
            summaries, references, documents = [summaries], [references], [documents]
        report, failures = self._report(summaries, references, documents, threads, study)
        if report is None:
            raise ScoreError(failures[0] if failures else "there are no summaries; give some")
        scores = Scores(report)
        if failures:
            first = next(item["id"] for item in scores.per_item if "error" in item)
            notice = f"{len(failures)} of {len(scores.per_item)} items failed and are left out"
            message = f"{notice}; the first is item {first}: {failures[0]}"
            warnings.warn(message, GistmillWarning, stacklevel=3)
        return scores

    def _report(
        self,
        summaries: Any,
        references: Any,
        documents: Any,
        threads: int | None,
        study: Any = None,
    ) -> tuple[dict[str, Any] | None, list[str]]:
        """The report, unless no item was scored, and why each item that failed did so."""
        summaries = [str(it) if isinstance(it, Summary) else it for it in _values.listed(summaries)]

        def beside(name: str, values: Any) -> list[list[str]]:
            values = [None] * len(summaries) if values is None else _values.listed(values)
            if len(values) != len(summaries):
                raise ScoreError(
                    f"there are {len(summaries)} summaries but {len(values)} {name}; "
                    "give each summary one text, or one list of them"
                )
            return [texts(value) for value in values]

        is_shared = study is None or isinstance(study, Mapping)
        rows = [study] * len(summaries) if is_shared else _values.listed(study)
        if len(rows) != len(summaries) or not all(isinstance(it, Mapping | None) for it in rows):
            raise ScoreError(
                "`study` is one dict of fields, or a list or table with one for each summary"
            )
        items = zip(
            summaries,
            beside("references", references),
            beside("documents", documents),
            [None if row is None else _values.row(row) for row in rows],
            strict=True,
        )
        report, failures = self._native.score(list(items), _values.threads(threads))
        return None if report is None else json.loads(report), failures


def score(
    summaries: Any,
    references: Any = None,
    documents: Any = None,
    *,
    study: Any = None,
    threads: int | None = None,
    **options: Any,
) -> Scores:
    """Scores a summary, or a list or column of them, as in `score(summary, reference, stem=True)`.

    Each summary has one reference or a list of them, and likewise `documents` for the metrics that
    need its source. A text has one sentence a line. `study` has the fields that Pyramid and the
    extrinsic metrics read, such as `scus` or `questions`: one dict for all summaries, or a list or
    table with a row for each. The options are those of `Scorer`.
    """
    scorer = Scorer(**options, threads=_values.threads(threads))
    return scorer._score(summaries, references, documents, threads, study)

"""Training a ranker on example summaries."""

import json
import os
import warnings
from collections.abc import Mapping
from typing import Any

from . import _native, _values
from .errors import GistmillWarning, OptionsError


class Model:
    """A trained ranker, for the option `model`. It can be pickled."""

    def __init__(self, native: _native.Model, report: tuple[str, str] | None = None) -> None:
        self._native = native
        self.report: dict[str, Any] | None = json.loads(report[0]) if report else None
        """The scores of `lead`, `auto` and this model on the held-out rows, just after training."""
        self._table = f"\nOn the rows that were held out:\n{report[1]}" if report else ""

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> "Model":
        """Reads the file that `save` or `gistmill train` wrote."""
        return cls(_native.Model.load(path))

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes its file, whole or not at all."""
        self._native.save(path)

    @property
    def method(self) -> str:
        """The name of its learner."""
        return self._native.method()

    @property
    def features(self) -> list[str]:
        """The names of the features that it uses."""
        return self._native.features()

    def __repr__(self) -> str:
        return f"<Model: {self.method} with {len(self.features)} features>{self._table}"


def train(
    kind: str,
    data: Any,
    out: str | os.PathLike[str] | None = None,
    *,
    threads: int | None = None,
    **options: Any,
) -> Model:
    """Trains a `ranker`, `svm-ensemble`, `svm`, `svr` or `crf`, and saves it if `out` is given.

    `data` is the path of a table, a list of paths, a list of dicts, or a pandas, Polars or Arrow
    table. A row has `text` or `documents`, and `references`. The options are those of
    `gistmill train`: `labels`, `features`, `cost`, `held_out`, `seed`, `language`, `wordnet` and a
    budget.
    """
    items = [data] if isinstance(data, str | os.PathLike) else _values.listed(data)
    sets = [item for item in items if isinstance(item, str | os.PathLike)]
    rows = [_values.row(item) for item in items if isinstance(item, Mapping)]
    if len(sets) + len(rows) < len(items):
        raise TypeError("`data` holds something that is neither a path nor a dict")
    if out is not None and any(os.path.realpath(out) == os.path.realpath(path) for path in sets):
        raise OptionsError(f"{out} is the data itself; write to another file")
    keywords = _values.keywords({**options, "learner": kind})
    native, report, notices = _native.train(
        [*sets, rows] if rows else sets, out, keywords, _values.threads(threads)
    )
    model = Model(native, report)
    if out is not None:
        model.save(out)
    for notice in notices:
        warnings.warn(notice, GistmillWarning, stacklevel=2)
    return model

"""Training a model on example summaries."""

import json
import os
import warnings
from collections.abc import Mapping
from typing import Any, Literal, get_args, overload

from . import _native, _values
from ._neural import NeuralModel
from .errors import GistmillWarning, OptionsError

NeuralKind = Literal["abs", "seq2seq", "pointer-generator"]
RankerKind = Literal["ranker", "svm-ensemble", "svm", "svr", "crf"]
_Path = str | os.PathLike[str]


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


@overload
def train(
    kind: NeuralKind, data: Any, out: _Path, *, threads: int | None = None, **options: Any
) -> NeuralModel: ...
@overload
def train(
    kind: RankerKind,
    data: Any,
    out: _Path | None = None,
    *,
    threads: int | None = None,
    **options: Any,
) -> Model: ...
def train(
    kind: str, data: Any, out: _Path | None = None, *, threads: int | None = None, **options: Any
) -> Model | NeuralModel:
    """Trains a ranker or a neural summarizer. The options are those of `gistmill train KIND`.

    `data` is the path of a table, a list of paths, a list of dicts, or a pandas, Polars or Arrow
    table. A row has `text` or `documents`, and `references`.

    - A `ranker`, `svm-ensemble`, `svm`, `svr` or `crf` is saved if `out` is given. It takes
      `labels`, `features`, `cost`, `held_out`, `seed`, `language`, `wordnet` and a budget.
    - `abs`, `seq2seq` and `pointer-generator` need `out`, a folder, and go on from any run that is
      there. They take `minutes`, `preset`, `dev` (as `data`) and more. Ctrl-C saves and stops.
    """
    model: Model | NeuralModel
    sets, threads = _sets(data, out), _values.threads(threads)
    if kind in get_args(NeuralKind):
        if out is None:
            raise OptionsError(f"`{kind}` is trained into a folder; give its path as `out`")
        dev = [] if (given := options.pop("dev", None)) is None else _sets(given, out)
        name, progress, report, notices = _native.train_neural(
            kind, sets, dev, out, _values.keywords(options), threads
        )
        model = NeuralModel._trained(out, name, progress, report)
    else:
        keywords = _values.keywords({**options, "learner": kind})
        native, report, notices = _native.train(sets, out, keywords, threads)
        model = Model(native, report)
        if out is not None:
            model.save(out)
    for notice in notices:
        warnings.warn(notice, GistmillWarning, stacklevel=2)
    return model


def _sets(data: Any, out: _Path | None) -> list[_Path | list[str]]:
    """Each table's path, and then any rows as JSON."""
    items = [data] if isinstance(data, str | os.PathLike) else _values.listed(data)
    paths = [item for item in items if isinstance(item, str | os.PathLike)]
    rows = [_values.row(item) for item in items if isinstance(item, Mapping)]
    if len(paths) + len(rows) < len(items):
        raise TypeError("`data` holds something that is neither a path nor a dict")
    if out is not None and any(os.path.realpath(out) == os.path.realpath(path) for path in paths):
        raise OptionsError(f"{out} is the data itself; write to another file")
    return [*paths, rows] if rows else [*paths]

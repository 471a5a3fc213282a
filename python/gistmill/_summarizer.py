"""Summaries."""

import json
import os
import warnings
from collections.abc import Sequence
from typing import Any, Literal, overload

from . import _native, _sources, _values
from ._model import Model
from ._results import Summary
from ._sources import Source
from .errors import GistmillWarning, OptionsError

Errors = Literal["warn", "raise", "return"]

# The options that may be files of any format, which the library takes apart from the rest.
TEXTS = ("corpus", "known", "liked")


class Summarizer:
    """Options that are checked once, for any number of inputs.

    It reads the files that they name when it is made. It can be shared between threads, and
    pickled. The options are the command's flags, with `_` for `-`:

    - One budget: `sentences`, `words`, `chars`, `tokens` (with `tokenizer`) or `ratio`. With none,
      the length grows slowly with the input.
    - `method` and `select`, from `methods()`; `set`, a dict of their parameters; `model`, a `Model`
      or its path, or a generator's folder or name; `corpus`, texts at large; `language`;
      `genre`; `explain`.
    - Pretrained models: `verify`, `to` and `embeddings`, with `verifier`, `translator` and
      `embedder` to choose theirs; `endpoint`; `precision`; `threads`.
    - The reader: `query`; `known` and `liked`, which are texts or paths; `interests`, a dict of
      words and weights.
    - How to read files: `input_format`, `encoding`, `pages` and `sections`.
    """

    _deferred = False

    def __init__(self, **options: Any) -> None:
        model = options.pop("model", None)
        if isinstance(model, str | os.PathLike) and os.path.isfile(model):
            model = Model.load(model)
        elif isinstance(model, str | os.PathLike):
            model, options["model"] = None, model
        elif not isinstance(model, Model | None):
            raise OptionsError("option `model` is wrong: give a Model, a path or a name")
        texts = [(name, options.pop(name)) for name in TEXTS if name in options]
        self._parts = (
            _values.keywords(options),
            None if model is None else model._native,
            [(name, _sources.native(_sources.loaded(it))) for name, it in texts if it is not None],
        )
        self._native = _native.Summarizer(*self._parts, self._deferred)

    def __getstate__(self) -> Any:
        return self._parts

    def __setstate__(self, parts: Any) -> None:
        self._parts, self._native = parts, _native.Summarizer(*parts)

    def __repr__(self) -> str:
        return f"<Summarizer {self._parts[0]}>"

    def summarize(self, source: Source) -> Summary:
        """One summary. See `gistmill.summarize`."""
        return Summary(self._native.summarize(_sources.native(source)))

    __call__ = summarize

    @overload
    def summarize_many(
        self,
        sources: Sequence["Source | None"],
        *,
        threads: int | None = None,
        errors: Literal["warn", "raise"] = "warn",
    ) -> list[Summary | None]: ...
    @overload
    def summarize_many(
        self, sources: Any, *, threads: int | None = None, errors: Errors = "warn"
    ) -> Any: ...
    def summarize_many(
        self, sources: Any, *, threads: int | None = None, errors: Errors = "warn"
    ) -> Any:
        """A summary of each source. See `gistmill.summarize_many`."""
        return self._many(sources, threads, errors)

    def _many(self, sources: Any, threads: int | None, errors: Errors) -> Any:
        if errors not in ("warn", "raise", "return"):
            raise OptionsError('option `errors` is wrong: give "warn", "raise" or "return"')
        if isinstance(sources, os.PathLike) and os.path.isdir(sources):
            sources = _native.files(sources)
        is_column = bool(_values.library(sources)) and errors != "return"
        items = [_sources.native(source) for source in _values.listed(sources)]
        results = self._native.summarize_many(items, _values.threads(threads), is_column)
        failed = [index for index, result in enumerate(results) if isinstance(result, Exception)]
        if failed and errors != "return":
            first = results[failed[0]]
            cause = f"item {failed[0]}: {first}"
            if errors == "raise":
                raise type(first)(cause)
            notice = f"{len(failed)} of {len(results)} items failed and are None; the first is"
            warnings.warn(f"{notice} {cause}", GistmillWarning, stacklevel=3)
            for index in failed:
                results[index] = None
        if is_column:
            return _values.column_like(sources, results)
        return [Summary(it) if isinstance(it, _native.Summary) else it for it in results]


class _Single(Summarizer):
    """For one input. Pretrained models wait for it, so none is downloaded only to refuse it."""

    _deferred = True


def summarize(source: Source, **options: Any) -> Summary:
    """Makes one summary, as in `summarize(text, sentences=3)`.

    A `str` is always text, and the passages' offsets index it. Files and folders are
    `pathlib.Path`s, and `bytes` are a file's content. A list is several documents. A dict is a row
    of `gistmill batch`, such as `{"sentences": [...], "title": "..."}`.

    The options are those of `Summarizer`: `sentences`, `words`, `method`, `query` and so on.
    """
    return _Single(**options).summarize(source)


@overload
def summarize_many(
    sources: Sequence["Source | None"],
    *,
    threads: int | None = None,
    errors: Literal["warn", "raise"] = "warn",
    **options: Any,
) -> list[Summary | None]: ...
@overload
def summarize_many(
    sources: Any, *, threads: int | None = None, errors: Errors = "warn", **options: Any
) -> Any: ...
def summarize_many(
    sources: Any, *, threads: int | None = None, errors: Errors = "warn", **options: Any
) -> Any:
    """Makes a summary of each source, in order, on `threads` threads (by default one a core).

    A list, any other iterable or a folder's path gives a list of `Summary`. A pandas, Polars or
    Arrow column, or a table with the columns of `gistmill batch`, gives a column of the summaries'
    texts. A null stays null.

    A source that fails gives a null, with one `GistmillWarning` for all. With `errors="raise"` the
    first is raised. With `errors="return"` the result is a list, with each exception in its place.
    """
    return Summarizer(threads=_values.threads(threads), **options)._many(sources, threads, errors)


def methods() -> dict[str, list[dict[str, Any]]]:
    """The `methods` and `selectors`, each with its `name`, `about` and default `parameters`."""
    return dict(json.loads(_native.methods()))

"""Python's values and columns, in the plain forms that the native half takes.

pandas, Polars and Arrow are known by their modules' names, so none is imported or needed.
"""

import json
import os
import sys
from collections.abc import Iterable, Mapping
from typing import Any

from .errors import OptionsError


def _plain(value: Any) -> Any:
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, set | frozenset):
        return sorted(value)
    raise TypeError(f"a {type(value).__name__} is neither a text, a number, a path nor a list")


_OPTIONS = json.JSONEncoder(default=_plain, allow_nan=False)
# A row may have dates and the like in columns that nothing reads.
_ROW = json.JSONEncoder(default=lambda cell: cell.tolist() if hasattr(cell, "tolist") else {})


def keywords(options: Mapping[str, Any]) -> str:
    """Options as JSON."""
    try:
        return _OPTIONS.encode(options)
    except (TypeError, ValueError) as error:
        if len(options) > 1:
            for name, value in options.items():
                keywords({name: value})
        raise OptionsError(f"option `{next(iter(options))}` is wrong: {error}") from None


def row(cells: Mapping[Any, Any]) -> str:
    """A row as JSON."""
    return _ROW.encode({str(name): None if is_null(cell) else cell for name, cell in cells.items()})


def library(value: object) -> str:
    """The package that a value's class, or the class that it extends, comes from."""
    names = (kind.__module__.partition(".")[0] for kind in type(value).__mro__)
    return next((name for name in names if name in ("pandas", "polars", "pyarrow")), "")


def is_null(value: object) -> bool:
    """Whether it is None, or one of the values that stand for it in a column."""
    if isinstance(value, float):
        return value != value
    return value is None or type(value).__name__ in ("NAType", "NaTType")


def is_table(value: object) -> bool:
    return bool(library(value)) and hasattr(value, "columns")


def listed(values: Any) -> list[Any]:
    """The items of a list or column, or the rows of a table, with None for each null."""
    is_one = isinstance(values, str | bytes | Mapping) or not isinstance(values, Iterable)
    if is_one and not library(values):
        raise TypeError(f"give a list or a column, not one {type(values).__name__}")
    if library(values) == "polars" and hasattr(values, "collect_schema"):
        values = values.lazy().collect()
    match library(values), is_table(values):
        case "pandas", True:
            values = values.to_dict("records")
        case "polars", True:
            values = values.to_dicts()
        case "pyarrow", _:
            values = values.to_pylist()
        case (("pandas" | "polars"), _):
            values = values.to_list()
    return [value if isinstance(value, str) or not is_null(value) else None for value in values]


def column_like(column: Any, texts: list[str | None]) -> Any:
    """The texts as a column of the same library, and for pandas with the same index."""
    name = library(column)
    package = sys.modules[name]
    if name == "pandas":
        dtype = getattr(column, "dtype", None)
        dtype = dtype if isinstance(dtype, package.StringDtype) else object
        index = column if isinstance(column, package.Index) else getattr(column, "index", None)
        return package.Series(texts, index=index, dtype=dtype, name="summary")
    if name == "polars":
        return package.Series("summary", texts, dtype=package.String)
    return package.array(texts, type=package.string())


def threads(count: int | None) -> int | None:
    """The count, checked as the command checks it."""
    if count is not None and not 0 <= count <= 1024:
        raise OptionsError("option `threads` is wrong: give 1 to 1024, or None for one a core")
    return count

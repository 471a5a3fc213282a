"""What can be summarized, and reading files."""

import json
import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, TypeAlias

from . import _native, _values
from ._results import Document

Source: TypeAlias = (
    "str | bytes | os.PathLike[str] | Document | Mapping[str, Any] | Sequence[Source]"
)


def native(source: Any) -> object:
    """The source in the form that the native half takes."""
    if isinstance(source, str):
        return source
    if isinstance(source, Document):
        return source._place
    if isinstance(source, Mapping):
        return (_values.row(source),)
    if isinstance(source, list | tuple) or hasattr(source, "__array__") or _values.library(source):
        return [native(part) for part in _values.listed(source) if part is not None]
    return source


def loaded(source: Any) -> Any:
    """The source with its files read, so that it means the same later and on another machine."""
    if isinstance(source, os.PathLike):
        is_table = os.fspath(source).lower().removesuffix(".gz").endswith(".jsonl")
        return [json.loads(row) for row in _native.rows(source)] if is_table else read(source)
    if isinstance(source, list | tuple):
        return [loaded(part) for part in source]
    return source


def read(
    file: str | os.PathLike[str] | bytes,
    *,
    all: bool = False,
    language: str | None = None,
    input_format: str | None = None,
    encoding: str | None = None,
    pages: str | int | None = None,
    sections: Sequence[str] = (),
) -> list[Document]:
    """Reads a file, a folder or a file's bytes.

    There is a document for each file, and for each thread of a mailbox. Its `sentences` are those
    that a summary is chosen from; with `all`, headings, captions and the like are there too. The
    other options are those of `gistmill read`.
    """
    options = _values.keywords(
        {"input_format": input_format, "encoding": encoding, "pages": pages, "sections": sections}
    )
    if isinstance(file, bytes | bytearray):
        files = [_native.File(None, file, options)]
    else:
        files = [_native.File(path, None, options) for path in _native.files(Path(file))]
    documents = []
    for each in files:
        found = json.loads(each.sentences(language, all))
        for index, fields in enumerate(found["documents"]):
            documents.append(Document({**fields, "language": found["language"]}, (each, index)))
    return documents

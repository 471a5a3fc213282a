"""Summaries, their passages, and documents. Their fields are those of the command's JSON."""

import json
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

from . import _native


class Sentence:
    """A sentence. `start` and `end` index its document's text."""

    text: str
    start: int
    end: int
    kind: str
    role: str | None = None
    """The part that its block plays, such as `definition` or `footnote`; `read` gives it."""
    location: dict[str, Any]
    """Those of line, page, time, message, paragraph, speaker, date and section that it has."""

    def __init__(self, fields: Mapping[str, Any]) -> None:
        vars(self).update(fields)

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        fields = ", ".join(f"{name}={value!r}" for name, value in vars(self).items())
        return f"{type(self).__name__}({fields})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sentence) and vars(self) == vars(other)

    def __hash__(self) -> int:
        return hash((self.text, self.start))


class Passage(Sentence):
    """A line of a summary, and where it came from. Each span has a `start` and an `end`."""

    document: int
    """Its document's index among the inputs."""
    score: float
    label: str | None = None
    """Its speaker, or its aspect and side."""
    heading: dict[str, Any] | None = None
    """The `text`, `level` and any `parents` of the heading that it stands under in an outline."""
    spans: Sequence[dict[str, int]] = ()
    """The parts of its source that a compressed passage keeps."""
    matches: Sequence[dict[str, int]] = ()
    """The query's words in its document."""
    highlights: Sequence[dict[str, int]] = ()
    """The query's words in its `text`."""
    support: float | None = None
    """In an abstractive summary, how well its evidence bears it out, from 0 to 1."""
    evidence: Sequence[dict[str, int]] = ()
    """The source sentences that do, closest first, each with its `document` too."""
    replaced: dict[str, str] | None = None
    """The `text` of the generated sentence whose place it took, and the `reason`."""
    original: str | None = None
    """Its text before it was translated."""
    explanation: dict[str, Any] | None = None
    """Why it was chosen, with `explain=True`."""

    def __str__(self) -> str:
        return self.text if self.label is None else f"{self.label}: {self.text}"


class Action(Passage):
    """Something that a meeting or mail thread left to be done."""

    owner: str | None
    due: str | None


class Document:
    """A document that `read` gave. It can be summarized."""

    def __init__(self, fields: Mapping[str, Any], place: tuple[_native.File, int]) -> None:
        self.name: str = fields["name"]
        self.title: str | None = fields["title"]
        self.date: str | None = fields["date"]
        self.language: str = fields["language"]
        self.genre: str = fields["genre"]
        self.warnings: list[str] = fields["warnings"]
        self.sections: list[dict[str, Any]] = fields["sections"]
        self.text: str = fields["text"]
        self.sentences = [Sentence(sentence) for sentence in fields["sentences"]]
        self._place = place

    def __repr__(self) -> str:
        return f"<Document {self.name!r}: {len(self.sentences)} sentences>"


class Summary:
    """A summary. `str(summary)` is its text, with one passage a line."""

    _FORMS = ("text", "json", "markdown", "html", "texts")

    def __init__(self, forms: _native.Summary | dict[str, Any]) -> None:
        self._forms = forms

    def _form(self, name: str) -> Any:
        forms = self._forms
        return forms[name] if isinstance(forms, dict) else getattr(forms, name)()

    def __reduce__(self) -> tuple[Any, ...]:
        return Summary, ({name: self._form(name) for name in self._FORMS},)

    def __str__(self) -> str:
        return str(self._form("text"))

    def __repr__(self) -> str:
        return f"Summary({str(self)!r})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Summary) and self._fields == other._fields

    def __hash__(self) -> int:
        return hash(str(self))

    def _repr_html_(self) -> str:
        from ._notebook import view

        return view(self)

    @cached_property
    def _fields(self) -> dict[str, Any]:
        return self.to_dict()

    @property
    def text(self) -> str:
        """Its text, with one passage a line."""
        return str(self)

    @cached_property
    def passages(self) -> list[Passage]:
        """Its passages, in reading order."""
        return [Passage(fields) for fields in self._fields["passages"]]

    @property
    def decisions(self) -> list[Passage]:
        """What a meeting or mail thread decided. These stand outside the text and its budget."""
        return [Passage(fields) for fields in self._fields.get("decisions", ())]

    @property
    def actions(self) -> list[Action]:
        """What it left to be done, likewise."""
        return [Action(fields) for fields in self._fields.get("actions", ())]

    @property
    def aspects(self) -> list[dict[str, Any]]:
        """What reviews discuss: each one's `name` and `mentions`, and how many are `for` and
        `against`."""
        return list(self._fields.get("aspects", ()))

    @property
    def sources(self) -> list[str | None]:
        """The name of each document."""
        return list(self._fields["sources"])

    @cached_property
    def texts(self) -> list[str]:
        """The text of each document, which the passages' offsets index."""
        return list(self._form("texts"))

    @property
    def language(self) -> str:
        """The ISO 639-1 code of the language that the input was taken to be in."""
        return str(self._fields["language"])

    @property
    def genre(self) -> str:
        """The kind of document that the input was taken to be, such as `contract` or `minutes`."""
        return str(self._fields["genre"])

    @property
    def method(self) -> str:
        """The name of the method that made it."""
        return str(self._fields["method"])

    @property
    def warnings(self) -> list[str]:
        """What a reader should know about how it was made."""
        return list(self._fields["warnings"])

    def to_dict(self) -> dict[str, Any]:
        """What `--format json` gives."""
        return dict(json.loads(self._form("json")))

    def to_markdown(self) -> str:
        """What `--format markdown` gives."""
        return str(self._form("markdown"))

    def to_html(self) -> str:
        """What `--format html` gives: a whole page, with the summary beside its source."""
        return str(self._form("html"))

"""A summary as a notebook shows it. Styles are inline, and suit light and dark themes alike."""

from collections.abc import Iterable
from itertools import groupby

from ._results import Action, Passage, Summary

# A notebook is saved with its outputs, so a long source is shown only around its passages.
LONGEST_GAP = 2000
MARK = '<mark style="background:rgba(251,200,60,.4);color:inherit">'
FAINT = 'style="opacity:.65;font-size:.85em"'


def escape(text: str) -> str:
    # A notebook would read the text between two bare dollar signs as TeX.
    for sign, entity in ("&", "&amp;"), ("<", "&lt;"), (">", "&gt;"), ("$", "<span>$</span>"):
        text = text.replace(sign, entity)
    return text


def gap(text: str) -> str:
    half = LONGEST_GAP // 2
    return escape(text if len(text) <= LONGEST_GAP else f"{text[:half]} […] {text[-half:]}")


def marked(text: str, spans: Iterable[tuple[int, int]]) -> str:
    pieces, at = [], 0
    for start, end in sorted(spans):
        if end > at:
            pieces += [gap(text[at:start]), MARK, escape(text[max(at, start) : end]), "</mark>"]
            at = end
    return "".join(pieces) + gap(text[at:])


def item(passage: Passage, sources: list[str | None]) -> str:
    label = f"<b>{escape(passage.label)}:</b> " if passage.label else ""
    text = marked(passage.text, ((span["start"], span["end"]) for span in passage.highlights))
    notes = {**passage.location}
    if isinstance(passage, Action):
        notes = {"owner": passage.owner, "due": passage.due, **notes}
    parts = [
        f"{name} {value}" for name, value in notes.items() if value not in (None, passage.label)
    ]
    if len(sources) > 1:
        parts.insert(0, sources[passage.document] or f"document {passage.document + 1}")
    return f'<li dir="auto">{label}{text} <span {FAINT}>{escape(", ".join(parts))}</span></li>'


def view(summary: Summary) -> str:
    def heading(passage: Passage) -> str:
        path = [*passage.heading.get("parents", []), passage.heading] if passage.heading else []
        return " › ".join(each["text"] for each in path)

    sources, out = summary.sources, []
    lists = [(name, list(passages)) for name, passages in groupby(summary.passages, heading)]
    lists += [("Decisions", summary.decisions), ("Action items", list(summary.actions))]
    for name, passages in lists:
        if passages:
            items = "".join(item(passage, sources) for passage in passages)
            out.append((f"<b>{escape(name)}</b>" if name else "") + f"<ul>{items}</ul>")
    notes = [f"{a['name']}: {a['for']} for, {a['against']} against" for a in summary.aspects]
    out += [f"<div {FAINT}>{escape(note)}</div>" for note in notes + summary.warnings]
    spans: dict[int, list[tuple[int, int]]] = {}
    for passage in (passage for _, passages in lists for passage in passages):
        kept = [(span["start"], span["end"]) for span in passage.spans]
        spans.setdefault(passage.document, []).extend(kept or [(passage.start, passage.end)])
    for index in sorted(spans):
        out.append(
            f"<details><summary {FAINT}>In {escape(sources[index] or 'the source')}</summary>"
            '<div dir="auto" style="white-space:pre-wrap;max-height:24em;overflow:auto">'
            f"{marked(summary.texts[index], spans[index])}</div></details>"
        )
    return f'<div style="max-width:50em;line-height:1.5">{"".join(out)}</div>'

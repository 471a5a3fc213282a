"""Measure queries, updates, action items and decisions against what people labelled.

Usage: python3 scripts/focus_checks.py DATA [--split dev] [--checks NAME...]
"""

import re
from collections.abc import Callable, Iterable
from pathlib import Path

from data_folder import Gistmill, Row, parser, read_rows

# The baselines: a line is listed if it has one of these.
KEYWORDS = {
    "actions": re.compile(
        r"\b(will|need to|have to|should|please|action|can you|could you)\b|'ll\b", re.I
    ),
    "decisions": re.compile(r"\b(decid\w*|decision|agree\w*|go with|go for|settle\w*)\b", re.I),
}
# A document, and a line of it from 0.
Line = tuple[int, int]


def labelled(data: Path, name: str) -> Iterable[tuple[Row, Row]]:
    return zip(read_rows(data, name), read_rows(data, f"{name}.labels"), strict=True)


def line_of(passage: Row) -> Line:
    return passage["document"], passage["location"]["line"] - 1


def queries(gistmill: Gistmill, data: Path, split: str) -> None:
    """How many chosen sentences fall in the lines that bear on the query."""
    rows, labels = zip(
        *(pair for pair in labelled(data, f"qmsum/{split}") if pair[1]["relevant_lines"]),
        strict=True,
    )
    print("| Method | Without the query | With it |\n|---|---|---|")
    for method in ("auto", "lexrank", "manifold", "similarity"):
        cells = []
        for given in ([{**row, "query": None} for row in rows], rows):
            summaries = gistmill.rows("batch", "--method", method, "--words", 70, rows=given)
            inside = [
                any(first <= line_of(passage)[1] <= last for first, last in label["relevant_lines"])
                for summary, label in zip(summaries, labels, strict=True)
                for passage in summary["passages"]
            ]
            cells.append(f"{100 * sum(inside) / len(inside):.1f}% of {len(inside)}")
        print(f"| `{method}` | {' | '.join(cells)} |")


def gold_lines(label: Row, kind: str) -> set[Line]:
    if "requests" in label:
        marks = label["requests"] + label["commitments"]
        return {(document, line) for annotator in marks for document, line in annotator}
    return {(0, line) for item in label[kind] for line in item["lines"]}


def minutes(gistmill: Gistmill, data: Path, split: str) -> None:
    """Precision, recall and F1 of the listed lines."""
    print("| Data | List | gistmill | Keywords |\n|---|---|---|---|")
    tasks = [(f"ami/{split}", "actions"), (f"ami/{split}", "decisions"), ("bc3/dev", "actions")]
    for name, kind in tasks if split == "dev" else tasks[:2]:
        rows, labels = zip(*labelled(data, name), strict=True)
        summaries = gistmill.rows("batch", "--method", "minutes", rows=rows)
        ours = [set(map(line_of, summary.get(kind, []))) for summary in summaries]
        keywords = [
            {
                (number, at)
                for number, document in enumerate(row["documents"])
                for at, line in enumerate(document.split("\n"))
                if KEYWORDS[kind].search(line)
            }
            for row in rows
        ]
        gold, cells = [gold_lines(label, kind) for label in labels], []
        for found in (ours, keywords):
            right = 100 * sum(len(mine & theirs) for mine, theirs in zip(found, gold, strict=True))
            listed, wanted = sum(map(len, found)), sum(map(len, gold))
            cells.append(
                f"{right / listed:.1f} / {right / wanted:.1f} / {2 * right / (listed + wanted):.1f}"
            )
        print(f"| {name} | {kind} | {' | '.join(cells)} |")


def updates(gistmill: Gistmill, data: Path, _: str) -> None:
    """How many sentences of a summary of one source stand, nearly word for word, in another."""

    def words(text: str) -> set[str]:
        return set(re.findall(r"\w+", text.lower()))

    pairs = [
        row["documents"][:2]
        for row in read_rows(data, "multi-news/dev")
        if len(row["documents"]) > 1
    ]
    print("| Known text | Sentences | Repeated |\n|---|---|---|")
    for given in (False, True):
        rows = [{"text": new, "background": [old] if given else None} for old, new in pairs]
        sentences = repeated = 0
        for (old, _), row in zip(
            pairs, gistmill.rows("batch", "--words", 100, rows=rows), strict=True
        ):
            known = [words(part) for part in re.split(r"(?<=[.!?])\W*\s|\n", old)]
            for new in (words(passage["text"]) for passage in row["passages"]):
                sentences += 1
                repeated += any(len(new & other) >= 0.6 * len(new | other) for other in known)
        print(f"| {'Given' if given else 'Not given'} | {sentences} | {repeated} |")


CHECKS: dict[str, Callable[[Gistmill, Path, str], None]] = {
    "queries": queries,
    "minutes": minutes,
    "updates": updates,
}


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("--checks", nargs="+", choices=CHECKS, default=list(CHECKS))
    arguments.add_argument("--split", default="dev", help="train, to tune on")
    args = arguments.parse_args()
    gistmill = Gistmill(args.binary)
    for name in args.checks:
        CHECKS[name](gistmill, args.data, args.split)
        print()


if __name__ == "__main__":
    main()

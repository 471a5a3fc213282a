"""Measure how well the automatic judges agree with people, for docs/judges.md.

It takes about a quarter of an hour on one core. Other flags, such as --judge, go to gistmill.
"""

import itertools
import statistics
import time
import zlib
from collections import defaultdict

from data_folder import Gistmill, Row, parser, read_rows

# The metric, the set, and the level of its correlation.
RUNS = [
    ("support", "qags-cnndm", "pooled"),
    ("support", "qags-xsum", "pooled"),
    ("pyramid-auto", "realsumm", "summary"),
    ("pyramid-parsed", "realsumm", "summary"),
    ("comprehension-auto", "realsumm", "summary"),
]
HALVES = {"even": {0}, "odd": {1}, "all": {0, 1}}


def scored(gistmill: Gistmill, rows: list[Row], metric: str, flags: list[str]) -> list[Row]:
    """A row for each summary, with people's score and the metric's values."""
    flat = []
    for row in rows:
        shared = {name: row.get(name) for name in ("id", "source", "references", "scus")}
        for name, system in row.get("systems", {}).items():
            people = statistics.mean(system["scus_present"])
            flat.append(shared | {"system": name, "summary": system["summary"], "people": people})
        if "sentences" in row:
            wins = [statistics.mean(it["supported"]) > 0.5 for it in row["sentences"]]
            summary = [it["text"] for it in row["sentences"]]
            flat.append(shared | {"summary": summary, "people": statistics.mean(wins)})
    items = gistmill.json("score", "--metric", metric, "--per-item", *flags, rows=flat)["items"]
    return [row | {"values": item[metric]} for row, item in zip(flat, items, strict=True)]


def pearson(summaries: list[Row], field: str, level: str) -> float:
    """As `gistmill correlate` gives it, but from scores that are made only once."""
    groups = defaultdict(list)
    for row in summaries:
        if row["values"][field] is not None:
            groups[row["id"] if level == "summary" else ""].append(
                (row["people"], row["values"][field])
            )
    series = [list(zip(*points, strict=True)) for points in groups.values()]
    varied = [(x, y) for x, y in series if len(set(x)) > 1 and len(set(y)) > 1]
    return statistics.mean(statistics.correlation(x, y) for x, y in varied)


def relevance(gistmill: Gistmill, papers: list[Row]) -> str:
    """A paper's summary is relevant to its own title, and not to the next paper's."""
    rows = [
        {
            "summary": paper["references"][0],
            "documents": paper["documents"],
            "query": other["title"],
            "relevant": other is paper,
        }
        for paper, following in itertools.pairwise(papers)
        for other in (paper, following)
    ]
    scores = gistmill.json("score", "--metric", "relevance-auto", rows=rows)["scores"]
    return ", ".join(f"{name} {value:.3f}" for name, value in scores["relevance-auto"].items())


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("--only", nargs="+", help="these metrics")
    args, flags = arguments.parse_known_args()
    gistmill = Gistmill(args.binary)
    print("| Metric | Set | Value | Even | Odd | All | Seconds |\n|---|---|---|--:|--:|--:|--:|")
    for metric, name, level in RUNS:
        if args.only and metric not in args.only:
            continue
        start = time.perf_counter()
        summaries = scored(gistmill, read_rows(args.data, f"meta/{name}"), metric, flags)
        seconds = time.perf_counter() - start
        samples = [
            [row for row in summaries if zlib.crc32(row["id"].encode()) % 2 in hashes]
            for hashes in HALVES.values()
        ]
        for field in [
            it for it in summaries[0]["values"] if it not in ("floor", "ceiling", "gain")
        ]:
            cells = " | ".join(f"{pearson(sample, field, level):.3f}" for sample in samples)
            print(f"| `{metric}` | {name} | {field} | {cells} | {seconds:.0f} |", flush=True)
    if not args.only or "relevance-auto" in args.only:
        print("\nrelevance-auto:", relevance(gistmill, read_rows(args.data, "scitldr/dev")))


if __name__ == "__main__":
    main()

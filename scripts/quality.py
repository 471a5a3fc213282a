"""Make the quality table: gistmill's methods and its peers, on the same rows of each data set.

Prints the table. With --write it also replaces the one in docs/quality.md.
"""

import re
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from data_folder import ROOT, Gistmill, Row, json_lines, parser, read_rows
from peers import PEERS, Budget


@dataclass(frozen=True)
class DataSet:
    name: str
    budget: Budget
    language: str = "en"
    # "odd" where the even half of the file is for tuning.
    half: str = "all"
    # The peers that cannot run here: sumy is set up for English, and is quadratic in the text.
    without: tuple[str, ...] = ()


METHODS = "lead,lexrank,auto,oracle"
SETS = [
    DataSet("cnndm/dev", Budget("sentences", 3)),
    DataSet("multi-news/dev", Budget("words", 250), half="odd"),
    DataSet("qmsum/dev", Budget("words", 70), without=("sumy",)),
    DataSet("squality/dev", Budget("words", 240), without=("sumy",)),
    DataSet("scitldr/dev", Budget("sentences", 1)),
    DataSet("opinosis/dev", Budget("words", 25)),
    DataSet("ami/dev", Budget("words", 170)),
    DataSet("bc3/dev", Budget("words", 120)),
    DataSet("klexikon-de/dev", Budget("words", 340), "de", "odd", ("sumy",)),
    DataSet("orangesum-fr/dev", Budget("sentences", 1), "fr", "all", ("sumy",)),
    DataSet("papers-ru/dev", Budget("words", 100), "ru", "odd", ("sumy",)),
    DataSet("csl-zh/dev", Budget("sentences", 1), "zh", "odd", ("sumy",)),
    DataSet("wikinews-ja/dev", Budget("sentences", 1), "ja", "odd", ("sumy",)),
]


def run_peers(gistmill: Gistmill, rows: list[Row], budget: Budget, files: list[Path]) -> None:
    """Writes each file with the summaries of the peer that it is named for."""
    texts = [{"documents": row["documents"], "language": row["language"]} for row in rows]
    whole = gistmill.rows("batch", "--method", "lead", "--ratio", 1, rows=texts)
    split = []
    for row, summary in zip(rows, whole, strict=True):
        documents: list[list[str]] = [[] for _ in row["documents"]]
        for passage in summary["passages"]:
            documents[passage["document"]].append(passage["text"])
        split.append((row, documents))
    for file in files:
        outputs = (
            {"id": row["id"], "summary": PEERS[file.stem](row, documents, budget)}
            for row, documents in split
        )
        file.write_text(json_lines(outputs))


def evaluate(
    gistmill: Gistmill, data: Path, data_set: DataSet, methods: str, peers: list[str], half: str
) -> Row:
    budget = data_set.budget
    command = ["eval", data / f"{data_set.name}.jsonl.gz", f"--{budget.unit}", budget.size]
    command += ["--language", data_set.language] + (["--half", half] if half != "all" else [])
    with tempfile.TemporaryDirectory() as work:
        files = [Path(work, f"{peer}.jsonl") for peer in peers if peer not in data_set.without]
        if files:
            sample = gistmill.json(*command, "--method", "lead", "--per-item", "--resamples", 0)
            ids = {item["id"] for item in sample["systems"][0]["items"]}
            rows = [row for row in read_rows(data, data_set.name) if row["id"] in ids]
            run_peers(gistmill, rows, budget, files)
        return gistmill.json(*command, "--method", methods, *(f"--outputs={f}" for f in files))


def cell(system: Row) -> str:
    def figure(metric: str) -> str:
        p = system["differences"][metric]["f1"]["p"] if "differences" in system else 1
        return f"{100 * system['scores'][metric]['f1']:.1f}" + "\\*" * (p < 0.05)

    return f"{figure('rouge1')} / {figure('rouge2')}"


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("--methods", default=METHODS, help="as in gistmill eval --method")
    arguments.add_argument("--peers", nargs="*", choices=PEERS, default=list(PEERS))
    arguments.add_argument("--sets", nargs="+", default=[""], help="the starts of their names")
    arguments.add_argument("--half", choices=["even", "odd", "all"], help="for every set")
    arguments.add_argument("--write", action="store_true", help="update docs/quality.md")
    args = arguments.parse_args()
    gistmill, methods = Gistmill(args.binary), args.methods.split(",")
    head = ["Data", "Rows", "Budget", *(f"`{method}`" for method in methods), *args.peers]
    lines = [f"| {' | '.join(head)} |", "|---" * len(head) + "|"]
    print(*lines, sep="\n")
    for data_set in SETS:
        if not data_set.name.startswith(tuple(args.sets)):
            continue
        half, budget = args.half or data_set.half, data_set.budget
        result = evaluate(gistmill, args.data, data_set, args.methods, args.peers, half)
        figures = {system["name"]: cell(system) for system in result["systems"]}
        cells = [
            data_set.name,
            f"{result['count']:,}" + f" ({half})" * (half != "all"),
            f"{budget.size} {budget.unit[:-1] if budget.size == 1 else budget.unit}",
            *(figures.get(name, "") for name in methods + args.peers),
        ]
        lines.append(f"| {' | '.join(cells)} |")
        print(lines[-1], flush=True)
    if args.write:
        page, table = ROOT / "docs/quality.md", "\n".join(lines) + "\n"
        pattern = re.compile(r"^\| Data \| Rows \|.*\n(\|.*\n)+", re.MULTILINE)
        text, found = pattern.subn(lambda _: table, page.read_text(encoding="utf-8"), count=1)
        if not found:
            sys.exit(f"{page} has no table that starts with | Data | Rows |")
        page.write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main()

"""Train the neural models, and print the tables of docs/neural-training.md.

Usage: python3 scripts/neural_runs.py DATA RUNS [--only SET[/RUN] ...] [--report]

Each run has a folder under RUNS. One that is finished is not run again, and one that was cut
short goes on, so this can be stopped at any time. `--report` only prints what is finished.
"""

import json
import re
import shutil
from dataclasses import dataclass, replace
from pathlib import Path

from data_folder import Gistmill, Row, json_lines, parser, read_rows

# Tests of a paper's claim should not lean on a rule that the paper lacks.
FLAGS = ["--no-repeat=0"]
# Nor on the source sentences that take the place of unfounded ones.
RAW = ["--set=grounding=false"]
LEAD = {"gigaword": 8, "reuters-headlines": 8, "sentence-compression": 12, "cnndm": 60}


@dataclass
class Run:
    name: str
    command: str
    after: str | None = None
    """The run that it goes on from."""
    minutes: int = 10


HEADLINES = [
    Run("bag-of-words", "abs --encoder=bag-of-words"),
    Run("convolutional", "abs --encoder=convolutional"),
    Run("abs", "abs"),
    Run("abs-plus", "abs --plus", after="abs"),
    Run("seq2seq", "seq2seq"),
    Run("shortlist", "seq2seq --shortlist=2000"),
    Run("feature-rich", "seq2seq --feature-rich"),
    Run("switch", "seq2seq --switch"),
    Run("pointer", "pointer-generator --coverage-steps=0"),
]
# On ten thousand headlines a run stops early, and then has not depended on the machine's speed.
UNHURRIED = [replace(run, minutes=30) for run in HEADLINES]
SETS = {
    "gigaword": UNHURRIED,
    "reuters-headlines": UNHURRIED,
    "sentence-compression": [
        Run("two-minutes", "pointer-generator", minutes=2),
        *HEADLINES,
    ],
    "cnndm": [
        Run("switch", "seq2seq --switch"),
        Run("hierarchical", "seq2seq --switch --hierarchical"),
        Run("pointer", "pointer-generator --coverage-steps=0"),
        Run("coverage", "pointer-generator", after="pointer", minutes=12),
    ],
}


def split(data: Path, corpus: str, folder: Path) -> tuple[Path, list[Row]]:
    """The file to train on and the rows to score. No scored row is trained or validated on."""
    train = data / corpus / "train.jsonl.gz"
    if (data / corpus / "dev.jsonl.gz").exists():
        rows = read_rows(data, f"{corpus}/dev")
        return train, rows[:: -(-len(rows) // (500 if corpus == "cnndm" else 10_000))]
    rows, train = read_rows(data, f"{corpus}/train"), folder / "train.jsonl"
    kept = [row for at, row in enumerate(rows) if at % 10]
    train.write_text(json_lines(kept), encoding="utf-8")
    seen = {row["documents"][0] for row in kept}
    return train, [row for row in rows[::10] if row["documents"][0] not in seen]


def figures(gistmill: Gistmill, rows: list[Row], summaries: list[str]) -> Row:
    """ROUGE F1 with stems, the mean length, and the share of trigrams that repeat in a summary."""
    scored = [{**row, "summary": summary} for row, summary in zip(rows, summaries, strict=True)]
    report = gistmill.json("score", "-", "--metric=rouge1,rouge2,rougeL", "--stem", rows=scored)
    words = [re.findall(r"[\w#]+", summary.lower()) for summary in summaries]
    trigrams = [list(zip(it, it[1:], it[2:], strict=False)) for it in words]
    repeats = sum(len(it) - len(set(it)) for it in trigrams) / max(1, sum(map(len, trigrams)))
    return {
        "rouge": [100 * scores["f1"] for scores in report["scores"].values()],
        "words": sum(map(len, words)) / len(words),
        "repeats": 100 * repeats,
    }


def finish(
    gistmill: Gistmill, run: Run, train: Path, rows: list[Row], folder: Path, jobs: str
) -> Row:
    out = folder / run.name
    if run.after and not out.exists():
        copy = shutil.copytree(folder / run.after, folder / "copy", dirs_exist_ok=True)
        copy.rename(out)
    flags = [f"--data={train}", f"--out={out}", f"--minutes={run.minutes}", jobs, *FLAGS]
    said = gistmill.run("train", *run.command.split(), *flags)
    found = re.search(r"After (\d+) steps in ([\d.]+) minutes it had (\w+)", said)
    assert found, said
    written = gistmill.rows("batch", f"--model={out}", jobs, *RAW, rows=rows)
    (out / "summaries.jsonl").write_text(json_lines(written), encoding="utf-8")
    summaries = [row.get("summary", "") for row in written]
    length = {"steps": int(found[1]), "minutes": float(found[2]), "early": found[3] == "stopped"}
    return {**length, **figures(gistmill, rows, summaries)}


def line(name: str, length: str, result: Row) -> str:
    rouge = " / ".join(f"{score:.1f}" for score in result["rouge"])
    return f"| {name} | {length} | {rouge} | {result['words']:.1f} | {result['repeats']:.1f}% |"


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("runs", type=Path, help="the folder that keeps the runs")
    arguments.add_argument("--only", nargs="*", default=list(SETS), metavar="SET[/RUN]")
    arguments.add_argument("--report", action="store_true", help="train nothing")
    arguments.add_argument("--threads", type=int, default=1)
    args = arguments.parse_args()
    gistmill = Gistmill(args.binary)
    for corpus, runs in SETS.items():
        if not any(name.split("/")[0] == corpus for name in args.only):
            continue
        (folder := args.runs / corpus).mkdir(parents=True, exist_ok=True)
        train, rows = split(args.data, corpus, folder)
        print(f"\n| {corpus}, {len(rows):,} rows | Training | ROUGE-1 / 2 / L | Words | Repeats |")
        print("|---" * 5 + "|")
        count = LEAD[corpus]
        lead = [" ".join(row["documents"][0].split()[:count]) for row in rows]
        print(line(f"The first {count} words", "", figures(gistmill, rows, lead)))
        for run in runs:
            file = folder / f"{run.name}.json"
            wanted = not args.report and {corpus, f"{corpus}/{run.name}"} & set(args.only)
            if wanted and not file.exists():
                result = finish(gistmill, run, train, rows, folder, f"--threads={args.threads}")
                file.write_text(json.dumps(result))
            if file.exists():
                result = json.loads(file.read_text())
                until = "stopped early" if result["early"] else f"{result['minutes']:.0f} min"
                length = f"{result['steps']:,} steps, {until}"
                print(line(f"`{run.command}`", length, result), flush=True)


if __name__ == "__main__":
    main()

"""Rebuild the model of `auto`, or test how it carries over to a kind of text that it has not seen.

Usage: python3 scripts/train_auto.py DATA [--leave-one-out]

The model is built into the binary, so build again afterwards.
"""

import random
import re
import tempfile
from pathlib import Path

from data_folder import ROOT, Gistmill, json_lines, parser, read_rows, rouge_cell

MODEL = ROOT / "crates/learn/data/auto.model"
# Each kind of text: its corpora, and the budget of each.
KINDS = {
    "news": {"cnndm": "--sentences=3"},
    "meetings": {"qmsum": "--words=70", "ami": "--words=170"},
    "stories": {"squality": "--words=240"},
    "papers": {"scitldr": "--sentences=1"},
}


def searches(data: Path) -> str:
    """No corpus has queries to short texts, so some words of a highlight ask for that highlight."""
    rng, rows = random.Random(0), []
    for row in read_rows(data, "cnndm/train")[::3]:
        highlight = rng.choice(row["references"][0].split("\n"))
        text = set(re.findall(r"\w+", row["documents"][0].lower()))
        words = [word for word in re.findall(r"\w{4,}", highlight) if word.lower() in text]
        if len(words) >= 4:
            places = sorted(rng.sample(range(len(words)), rng.choice([2, 3])))
            query = " ".join(words[place] for place in places)
            rows.append({**row, "query": query, "references": [highlight]})
    return json_lines(rows)


def train(gistmill: Gistmill, data: Path, kinds: list[str], scratch: Path, out: Path) -> None:
    files = [data / corpus / "train.jsonl.gz" for kind in kinds for corpus in KINDS[kind]]
    if "news" in kinds:
        files.append(scratch / "searches.jsonl")
        files[-1].write_text(searches(data))
    flags = ["--features=plain,topic", "--held-out=0", f"--out={out}"]
    gistmill.run("train", "ranker", *flags, *(f"--data={file}" for file in files))


def leave_one_out(gistmill: Gistmill, data: Path, scratch: Path) -> None:
    print("| Left out | Tested on | `gist` | Trained on the rest |\n|---|---|---|---|")
    model = scratch / "rest.model"
    for kind, corpora in KINDS.items():
        train(gistmill, data, [other for other in KINDS if other != kind], scratch, model)
        for corpus, budget in corpora.items():
            flags = [budget, "--method=gist,trained", f"--model={model}"]
            report = gistmill.json("eval", data / corpus / "dev.jsonl.gz", *flags)
            cells = " | ".join(map(rouge_cell, report["systems"]))
            print(f"| {kind} | {corpus}/dev | {cells} |", flush=True)


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("--leave-one-out", action="store_true")
    args = arguments.parse_args()
    gistmill = Gistmill(args.binary)
    with tempfile.TemporaryDirectory() as scratch:
        if args.leave_one_out:
            leave_one_out(gistmill, args.data, Path(scratch))
        else:
            train(gistmill, args.data, list(KINDS), Path(scratch), MODEL)


if __name__ == "__main__":
    main()

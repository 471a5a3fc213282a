"""Rebuild the model of `auto`, or test how it carries over to a kind of text that it has not seen.

Usage: python3 scripts/train_auto.py DATA [--leave-one-out]

The model is built into the binary, so build again afterwards.
"""

import argparse
import gzip
import json
import random
import re
import subprocess
import tempfile
from pathlib import Path

ROOT = Path(__file__).parent.parent
BINARY = ROOT / "target/release/gistmill"
MODEL = ROOT / "crates/learn/data/auto.model"
# Each kind of text: its corpora, and the budget of each.
KINDS = {
    "news": {"cnndm": "--sentences=3"},
    "meetings": {"qmsum": "--words=70", "ami": "--words=170"},
    "stories": {"squality": "--words=240"},
    "papers": {"scitldr": "--sentences=1"},
}


def write_searches(news: Path, out: Path) -> None:
    """No corpus has queries to short texts, so some words of a highlight ask for that highlight."""
    rng = random.Random(0)
    with gzip.open(news, "rt", encoding="utf-8") as lines, out.open("w", encoding="utf-8") as file:
        for row in map(json.loads, list(lines)[::3]):
            highlight = rng.choice(row["references"][0].split("\n"))
            text = set(re.findall(r"\w+", row["documents"][0].lower()))
            words = [word for word in re.findall(r"\w{4,}", highlight) if word.lower() in text]
            if len(words) >= 4:
                places = sorted(rng.sample(range(len(words)), rng.choice([2, 3])))
                query = " ".join(words[place] for place in places)
                print(json.dumps({**row, "query": query, "references": [highlight]}), file=file)


def train(data: Path, corpora: list[str], scratch: Path, out: Path) -> None:
    files = [data / corpus / "train.jsonl.gz" for corpus in corpora]
    if "cnndm" in corpora:
        files.append(scratch / "searches.jsonl")
        write_searches(data / "cnndm/train.jsonl.gz", files[-1])
    flags = ["--features=plain,topic", "--held-out=0", f"--out={out}"]
    command = [str(BINARY), "train", "ranker", *flags, *(f"--data={file}" for file in files)]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)


def rouge(dataset: Path, *flags: str) -> str:
    command = [str(BINARY), "eval", str(dataset), "--format=json", "--resamples=0", *flags]
    report = json.loads(subprocess.run(command, check=True, capture_output=True).stdout)
    scores = report["systems"][0]["scores"]
    return " / ".join(f"{100 * scores[metric]['f1']:.1f}" for metric in ("rouge1", "rouge2"))


def leave_one_out(data: Path, scratch: Path) -> None:
    print("| Left out | Tested on | `gist` | Trained on the rest |\n|---|---|---|---|")
    model = scratch / "rest.model"
    for kind, corpora in KINDS.items():
        train(
            data,
            [name for other in KINDS if other != kind for name in KINDS[other]],
            scratch,
            model,
        )
        for corpus, budget in corpora.items():
            dev = data / corpus / "dev.jsonl.gz"
            untrained = rouge(dev, budget, "--method=gist")
            trained = rouge(dev, budget, "--method=trained", f"--model={model}")
            print(f"| {kind} | `{corpus}/dev` | {untrained} | {trained} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--leave-one-out", action="store_true")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        if args.leave_one_out:
            leave_one_out(args.data, Path(scratch))
        else:
            train(
                args.data,
                [name for corpora in KINDS.values() for name in corpora],
                Path(scratch),
                MODEL,
            )


if __name__ == "__main__":
    main()

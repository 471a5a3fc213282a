"""Compare the learners with scikit-learn and with each other.

Usage: python3 scripts/compare_learners.py DATA [--sets cnndm squality]

It needs scikit-learn, and GNU time to tell memory.
"""

import subprocess
import tempfile
from pathlib import Path

import numpy
from data_folder import Gistmill, json_lines, parser, read_rows, rouge_cell
from sklearn.svm import SVC, SVR

BUDGETS = {"cnndm": "--sentences=3", "squality": "--words=240"}
LI = "--features=query-unigrams,query-names,tfidf-centroid,names,position"
RUNS = [
    ["svm"],
    ["svm-ensemble"],
    ["svr", LI],
    ["svr", "--labels=average"],
    ["svr", "--labels=maximum"],
    ["crf"],
    ["ranker"],
]


def agreement(gistmill: Gistmill, data: Path, scratch: Path) -> None:
    """Trains both on the exported features, and compares their scores for those sentences."""
    print("| Learner | Sentences | Greatest difference | Correlation |\n|---|---|---|---|")
    model, export, file = scratch / "model", scratch / "features.tsv", scratch / "rows.jsonl"
    for learner, count in [("svm", 30), ("svm", 300), ("svr", 30), ("svr", 300)]:
        rows = read_rows(data, "scitldr/train")[:count]
        file.write_text(json_lines(rows))
        flags = [f"--data={file}", f"--out={model}", f"--export={export}", "--held-out=0"]
        gistmill.run("train", learner, *flags)
        table = numpy.loadtxt(export, skiprows=1)
        labels, features = table[:, 1], table[:, 2:]
        features = features[:, numpy.ptp(features, axis=0) > 0]
        if learner == "svm":
            svm = SVC(kernel="poly", degree=2, gamma=1, coef0=1, class_weight="balanced", tol=1e-6)
            theirs = svm.fit(features, labels).decision_function(features)
        else:
            targets = (labels - labels.mean()) / labels.std()
            theirs = SVR(tol=1e-6).fit(features, targets).predict(features)
        whole = gistmill.rows("batch", f"--model={model}", "--select=top", "--ratio=1", rows=rows)
        # A text that repeats a sentence gives no passage for the copy, so it is passed over.
        pairs = [
            (passage["score"], score)
            for topic, summary in enumerate(whole)
            if len(scores := theirs[table[:, 0] == topic]) == len(summary["passages"])
            for passage, score in zip(summary["passages"], scores, strict=True)
        ]
        ours, theirs = numpy.array(pairs).T
        gap, correlation = abs(ours - theirs).max(), numpy.corrcoef(ours, theirs)[0, 1]
        print(f"| `{learner}` | {len(ours)} | {gap:.4f} | {correlation:.5f} |", flush=True)


def quality(gistmill: Gistmill, data: Path, corpus: str, scratch: Path) -> None:
    print(f"\n| {corpus} | ROUGE-1 / 2 | CPU time | Memory |\n|---|---|---|---|")
    budget, model = BUDGETS[corpus], scratch / "model"

    def score(*flags: str) -> str:
        report = gistmill.json("eval", data / corpus / "dev.jsonl.gz", budget, *flags)
        return rouge_cell(report["systems"][0])

    for method in ("lead", "linear"):
        print(f"| `{method}` | {score(f'--method={method}')} | | |")
    for run in RUNS:
        files = [f"--data={data / corpus / 'train.jsonl.gz'}", f"--out={model}", "--held-out=0"]
        command = ["time", "-f", "%U %M", str(gistmill.binary), "train", *run, *files, budget]
        seconds, kilobytes = subprocess.run(command, capture_output=True, check=True).stderr.split()
        cost = f"{float(seconds):.0f} s | {int(kilobytes) / 1000:.0f} MB"
        print(
            f"| `{' '.join(run)}` | {score('--method=trained', f'--model={model}')} | {cost} |",
            flush=True,
        )


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("--sets", nargs="*", choices=BUDGETS, default=list(BUDGETS))
    args = arguments.parse_args()
    gistmill = Gistmill(args.binary)
    with tempfile.TemporaryDirectory() as scratch:
        agreement(gistmill, args.data, Path(scratch))
        for corpus in args.sets:
            quality(gistmill, args.data, corpus, Path(scratch))


if __name__ == "__main__":
    main()

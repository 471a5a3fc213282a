"""Scores the HTML reader against pages whose main text people marked.

Usage: main_text_f1.py GISTMILL FOLDER, where the folder holds NAME.html and NAME.gold.txt.

The measure is that of Scrapinghub's article-extraction-benchmark: precision and recall of 4-token
shingles, each averaged over the pages, and their harmonic mean. It scores what `gistmill read`
prints, so headings and tables, which a summary does not draw on, count as missed.
"""

import re
import subprocess
import sys
from collections import Counter
from pathlib import Path
from statistics import mean


def shingles(text: str) -> Counter[tuple[str, ...]]:
    tokens = re.findall(r"\w+", text)
    return Counter(tuple(tokens[start : start + 4]) for start in range(max(1, len(tokens) - 3)))


def main(binary: str, folder: str) -> None:
    precisions, recalls = [], []
    print("| Page | Precision | Recall |\n|---|---|---|")
    for page in sorted(Path(folder).glob("*.html")):
        read = subprocess.run([binary, "read", page], capture_output=True, check=True)
        found = shingles(read.stdout.decode())
        gold = shingles(page.with_suffix(".gold.txt").read_text(encoding="utf-8"))
        shared = (found & gold).total()
        precisions.append(shared / found.total())
        recalls.append(shared / gold.total())
        print(f"| {page.stem} | {precisions[-1]:.3f} | {recalls[-1]:.3f} |")
    precision, recall = mean(precisions), mean(recalls)
    f1 = 2 * precision * recall / (precision + recall)
    print(f"\nPrecision {precision:.3f}, recall {recall:.3f}, F1 {f1:.3f}")


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(sys.argv[1], sys.argv[2])

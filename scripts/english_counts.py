"""Rebuild the English word counts that `topic-signature` compares with by default.

Usage: python3 scripts/english_counts.py DATA > crates/core/data/english-counts.txt

It takes the same number of words from web text, stories, abstracts and meetings.
"""

import gzip
import json
import re
import sys
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

WORDS_PER_SOURCE = 180_000
LEAST_COUNT = 4


def treebank(path: Path) -> Iterator[str]:
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        yield from (line[9:] for line in lines if line.startswith("# text = "))


def corpus(path: Path) -> Iterator[str]:
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        texts = dict.fromkeys(text for line in lines for text in json.loads(line)["documents"])
    for text in texts:
        # Speaker labels and transcribers' marks are not words of the language.
        yield re.sub(r"(?m)^[\w .-]{1,30}: |\{\w+\}", " ", text)


def sample(texts: Iterable[str]) -> list[str]:
    words = [word for text in texts for word in re.findall(r"[^\W_]+", text.lower())]
    size = min(WORDS_PER_SOURCE, len(words))
    return [words[index * len(words) // size] for index in range(size)]


def main() -> None:
    data = Path(sys.argv[1])
    counts = Counter(sample(treebank(data / "ud/en-ewt/train.conllu.gz")))
    for name in ("squality", "scitldr", "qmsum"):
        counts.update(sample(corpus(data / name / "train.jsonl.gz")))
    by_count = defaultdict(list)
    for word, count in sorted(counts.items()):
        if count >= LEAST_COUNT:
            by_count[count].append(word)
    print(sum(count for count in counts.values() if count < LEAST_COUNT), "*")
    for count in sorted(by_count, reverse=True):
        print(count, *by_count[count])


if __name__ == "__main__":
    main()

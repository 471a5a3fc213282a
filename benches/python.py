"""Times the Python package beside its peers. Start it with `benches/run DATA python`."""

import json
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import gistmill
import lede
from gistmill.rouge_scorer import RougeScorer
from rouge_score_rs.rouge_scorer import RougeScorer as PeerScorer


def race(rounds: int, *contenders: Callable[[], object]) -> list[float]:
    """Each contender's median seconds. They take turns, so that a busy moment falls on all."""
    times: list[list[float]] = [[] for _ in contenders]
    for _ in range(rounds):
        for contender, own in zip(contenders, times, strict=True):
            start = time.perf_counter()
            contender()
            own.append(time.perf_counter() - start)
    return [statistics.median(own) for own in times]


def table(*columns: str) -> None:
    print(f"\n| {' | '.join(columns)} |\n{'|---' * len(columns)}|")


def row(name: str, count: int, peer: float, *ours: float) -> None:
    cells = [f"{count / seconds:.0f} ({peer / seconds:.2f}x)" for seconds in ours]
    print(f"| {name} | {count / peer:.0f} | {' | '.join(cells)} |", flush=True)


def ratio(job: str, peer: str, theirs: float, ours: float) -> None:
    """A line of JSON is for the overview, and no part of a table."""
    print(json.dumps([f"Python: {job}", peer, theirs / ours]))


def many(name: str, texts: list[str], threads: int, binary: str, file: Path) -> None:
    file.write_text("".join(json.dumps({"text": text}) + "\n" for text in texts))
    command = [binary, "batch", str(file), "-n3", f"-j{threads}"]
    times = race(
        5,
        lambda: subprocess.run(command, stdout=subprocess.DEVNULL, check=True),
        lambda: list(map(str, gistmill.summarize_many(texts, sentences=3, threads=threads))),
    )
    row(f"{name} | {threads}", len(texts), *times)


def single(name: str, texts: list[str]) -> None:
    summarizer = gistmill.Summarizer(sentences=3)
    times = race(
        3,
        # Three sentences, at the 140 characters of a usual one.
        lambda: [lede.summarize(text, 420) for text in texts],
        lambda: [str(gistmill.summarize(text, sentences=3)) for text in texts],
        lambda: [str(summarizer(text)) for text in texts],
    )
    row(name, len(texts), *times)
    ratio("one summary", "lede", *times[:2])


def rouge(name: str, pairs: list[list[str]], stem: bool) -> None:
    types = ["rouge1", "rouge2", "rougeL", *(["rougeLsum"] if stem else [])]
    targets, predictions = map(list, zip(*pairs, strict=True))

    def each(scorer: type[RougeScorer | PeerScorer]) -> object:
        return list(map(scorer(types, stem).score, targets, predictions))

    def batch(scorer: type[RougeScorer | PeerScorer]) -> object:
        return scorer(types, stem).score_batch(targets, predictions)

    for call, label in (each, "`score`"), (batch, "`score_batch`"):
        times = race(3, partial(call, PeerScorer), partial(call, RougeScorer))
        row(f"{name} | {'yes' if stem else 'no'} | {label}", len(pairs), *times)
        ratio(f"ROUGE {'with' if stem else 'without'} stems, {label}", "rouge-score-rs", *times)


def main() -> None:
    file, binary = Path(sys.argv[1]), sys.argv[2]
    sets = json.loads(file.read_text(encoding="utf-8"))
    table("Articles a second", "Threads", "`gistmill batch`", "`summarize_many`")
    for name, texts in sets["articles"].items():
        for threads in 1, 2:
            many(name, texts, threads, binary, file.with_name("rows.jsonl"))
    table("Calls a second", "lede", "`summarize`", "A kept `Summarizer`")
    for name, texts in sets["articles"].items():
        single(name, texts[:: -(-len(texts) // 700)])
    table("Pairs a second", "Stems and Lsum", "Call", "rouge-score-rs", "gistmill")
    for name, pairs in sets["pairs"].items():
        for stem in False, True:
            rouge(name, pairs, stem)


if __name__ == "__main__":
    main()

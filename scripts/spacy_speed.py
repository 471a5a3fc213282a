"""Prints the seconds that spaCy's small English model takes to tag, lemmatize and parse.

Usage: spacy_speed.py FILE, where FILE has a sentence a line and tabs between its tokens.
The entity recognizer is left out, and loading is not timed. The `parse` benchmark runs this.
"""

import os
import sys
import time
from pathlib import Path


def main() -> None:
    for library in ("OMP", "OPENBLAS", "MKL", "BLIS"):
        os.environ[f"{library}_NUM_THREADS"] = "1"
    import spacy

    nlp = spacy.load("en_core_web_sm", exclude=["ner"])
    sentences = [line.split("\t") for line in Path(sys.argv[1]).read_text("utf-8").splitlines()]
    times = []
    for _ in range(3):
        docs = [spacy.tokens.Doc(nlp.vocab, words=words) for words in sentences]
        start = time.perf_counter()
        list(nlp.pipe(docs))
        times.append(time.perf_counter() - start)
    print(sorted(times)[1])


if __name__ == "__main__":
    main()

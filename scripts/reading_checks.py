"""Usage: reading_checks.py BINARY FOLDER

Measures reading on a folder of labelled documents, as docs/data.md describes: genres, and the key
points that are still among the candidate sentences.
"""

import json
import subprocess
import sys
import unicodedata
from pathlib import Path
from typing import Any


def letters(text: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", text).casefold()))


def holds(lines: list[str], point: dict[str, Any]) -> bool:
    """A point may span two lines, as a list item and its lead-in do."""
    pairs = ["".join(lines[at : at + 2]) for at in range(len(lines))]
    wordings = [[letters(phrase) for phrase in wording] for wording in point["phrases"]]
    return any(all(phrase in pair for phrase in phrases) for phrases in wordings for pair in pairs)


def main(binary: str, folder: Path) -> None:
    points: list[bool] = []
    genres: list[bool] = []
    for line in (folder / "labels.jsonl").read_text().splitlines():
        row = json.loads(line)
        call = [binary, "read", "--format", "json", str(folder / "files" / row["file"])]
        output = subprocess.run(call, capture_output=True, check=True).stdout
        documents = json.loads(output)["documents"]
        lines = [letters(each["text"]) for document in documents for each in document["sentences"]]
        points += [holds(lines, point) for point in row["points"]]
        if row["language"] == "en":
            genres.append(documents[0]["genre"] == row["genre"])
    for name, hits in (("key points read", points), ("English genres right", genres)):
        print(f"{name}: {sum(hits)} of {len(hits)} ({sum(hits) / len(hits):.1%})")


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(sys.argv[1], Path(sys.argv[2]))

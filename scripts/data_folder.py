"""What the scripts that measure gistmill share: the data folder's files, and the binary."""

import argparse
import gzip
import json
import subprocess
from collections.abc import Iterable
from pathlib import Path
from typing import Any

Row = dict[str, Any]

ROOT = Path(__file__).resolve().parent.parent


def parser(description: str | None) -> argparse.ArgumentParser:
    """A parser for the data folder and the binary."""
    parser = argparse.ArgumentParser(
        description=description, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("data", type=Path, help="the data folder, as docs/data.md describes it")
    parser.add_argument("--binary", type=Path, help="a gistmill to use, in place of building one")
    return parser


def read_rows(data: Path, name: str) -> list[Row]:
    with gzip.open(data / f"{name}.jsonl.gz", "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def json_lines(rows: Iterable[Row]) -> str:
    return "".join(json.dumps(row) + "\n" for row in rows)


def rouge_cell(system: Row) -> str:
    """One system of `gistmill eval`, as ROUGE-1 / ROUGE-2 F1."""
    return " / ".join(f"{100 * system['scores'][name]['f1']:.1f}" for name in ("rouge1", "rouge2"))


class Gistmill:
    """The release binary."""

    def __init__(self, binary: Path | None) -> None:
        if binary is None:
            build = ["cargo", "build", "--quiet", "--release", "-p", "gistmill-cli"]
            subprocess.run(build, cwd=ROOT, check=True)
        self.binary = binary or ROOT / "target/release/gistmill"

    def run(self, *args: object, rows: Iterable[Row] = ()) -> str:
        """Its output, with the rows as its input."""
        return subprocess.run(
            [self.binary, *map(str, args)],
            input=json_lines(rows),
            stdout=subprocess.PIPE,
            encoding="utf-8",
            check=True,
        ).stdout

    def json(self, *args: object, rows: Iterable[Row] = ()) -> Row:
        result: Row = json.loads(self.run(*args, "--format", "json", rows=rows))
        return result

    def rows(self, *args: object, rows: Iterable[Row] = ()) -> list[Row]:
        lines = self.run(*args, "--format", "json", rows=rows).split("\n")
        return [json.loads(line) for line in lines if line]

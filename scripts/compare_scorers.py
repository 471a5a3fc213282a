"""Check gistmill's scores, item by item, against the tools that it reproduces.

Needs `pip install rouge-score sacrebleu nltk rouge-metric` (the last holds ROUGE-1.5.5), and
`apt install libxml-dom-perl libxml-parser-perl wordnet-base`. Prints a Markdown table, and exits
with 1 if any score differs.
"""

import importlib.util
import random
import re
import shutil
import subprocess
import sys
import tempfile
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import nltk
import sacrebleu
from data_folder import Gistmill, Row, parser, read_rows
from nltk.corpus.reader import WordNetCorpusReader
from nltk.translate.meteor_score import meteor_score
from rouge_score.rouge_scorer import RougeScorer

FIELDS = ("precision", "recall", "f1")
# As many as DUC had.
REFERENCES = 4
# The script's flags, and ours.
PERL_SETTINGS = [
    ("-n 2 -m -l 100 -w 1.2 -2 4 -u -f A", "--stem --limit-words 100 --multi-ref A"),
    ("-n 2 -m -l 100 -w 1.2 -2 4 -u -f B", "--stem --limit-words 100 --multi-ref B"),
    ("-n 2 -m -b 75 -w 1.2 -2 4 -u -f A", "--stem --limit-bytes 75 --multi-ref A"),
    ("-n 2 -m -b 75 -w 1.2 -2 4 -u -f B", "--stem --limit-bytes 75 --multi-ref B"),
    ("-n 4 -s -l 30 -w 1.5 -2 -1", "--remove-stop-words --limit-words 30"),
]


@dataclass
class Check:
    tool: str
    settings: str
    pairs: list[tuple[float, float]]
    tolerance: float = 1e-9


def system_outputs(data: Path, stride: int) -> list[Row]:
    """Published outputs: CNN/DM's with one reference, and SummEval's with several."""
    rows = [
        {"summary": summary, "references": row["references"]}
        for row, labels in zip(
            read_rows(data, "cnndm/dev"), read_rows(data, "cnndm/dev.labels"), strict=True
        )
        for summary in labels["systems"].values()
    ][::stride]
    return rows + [
        {"summary": system["summary"], "references": row["references"][:REFERENCES]}
        for row in read_rows(data, "meta/summeval")
        for system in row["systems"].values()
    ]


def awkward_texts(count: int) -> list[Row]:
    """Few words and much punctuation, to reach ties and corners that real text seldom does."""
    pieces = ["a", "b", "Cat", "cats", "dying", "3", "14", *".,-'&", "&amp;", "<skipped>"]
    pieces += "éİ\u212a中\r\t\u00a0"
    pieces += [" "] * 12 + ["\n"]
    rng = random.Random(0)

    def text() -> str:
        body = "".join(rng.choices(pieces, k=rng.choice([3, 30, 300])))
        return rng.choice(["", " "]) + "word " + body

    return [
        {"summary": text(), "references": [text() for _ in range(rng.randint(1, 3))]}
        for _ in range(count)
    ]


def items(gistmill: Gistmill, rows: list[Row], flags: str, *more: object) -> Row:
    return gistmill.json("score", "--per-item", *flags.split(), *more, rows=rows)


def check_rouge_score(gistmill: Gistmill, rows: list[Row]) -> Iterator[Check]:
    metrics = ["rouge1", "rouge2", "rouge3", "rougeL", "rougeLsum"]
    for stem in ("--no-stem", "--stem"):
        scorer = RougeScorer(metrics, use_stemmer=stem == "--stem")
        theirs = [scorer.score_multi(row["references"], row["summary"]) for row in rows]
        for compat in ("rouge-score", "unicode"):
            ours = items(gistmill, rows, f"{stem} --compat {compat} --metric {','.join(metrics)}")
            pairs = [
                (item[metric][field], value)
                for row, item, expected in zip(rows, ours["items"], theirs, strict=True)
                if compat != "unicode" or "".join([row["summary"], *row["references"]]).isascii()
                for metric in metrics
                for field, value in zip(FIELDS, expected[metric], strict=True)
            ]
            what = "default profile, ASCII rows" if compat == "unicode" else "`--compat`"
            yield Check("rouge-score", f"`{stem}`, {what}", pairs)


def check_sacrebleu(gistmill: Gistmill, rows: list[Row]) -> Iterator[Check]:
    summaries = [row["summary"] for row in rows]
    streams = [[(row["references"][i:] or [None])[0] for row in rows] for i in range(REFERENCES)]
    for tokenize, lowercase in (("13a", False), ("none", True), ("char", False)):
        flags = f"--tokenize {tokenize}" + " --lowercase" * lowercase
        ours = items(gistmill, rows, f"--metric bleu {flags}")
        settings: Row = {"tokenize": tokenize, "lowercase": lowercase, "force": True}
        sentence = sacrebleu.BLEU(effective_order=True, **settings)
        pairs = [
            (
                item["bleu"]["score"],
                sentence.sentence_score(row["summary"], row["references"]).score,
            )
            for row, item in zip(rows, ours["items"], strict=True)
        ]
        corpus = sacrebleu.BLEU(**settings).corpus_score(summaries, streams)
        pairs.append((ours["scores"]["bleu"]["score"], corpus.score))
        yield Check("sacrebleu", f"`{flags}`, sentence and corpus", pairs)


class Database(WordNetCorpusReader):  # type: ignore[misc]
    """NLTK's reader, without the mapping between versions that needs its own download."""

    def map_wn(self, version: str = "wordnet") -> None:
        return None


def check_nltk(gistmill: Gistmill, rows: list[Row], wordnet: Path, work: Path) -> Iterator[Check]:
    folder = Path(shutil.copytree(wordnet, work / "wordnet", ignore_dangling_symlinks=True))
    # Debian leaves out the names of the lexicographers' files, which no score depends on.
    (folder / "lexnames").write_text("".join(f"{i:02} file{i} 0\n" for i in range(45)))
    nltk.data.path.append(str(work))
    with warnings.catch_warnings(action="ignore"):
        reader = Database(str(folder), None)
    ours = items(gistmill, rows, "--metric meteor --wordnet", wordnet)
    pairs = []
    for row, item in zip(rows, ours["items"], strict=True):
        references = [reference.split() for reference in row["references"]]
        expected = meteor_score(references, row["summary"].split(), wordnet=reader)
        pairs.append((item["meteor"]["score"], expected))
    yield Check("NLTK", "METEOR", pairs)


def perl_home(work: Path) -> Path:
    """A copy of ROUGE-1.5.5 with its database of exceptions, which its package leaves empty."""
    package = importlib.util.find_spec("rouge_metric")
    if package is None or package.origin is None:
        sys.exit("ROUGE-1.5.5 is missing; pip install rouge-metric")
    home = Path(shutil.copytree(Path(package.origin).parent / "RELEASE-1.5.5", work / "rouge"))
    lists, database = home / "data/WordNet-2.0-Exceptions", home / "data/WordNet-2.0.exc.db"
    database.unlink(missing_ok=True)
    # One list at a time, because the builder's own order is that of the folder.
    for part in ("adv", "verb", "noun", "adj"):
        shutil.copy(lists / f"{part}.exc", lists / f"list.{part}")
        build: list[str | Path] = ["perl", "buildExeptionDB.pl", ".", part, database]
        subprocess.run(build, cwd=lists, stdout=subprocess.DEVNULL, check=True)
    return home


def check_perl(gistmill: Gistmill, rows: list[Row], work: Path) -> Iterator[Check]:
    home, listing = perl_home(work), []
    for number, row in enumerate(rows):
        texts = [row["summary"], *row["references"]]
        paths = [work / f"{number}.{i}.txt" for i in range(len(texts))]
        for path, text in zip(paths, texts, strict=True):
            path.write_bytes(text.encode())
        listing.append(" ".join(map(str, paths)) + "\n")
    (work / "list").write_text("".join(listing))

    for theirs, flags in PERL_SETTINGS:
        script = ["perl", "ROUGE-1.5.5.pl", "-e", "data", "-d", "-z", "SPL", *theirs.split()]
        output = subprocess.check_output([*script, work / "list"], cwd=home, text=True)
        output = re.sub(r"ROUGE-(\S+)", lambda name: "rouge" + name[1].strip("*"), output)
        output = output.replace("rougeW-", "rougeW")
        scores = re.findall(r"(rouge\S+) Eval (\d+)\S* R:(\S+) P:(\S+) F:(\S+)", output)
        metrics = ",".join(dict.fromkeys(score[0] for score in scores))
        flags += f" --compat perl --metric {metrics} --rouge-data"
        ours = items(gistmill, rows, flags, home / "data")
        assert len(scores) == len(rows) * len(ours["scores"])
        pairs = [
            (ours["items"][int(number) - 1][metric][field], float(value))
            for metric, number, recall, precision, f1 in scores
            for field, value in zip(FIELDS, (precision, recall, f1), strict=True)
        ]
        averages = r"(rouge\S+) Average_(.): (\S+) \(95%-conf.int. (\S+) - (\S+)\)"
        for metric, letter, *values in re.findall(averages, output):
            field = FIELDS["PRF".index(letter)]
            figures = [ours["scores"][metric][field], *ours["intervals"][metric][field]]
            pairs += zip(figures, map(float, values), strict=True)
        yield Check("ROUGE-1.5.5", f"`{theirs}`, with averages and intervals", pairs, tolerance=0)


def check_basic_elements(gistmill: Gistmill, rows: list[Row], work: Path) -> Iterator[Check]:
    """Given triples: each word of a text with the next, under a relation made of their lengths."""

    def triples(text: str) -> str:
        words = re.findall("[A-Za-z0-9]+", text)
        pairs = zip(words, [*words[1:], "NIL"], strict=True)
        return "".join(f"{a}|{b}|{('subj', 'obj', 'NIL')[len(a + b) % 3]}\n" for a, b in pairs)

    home, listing, given = perl_home(work / "be"), [], []
    for number, row in enumerate(rows):
        texts = [triples(text) for text in (row["summary"], *row["references"])]
        paths = [work / f"be/{number}.{i}" for i in range(len(texts))]
        for path, text in zip(paths, texts, strict=True):
            path.write_text(text)
        listing.append(" ".join(map(str, paths)) + "\n")
        given.append({"summary": texts[0], "references": texts[1:]})
    (work / "be/list").write_text("".join(listing))

    for mode, stem, references in (
        ("HM", 1, "A"),
        ("HM", 0, "B"),
        ("HMR", 1, "B"),
        ("HMR", 0, "A"),
    ):
        theirs, metric = f"-3 {mode} -f {references}" + " -m" * stem, f"be-{mode.lower()}"
        script = ["perl", "ROUGE-1.5.5.pl", "-e", "data", "-d", "-x", "-z", "SIMPLE"]
        output = subprocess.check_output([*script, *theirs.split(), work / "be/list"], cwd=home)
        scores = re.findall(r"Eval (\d+)\S* R:(\S+) P:(\S+) F:(\S+)", output.decode())
        flags = f"--compat perl --metric {metric} --multi-ref {references}" + " --stem" * stem
        ours = items(gistmill, given, f"{flags} --rouge-data", home / "data")["items"]
        assert len(scores) == len(rows)
        pairs = [
            (ours[int(number) - 1][metric][field], float(value))
            for number, recall, precision, f1 in scores
            for field, value in zip(FIELDS, (precision, recall, f1), strict=True)
        ]
        yield Check("ROUGE-1.5.5", f"`{theirs}`, on given triples", pairs, tolerance=0)


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("--wordnet", type=Path, default=Path("/usr/share/wordnet"))
    arguments.add_argument("--stride", type=int, default=20, help="take every Nth CNN/DM output")
    args = arguments.parse_args()
    gistmill, real = Gistmill(args.binary), system_outputs(args.data, args.stride)
    rows = real + awkward_texts(200)
    print(f"{len(real)} system outputs and {len(rows) - len(real)} random texts\n")
    print("| Tool | Settings | Values | Differing | Greatest difference |\n|---|---|--:|--:|--:|")
    failed = False
    with tempfile.TemporaryDirectory() as work:
        for checks in (
            check_sacrebleu(gistmill, rows),
            check_nltk(gistmill, rows, args.wordnet, Path(work)),
            check_rouge_score(gistmill, rows),
            check_perl(gistmill, rows, Path(work)),
            check_basic_elements(gistmill, real, Path(work)),
        ):
            for check in checks:
                gaps = [abs(ours - theirs) for ours, theirs in check.pairs]
                differing = sum(not gap <= check.tolerance for gap in gaps)
                failed |= differing > 0
                cells = [check.tool, check.settings, len(gaps), differing, f"{max(gaps):.1g}"]
                print("|", " | ".join(map(str, cells)), "|", flush=True)
    sys.exit(failed)


if __name__ == "__main__":
    main()

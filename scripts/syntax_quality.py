"""Prints the figures of docs/syntax.md, and the agreement with people of the metrics that parse."""

from pathlib import Path

from data_folder import Gistmill, Row, parser, read_rows

OVERLAP = "be-hm,be-hmr,be-hm-equiv,be-hmr-equiv,depeval,depeval-partial,depeval-synonyms"
PROXIES = ",".join(
    f"{aspect}-proxy"
    for aspect in ("grammaticality", "non-redundancy", "referential-clarity", "focus", "coherence")
)


def rouge(gistmill: Gistmill, rows: list[Row], flags: str, stem: bool = True) -> str:
    outputs = gistmill.rows("batch", "-", *flags.split(), rows=rows)
    pairs = [
        {"summary": output["summary"], "references": row["references"]}
        for row, output in zip(rows, outputs, strict=True)
    ]
    settings = ["--metric", "rouge1,rouge2", "--resamples", "0", *(["--stem"] if stem else [])]
    scores = gistmill.json("score", "-", *settings, rows=pairs)["scores"]
    return " / ".join(f"{100 * score['f1']:.2f}" for score in scores.values())


def main() -> None:
    parts = ("parser", "headline", "compress", "discourse", "metrics")
    arguments = parser(__doc__)
    arguments.add_argument("--only", choices=parts, action="append")
    arguments.add_argument("--wordnet", type=Path, default=Path("/usr/share/wordnet"))
    args = arguments.parse_args()
    gistmill, wanted = Gistmill(args.binary), args.only or parts

    if "parser" in wanted:
        for treebank in ("en-ewt", "en-gum"):
            path = args.data / f"ud/{treebank}/dev.conllu.gz"
            print(f"{treebank}/dev:", gistmill.run("parse", "--score", path), end="")
    if "headline" in wanted:
        rows = read_rows(args.data, "sentence-compression/dev-cased")
        for method in ("headline", "compress"):
            print(f"{method}, unstemmed:", rouge(gistmill, rows, f"-m {method}", stem=False))
    if "compress" in wanted:
        rows = read_rows(args.data, "cnndm/dev")
        for flags in ("-w 60", "-w 60 --compress"):
            print(f"cnndm/dev, {flags}:", rouge(gistmill, rows, flags))
    if "discourse" in wanted:
        rows = read_rows(args.data, "gum/dev")
        labels = read_rows(args.data, "gum/dev.labels")
        gold = [row | trees for row, trees in zip(rows, labels, strict=True)]
        for budget in ("-n 1", "-w 50"):
            for method in ("lead", "auto", "discourse"):
                flags = f"-m {method} {budget}"
                print(f"gum/dev, {flags}:", rouge(gistmill, rows, flags))
            print(f"gum/dev, gold trees, {budget}:", rouge(gistmill, gold, flags))
    if "metrics" in wanted:
        for name, metrics in (("realsumm", OVERLAP), ("summeval", f"{OVERLAP},{PROXIES}")):
            path, settings = args.data / f"meta/{name}.jsonl.gz", ("--wordnet", args.wordnet)
            metrics = f"rouge1,rouge2,{metrics}"
            print(gistmill.run("correlate", path, "--stem", "--metric", metrics, *settings))


if __name__ == "__main__":
    main()

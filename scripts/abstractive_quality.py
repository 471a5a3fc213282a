"""Measure what int8 and grounding cost bart-large-cnn, on the first 200 rows of cnndm/dev-cased.

Each system's summaries are kept in --keep, so a run that is stopped goes on where it was.
"""

from pathlib import Path

from data_folder import Gistmill, json_lines, parser, read_rows, rouge_cell

ROWS = 200
SYSTEMS = {
    "f32": ["--precision", "f32", "--set", "grounding=false"],
    "int8": ["--set", "grounding=false"],
    "default": [],
}


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("--keep", type=Path, required=True, help="a folder for the summaries")
    args = arguments.parse_args()
    gistmill, data = Gistmill(args.binary), args.keep / "rows.jsonl"
    args.keep.mkdir(parents=True, exist_ok=True)
    data.write_text(json_lines(read_rows(args.data, "cnndm/dev-cased")[:ROWS]), "utf-8")
    for name, flags in SYSTEMS.items():
        output = ["--output", args.keep / f"{name}.jsonl", "--resume"]
        gistmill.run("batch", data, "--method", "abstractive", *flags, *output)
    outputs = [f"--outputs={args.keep / name}.jsonl" for name in SYSTEMS]
    result = gistmill.json("eval", data, "--method", "lead,auto", "--sentences", 3, *outputs)
    print("| System | ROUGE-1 / ROUGE-2 |\n|---|---|")
    for system in result["systems"]:
        print(f"| {system['name']} | {rouge_cell(system)} |")


if __name__ == "__main__":
    main()

"""Score sentence splitting against treebanks.

Usage: python3 scripts/sentence_boundaries.py DATA [--split dev] [--errors]

A treebank's sentences that end in punctuation are joined eight to a paragraph, and `gistmill read`
splits them again with no option. Every sentence end is a boundary to find.
"""

import gzip
import json
import re
import subprocess
from pathlib import Path

from data_folder import Gistmill, parser

PUNCTUATED = re.compile(r"""[.!?…。！？।]\s?["'”’“»)\]」』）]*$""")


def paragraphs(path: Path) -> tuple[str, set[int]]:
    """The text, and the offset of each sentence's end."""
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        sentences = [line[9:].strip() for line in lines if line.startswith("# text = ")]
    gap = "" if path.parent.name[:2] in ("zh", "ja") else " "
    text, ends = "", set()
    for count, sentence in enumerate(filter(PUNCTUATED.search, sentences), 1):
        text += sentence
        ends.add(len(text))
        text += "\n\n" if count % 8 == 0 else gap
    return text, ends


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("--split", default="dev")
    arguments.add_argument("--errors", action="store_true", help="show each wrong boundary")
    args = arguments.parse_args()
    gistmill = Gistmill(args.binary)
    print("| Treebank | Sentences | Precision | Recall | F1 |\n|---|---|---|---|---|")
    for path in sorted(args.data.glob(f"ud/*/{args.split}.conllu.gz")):
        text, gold = paragraphs(path)
        command = [str(gistmill.binary), "read", "--all", "--format", "json"]
        output = subprocess.run(command, input=text.encode(), capture_output=True, check=True)
        found = {item["end"] for item in json.loads(output.stdout)["documents"][0]["sentences"]}
        right = 100 * len(gold & found)
        precision, recall = right / len(found), right / len(gold)
        f1 = 2 * right / (len(found) + len(gold))
        print(f"| {path.parent.name} | {len(gold)} | {precision:.1f} | {recall:.1f} | {f1:.1f} |")
        for at in sorted(gold ^ found) if args.errors else ():
            kind = "missed" if at in gold else "extra "
            print(kind, repr(text[max(at - 30, 0) : at] + "|" + text[at : at + 25]))


if __name__ == "__main__":
    main()

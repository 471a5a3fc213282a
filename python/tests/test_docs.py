"""The docs' commands and Python examples run, on small files under the names that they use.

The output that a `console` block shows is checked in crates/cli/tests/cli/documented.rs, and the
Rust examples are doctests.
"""

import gzip
import os
import re
import shutil
import subprocess
import zipfile

import pytest
from pages import PAGES, blocks, having
from support import ARTICLE, BUILD, ROOT, json_lines, needs

# These need a large model, a server or licensed data, so only their flags are checked.
AFAR = re.compile(
    r"abstractive|google-t5|--endpoint|--to |support|bertscore|https:|URL|DATA|meta/|--rouge-data"
    r"|gistmill serve|train (parser|compressor)|\.parser|\.compressor|~/"
)
REFERENCE = "A salt marsh in a car park has halved flooding in Wexmouth."


@pytest.fixture
def folder(tmp_path, examples, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path, dirs_exist_ok=True)
    for name in "examples", "papers", "reports":
        shutil.copytree(ROOT / "examples", tmp_path / name)
    shutil.copy(tmp_path / "report.pdf", tmp_path / "paper.pdf")
    rows = json_lines({**row, "summary": row["text"][:90]} for row in examples)
    files = {f"{name}.jsonl": rows for name in ("data", "examples", "more", "new", "old", "rows")}
    files |= {f"{name}.txt": REFERENCE for name in ("first", "output", "second")}
    files |= {"draft.md": ARTICLE, "essay.txt": ARTICLE}
    files["reviews.csv"] = "url,body\n/1,The ear pads are soft. The app crashes.\n"
    files["study.csv"] = "summary,relevant,relevant_by_summary\nThe dam held.,yes,yes\n"
    for name, text in files.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    (tmp_path / "articles.jsonl.gz").write_bytes(gzip.compress(rows.encode()))
    with zipfile.ZipFile(tmp_path / "notes.docx", "w") as package:
        package.writestr("word/document.xml", f"<w:p><w:r><w:t>{REFERENCE}</w:t></w:r></w:p>")
    monkeypatch.chdir(tmp_path)


def name(page):
    return page.name


@pytest.mark.parametrize("page", having("sh"), ids=name)
def test_commands_run(page, folder, server):
    needs("the docs' commands", program="curl")
    path = f"{BUILD}{os.pathsep}{os.environ['PATH']}"
    for line in "".join(blocks(page, "sh")).replace("\\\n", "").splitlines():
        if line.startswith("curl localhost:8080"):
            line = line.replace("localhost:8080", f"--fail-with-body --noproxy '*' {server.url}")
        elif not (own := re.search(r"(?:^|\| )(gistmill [^#>|]*)", line)):
            continue
        elif AFAR.search(line.split("  #")[0]):
            line = f"{own[1]} --help"
        line = line.replace("--minutes 10", "--steps 2")
        run = subprocess.run(
            ["bash", "-c", line], capture_output=True, text=True, env={**os.environ, "PATH": path}
        )
        assert run.returncode == 0, f"{line}\n{run.stdout}{run.stderr}"


@pytest.mark.parametrize("page", [it for it in having("python") if it.stem != "spark"], ids=name)
def test_python_examples_run(page, folder):
    needs("the docs' examples", packages=["pandas"])
    names = {"text": ARTICLE, "reference": REFERENCE, "target": REFERENCE, "prediction": ARTICLE}
    names |= {"targets": [REFERENCE], "predictions": [ARTICLE]}
    opening = "import gistmill, pandas\nframe = pandas.DataFrame({'text': [text]})\n"
    exec(opening + "".join(blocks(page, "python")).replace("minutes=10", "steps=2"), names)


@pytest.mark.parametrize("page", PAGES, ids=name)
def test_links_lead_somewhere(page):
    for target in re.findall(r"\]\((?!http)([^)\s]+)\)", page.read_text(encoding="utf-8")):
        file, _, anchor = target.partition("#")
        linked = page.parent / file if file else page
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", linked.read_text(encoding="utf-8"), re.M)
            slugs = [re.sub(r"[^\w -]", "", it.lower()).replace(" ", "-") for it in headings]
            assert anchor in slugs, target


def test_the_ranker_that_contributors_are_shown_is_the_real_one():
    shown = blocks(ROOT / "CONTRIBUTING.md", "rust")
    files = ["core/src/rank/lead.rs", "gistmill/src/methods/mod.rs"]
    for block, file in zip(shown, files, strict=True):
        assert block in (ROOT / "crates" / file).read_text(encoding="utf-8")

"""The library, the command, Python and HTTP give the same answers."""

import json
import subprocess

import gistmill
import pytest
from support import ACCENTED, ARTICLE, BUILD, MEETING, NOTES_PATH, command, flags, json_lines

OPTIONS = [
    {},
    {"sentences": 5, "method": "lexrank", "explain": True},
    {"words": 30, "query": "coffee queue"},
    {"chars": 25},
]


def library(text, options):
    """The Rust library's passages, with their bytes counted as code points here."""
    data = text.encode()
    run = [BUILD / "examples/passages", json.dumps(options)]
    lines = subprocess.run(run, input=data, capture_output=True, check=True).stdout.decode()
    rows = [line.split("\t") for line in lines.split("\n")[:-1]]
    return [(*(len(data[: int(at)].decode()) for at in ends), text) for *ends, text in rows]


@pytest.mark.parametrize("options", OPTIONS, ids=str)
@pytest.mark.parametrize("text", [ACCENTED, ARTICLE, MEETING], ids=["accented", "article", "talk"])
def test_all_four_give_the_same_summary_and_offsets(server, text, options):
    summary = gistmill.summarize(text, **options)
    printed = json.loads(command("--format=json", *flags(options), stdin=text))
    served = server.post("/v1/summarize", {"text": text, **options}).json()

    assert summary.to_dict() == served == {**printed, "sources": [None]}
    assert [(it.start, it.end, it.text) for it in summary.passages] == library(text, options) != []
    for passage in summary.passages:
        if passage.kind == "verbatim":
            assert " ".join(text[passage.start : passage.end].split()) == passage.text
        for found, shown in zip(passage.matches, passage.highlights, strict=True):
            assert (
                text[found["start"] : found["end"]] == passage.text[shown["start"] : shown["end"]]
            )


def test_every_method_is_in_every_front_end(server):
    listed = json.loads(command("methods", "--format=json"))
    assert gistmill.methods() == listed
    extractive = [it for it in listed["methods"] if "grounding" not in it["parameters"]]
    assert server.get("/v1/methods").json()["methods"] == extractive


def test_a_file_reads_and_renders_alike(server):
    name, data = NOTES_PATH.name, NOTES_PATH.read_bytes()
    printed = json.loads(command("read", "--all", "--format=json", name, cwd=NOTES_PATH.parent))
    assert server.form("/v1/read", {name: data}, all="true").json() == printed
    [document] = gistmill.read(NOTES_PATH, all=True)
    assert [vars(it) for it in document.sentences] == printed["documents"][0]["sentences"]

    summary = gistmill.summarize(NOTES_PATH)
    for form, ours in ("markdown", summary.to_markdown()), ("html", summary.to_html()):
        assert ours == command(f"--format={form}", NOTES_PATH)
        assert ours == server.form("/v1/summarize", {NOTES_PATH: data}, format=form).text


def test_rows_and_scores_are_alike(server):
    rows = [{"text": ARTICLE, "query": "birds"}, {"id": "x", "sentences": ["Stop. Wait.", "Go."]}]
    printed = [
        json.loads(row) for row in command("batch", "-n2", stdin=json_lines(rows)).splitlines()
    ]
    assert server.post("/v1/batch", {"rows": rows, "sentences": 2}).json()["rows"] == printed
    assert [str(it) for it in gistmill.summarize_many(rows, sentences=2)] == [
        row["summary"] for row in printed
    ]

    pairs = [{"summary": row["summary"], "references": [ARTICLE[:300], "Go."]} for row in printed]
    report = json.loads(command("score", "--stem", "--format=json", stdin=json_lines(pairs)))
    assert server.post("/v1/score", {"rows": pairs, "stem": True}).json() == report
    scores = gistmill.score(*zip(*(pair.values() for pair in pairs), strict=True), stem=True)
    assert (scores, scores.intervals) == (report["scores"], report["intervals"])

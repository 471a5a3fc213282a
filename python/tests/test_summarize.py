import doctest
import multiprocessing
import pickle
import signal
import subprocess
import sys
import threading
import time

import gistmill
import pytest
from support import (
    ARTICLE,
    ARTICLE_PATH,
    MARKUP,
    MEETING,
    NOTES_PATH,
    REVIEWS,
    command,
    json_lines,
    needs,
)

ONE, TWO = "The bridge reopened on Monday.", "The dam held."


def test_the_docstring_is_right():
    assert doctest.testmod(gistmill)[:2] == (0, 5)


def test_a_string_is_text_and_a_path_is_a_file():
    assert str(gistmill.summarize(str(ARTICLE_PATH))) == str(ARTICLE_PATH)
    expected = str(gistmill.summarize(ARTICLE))
    for source in ARTICLE_PATH, ARTICLE.encode(), gistmill.read(ARTICLE_PATH), [ARTICLE]:
        assert str(gistmill.summarize(source)) == expected


def test_a_folder_is_its_documents(tmp_path):
    (tmp_path / "a.txt").write_text(ONE)
    (tmp_path / "b.md").write_text(f"# Dam\n\n**{TWO}**")
    summary = gistmill.summarize(tmp_path, sentences=2, method="lead")
    assert str(summary) == f"{ONE}\n{TWO}"
    assert [str(each) for each in gistmill.summarize_many(tmp_path)] == [ONE, TWO]
    assert summary.sources == [document.name for document in gistmill.read(tmp_path)]
    assert [summary.texts[it.document][it.start : it.end] for it in summary.passages] == [ONE, TWO]


def test_a_text_may_have_a_format_and_own_sentences_stay_whole():
    assert (
        str(gistmill.summarize("Café **opens** today.", input_format="markdown"))
        == "Café opens today."
    )
    summary = gistmill.summarize({"sentences": ["Stop. Wait.", "Go."]}, sentences=5, method="lead")
    assert [passage.text for passage in summary.passages] == ["Stop. Wait.", "Go."]


def test_a_part_of_a_file_can_be_named():
    summary = gistmill.summarize(NOTES_PATH, sections="Risks", sentences=9)
    assert {passage.location["section"] for passage in summary.passages} == {"Risks"}
    with pytest.raises(gistmill.ReadError, match="pages"):
        gistmill.read(NOTES_PATH, pages=1)


def test_what_is_known_is_left_out_whether_text_or_file(tmp_path):
    (path := tmp_path / "known.txt").write_text(ONE)
    (table := tmp_path / "known.jsonl").write_text(json_lines([{"text": ONE, "note": TWO}]))
    for known in ONE, [ONE], path, table:
        assert str(gistmill.summarize(f"{ONE} {TWO}", known=known, sentences=2)) == TWO


def test_minutes_and_opinions_have_their_lists():
    minutes = gistmill.summarize(MEETING, method="minutes")
    assert ["June" in decision.text for decision in minutes.decisions] == [True]
    assert [(it.owner, "Friday" in it.due) for it in minutes.actions] == [("Ben", True)]
    assert [str(passage) for passage in minutes.passages] == str(minutes).split("\n")
    assert {passage.label for passage in minutes.passages} <= {"Ana", "Ben"}
    opinions = gistmill.summarize(REVIEWS, method="opinions")
    assert {it["name"]: it["mentions"] for it in opinions.aspects} == {"battery": 4, "screen": 4}
    assert "Action items" in minutes._repr_html_() and "battery: 4 for" in opinions._repr_html_()


def test_the_notebook_view_marks_passages_and_escapes_markup():
    view = gistmill.summarize(f"{MARKUP} It cost $5.", sentences=2, method="lead")._repr_html_()
    assert view.count("<mark") == 2 and view.count("&lt;script&gt;") == 2
    assert not any(raw in view for raw in ("<img", "<script", "<b>", "$5"))


@pytest.mark.parametrize(
    ("source", "options", "error", "phrase"),
    [
        (ONE, {"sentence": 3}, gistmill.OptionsError, "did you mean `sentences`"),
        (ONE, {"sentences": -1}, gistmill.OptionsError, "`sentences`.*whole number"),
        (ONE, {"ratio": float("nan"), "explain": True}, gistmill.OptionsError, "`ratio`"),
        (ONE, {"query": object()}, gistmill.OptionsError, "`query`"),
        (ONE, {"method": "lexrnk"}, gistmill.OptionsError, "lexrank"),
        (ONE, {"words": 3, "chars": 9}, ValueError, "more than one budget"),
        (ONE, {"model": NOTES_PATH}, gistmill.ModelError, "notes.md"),
        (" ", {}, gistmill.InputError, "no words"),
        ("a \ud800 b", {}, gistmill.InputError, "surrogate"),
        (ARTICLE_PATH.with_name("none.txt"), {}, FileNotFoundError, "none.txt"),
        (b"%PDF-1.4 and no more", {}, gistmill.ReadError, "the bytes"),
        (7, {}, TypeError, "int"),
    ],
)
def test_errors_are_specific(source, options, error, phrase):
    with pytest.raises(error, match=phrase):
        gistmill.summarize(source, **options)


def test_many_keep_their_order_their_nulls_and_their_good_rows():
    texts = [f"Train {number} left." for number in range(500)]
    assert [str(it) for it in gistmill.summarize_many(iter(texts), threads=3)] == texts
    mixed = [ONE, None, "", float("nan"), "\ud800"]
    with pytest.warns(
        gistmill.GistmillWarning, match="2 of 5 .* item 2: there are no words"
    ) as seen:
        assert gistmill.summarize_many(mixed) == [gistmill.summarize(ONE), *[None] * 4]
    assert seen[0].filename == __file__
    with pytest.raises(gistmill.InputError, match="item 2"):
        gistmill.summarize_many(mixed, errors="raise")
    assert isinstance(gistmill.summarize_many(mixed, errors="return")[2], gistmill.InputError)
    assert gistmill.summarize_many([]) == []
    with pytest.raises(TypeError, match="not one str"):
        gistmill.summarize_many(ONE)


def test_a_column_gives_a_column_and_nulls_stay_null():
    needs("the test of columns", packages=["pandas", "polars", "pyarrow"])
    import pandas as pd
    import polars as pl
    import pyarrow as pa

    texts, expected = [f"{ONE} {TWO}", None, TWO], [ONE, None, TWO]
    many = gistmill.Summarizer(sentences=pd.Series([1]).iloc[0], method="lead").summarize_many
    for dtype in object, "string", "string[pyarrow]", "category", None:
        column = many(pd.Series(texts, index=[7, 5, 7], dtype=dtype))
        assert column.index.tolist() == [7, 5, 7]
        assert [None if pd.isna(cell) else cell for cell in column] == expected
    assert many(pl.Series(texts)).to_list() == expected
    assert many(pl.LazyFrame({"text": [f"{ONE} {TWO}"]})).to_list() == [ONE]
    for column in pa.array(texts, pa.large_string()), pa.chunked_array([texts[:1], texts[1:]]):
        assert many(column).to_pylist() == expected
    table = {"Text": [f"{ONE} {TWO}"] * 2, "query": [None, "dam"], "day": [pd.Timestamp(0)] * 2}
    for frame in pd.DataFrame(table), pl.DataFrame(table), pa.table(table):
        column = gistmill.summarize_many(frame, sentences=1, method="lexrank")
        assert [str(cell) for cell in column] == [ONE, TWO]


def test_a_pickle_needs_no_file(tmp_path):
    (path := tmp_path / "known.txt").write_text(ARTICLE[:400], encoding="utf-8")
    summarizer, documents = gistmill.Summarizer(sentences=2, known=path), gistmill.read(path)
    summary = summarizer(ARTICLE)
    pickled = pickle.dumps((summarizer, summary, documents))
    path.unlink()
    again, copy, read = pickle.loads(pickled)
    assert again(ARTICLE) == copy == summary != gistmill.summarize(ARTICLE, sentences=2)
    assert (copy.to_html(), copy._repr_html_()) == (summary.to_html(), summary._repr_html_())
    assert gistmill.summarize(read) == gistmill.summarize(documents)


@pytest.mark.parametrize("start", multiprocessing.get_all_start_methods())
def test_child_processes_work_after_the_parent_used_threads(start):
    summarizer, texts = gistmill.Summarizer(sentences=1), [ARTICLE] * 100
    expected = summarizer.summarize_many(texts, threads=2)
    with multiprocessing.get_context(start).Pool(1) as pool:
        assert pool.apply_async(summarizer.summarize_many, [texts]).get(60) == expected


def test_other_threads_run_meanwhile():
    worker = threading.Thread(target=gistmill.summarize, args=[ARTICLE * 2000])
    worker.start()
    turns = 0
    while worker.is_alive():
        time.sleep(0.0005)
        turns += 1
    assert turns > 10


@pytest.mark.skipif(sys.platform == "win32", reason="signals, for want of POSIX")
def test_ctrl_c_ends_a_call_that_would_take_many_minutes():
    code = (
        "import gistmill, sys\ntexts = [sys.argv[1] * 500] * 100_000\n"
        "try:\n print(flush=True); gistmill.summarize_many(texts, threads=1)\n"
        "except KeyboardInterrupt:\n print(gistmill.summarize('It goes on.'))"
    )
    with subprocess.Popen([sys.executable, "-c", code, ARTICLE], stdout=subprocess.PIPE) as child:
        try:
            child.stdout.readline()
            time.sleep(1)
            child.send_signal(signal.SIGINT)
            assert child.communicate(timeout=20)[0] == b"It goes on.\n"
        finally:
            child.kill()


def test_the_package_has_the_command():
    def run(*args):
        return subprocess.run([sys.executable, "-m", "gistmill", *args], capture_output=True)

    assert run(ARTICLE_PATH, "-n2").stdout.decode() == command(ARTICLE_PATH, "-n2")
    assert [run(*args).returncode for args in (["none.txt"], ["--no-such-flag"])] == [1, 2]


def test_options_of_reading_are_never_passed_over():
    with pytest.raises(gistmill.InputError, match="give the texts alone"):
        gistmill.summarize({"text": "<p>The dam held.</p>"}, input_format="html")
    with pytest.raises(gistmill.ReadError, match="pages"):
        gistmill.summarize("The dam held.", pages="2")

import pickle

import gistmill
import pytest
from support import command, json_lines


def test_a_model_learns_and_is_the_one_that_the_command_trains(examples, tmp_path):
    (data := tmp_path / "rows.jsonl").write_text(json_lines(examples))
    model = gistmill.train("svm", examples, tmp_path / "rows.model", sentences=1, seed=3)
    gistmill.train("svm", data, tmp_path / "file.model", sentences=1, seed=3)
    command("train", "svm", "--data", data, "--out", tmp_path / "cli.model", "-n1", "--seed=3")
    assert len({path.read_bytes() for path in tmp_path.glob("*.model")}) == 1

    scores = {it["name"]: it["scores"]["rouge1"]["f1"] for it in model.report["systems"]}
    assert scores["svm"] == 1 > scores["lead"]
    summarizer = gistmill.Summarizer(model=tmp_path / "cli.model", sentences=1)
    (tmp_path / "cli.model").unlink()
    text, [wanted] = examples[2].values()
    summary = pickle.loads(pickle.dumps(summarizer))(text)
    assert (str(summary), summary.method) == (wanted, "svm")
    assert gistmill.summarize(text, model=model, sentences=1) == summary


def test_bad_data_is_named_and_nothing_is_written(examples, tmp_path):
    with pytest.raises(gistmill.ModelError, match="too few"):
        gistmill.train("crf", examples[:3], tmp_path / "few.model")
    with pytest.raises(gistmill.OptionsError, match="svm-ensemble"):
        gistmill.train("forest", examples)
    with pytest.raises(gistmill.OptionsError, match="the data itself"):
        gistmill.train("svr", tmp_path / "rows.jsonl", tmp_path / "rows.jsonl")
    assert list(tmp_path.iterdir()) == []
    with pytest.warns(gistmill.GistmillWarning, match="1 of 61 rows"):
        gistmill.train("svr", [*examples, {"text": "No reference."}])

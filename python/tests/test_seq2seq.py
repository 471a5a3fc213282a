import random

import gistmill
import pytest
from support import command, json_lines

SMALL = {"embedding": 12, "hidden": 12, "batch": 8, "rate": 0.02, "dropout": 0}
UNSEEN = "Today McIlroy sold a bakery in the town."


@pytest.fixture
def reports():
    chance = random.Random(1)

    def report():
        name = "N" + "".join(chance.choices("abcdefghijklmnop", k=6))
        did, does = chance.choice([("opened", "opens"), ("sold", "sells")])
        opening, thing = chance.choice(["", "Today "]), chance.choice(["mill", "bakery"])
        text = f"{opening}{name} {did} a {thing} in the town."
        return {"text": text, "references": [f"{name} {does} {thing}"]}

    return [report() for _ in range(60)]


def test_a_model_learns_and_is_the_one_that_the_command_trains(reports, tmp_path):
    model = gistmill.train("pointer-generator", reports, tmp_path / "ours", steps=250, **SMALL)
    (data := tmp_path / "rows.jsonl").write_text(json_lines(reports))
    flags = [f"--{name}={value}" for name, value in SMALL.items()]
    command(
        "train", "pointer-generator", "--data", data, "-o", tmp_path / "cli", "--steps=250", *flags
    )
    assert len({path.read_bytes() for path in tmp_path.glob("*/summarizer.safetensors")}) == 1

    assert model.curve[0]["dev"] > model.curve[1]["dev"] and model.curve[-1]["covered"]
    assert model.report["systems"][1]["scores"]["rouge1"]["f1"] == 1
    assert str(gistmill.summarize(UNSEEN, model=model)) == "McIlroy sells bakery"
    assert "<td>McIlroy</td>" in model.attention(UNSEEN)


def test_bad_calls_and_rows_are_named(reports, tmp_path):
    with pytest.raises(gistmill.OptionsError, match="give its path as `out`"):
        gistmill.train("abs", reports)
    with pytest.raises(gistmill.OptionsError, match="option of seq2seq, not of abs"):
        gistmill.train("abs", reports, tmp_path / "model", switch=True)
    with pytest.raises(gistmill.OptionsError, match="did you mean `minutes`"):
        gistmill.train("abs", reports, tmp_path / "model", minuts=1)
    assert list(tmp_path.iterdir()) == []
    with pytest.warns(gistmill.GistmillWarning, match="1 of 4 rows"):
        dev = [*reports[:3], {"text": "No reference."}]
        gistmill.train("abs", reports, tmp_path / "model", dev=dev, steps=1, **SMALL)

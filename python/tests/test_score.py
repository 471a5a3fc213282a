import pickle
import random

import gistmill
import pytest
from gistmill import rouge_scorer, scoring
from support import ACCENTED, ARTICLE, needs

TYPES = ["rouge1", "rouge2", "rougeL", "rougeLsum"]


class Letters:
    def tokenize(self, text):
        return [letter for letter in text if not letter.isspace()]


def test_a_worked_example():
    scores = gistmill.score("red fish red fish", "red fish red fish blue", metrics="rouge1")
    assert scores == {"rouge1": {"precision": 1.0, "recall": 0.8, "f1": pytest.approx(8 / 9)}}
    assert gistmill.score("Мост открыт", ["нет", "Мост открыт"])["rougeL"]["f1"] == 1
    copied = gistmill.score(gistmill.summarize(ARTICLE), documents=ARTICLE, against="documents")
    assert copied["rouge1"]["precision"] == 1


def test_many_have_a_mean_and_items_and_a_bad_one_is_named():
    scorer = pickle.loads(pickle.dumps(gistmill.Scorer(metrics=["rouge1"])))
    with pytest.warns(gistmill.GistmillWarning, match="1 of 4 .* item 3: it has no `references`"):
        scores = scorer.score(["a b", "a b", "a b", "a"], ["a b", "c", ["a c"], None])
    assert (scores["rouge1"]["f1"], scores.count) == (0.5, 3)
    assert [item["rouge1"]["f1"] for item in scores.per_item[:3]] == [1, 0, 0.5]
    assert pickle.loads(pickle.dumps(scores)).signature == scores.signature
    with pytest.raises(gistmill.ScoreError, match="2 summaries but 1 references"):
        scorer.score(["a", "b"], ["a"])
    with pytest.raises(gistmill.ScoreError, match="no `references`"):
        scorer.score("a")


@pytest.mark.parametrize("options", [{}, {"use_stemmer": True}, {"tokenizer": Letters()}], ids=str)
def test_the_scorer_equals_rouge_score(options):
    needs("the comparison with rouge-score", packages=["rouge_score"])
    from rouge_score.rouge_scorer import RougeScorer

    draw, words = random.Random(1), (ARTICLE[:500] + ACCENTED).split(" ")
    texts = [" ".join(draw.choices(words, k=draw.randrange(20))) for _ in range(60)]
    # Letters that lower to ASCII, and texts of very many different words.
    texts += ["İstanbul is 3 \u212a warmer", "istanbul is 3 k warmer"]
    if not options:
        texts += [" ".join(f"w{n * step % 700}" for n in range(500)) for step in (1, 1, 2)]
    theirs = RougeScorer(TYPES, **options)
    ours = pickle.loads(pickle.dumps(rouge_scorer.RougeScorer(TYPES, **options)))
    expected = list(map(theirs.score, texts, texts[1:]))
    assert list(map(ours.score, texts, texts[1:])) == expected
    assert ours.score_batch(texts[:-1] * 5, texts[1:] * 5) == expected * 5
    assert ours.score_multi(texts[:5], texts[5]) == theirs.score_multi(texts[:5], texts[5])


def test_split_summaries_finds_sentences():
    pair = "Owls hunt mice. Foxes dig holes.", "Foxes dig holes. Owls hunt mice."
    for split, expected in (False, 0.5), (True, 1):
        scorer = rouge_scorer.RougeScorer(["rougeLsum"], split_summaries=split)
        assert scorer.score(*pair)["rougeLsum"].fmeasure == expected
    with pytest.raises(ValueError, match="variants of ROUGE"):
        rouge_scorer.RougeScorer(["bleu"])


def test_the_aggregate_is_the_mean_between_its_bounds():
    aggregator = scoring.BootstrapAggregator()
    for value in [0, 1] * 50:
        aggregator.add_scores({"rouge1": scoring.Score(value, 1, 0.25)})
    low, mid, high = aggregator.aggregate()["rouge1"]
    assert mid == scoring.Score(0.5, 1, 0.25)
    # Two standard errors of a hundred coin tosses.
    assert (low.precision, high.precision) == pytest.approx((0.4, 0.6), abs=0.02)


def test_a_study_is_shared_or_has_a_row_for_each_summary():
    labelled = [{"scus": ["a", "b"], "scus_present": labels} for labels in ([1, 0], [1, 1])]
    scores = gistmill.score(["a", "a b"], study=labelled, metrics="pyramid-modified")
    assert [item["pyramid-modified"]["score"] for item in scores.per_item] == [0.5, 1]
    topic = {"query": "owls", "relevant": True}
    scores = gistmill.score(["Owls hunt.", "Foxes dig."], study=topic, metrics="relevance-auto")
    assert (scores["relevance-auto"]["recall"], scores["relevance-auto"]["kappa"]) == (0.5, None)
    with pytest.raises(gistmill.ScoreError, match="one for each summary"):
        gistmill.score("a", study=labelled, metrics="pyramid")

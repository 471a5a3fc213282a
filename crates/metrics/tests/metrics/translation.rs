//! BLEU and METEOR. The expected values are the output of sacrebleu 2.6.0 and NLTK 3.10.

use gistmill_metrics::{Bleu, Item, Meteor, Sample, Tokenize, WordNet};

use crate::{assert_near, suite, values};

const ITEMS: [(&str, &[&str]); 4] = [
    ("the cat sat on the mat", &["the cat is on the mat"]),
    (
        "The dam held, and crews left at 3.30.",
        &["Crews left at 3.30, as the dam held.", "The dam held and the crews went home."],
    ),
    ("the cat", &["the cat"]),
    ("boats were sailing past the old piers", &["the old pier saw a boat sail past", "boats"]),
];

#[test]
fn bleu_of_a_sentence_and_of_a_corpus_equal_sacrebleu() {
    let (bleu, mut sample) = (suite(Bleu::new(Tokenize::V13a, false)), Sample::default());
    for ((summary, references), expected) in
        ITEMS.into_iter().zip([37.99178428258, 29.847458960098, 100.0, 13.540372457316])
    {
        assert_near(&values(&bleu, summary, references), &[expected], 1e-9);
        sample.push(&bleu.measure(&Item::new(summary, references)).unwrap());
    }
    assert_near(&sample.aggregate(&bleu), &[20.969227013922], 1e-9);

    let mut short = Sample::default();
    short.push(&bleu.measure(&Item::new("the cat", &["the cat"])).unwrap());
    assert_eq!(short.aggregate(&bleu), [0.0]);
}

#[test]
fn meteor_without_synonyms_equals_nltk() {
    let meteor = suite(Meteor::new(Tokenize::None, None));
    for ((summary, references), expected) in
        ITEMS.into_iter().zip([0.806666666667, 0.605, 0.9375, 0.712025316456])
    {
        assert_near(&values(&meteor, summary, references), &[expected], 1e-9);
    }
}

#[test]
fn meteor_finds_synonyms_of_stems_and_of_irregular_forms() {
    let folder = tempfile::tempdir().unwrap();
    assert!(WordNet::open(folder.path()).err().unwrap().to_string().contains("wordnet-base"));
    for (part, synset, exception) in [
        ("noun", "00000001 06 n 02 car 0 auto 0 000 | a vehicle", "mice mouse"),
        ("verb", "00000001 38 v 03 run 0 dash 0 take_off 0 000 | to hurry", "ran run"),
        ("adj", "00000001 00 s 02 big(a) 0 vast 0 000 | of great size", "worse bad"),
        ("adv", "00000001 02 r 01 soon 0 000 | before long", "best well"),
    ] {
        let data = format!("  1 WordNet 9.9 Copyright by a test\n{synset}\n");
        std::fs::write(folder.path().join(format!("data.{part}")), data).unwrap();
        std::fs::write(folder.path().join(format!("{part}.exc")), exception).unwrap();
    }
    let meteor = suite(Meteor::new(Tokenize::None, Some(WordNet::open(folder.path()).unwrap())));
    assert_near(
        &values(&meteor, "Big cars ran", &["vast autos dashed"]),
        &[1.0 - 0.5 / 27.0],
        1e-12,
    );
    assert!(meteor.signature().ends_with("wordnet:9.9"));
}

#[test]
fn punctuation_alone_scores_zero() {
    for suite in [suite(Bleu::new(Tokenize::V13a, false)), suite(Meteor::new(Tokenize::None, None))]
    {
        assert_eq!(
            ["", ". ."].map(|summary| values(&suite, summary, &["it fell . ."])),
            [[0.0]; 2]
        );
    }
}

//! The methods that parse.

use gistmill::{Diagnostic, Style};
use gistmill::{Document, PassageKind, Summarizer};
use serde_json::{Value, json};

use crate::{options, summary};

const TEXT: &str = "The mayor, who took office in 2019, closed the old pool. The pool, a gift from a local \
    family, had leaked for years. Swimmers, who had campaigned for months, will use the school pool.";

fn error(text: &str, json: Value) -> String {
    gistmill::summarize(text, &options(json)).unwrap_err().render(Style::Flag)
}

fn scores(units: &[&str], tree: Value) -> Vec<f64> {
    let summarizer =
        Summarizer::new(&options(json!({ "method": "discourse", "tree": tree, "sentences": 9 })));
    let summary = summarizer.unwrap().summarize(&[Document::from_sentences(units)]).unwrap();
    summary.passages.iter().map(|passage| passage.score).collect()
}

#[test]
fn compress_shortens_every_sentence_and_keeps_its_spans() {
    let summary = gistmill::summarize(TEXT, &options(json!({ "method": "compress" }))).unwrap();
    assert_eq!(
        summary.to_string(),
        "The mayor closed the old pool.\nThe pool had leaked for years.\nSwimmers will use the school pool."
    );
    let first = &summary.passages[0];
    assert_eq!(
        (first.kind, &TEXT[first.span]),
        (PassageKind::Compressed, "The mayor, who took office in 2019, closed the old pool.")
    );
    assert_eq!(
        Vec::from_iter(first.spans.iter().map(|span| &TEXT[*span])),
        ["The mayor", "closed the old pool."]
    );
}

#[test]
fn compress_cuts_no_more_than_its_budget_asks() {
    let run = |words: usize| {
        gistmill::summarize(TEXT, &options(json!({ "method": "compress", "words": words })))
            .unwrap()
    };
    let words = |words| run(words).to_string().split_whitespace().count();
    assert_eq!((words(100), words(18)), (TEXT.split_whitespace().count(), 18));
    assert!((19..=29).contains(&words(29)) && run(29).passages.len() == 3);
    assert!(
        run(12).passages.len() == 2 && run(12).warnings[0].contains("too small for every sentence")
    );
}

#[test]
fn compression_fits_more_sentences_into_a_budget() {
    for method in ["auto", "lead", "lexrank", "ilp"] {
        let lines = |compress| {
            summary(TEXT, json!({ "method": method, "words": 20, "compress": compress }))
                .lines()
                .count()
        };
        assert!(lines(true) > lines(false), "{method}");
    }
}

#[test]
fn compression_follows_the_cleaning_of_speech() {
    let text = "Ann: Um, the the vendor, who called on Friday, wants a bigger deposit.\nBob: We can pay the deposit next week.\nAnn: Good.\nBob: Fine.";
    let summary =
        gistmill::summarize(text, &options(json!({ "compress": true, "sentences": 2 }))).unwrap();
    assert_eq!(summary.passages[0].to_string(), "Ann: The vendor wants a bigger deposit.");
    let kept = summary.passages[0].spans.iter().map(|span| &text[*span]);
    assert_eq!(Vec::from_iter(kept), ["the vendor", "wants a bigger deposit."]);
}

#[test]
fn headline_is_one_short_line() {
    assert!(summary(TEXT, json!({ "method": "headline" })).starts_with("The mayor closed the "));
    assert_eq!(
        summary(TEXT, json!({ "method": "headline", "words": 5 })),
        "The mayor closed the pool"
    );
}

#[test]
fn sentence_of_five_thousand_words_is_handled() {
    let document = Document::from_sentences([
        "the crew, who came (late), said that we met the vendor and ".repeat(420),
    ]);
    for method in ["compress", "headline", "discourse"] {
        let summarizer = Summarizer::new(&options(json!({ "method": method }))).unwrap();
        assert_eq!(
            summarizer.summarize(std::slice::from_ref(&document)).unwrap().passages.len(),
            1
        );
    }
}

#[test]
fn promotion_sets_give_the_worked_example_in_both_forms() {
    let units = ["Owls hunt.", "Foxes dig.", "Crows call.", "Mice hide."];
    let nested = json!({ "children": [
        { "children": [{ "text": units[0] }, { "role": "satellite", "text": units[1] }] },
        { "role": "satellite", "children": [{ "text": units[2] }, { "text": units[3] }] },
    ] });
    assert_eq!(scores(&units, nested), [3.0, 1.0, 2.0, 2.0]);
    // A list does not say that the second unit was attached before the third.
    let listed = json!([
        { "text": "owls hunt .", "head": 0 }, { "text": "foxes dig .", "head": 1 },
        { "text": "crows call .", "head": 1 }, { "text": "mice hide .", "head": 3, "relation": "joint_m" },
    ]);
    assert_eq!(scores(&units, listed), [3.0, 2.0, 2.0, 2.0]);
}

#[test]
fn cue_phrases_find_the_nucleus() {
    let text = "Many old bridges carry heavy modern traffic. For example, the mill bridge carries forty \
        trucks a day. Therefore, the county must inspect every bridge each year.";
    let best = |count: usize| summary(text, json!({ "method": "discourse", "sentences": count }));
    assert!(best(1).starts_with("Therefore") && !best(2).contains("example"));
}

#[test]
fn wrong_tree_says_what_is_wrong() {
    for (tree, cause) in [
        (json!([{ "text": "The mayor", "head": 7 }]), "wrong unit 1"),
        (json!([{ "text": "The mayor", "head": 2 }, { "text": "took", "head": 1 }]), "circle"),
        (json!({ "text": "Another story" }), "`Another story`, which is not in the text"),
        (json!({ "role": "boss", "text": "The mayor" }), "role \"boss\""),
        (json!({ "children": [] }), "without either"),
    ] {
        let error = error(TEXT, json!({ "method": "discourse", "tree": tree }));
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn language_without_a_parser_is_told_how_to_train_one() {
    let text = "Der Rat hat am Montag beschlossen, das alte Schwimmbad zu schließen.";
    for json in [
        json!({ "compress": true }),
        json!({ "method": "headline" }),
        json!({ "method": "discourse" }),
    ] {
        assert!(
            error(text, json)
                .starts_with("there is no parser for this text's language, german; train one")
        );
    }
}

#[test]
fn option_that_would_do_nothing_is_refused() {
    assert!(
        error(TEXT, json!({ "method": "keyphrases", "compress": true })).contains("leave it out")
    );
    assert!(error(TEXT, json!({ "tree": { "text": "The mayor" } })).contains("--method discourse"));
}

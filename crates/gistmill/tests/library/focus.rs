//! Many documents, questions, what is new, and personal summaries.

use gistmill::read::text;
use gistmill::{Document, Summarizer, Summary};
use serde_json::{Value, json};

use crate::{options, sentence_methods, summary};

const LEASE: &str = "The landlord lets the flat to the tenant for one year. The tenant pays the rent \
    to the landlord on the first day of each month. The landlord repairs the roof and the boiler of the \
    flat. Either party may end the lease with two months of written notice. The tenant keeps the flat \
    and the garden clean. Pets are allowed in the flat if the landlord agrees.";

fn of(documents: &[Document], given: Value) -> Summary {
    Summarizer::new(&options(given)).unwrap().summarize(documents).unwrap()
}

#[test]
fn the_only_sentence_with_the_query_s_words_is_chosen_however_slight() {
    let things = ["harbour", "orchard", "library", "railway", "kitchen", "glacier", "theatre"];
    let filler = |i: usize| {
        format!("The {} near the {} was quiet on day {i}. ", things[i % 7], things[i / 7 % 7])
    };
    let text = (0..300).map(filler).collect::<String>() + "The vote failed.";
    let asked = serde_json::json!({ "query": "What happened to the vote?", "sentences": 1 });
    assert_eq!(crate::summary(&text, asked), "The vote failed.");
}

#[test]
fn every_method_answers_a_query() {
    for method in sentence_methods() {
        let query = "What does it say about notice?";
        let answer = summary(LEASE, json!({ "method": method, "query": query, "sentences": 1 }));
        assert!(answer.contains("written notice"), "{method}: {answer}");
    }
}

#[test]
fn short_sentence_answers_a_query() {
    let text = "The bridge reopened on Monday. The dam held. Crews left.";
    assert_eq!(summary(text, json!({ "query": "dam", "sentences": 1 })), "The dam held.");
    assert_eq!(summary(text, json!({ "query": "crews" })), "Crews left.");
}

#[test]
fn query_that_nothing_bears_on_gives_the_general_summary_with_a_warning() {
    let documents = [text::parse(LEASE)];
    let general = of(&documents, json!({}));
    let unmet = of(&documents, json!({ "query": "Who won the football match?" }));
    assert!(unmet.passages == general.passages && unmet.warnings[0].contains("query"));
    assert_eq!(of(&documents, json!({ "query": "Summarize the whole document" })), general);
}

#[test]
fn query_that_names_a_speaker_prefers_their_words() {
    let talk = "Ann: The rubber case is cheap to make in large numbers.\n\
                Raj: The rubber case feels unpleasant in a warm hand.\n\
                Ann: The rubber case also survives a fall from the sofa.\n\
                Raj: We have not priced the screen at all.";
    let answer =
        summary(talk, json!({ "query": "What did Raj think of the rubber case?", "sentences": 1 }));
    assert_eq!(answer, "Raj: The rubber case feels unpleasant in a warm hand.");
}

#[test]
fn update_leaves_out_copies_and_rewordings_but_keeps_corrections() {
    let known =
        ["The Oxley dam failed on Monday after heavy rain. Officials said 8 homes were flooded. \
                  The road to the valley is open."];
    let today = "The Oxley dam failed on Monday after heavy rain. Following heavy rains, the dam at Oxley \
                 failed Monday. Officials said 31 homes were flooded. The road to the valley is not open.";
    for method in sentence_methods().filter(|&method| method != "snippets") {
        let update = summary(today, json!({ "method": method, "known": known, "sentences": 4 }));
        assert_eq!(
            update, "Officials said 31 homes were flooded.\nThe road to the valley is not open.",
            "{method}"
        );
    }
}

#[test]
fn knowing_nothing_changes_nothing_and_knowing_all_leaves_nothing() {
    let documents = [text::parse(LEASE)];
    assert_eq!(of(&documents, json!({ "known": [""] })), of(&documents, json!({})));
    for method in crate::extractive() {
        let update = of(&documents, json!({ "known": [LEASE], "method": method.name }));
        assert!(
            update.passages.is_empty()
                && update.warnings.iter().any(|warning| warning.contains("known"))
        );
    }
}

#[test]
fn profile_steers_the_summary() {
    let pick = |mut profile: Value| {
        profile["sentences"] = 1.into();
        summary(LEASE, profile)
    };
    assert!(pick(json!({ "interests": { "pets": 3, "garden": 1 } })).starts_with("Pets"));
    assert!(pick(json!({ "interests": { "pets": 1, "garden": 3 } })).contains("garden"));
    assert!(!pick(json!({ "interests": { "landlord": -1 } })).contains("landlord"));
    assert!(
        pick(json!({ "liked": ["How to repair a boiler. A leaking roof needs repairs."] }))
            .contains("boiler")
    );
}

#[test]
fn documents_are_read_in_order_of_date() {
    let dated = |(date, story): (&str, &str)| {
        let mut document = text::parse(story);
        document.date = Some(date.into());
        document
    };
    let documents = [
        ("2020-03-09", "The valley road reopened after a week of repairs."),
        ("2020-03-02", "The Oxley dam failed after heavy rain."),
    ];
    let summary = of(&documents.map(dated), json!({ "sentences": 2 }));
    assert_eq!(summary.passages.iter().map(|passage| passage.document).collect::<Vec<_>>(), [1, 0]);
}

#[test]
fn passage_comes_forward_to_follow_another_on_its_point() {
    let documents = [
        "Flood water closed the Oxley railway bridge. Schools will stay shut until Friday.",
        "Engineers will inspect the Oxley railway bridge once the flood water falls.",
    ];
    let summary = of(&documents.map(text::parse), json!({ "method": "lead", "sentences": 3 }));
    assert_eq!(
        summary.passages.iter().map(|passage| passage.document).collect::<Vec<_>>(),
        [0, 1, 0]
    );
}

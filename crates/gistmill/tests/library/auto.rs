//! What the default method promises.

use gistmill::Summarizer;
use gistmill::read::text;
use serde_json::json;

use crate::{options, summary};

#[test]
fn near_copies_across_documents_are_chosen_once() {
    let documents = [
        "The Oxley dam failed on Monday after heavy rain. Rescue crews arrived by boat.",
        "After heavy rain, the Oxley dam failed late on Monday.",
        "Officials say the Oxley dam failed Monday following heavy rain.",
    ];
    let summarizer = Summarizer::new(&options(json!({ "sentences": 4 }))).unwrap();
    let summary = summarizer.summarize(&documents.map(text::parse)).unwrap().to_string();
    assert_eq!(
        (summary.matches("Oxley").count(), summary.matches("crews").count()),
        (1, 1),
        "{summary}"
    );
}

#[test]
fn sentence_that_leans_on_another_comes_only_with_it() {
    let text = "The mayor opened the new harbour bridge on Monday. A local engineer drew the first plans \
                long ago in a shed, with a pencil, a ruler and very little money or help from anyone. \
                She called the harbour bridge a gift to the mayor. Buses will cross the bridge from June.";
    let expected = "The mayor opened the new harbour bridge on Monday.\nBuses will cross the bridge from June.";
    assert_eq!(summary(text, json!({ "words": 27 })), expected);
    assert!(summary(text, json!({ "words": 99 })).contains("anyone.\nShe called"));
}

#[test]
fn leftover_room_is_not_filled_with_fragments() {
    let text = "The mayor opened the new harbour bridge on Monday. Read more. Harbour bridge. \
                Buses will cross the bridge from the first week of June.";
    assert_eq!(
        summary(text, json!({ "words": 14 })),
        "The mayor opened the new harbour bridge on Monday."
    );
    assert_eq!(summary(text, json!({ "words": 5 })), "The mayor opened the new…");
}

#[test]
fn default_length_grows_slowly_and_stays_under_half() {
    let lengths = [1, 2, 4, 10, 35, 200, 1000].map(|count| {
        let text: String =
            (0..count).map(|i| format!("Boat{i} passed town{i} on the river. ")).collect();
        summary(&text, json!({})).lines().count()
    });
    assert_eq!(lengths, [1, 1, 1, 2, 3, 6, 9]);
}

#[test]
fn contract_is_summarized_by_its_terms_and_a_definition_answers_a_question() {
    let text = "\"Premises\" means the flat that the Landlord lets to the Tenant. \"Rent\" (or \"Fee\") shall mean the \
        sum that the Tenant pays to the Landlord for the Premises. The Tenant must pay the Rent on the first day of \
        each month. The Landlord must keep the Premises warm and dry. Either party may end the lease with two months of notice.";
    assert!(!summary(text, json!({ "sentences": 2 })).contains("mean"));
    assert!(
        summary(text, json!({ "sentences": 1, "query": "Which flat is let?" })).contains("means")
    );
}

#[test]
fn start_of_a_conclusion_counts_as_early() {
    let steps: String =
        (0..30).map(|i| format!("Crew{i} measured pier{i} of the bridge that week. ")).collect();
    let last_score = |method: &str, heading: &str| {
        let text = format!("{steps}\n\n## {heading}\n\nThe bridge is safe for lorries.");
        let all = options(json!({ "method": method, "select": "top", "sentences": 31 }));
        let documents = [gistmill::read::markdown::parse(&text)];
        Summarizer::new(&all).unwrap().summarize(&documents).unwrap().passages[30].score
    };
    for (method, is_lifted) in [("auto", true), ("gist", true), ("lead", false)] {
        let plain = last_score(method, "Traffic");
        assert_eq!(last_score(method, "5. Conclusions") > plain, is_lifted, "{method}");
        assert_eq!(last_score(method, "Election results divide the whole town"), plain);
    }
}

#[test]
fn item_of_a_list_of_bans_keeps_its_lead_in() {
    let text = "During the freeze, you must never:\n\n- Delete the old production database.\n\
        - Restart the payment servers.\n\nThe freeze lasts until 15 January.";
    let asked =
        |words: usize| summary(text, json!({ "query": "production database", "words": words }));
    assert_eq!(asked(11), "During the freeze, you must never: Delete the old production database.");
    for method in gistmill::methods::METHODS.iter().filter(|method| !method.needs.generator) {
        for words in 1..30 {
            let options = json!({ "method": method.name, "query": "database", "words": words });
            let made = summary(text, options);
            assert!(made.split_whitespace().count() <= words, "{}: {made}", method.name);
            let is_bare = made.lines().any(|line| line.starts_with("Delete the old"));
            assert!(!is_bare, "{}: {made}", method.name);
        }
    }
}

#[test]
fn question_that_names_a_heading_is_answered_from_under_it() {
    let text = "# The move\n\nThe archive will move to the new store in March.\n\n## Plan\n\n\
        We copy each tape to the new store.\n\n## Risks\n\nSome of the oldest tapes failed a trial read.";
    let summarizer =
        Summarizer::new(&options(json!({ "query": "What are the risks?", "sentences": 1 })));
    let made = summarizer.unwrap().summarize(&[gistmill::read::markdown::parse(text)]).unwrap();
    assert_eq!(
        (&*made.to_string(), made.warnings),
        ("Some of the oldest tapes failed a trial read.", vec![])
    );
}

#[test]
fn definition_is_passed_over_wherever_its_line_breaks() {
    for gap in [" ", "\n    "] {
        let text = format!(
            "1.1. \"Tenant\"{gap}means the tenant who rents the flat and pays the landlord the rent.\n\n\
            The tenant must pay the rent for the flat on the first day of each month.\n\n\
            Repairs to the roof fall to the landlord."
        );
        let made = summary(&text, json!({ "sentences": 2 }));
        assert!(made.contains("first day") && !made.contains("means"), "{made}");
    }
}

//! Snippets, outlines, opinions and key phrases.

use gistmill::{Summary, summarize};
use serde_json::{Value, json};

use crate::{options, summary};

fn of(text: &str, given: Value) -> Summary {
    summarize(text, &options(given)).unwrap()
}

#[test]
fn snippets_are_cut_around_their_matches() {
    let text = "The café opened in spring. After a long and noisy debate that lasted well into the night, \
                the council raised the parking fee to 3.5 euros, which the traders had opposed for years.";
    let snippets = of(text, json!({ "method": "snippets", "query": "parking fees", "chars": 45 }));
    let [passage] = &snippets.passages[..] else { panic!("{snippets}") };
    assert_eq!(passage.text, "…council raised the parking fee to 3.5 euros…");
    let found =
        passage.matches.iter().map(|found| (&text[found.in_source], &passage.text[found.in_text]));
    assert!(found.eq([("parking", "parking"), ("fee", "fee")]));
}

#[test]
fn snippets_show_each_word_of_the_query_before_repeating_one() {
    let text =
        "Owls hunt at night. Owls nest in barns. Owls fly without a sound. A fox took two hens.";
    let snippets =
        summary(text, json!({ "method": "snippets", "query": "owl fox", "sentences": 2 }));
    assert!(snippets.starts_with("Owls") && snippets.ends_with("hens."), "{snippets}");
}

#[test]
fn outline_has_a_sentence_under_each_heading_before_any_has_two() {
    let text = "# Costs\n\nThe bridge costs nine million euros. Steel is the largest of the costs. Paint is cheap this year.\n\n\
                # Dates\n\nWork begins in the first week of May. The bridge opens two years later.";
    for given in [json!({ "method": "outline" }), json!({ "method": "outline", "sentences": 2 })] {
        let outline = of(text, given);
        let headings =
            outline.passages.iter().map(|passage| passage.heading.as_ref().unwrap().text.as_str());
        assert!(headings.eq(["Costs", "Dates"]), "{outline}");
    }
}

#[test]
fn opinions_are_counted_by_review_with_negation_and_contrast() {
    let reviews = [
        "The battery life is great. The battery life is really excellent.",
        "The screen is bright, but the battery life is not good.",
        "I have had no problems with the battery life.",
        "The screen is too small.",
        "The screen isn't bad at all. Is the battery life poor?",
    ];
    let opinions = of(&reviews.join("\n\n"), json!({ "method": "opinions" }));
    let counts = opinions
        .aspects
        .iter()
        .map(|aspect| (aspect.name.as_str(), aspect.mentions, aspect.in_favour, aspect.against));
    let mut counts: Vec<_> = counts.collect();
    counts.sort_unstable();
    assert_eq!(counts, [("battery life", 4, 2, 1), ("screen", 3, 2, 1)]);
    assert!(
        opinions.to_string().contains("screen, 1 against: The screen is too small."),
        "{opinions}"
    );
}

#[test]
fn opinions_refuse_another_language() {
    let refusal =
        summarize("Der Akku ist gut.", &options(json!({ "method": "opinions", "language": "de" })));
    assert!(refusal.unwrap_err().to_string().contains("only English"));
}

#[test]
fn key_phrases_are_whole_names_without_repeats() {
    let text = "The heat pump warms the house. A heat pump needs little electricity, and the installer fitted \
                the heat pump beside the solar panels. The solar panels supply the electricity.";
    let phrases = summary(text, json!({ "method": "keyphrases", "sentences": 3 }));
    assert_eq!(phrases, "heat pump\nsolar panels\nelectricity");
}

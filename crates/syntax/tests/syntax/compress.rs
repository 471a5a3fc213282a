use gistmill_syntax::Parser;
use gistmill_syntax::compress::{Compressor, Example, SentenceCompressor, Style, Trainer};

fn english() -> SentenceCompressor<'static> {
    SentenceCompressor { parser: Parser::english(), compressor: Compressor::english() }
}

fn usual(text: &str, style: Style) -> String {
    let scored = english().score(text, style);
    scored.compress(scored.default_threshold()).text
}

fn tightest(text: &str, style: Style) -> String {
    english().score(text, style).compress(1.0).text
}

#[test]
fn asides_go_with_their_marks() {
    for (text, short) in [
        ("The mayor, who took office in 2019, closed the pool.", "The mayor closed the pool."),
        (
            "The agency (founded in 1950) approved the drug on Monday.",
            "The agency approved the drug.",
        ),
        (
            "However, the crews repaired the dam, using sand from the river.",
            "The crews repaired the dam.",
        ),
        ("the mayor , a retired teacher , closed the pool .", "the mayor closed the pool ."),
    ] {
        assert_eq!(tightest(text, Style::Sentence), short);
    }
}

#[test]
fn negations_conditions_and_hedges_stay_at_any_length() {
    for (text, kept) in [
        ("Coolant pressure did not drop sharply.", "did not drop sharply"),
        ("The company has never paid a dividend to its shareholders.", "never paid"),
        (
            "The plant will close in June if the union rejects the offer.",
            "if the union rejects the offer",
        ),
        ("Unless it rains, the match will go ahead on Sunday.", "Unless it rains"),
        ("The singer reportedly sold her house in Malibu.", "reportedly"),
        ("Police arrested the alleged leader of the gang on Friday.", "alleged"),
        ("The storm destroyed nearly 400 homes along the coast.", "nearly 400"),
        ("The city has banned diesel cars.", "diesel cars"),
    ] {
        for short in [Style::Sentence, Style::Headline]
            .into_iter()
            .flat_map(|style| [usual(text, style), tightest(text, style)])
        {
            assert!(short.contains(kept), "{short}");
        }
    }
}

#[test]
fn only_a_headline_drops_an_attribution_and_only_a_routine_one() {
    let routine = "A fire destroyed a warehouse in the city on Monday night, officials said.";
    assert_eq!(tightest(routine, Style::Headline), "A fire destroyed a warehouse");
    assert!(!usual(routine, Style::Headline).contains("said"));
    assert!(tightest(routine, Style::Sentence).ends_with(", officials said."));
    for (text, kept) in [
        (
            "The opposition claimed on Monday that the president rigged the election.",
            "opposition claimed",
        ),
        ("The minister took bribes from a builder, prosecutors allege.", "prosecutors allege"),
        ("A rival said that the firm stole the design, which the firm denies.", "rival said"),
        ("Officials did not say that the water is safe.", "did not say"),
        ("Investors hope that the bank will cut rates next month.", "Investors hope"),
    ] {
        for short in [
            usual(text, Style::Headline),
            tightest(text, Style::Headline),
            tightest(text, Style::Sentence),
        ] {
            assert!(short.contains(kept), "{short}");
        }
    }
}

#[test]
fn main_verb_survives_a_wrong_parse() {
    // The parser takes `closed` for a part of the relative clause.
    let text = "The council, which met on Monday, closed the old pool.";
    for style in [Style::Sentence, Style::Headline] {
        assert!(tightest(text, style).contains("closed the"), "{}", tightest(text, style));
    }
}

#[test]
fn list_keeps_its_end() {
    let text = "Engineers removed the asphalt, cut three channels and planted grass.";
    assert_eq!(tightest(text, Style::Sentence), text);
}

#[test]
fn quotation_is_not_edited_within() {
    let text = "\"We sold the house, which my father built, on Monday,\" she said.";
    assert_eq!(tightest(text, Style::Sentence), text);
}

#[test]
fn compression_of_any_text_is_its_spans() {
    let solid = |text: &str| text.split_whitespace().collect::<String>().to_lowercase();
    for text in crate::jumbles(500) {
        for style in [Style::Sentence, Style::Headline] {
            let scored = english().score(&text, style);
            for short in
                [0.0, scored.default_threshold(), 1.0].map(|threshold| scored.compress(threshold))
            {
                let kept: String = short.spans.iter().map(|span| &text[*span]).collect();
                assert_eq!(solid(&short.text), solid(if kept.is_empty() { &text } else { &kept }));
                assert_eq!(short.text.is_empty(), text.trim().is_empty(), "{text}");
                assert!(short.spans.is_sorted_by(|a, b| a.end <= b.start));
            }
        }
    }
}

#[test]
fn trained_compressor_learns_its_examples_and_survives_its_file() {
    let mut rng = fastrand::Rng::with_seed(3);
    // Here, unlike in the news, a day stays and a place goes.
    let mut pair = |_| {
        let [who, what, place, day] = [
            ["crew", "mayor", "firm"],
            ["dam", "road", "pool"],
            ["Paris", "Rome", "London"],
            ["Monday", "Friday", "Sunday"],
        ]
        .map(|words| rng.choice(words).unwrap());
        (
            format!("The {who} closed the {what} in {place} on {day}."),
            format!("the {who} closed the {what} on {day}"),
        )
    };
    let pairs: Vec<_> = (0..200).map(&mut pair).collect();
    let examples: Vec<_> = pairs
        .iter()
        .filter_map(|(long, short)| Example::new(Parser::english(), long, short))
        .collect();
    let trained = Trainer { epochs: 4, seed: 0 }.train(&examples, |_| {}).unwrap();
    let loaded = Compressor::from_bytes(&trained.to_bytes()).unwrap();
    let scored = SentenceCompressor { compressor: &loaded, ..english() }
        .score("The city closed the school in Berlin on Tuesday.", Style::Headline);
    assert_eq!(scored.compress(0.5).text, "The city closed the school on Tuesday");
    assert!(Example::new(Parser::english(), "The dam held.", "The dam failed.").is_none());
}

//! The metrics that run a model, with small ones. The expected values are those of transformers 5.27 and
//! bert_score 0.3.13.

use gistmill::Language;
use gistmill::score::Item;
use gistmill::score::metrics::parsed::Parsing;
use serde_json::{Value, json};

use crate::studies::{near, score};

const ENCODER: &str = "sentence-transformers/all-MiniLM-L6-v2";
const JUDGE: [&str; 2] = ["--judge", "cross-encoder/nli-MiniLM2-L6-H768"];
const CLOSED: &str = "The council closed the pool on Monday.";

/// Each row's values of one metric.
fn items(metric: &str, more: &[&str], rows: &[Value]) -> Vec<Value> {
    let report = score(metric, more, rows).json();
    report["items"].as_array().unwrap().iter().map(|item| item[metric].clone()).collect()
}

#[test]
#[ignore = "needs all-MiniLM-L6-v2 from Hugging Face"]
fn bertscore_equals_the_package() {
    let rows = [
        json!({ "summary": CLOSED, "references": ["On Monday the town's swimming pool was shut."] }),
        json!({
            "summary": "Police arrested two men.\nBoth were freed later.",
            "references": ["Two suspects were held by police, and then released.", "Police arrested a man."],
        }),
        json!({ "summary": " ", "references": [CLOSED] }),
        json!({ "summary": "word ".repeat(600) + CLOSED, "references": [CLOSED] }),
    ];
    let model = ["--encoder", ENCODER, "--layer", "5"];
    let found = items("bertscore", &model, &rows);
    near(&found[0], &[("precision", 0.847836), ("recall", 0.818712), ("f1", 0.833019)], 1e-5);
    near(&found[1], &[("precision", 0.743075), ("recall", 0.840509), ("f1", 0.753827)], 1e-5);
    near(&found[2], &[("precision", 0.0), ("recall", 0.0), ("f1", 0.0)], 0.0);
    assert!(found[3]["recall"].as_f64().unwrap() > 0.6, "what lies past the window counts");
    let rescaled =
        items("bertscore", &[&model[..], &["--baseline", "0.5,0,0.8"]].concat(), &rows[..1]);
    near(&rescaled[0], &[("precision", 0.695671), ("recall", 0.818712), ("f1", 0.165095)], 1e-4);
    score("bertscore", &["--encoder", ENCODER, "--layer", "7"], &rows).fails(2, &["6 layers"]);
}

#[test]
fn a_wrong_call_is_refused_before_any_download() {
    score("bertscore,supprt", &[], &[]).fails(2, &["`support`"]);
    score("bertscore", &["--encoder", ENCODER], &[]).fails(2, &["--layer"]);
    score("bertscore", &["--baseline", "1,1,1"], &[]).fails(2, &["under 1"]);
    score("support", &["--metric-precision", "half"], &[]).fails(2, &["int8"]);
}

#[test]
#[ignore = "needs nli-MiniLM2-L6-H768 from Hugging Face"]
fn entailment_equals_transformers() {
    let claims = [
        "The pool was closed.",
        "The council opened the pool.",
        "The council closed the pool for repairs.",
    ];
    let rows = claims.map(|claim| json!({ "summary": claim, "documents": CLOSED }));
    let found = items("support", &[JUDGE, ["--metric-precision", "f32"]].concat(), &rows);
    for (found, expected) in found.iter().zip([0.990336, 0.000676, 0.004570]) {
        near(found, &[("entailment", expected)], 1e-5);
    }
}

#[test]
#[ignore = "needs nli-MiniLM2-L6-H768 from Hugging Face"]
fn support_falls_with_each_kind_of_fault() {
    let copy = "Mayor Ann Lee said that the repairs will cost 3,800 pounds.";
    let source =
        format!("It rained all week. {CLOSED} {} Swimmers were\nangry.", copy.replace(',', ", "));
    let cases = [
        (copy.into(), 0.85..1.0),
        ("The pool was closed by the council.".into(), 0.45..0.7),
        (copy.replace("3,800", "5,000"), 0.0..0.01),
        (copy.replace("Ann Lee", "Bob Ray"), 0.0..0.01),
        (copy.replace("will", "will not"), 0.0..0.01),
        (CLOSED.replace("closed", "opened"), 0.0..0.05),
        ("Bananas are rich in potassium.".into(), 0.0..0.01),
        (format!("{CLOSED} Bananas are rich in potassium."), 0.45..0.51),
        (String::new(), 0.0..0.01),
    ];
    let rows: Vec<_> = cases
        .iter()
        .map(|(summary, _)| json!({ "summary": summary, "documents": source }))
        .collect();
    let found = items("support", &JUDGE, &rows);
    for (found, (summary, range)) in found.iter().zip(cases) {
        assert!(range.contains(&found["score"].as_f64().unwrap()), "{summary}: {found}");
    }
    score("support", &JUDGE, &[json!({ "summary": CLOSED })]).fails(1, &["no `documents`"]);
    let russian = "Городской совет закрыл бассейн в понедельник, и жители были очень недовольны.";
    score("support", &JUDGE, &[json!({ "summary": russian, "documents": russian })])
        .fails(1, &["language"]);
}

#[test]
#[ignore = "needs nli-MiniLM2-L6-H768 from Hugging Face"]
fn the_automatic_pyramid_weighs_the_units_that_it_finds() {
    let scus = json!([{ "text": "The pool was closed.", "weight": 3 }, "Swimmers protested."]);
    let reference = "The council closed the pool. Swimmers protested.";
    let rows = [CLOSED, "Swimmers protested.", ""]
        .map(|summary| json!({ "summary": summary, "scus": scus, "references": reference }));
    for (metric, expected) in
        [("pyramid-auto", [0.75, 0.25, 0.0]), ("pyramid-parsed", [0.5, 0.5, 0.0])]
    {
        let found = items(metric, &[], &rows);
        for (found, expected) in found.iter().zip(expected) {
            near(found, &[("score", expected), ("wording", expected)], 0.02);
        }
    }
}

#[test]
fn a_parse_gives_a_unit_for_each_argument() {
    let parsing = Parsing { language: Some(Language::ENGLISH), ..Parsing::default() };
    let units = |text: &str| {
        let units = parsing.units(&Item::new("", &[text])).unwrap();
        units.into_iter().map(|unit| unit.text).collect::<Vec<_>>()
    };
    assert_eq!(units(CLOSED), ["The council closed the pool.", CLOSED]);
    assert_eq!(
        units("The man was arrested and charged."),
        ["The man was arrested.", "The man was charged."]
    );
    assert_eq!(
        units("The mayor, who leads the council, did not resign."),
        ["The mayor did not resign.", "The mayor leads the council."]
    );
    assert_eq!(units("Heavy rain in Spain"), ["Heavy rain in Spain."]);
    assert!(units("...").is_empty());
}

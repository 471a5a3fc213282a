//! What options resolve to, before anything is loaded.

use gistmill::methods::Needs;
use gistmill::{Diagnostic, Plan, Style};
use serde_json::{Value, json};

use crate::options;

fn plan(json: Value) -> Plan {
    options(json).resolve().unwrap()
}

/// The names of what is needed.
fn names(needs: Needs) -> String {
    let Value::Object(needs) = json!(needs) else { unreachable!() };
    Vec::from_iter(needs.into_iter().filter(|(_, needed)| *needed == true).map(|(name, _)| name))
        .join(" ")
}

#[test]
fn plan_names_the_method_and_what_it_needs_without_loading_it() {
    let endpoint = "http://localhost:1/v1";
    for (given, method, needs) in [
        (json!({}), "auto", ""),
        (json!({ "method": "KL_sum", "compress": true }), "kl-sum", "parser compressor"),
        (json!({ "method": "discourse" }), "discourse", "parser"),
        (json!({ "method": "discourse", "tree": { "text": "Go." } }), "discourse", ""),
        (json!({ "method": "snippets", "embedder": "no/such-model" }), "snippets", "encoder query"),
        (json!({ "model": "no/such-model", "verify": true }), "abstractive", "generator verifier"),
        (json!({ "method": "abstractive", "model": "bare-name" }), "abstractive", "generator"),
        (json!({ "endpoint": endpoint, "model": "served" }), "llm", "generator network"),
        (
            json!({ "method": "lead", "endpoint": endpoint, "to": "de" }),
            "lead",
            "translator network",
        ),
    ] {
        let plan = plan(given.clone());
        assert_eq!((plan.method(), &*names(plan.needs())), (method, needs), "{given}");
    }
}

#[test]
fn cost_counts_only_what_the_plan_does() {
    let cost = |json| plan(json).cost(6000, None);
    assert_eq!(cost(json!({})), gistmill::Cost::default());
    assert_eq!(cost(json!({ "words": 10, "query": "dams" })).compared, 6000.0 * 64.0);
    assert_eq!(cost(json!({ "method": "compress" })).parsed, 6000);
    assert_eq!(cost(json!({ "method": "headline" })).parsed, 0);
    assert_eq!(cost(json!({ "select": "ILP" })).searched, 6000);
    assert_eq!(cost(json!({ "method": "ilp", "select": "top" })).searched, 0);
    assert_eq!(cost(json!({ "to": "de", "words": 10 })).translated, 60);
    assert_eq!(cost(json!({ "to": "de", "method": "outline" })).translated, 6000);
}

#[test]
fn error_carries_its_remedy_for_each_front_end_to_spell() {
    let error = options(json!({ "translator": "any" })).resolve().err().unwrap();
    assert_eq!(error.to_string(), "a translator needs a language; give one");
    assert!(error.render(Style::Flag).ends_with("(--to de)"));
    assert!(error.render(Style::Keyword).ends_with("(to=\"de\")"));
}

//! Pyramid and the extrinsic evaluations, against values that were worked out on paper.

use serde_json::{Value, json};

use crate::harness::{Folder, Run, pipe};

pub fn lines(rows: &[Value]) -> String {
    rows.iter().map(|row| format!("{row}\n")).collect()
}

pub fn score(metrics: &str, more: &[&str], rows: &[Value]) -> Run {
    pipe(&[&["score", "--metric", metrics, "--per-item", "-f", "json"], more].concat(), lines(rows))
}

#[track_caller]
pub fn near(values: &Value, expected: &[(&str, f64)], within: f64) {
    for (field, expected) in expected {
        let found = values[field].as_f64().unwrap_or(f64::NAN);
        assert!((found - expected).abs() <= within, "{field} is {found}, not {expected}");
    }
}

fn with(mut row: Value, more: Value) -> Value {
    row.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    row
}

/// From four references; the summary has a 4, the 3 and a 1.
fn pyramid() -> Value {
    let scus =
        [4, 4, 3, 2, 2, 1, 1, 1].map(|weight| json!({ "text": "A fact.", "weight": weight }));
    json!({ "summary": "", "scus": scus, "reference_count": 4, "scus_present": [1, 0, 1, 0, 0, 0, 1, 0] })
}

#[test]
fn pyramid_gives_the_worked_values() {
    let rows = [
        pyramid(),
        with(pyramid(), json!({ "scus_outside": 1 })),
        with(pyramid(), json!({ "reference_count": null, "references": ["a", "b", "c", "d"] })),
        with(pyramid(), json!({ "scus_present": vec![1; 8] })),
        with(pyramid(), json!({ "scus_present": vec![0; 8] })),
        json!({ "summary": "", "scus": ["a", "b"], "scus_present": [[1, 1, 0], [0, 0, 1]] }),
    ];
    let expected = [
        (8.0 / 11.0, 8.0 / 15.0),
        (8.0 / 13.0, 8.0 / 15.0),
        (8.0 / 11.0, 8.0 / 15.0),
        (1.0, 18.0 / 15.0),
        (0.0, 0.0),
        (1.0, 0.5),
    ];
    let report = score("pyramid,pyramid-modified", &[], &rows).json();
    for (at, (original, modified)) in expected.into_iter().enumerate() {
        near(&report["items"][at]["pyramid"], &[("score", original)], 1e-12);
        near(&report["items"][at]["pyramid-modified"], &[("score", modified)], 1e-12);
    }
}

#[test]
fn a_faulty_study_is_named_and_troubles_no_other_metric() {
    let question = json!([{ "question": "Who?", "choices": ["Ann", "Bob"], "answer": "Ann" }]);
    for (metric, more, phrase) in [
        ("pyramid", json!({ "scus_present": [1] }), "8 `scus` but 1 `scus_present`"),
        ("pyramid", json!({ "scus_present": null }), "pyramid-auto"),
        ("pyramid", json!({ "scus": [{ "text": "a", "weight": 0 }] }), "entry 1 of `scus`"),
        ("pyramid-modified", json!({ "reference_count": null }), "`reference_count`"),
        ("relevance", json!({ "relevant_by_summary": "maybe" }), "true or false"),
        ("relevance", json!({ "relevant_by_summary": true }), "no `relevant`"),
        ("relevance-auto", json!({}), "no `query`"),
        (
            "comprehension",
            json!({ "questions": question, "answers_by_summary": ["Cy"] }),
            "not a choice",
        ),
        (
            "comprehension",
            json!({ "questions": question, "answers_by_summary": [0, 1] }),
            "1 `questions` but 2",
        ),
        ("comprehension-auto", json!({}), "`documents`"),
    ] {
        let rows = [with(with(pyramid(), json!({ "references": ["a"] })), more)];
        score(metric, &[], &rows).fails(1, &["line 1", phrase]);
        score("rouge1", &[], &rows).json();
    }
}

#[test]
fn people_s_decisions_on_relevance_are_scored_from_a_spreadsheet() {
    let table = "Summary;Relevant;relevant_by_summary;relevant_by_document;seconds_by_summary;seconds_by_document\r\n\
        a;yes;yes;yes;10;60\r\nb;yes;yes;yes;20;60\r\nc;yes;no;yes;30;60\r\nd;yes;NO;no;20;60\r\n\
        e;no;yes;no;20;90\r\nf;no;no;no;;30\r\n";
    let folder = Folder::new();
    let report = folder.write("study.csv", table).run(&[
        "score",
        "study.csv",
        "--metric",
        "relevance",
        "-f",
        "json",
    ]);
    let expected = [
        ("precision", 2.0 / 3.0),
        ("recall", 0.5),
        ("f1", 4.0 / 7.0),
        ("accuracy", 0.5),
        ("document_precision", 1.0),
        ("document_recall", 0.75),
        ("document_f1", 6.0 / 7.0),
        ("agreement", 4.0 / 6.0),
        ("kappa", 1.0 / 3.0),
        ("seconds", 20.0),
        ("document_seconds", 60.0),
    ];
    near(&report.json()["scores"]["relevance"], &expected, 1e-12);
}

#[test]
fn bm25_finds_the_topic_where_the_summary_keeps_it() {
    let source = "The council met on Monday. It closed the swimming pool for repairs.";
    let row = |summary, query| json!({ "summary": summary, "documents": source, "query": query });
    let rows = [
        row("The swimming pools are closed.", "closing of the swimming pool"),
        row("The council met.", "closing of the swimming pool"),
        row("The council met.", "football results"),
    ];
    let report = score("relevance-auto", &[], &rows).json();
    let scores = &report["scores"]["relevance-auto"];
    let expected =
        [("precision", 1.0), ("recall", 0.5), ("agreement", 2.0 / 3.0), ("document_words", 12.0)];
    near(scores, &expected, 1e-12);
    // With no true labels, the documents' decisions are the truth and have no score of their own.
    assert!(
        scores["document_f1"].is_null()
            && report["intervals"]["relevance-auto"]["document_f1"].is_null()
    );
    assert!(!pipe(&["score", "--metric", "relevance-auto"], lines(&rows)).text().contains("NaN"));
}

fn quiz() -> Value {
    json!({
        "summary": "Ann Lee will lead the new library.",
        "documents": "Bob Ray closed the old pool in June, after a long summer of leaks and of letters from \
            all those who live nearby. Ann Lee will lead the new library, which opens in March.",
        "questions": [
            { "question": "Who will lead the library?", "choices": ["Bob Ray", "Ann Lee"], "answer": "B" },
            { "question": "When does the library open?", "choices": ["In March", "In June", "In May", "Never"], "answer": 0 },
        ],
    })
}

#[test]
fn comprehension_lies_between_its_floor_and_its_ceiling() {
    let answers = json!({
        "answers_by_summary": [["ann lee", 1], ["A", null]],
        "answers_by_document": ["B", "In March"],
        "answers_by_nothing": [["A", "B"], "D"],
    });
    let scores =
        &score("comprehension,comprehension-auto", &[], &[with(quiz(), answers)]).json()["scores"];
    near(
        &scores["comprehension"],
        &[("floor", 0.25), ("ceiling", 1.0), ("accuracy", 0.75), ("gain", 2.0 / 3.0)],
        1e-12,
    );
    near(
        &scores["comprehension-auto"],
        &[("floor", 0.375), ("ceiling", 1.0), ("accuracy", 0.625), ("gain", 0.4)],
        1e-12,
    );
}

#[test]
fn cloze_questions_reward_the_summary_that_keeps_the_reference_s_facts() {
    let reference = "Ann Lee will lead the new library.";
    let row = |summary| {
        with(quiz(), json!({ "questions": null, "references": [reference], "summary": summary }))
    };
    let report = score(
        "comprehension-auto",
        &[],
        &[row(reference), row(""), row("Bob Ray closed the pool.")],
    )
    .json();
    let accuracy =
        |at: usize| report["items"][at]["comprehension-auto"]["accuracy"].as_f64().unwrap();
    assert_eq!([accuracy(0), accuracy(1)], [1.0, 0.25]);
    assert!(accuracy(2) <= 0.25);
}

#[test]
fn labels_stay_with_their_own_summary_in_eval_and_correlate() {
    let folder = Folder::new();
    let input = json!({ "id": 1, "text": "Owls hunt. Foxes dig.", "scus": ["a", "b"], "scus_present": [1, 1], "query": "owls" });
    let output =
        |labels: Value| lines(&[json!({ "id": 1, "summary": "Owls.", "scus_present": labels })]);
    folder.write("set.jsonl", format!("{input}\n")).write("half.jsonl", output(json!([1, 0])));
    folder.write("bare.jsonl", output(Value::Null));
    let eval = |more: &[&str]| {
        folder.run(&[&["eval", "set.jsonl", "-f", "json", "--metric"], more].concat())
    };
    let report = eval(&["pyramid-modified", "--outputs", "half.jsonl"]).json();
    assert_eq!(report["systems"][0]["scores"]["pyramid-modified"]["score"], 0.5);
    eval(&["pyramid", "--outputs", "bare.jsonl"]).fails(1, &["no `scus_present`"]);
    eval(&["pyramid"]).fails(2, &["--outputs"]);
    assert_eq!(
        eval(&["relevance-auto"]).json()["systems"][0]["scores"]["relevance-auto"]["f1"],
        1.0
    );
    let apart =
        ["score", "half.jsonl", "-r", "set.jsonl", "--metric", "pyramid-modified", "-f", "json"];
    assert_eq!(folder.run(&apart).json()["scores"]["pyramid-modified"]["score"], 0.5);

    let system = |labels: [u8; 2]| json!({ "summary": "", "scus_present": labels });
    let judged = with(
        input,
        json!({ "systems": { "a": system([0, 0]), "b": system([0, 1]), "c": system([1, 1]) } }),
    );
    let report =
        pipe(&["correlate", "--metric", "pyramid-modified", "-f", "json"], lines(&[judged])).json();
    near(
        &report["correlations"]["scus_present"]["summary"]["pyramid-modified"]["score"],
        &[("pearson", 1.0)],
        1e-12,
    );
}

use serde_json::{Value, json};

use crate::harness::{Folder, pipe};

/// Rows whose ROUGE-1 is 1, 0 and 0.5.
const ROWS: &str = r#"{"id": "a", "summary": "Мост снова открыт", "references": ["Мост снова открыт"]}
{"id": "b", "summary": "?!", "reference": "The dam held."}
{"id": "c", "Summary": ["Crews", "left."], "references": ["No.", ["Crews", "came."]]}
"#;

fn scored(args: &[&str], input: &str) -> Value {
    pipe(&[&["score", "--format", "json"], args].concat(), input).json()
}

#[test]
fn json_has_scores_intervals_items_and_a_signature() {
    let result = scored(&["--per-item", "--metric", "ROUGE-1,bleu", "--stem"], ROWS);
    assert_eq!(result["scores"]["rouge1"], json!({ "precision": 0.5, "recall": 0.5, "f1": 0.5 }));
    assert_eq!(result["intervals"]["rouge1"]["f1"], json!([0.0, 1.0]));
    assert_eq!(result["items"][1]["bleu"], json!({ "score": 0.0 }));
    assert_eq!(result["items"][2]["rouge1"]["f1"], 0.5);
    assert!(
        result["signature"].as_str().unwrap().starts_with("rouge1|compat:unicode|stem:nltk-porter")
    );
}

#[test]
fn output_is_the_same_on_any_number_of_threads() {
    let run = |threads| {
        pipe(&["score", "--per-item", "-f", "json", "-j", threads], ROWS.repeat(200)).text()
    };
    assert_eq!(run("1"), run("4"));
}

#[test]
fn bad_row_is_named_and_the_rest_are_scored() {
    let folder = Folder::new();
    folder.write(
        "rows.jsonl",
        format!("{ROWS}{{\"summary\": \"x\"}}\n{{\"text\": \"x\"}}\n{{broken\n"),
    );
    let run = folder.run(&["score", "rows.jsonl", "--per-item", "--format", "json"]);
    run.fails(
        1,
        &["rows.jsonl: line 4: it has no `references`", "line 5: it has no `summary`", "3 of 6"],
    );
    let result: Value = serde_json::from_str(&run.stdout).unwrap();
    assert_eq!((&result["scores"]["rouge1"]["f1"], &result["failed"]), (&json!(0.5), &json!(3)));
    assert!(result["items"][5]["error"].as_str().unwrap().contains("line 6"));
}

#[test]
fn summary_can_be_scored_against_its_documents() {
    let row = r#"{"summary": "dam held fast", "documents": ["The dam held.", "Crews left."]}"#;
    assert_eq!(scored(&["--against", "documents"], row)["scores"]["rouge2"]["precision"], 0.5);
}

#[test]
fn spreadsheet_with_other_column_names_and_an_empty_summary_is_scored() {
    let sheet = "Output;Gold;Second\r\na b;x;a b\r\n;c;d\r\n";
    let columns = "--column summary=output --column references=gold --column references=second";
    assert_eq!(scored(&Vec::from_iter(columns.split(' ')), sheet)["scores"]["rouge1"]["f1"], 0.5);
}

#[test]
fn aligned_files_are_scored_line_by_line_however_they_end() {
    let folder = Folder::new();
    folder
        .write("ours.txt", "\u{feff}a b<n>c d\r\n\r\n")
        .write("one.txt", "c d <n> a b\nx\n\n\n")
        .write("two.txt", "q\ny");
    let args = [
        "score",
        "ours.txt",
        "-r",
        "one.txt",
        "-r",
        "two.txt",
        "--sentence-separator",
        "<n>",
        "-f",
        "json",
    ];
    let scores = &folder.run(&args).json()["scores"];
    assert_eq!([&scores["rougeL"]["f1"], &scores["rougeLsum"]["f1"]], [0.25, 0.5]);

    folder.write("two.txt", "q\n");
    folder.run(&args).fails(1, &["two.txt: it ends after line 1, but one.txt has a line 2"]);
}

#[test]
fn references_may_stand_in_a_table_of_their_own() {
    let folder = Folder::new();
    folder.write("set.csv", "id,reference\n7,a b\n").write("lines.txt", "a b\r");
    let run = |references| {
        folder.pipe(&["score", "-r", references, "-f", "json"], r#"{"id": 7, "summary": "a c"}"#)
    };
    assert_eq!(run("set.csv").json()["scores"]["rouge1"]["f1"], 0.5);
    folder.run(&["score", "lines.txt", "-r", "set.csv"]).fails(2, &["set.csv is a table"]);
}

#[test]
fn several_files_are_tested_against_the_first() {
    let rows = |summary: &str, ids: std::ops::Range<u8>| -> String {
        ids.map(|id| format!("{}\n", json!({ "id": id, "summary": summary, "references": "a b" })))
            .collect()
    };
    let folder = Folder::new();
    folder.write("old.jsonl", rows("a x", 0..12)).write("new.jsonl", rows("a b", 0..12));
    let args = ["score", "old.jsonl", "new.jsonl", "--metric", "rouge1", "--format", "markdown"];
    assert!(folder.run(&args).text().contains("| new.jsonl | 100.00 ±0.00\\* | 2.0 | 1.0 |"));

    folder
        .write("new.jsonl", rows("a b", 0..11))
        .run(&args)
        .fails(1, &["new.jsonl: it ends after row 11"]);
    folder
        .write("new.jsonl", rows("a b", 1..13))
        .run(&args)
        .fails(1, &["old.jsonl: line 1: its id is 0, but another file has 1"]);
}

#[test]
fn wrong_call_names_the_remedy() {
    for (args, remedy) in [
        (&["--metric", "blue"][..], "`bleu`"),
        (&["--metric", "meteor"], "wordnet-base"),
        (&["--compat", "perl", "--stem"], "--rouge-data"),
        (&["--compat", "python"], "`rouge-score`"),
        (&["--limit-words", "5", "--limit-bytes", "5"], "give one"),
        (&["--confidence", "95"], "0.95"),
    ] {
        pipe(&[&["score"], args].concat(), ROWS).fails(2, &[remedy]);
    }
}

#[test]
fn correlation_is_taken_within_inputs_across_systems_and_pooled() {
    let summaries = [("s1", "a x x x"), ("s2", "a b x x"), ("s3", "a b c x")];
    let judged = [("one", [1, 2, 3]), ("two", [5, 4, 6])];
    let (mut nested, mut flat) = (String::new(), String::new());
    for (id, scores) in judged {
        let mut row = json!({ "id": id, "references": ["a b c d"] });
        for ((system, summary), score) in summaries.into_iter().zip(scores) {
            row["systems"][system] = json!({ "summary": summary, "scores": { "worth": score } });
            let row = json!({ "id": id, "system": system, "summary": summary, "reference": "a b c d", "worth": [score, score] });
            flat += &format!("{row}\n");
        }
        nested += &format!("{row}\n");
    }
    let [nested, flat] = [nested, flat].map(|rows| pipe(&["correlate", "-f", "json"], rows).json());
    assert_eq!(nested, flat);
    let at = |level: &str, name: &str| {
        nested["correlations"]["worth"][level]["rouge1"]["f1"][name].as_f64().unwrap()
    };
    for (found, expected) in [
        (at("summary", "spearman"), (1.0 + 0.5) / 2.0),
        (at("summary", "kendall"), (1.0 + 1.0 / 3.0) / 2.0),
        (at("system", "pearson"), 0.75_f64.sqrt()),
        (at("pooled", "pearson"), 3.0 / 70_f64.sqrt()),
    ] {
        assert!((found - expected).abs() < 1e-12, "{found} is not {expected}");
    }
    pipe(&["correlate"], ROWS).fails(1, &["line 1: it has no human score"]);
}

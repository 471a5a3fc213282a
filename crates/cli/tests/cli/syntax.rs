//! `parse`, `train parser`, `train compressor`, and the flags that use their models.

use serde_json::json;

use crate::harness::{Folder, pipe};

/// German sentences with an apposition.
pub fn treebank() -> String {
    let sentence = |(name, job): (&str, &str)| {
        let rows = [
            (name, "PROPN", 6, "nsubj"),
            (",", "PUNCT", 4, "punct"),
            ("die", "DET", 4, "det"),
            (job, "NOUN", 1, "appos"),
            (",", "PUNCT", 4, "punct"),
            ("kommt", "VERB", 0, "root"),
            ("nicht", "PART", 6, "advmod"),
            (".", "PUNCT", 6, "punct"),
        ];
        let line = |(id, (form, upos, head, relation))| {
            format!("{id}\t{form}\t{form}\t{upos}\t_\t_\t{head}\t{relation}\t_\t_\n")
        };
        (1..).zip(rows).map(line).collect::<String>() + "\n"
    };
    [("Anna", "Ärztin"), ("Berta", "Lehrerin"), ("Clara", "Köchin")]
        .repeat(10)
        .into_iter()
        .map(sentence)
        .collect()
}

#[test]
fn parse_prints_conllu_and_reads_it_back() {
    let conllu = pipe(&["parse"], "Ann left.\n\nThe dam held.").text();
    assert!(conllu.starts_with("# sent_id = 1\n# text = Ann left.\n1\tAnn\tAnn\tPROPN\tNNP\t_\t2\tnsubj\t_\tName=B\n2\tleft\tleave\tVERB\tVBD\t_\t0\troot\t_\tSpaceAfter=No\n"), "{conllu}");
    assert_eq!(pipe(&["parse"], &conllu).text(), conllu);
    assert!(pipe(&["parse", "--score"], &conllu).text().contains("LAS 100.00"));
    pipe(&["parse"], conllu.replace("\t0\troot", "\t0"))
        .fails(1, &["standard input: line 4", "10 fields"]);
    pipe(&["parse"], "").fails(1, &["standard input"]);
}

#[test]
fn trained_parser_serves_its_language() {
    let (folder, text) = (Folder::new(), "Berta, die Ärztin, kommt nicht.");
    folder.write("de.conllu", treebank());
    folder
        .pipe(&["parse", "-l", "de"], text)
        .fails(1, &["no parser for this text's language, german", "gistmill train parser"]);
    let report = folder
        .run(&[
            "train",
            "parser",
            "--data",
            "de.conllu",
            "--dev",
            "de.conllu",
            "--out",
            "de.parser",
            "-l",
            "de",
        ])
        .text();
    assert!(
        report.contains("a parser for german, from 30 sentences") && report.contains("LAS 100.00"),
        "{report}"
    );
    assert!(
        folder
            .pipe(&["parse", "-l", "de", "--model", "de.parser"], text)
            .text()
            .contains("\t1\tappos\t")
    );
    for flag in ["--parser", "--model"] {
        let run = folder.pipe(&["-l", "de", "-m", "compress", flag, "de.parser"], text);
        assert!(run.stderr.contains("only asides"));
        assert_eq!(run.text(), "Berta kommt nicht.\n");
    }
    folder
        .run(&["train", "parser", "--data", "de.conllu", "--out", "de.conllu"])
        .fails(2, &["overwrite the input"]);
    folder
        .pipe(&["parse", "--model", "de.conllu"], text)
        .fails(1, &["de.conllu: it is not a gistmill parser"]);
}

#[test]
fn trained_compressor_implies_its_method() {
    let (folder, text) = (Folder::new(), "The mayor, a teacher, closed the pool on Monday.");
    let row = json!({ "text": text, "references": ["The mayor, a teacher, closed the pool."] });
    folder
        .write("pairs.jsonl", format!("{row}\n").repeat(200))
        .write("few.jsonl", format!("{row}\n"));
    folder.run(&["train", "compressor", "--data", "pairs.jsonl", "--out", "own"]).text();
    assert_eq!(
        folder.pipe(&["--model", "own"], text).text(),
        "The mayor, a teacher, closed the pool.\n"
    );
    let eval =
        |more: &[&str]| folder.run(&[&["eval", "few.jsonl", "--model", "own"], more].concat());
    assert!(
        eval(&[])
            .text()
            .lines()
            .any(|line| line.starts_with("compress") && line.contains("100.00"))
    );
    eval(&["--method", "lead"]).fails(2, &["none of these methods uses the model"]);
    folder
        .run(&["train", "compressor", "--data", "few.jsonl", "--out", "none"])
        .fails(1, &["at least 10"]);
    assert!(!folder.path("none").exists());
}

#[test]
fn discourse_tree_comes_from_a_file_or_a_row() {
    let (folder, text) = (Folder::new(), "It rained. The dam failed.");
    let tree = json!([{ "text": "It rained", "head": 2 }, { "text": "The dam failed", "head": 0 }]);
    folder.write("tree.json", tree.to_string()).write("bad.json", "[{");
    assert_eq!(
        folder.pipe(&["-m", "discourse", "-n", "1", "--tree", "tree.json"], text).text(),
        "The dam failed.\n"
    );
    folder
        .pipe(&["-m", "discourse", "--tree", "bad.json"], text)
        .fails(2, &["bad.json", "not JSON"]);
    let row = json!({ "text": text, "edus": tree }).to_string();
    assert_eq!(
        folder.pipe(&["batch", "-", "-m", "discourse", "-n", "1"], row).rows()[0]["summary"],
        "The dam failed."
    );
}

#[test]
fn score_knows_the_metrics_that_parse() {
    let row = json!({ "summary": "The pool was closed by the council.", "references": ["The council closed the pool."] }).to_string();
    let scores = pipe(
        &["score", "-", "--metric", "be-hmr,be-hmr-equiv,grammaticality-proxy", "--format", "json"],
        &row,
    )
    .json();
    assert_eq!(
        [
            &scores["scores"]["be-hmr"]["f1"],
            &scores["scores"]["be-hmr-equiv"]["f1"],
            &scores["scores"]["grammaticality-proxy"]["score"]
        ],
        [0.0, 1.0, 1.0]
    );
    pipe(&["score", "-", "--metric", "depeval-synonyms"], row).fails(2, &["needs WordNet"]);
}

#[test]
fn a_parser_and_a_compressor_of_format_1_still_load() {
    let compress = |kind: &str, language: &str, text: &str| {
        let model = format!("{}/tests/models/{kind}.1.model", env!("CARGO_MANIFEST_DIR"));
        pipe(&["-l", language, "-m", "compress", "--model", &model], text).text()
    };
    assert_eq!(compress("parser", "de", "Berta, die Ärztin, kommt nicht."), "Berta kommt nicht.\n");
    assert_eq!(
        compress("compressor", "en", "The mayor, a teacher, closed the pool on Monday."),
        "The mayor, a teacher, closed the pool.\n"
    );
}

//! Training neural summarizers, and using them.

use std::io::{BufRead, BufReader};

use serde_json::json;

use crate::harness::{Folder, Run};

const MODEL: &str = "summarizer.safetensors";
const UNSEEN: &str = "Today McIlroy sold a bakery in the town.";

/// A folder whose `rows.jsonl` has reports, each about someone who is in no other.
fn folder() -> Folder {
    let mut random = fastrand::Rng::with_seed(4);
    let row = |_| {
        let name = format!("N{}", String::from_iter((0..6).map(|_| random.lowercase())));
        let opening = ["", "Today "][random.usize(..2)];
        let (did, does) = [("opened", "opens"), ("sold", "sells")][random.usize(..2)];
        let thing = ["mill", "bakery"][random.usize(..2)];
        let text = format!("{opening}{name} {did} a {thing} in the town.");
        format!("{}\n", json!({ "text": text, "references": [format!("{name} {does} {thing}")] }))
    };
    let folder = Folder::new();
    folder.write("rows.jsonl", String::from_iter((0..60).map(row)));
    folder
}

fn command<'a>(kind: &'a str, out: &'a str, flags: &'a str) -> Vec<&'a str> {
    let sizes = "--data rows.jsonl --embedding 12 --hidden 12 --batch 8 --dropout 0.1";
    ["train", kind, "--out", out]
        .into_iter()
        .chain([sizes, flags].into_iter().flat_map(str::split_whitespace))
        .collect()
}

fn train(folder: &Folder, kind: &str, out: &str, flags: &str) -> Run {
    folder.run(&command(kind, out, flags))
}

fn weights(folder: &Folder, out: &str) -> Vec<u8> {
    std::fs::read(folder.path(out).join(MODEL)).unwrap()
}

fn stored() -> String {
    concat!(env!("CARGO_MANIFEST_DIR"), "/tests/models/pointer-generator.1").into()
}

#[test]
fn a_pointer_generator_learns_reports_and_draws_its_curve() {
    let folder = folder();
    let run = train(&folder, "pointer-generator", "model", "--steps 250 --rate 0.02");
    assert!(run.stderr.contains("step 50,") && run.stderr.contains("validation"), "{run:?}");
    let said = run.text();
    assert!(said.contains("pointer-generator with coverage") && said.contains("100.0"), "{said}");
    let curve = std::fs::read_to_string(folder.path("model/loss.svg")).unwrap();
    assert!(curve.starts_with("<svg") && curve.contains("coverage and its loss begin"));
    assert!(!curve.contains("NaN"));
}

#[test]
fn a_killed_run_ends_as_one_that_was_not() {
    let (folder, flags) = (folder(), "--steps 60 --validate-every 2 --patience 99");
    train(&folder, "pointer-generator", "whole", &format!("{flags} -j2")).text();
    for notes in [0, 1, 3, 8] {
        let mut child =
            folder.command(&command("pointer-generator", "killed", flags)).spawn().unwrap();
        BufReader::new(child.stderr.as_mut().unwrap()).lines().take(notes).for_each(drop);
        child.kill().unwrap();
        child.wait().unwrap();
    }
    let last = train(&folder, "pointer-generator", "killed", &format!("{flags} -j1"));
    assert!(last.status == 0 && last.stderr.contains("going on from step"), "{last:?}");
    assert!(weights(&folder, "killed") == weights(&folder, "whole"));
}

#[test]
fn another_run_is_replaced_only_when_asked() {
    let folder = folder();
    train(&folder, "abs", "model", "--steps 2").text();
    let before = weights(&folder, "model");
    train(&folder, "seq2seq", "model", "--steps 2")
        .fails(1, &["`kind` set to \"abs\"", "--overwrite"]);
    std::fs::remove_file(folder.path("model/training.safetensors")).unwrap();
    train(&folder, "abs", "model", "--steps 4").fails(1, &["no training.safetensors"]);
    assert!(weights(&folder, "model") == before);
    let said = train(&folder, "seq2seq", "model", "--steps 2 --switch --overwrite").text();
    assert!(said.contains("seq2seq with the switching pointer"), "{said}");
}

#[test]
fn a_finished_abs_becomes_abs_plus_without_more_steps() {
    let folder = folder();
    train(&folder, "abs", "model", "--encoder bow --steps 5").text();
    let said = train(&folder, "abs", "model", "--encoder bow --steps 5 --plus").text();
    assert!(said.contains("abs+ with a bag") && said.contains("After 5 steps"), "{said}");
    assert!(said.contains("Tuning took"), "{said}");
}

#[test]
fn minutes_bound_a_run() {
    let said = train(&folder(), "abs", "model", "--minutes 0.003 --patience 1000000").text();
    assert!(said.contains("reached its bound"), "{said}");
}

#[test]
fn a_loss_that_is_not_finite_keeps_the_last_good_checkpoint() {
    let folder = folder();
    train(&folder, "seq2seq", "model", "--optimizer sgd --steps 5").text();
    let good = weights(&folder, "model");
    let wild = train(&folder, "seq2seq", "model", "--optimizer sgd --steps 500 --rate 1e38");
    wild.fails(1, &["not finite", "--rate", "keeps the last good checkpoint"]);
    assert!(weights(&folder, "model") == good);
    assert!(
        train(&folder, "seq2seq", "model", "--optimizer sgd --steps 8").text().contains("After 8")
    );
}

#[test]
fn unusable_rows_are_counted_before_training() {
    let folder = folder();
    folder.write(
        "bad.jsonl",
        "{\"text\": \"No reference.\"}\n{broken\n{\"text\": \"\", \"references\": \"A\"}\n",
    );
    let run = train(&folder, "abs", "model", "--data bad.jsonl --steps 1");
    run.fails(1, &["bad.jsonl: 3 of 3 rows", "line 1"]);
    assert!(run.stderr.find("3 of 3") < run.stderr.find("step 1") && run.stdout.contains("Wrote"));
    folder.run(&["train", "abs", "--data", "bad.jsonl", "--out", "none"]).fails(1, &["too few"]);
    assert!(!folder.path("none").exists());
}

#[test]
fn wrong_calls_name_their_cause() {
    let folder = folder();
    train(&folder, "abs", "model", "--minutes 0").fails(2, &["`minutes` must be at least"]);
    train(&folder, "abs", "model", "--minutes NaN").fails(2, &["`minutes` must be"]);
    train(&folder, "abs", "model", "--device tpu").fails(2, &["unknown device `tpu`"]);
    train(&folder, "abs", "rows.jsonl", "").fails(2, &["overwrite the input"]);
    train(folder.write("file", ""), "abs", "file", "").fails(1, &["is a folder"]);
    train(&folder, "seq2seq", "model", "--feature-rich -l de").fails(1, &["only English"]);
    if !cfg!(feature = "cuda") {
        train(&folder, "abs", "model", "--device cuda")
            .fails(2, &["without CUDA", "feature `cuda`"]);
    }
    folder.pipe(&["attention", "--model", "."], UNSEEN).fails(1, &["no summarizer.safetensors"]);
    folder.write("cut/summarizer.safetensors", &weights(&folder, &stored())[..900]);
    folder.pipe(&["attention", "--model", "cut"], UNSEEN).fails(1, &["damaged"]);
}

#[test]
fn the_attention_page_shows_each_word_and_keeps_text_as_text() {
    let folder = Folder::new();
    let page = folder.pipe(&["attention", "--model", &stored()], UNSEEN).text();
    assert!(page.contains("<tr><td>McIlroy</td><td>") && page.contains("Coverage loss"), "{page}");
    assert_eq!(page.matches("type=\"radio\"").count(), 3);
    let marked = "Today <script>x</script> \"A&B\" sold a mill in the town.";
    let page = folder.pipe(&["attention", "--model", &stored()], marked).text();
    assert!(page.contains("A&amp;B") && page.contains("&lt;"));
    assert!(!page.contains("<script") && !page.contains("http:") && !page.contains("https:"));
}

#[test]
fn a_model_of_format_1_summarizes_and_copies_an_unseen_name() {
    let (folder, model) = (Folder::new(), stored());
    assert_eq!(folder.pipe(&["--model", &model], UNSEEN).text(), "McIlroy sells bakery\n");
    let summary = folder.pipe(&["--model", &model, "--format", "json"], UNSEEN).json();
    assert_eq!(summary["passages"][0]["kind"], "generated");
    let row = json!({ "text": UNSEEN, "references": ["McIlroy sells bakery"] }).to_string();
    let rows = folder.pipe(&["batch", "--model", &model, "--set", "beams=1"], &row).rows();
    assert_eq!(rows[0]["summary"], "McIlroy sells bakery");
    let report =
        folder.write("row.jsonl", row).run(&["eval", "row.jsonl", "--model", &model, "-f", "json"]);
    assert_eq!(
        report.json()["systems"].as_array().unwrap().last().unwrap()["scores"]["rouge1"]["f1"],
        1.0
    );

    folder.pipe(&["--model", &model, "--set", "beams=0"], UNSEEN).fails(2, &["`beams`"]);
    folder.pipe(&["--model", &model, "-l", "de"], UNSEEN).fails(1, &["trained on english"]);
}

/// The models are ABS+, and seq2seq with rich features, the switch and hierarchical attention.
#[test]
fn the_other_networks_of_format_1_still_summarize() {
    for kind in ["abs", "seq2seq"] {
        let model = format!("{}/tests/models/{kind}.1", env!("CARGO_MANIFEST_DIR"));
        assert_eq!(Folder::new().pipe(&["--model", &model], UNSEEN).text(), "Sells bakery\n");
    }
}

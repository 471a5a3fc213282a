//! bart-large-cnn in int8 on two threads: beside CTranslate2, and on a long document.

use std::process::Command;

use serde_json::{Value, json};

use crate::harness::{Bench, Result, race};

const SETUP: &str = "set CT2_PYTHON to a Python with ctranslate2, and CT2_MODEL to the folder from \
    `ct2-transformers-converter --model facebook/bart-large-cnn --quantization int8`";
const METHOD: [&str; 4] = ["--method", "abstractive", "--threads", "2"];

/// CTranslate2's seconds and megabytes.
fn peer(file: &str, beams: &str, batch: &str) -> Result<(f64, f64)> {
    let python = std::env::var_os("CT2_PYTHON").unwrap_or("python3".into());
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/../scripts/ctranslate2_speed.py");
    let model = std::env::var("CT2_MODEL").map_err(|_| SETUP)?;
    let output = String::from_utf8(
        Command::new(python).args([script, &model, file, beams, batch]).output()?.stdout,
    )?;
    let (seconds, megabytes) = output.trim().split_once(' ').ok_or(SETUP)?;
    Ok((seconds.parse()?, megabytes.parse()?))
}

/// Eight articles that fit the window, so that both read the same, with loading and grounding counted.
pub fn articles(bench: &Bench) -> Result<()> {
    let texts = bench.texts("cnndm/dev-cased")?;
    let usual = texts.iter().filter(|text| (450..600).contains(&text.split_whitespace().count()));
    let rows: Vec<_> =
        usual.take(8).map(|text| json!({ "text": text }).to_string() + "\n").collect();
    let (eight, one) =
        (bench.file("eight.jsonl", rows.concat())?, bench.file("one.jsonl", &rows[0])?);
    // The first run prepares the weights, as the peer's were by its converter.
    bench.run(&[&["batch", &one][..], &METHOD].concat());
    bench.table(&[
        "Input",
        "Beams",
        "CTranslate2, one by one",
        "In one batch",
        "gistmill",
        "Memory",
    ]);
    for (name, file) in [("Eight articles", &eight), ("One", &one)] {
        for beams in ["4", "1"] {
            let set = format!("beams={beams}");
            let args = [&["batch", file, "--set", &set][..], &METHOD].concat();
            let memory = std::cell::OnceCell::new();
            let [own] = race(1, [&|| drop(memory.set(bench.peak_memory(&args)))]);
            let cell = |batch| {
                let (seconds, megabytes) = peer(file, beams, batch)?;
                let search = if beams == "1" { "greedy" } else { "4 beams" };
                bench.ratio(&format!("bart-large-cnn, {search}"), "CTranslate2", seconds / own);
                Result::Ok(format!("{seconds:.1} s ({:.2}x), {megabytes:.0} MB", seconds / own))
            };
            let (alone, batched) =
                (cell("1")?, if *file == eight { cell("8")? } else { String::new() });
            bench.say(format!(
                "| {name} | {beams} | {alone} | {batched} | {own:.1} s | {} |",
                memory.into_inner().unwrap_or_default()
            ));
        }
    }
    Ok(())
}

/// A hundred pages of 500 words, and which tenths of them the summary's evidence lies in.
pub fn long(bench: &Bench) -> Result<()> {
    let mut stories = bench.texts("squality/dev")?;
    stories.dedup();
    let text: String = stories.join("\n\n").split_inclusive(' ').take(50_000).collect();
    let (file, start) = (bench.file("long.txt", &text)?, std::time::Instant::now());
    let output =
        Command::new(&bench.binary).args([&file, "--format", "json"]).args(METHOD).output()?;
    let (seconds, summary) =
        (start.elapsed().as_secs_f64(), serde_json::from_slice::<Value>(&output.stdout)?);
    let starts = summary["passages"]
        .as_array()
        .into_iter()
        .flatten()
        .filter_map(|passage| passage["start"].as_u64());
    let places: Vec<_> =
        starts.map(|start| (100 * start as usize / text.chars().count()).to_string()).collect();
    bench.table(&["Input", "Time", "Its sentences' places, in percent"]);
    bench.say(format!("| 50,000 words | {seconds:.1} s | {} |", places.join(", ")));
    Ok(())
}

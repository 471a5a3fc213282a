//! The Python package, against the command and the packages `lede` and `rouge-score-rs`.
//!
//! The timing is in `benches/python.py`. The `python3` on the path must have all three packages.

use std::process::{Command, Stdio};

use serde_json::json;

use crate::harness::{Bench, Result};

pub fn all(bench: &Bench) -> Result<()> {
    let mut articles = serde_json::Map::new();
    for set in ["cnndm/dev", "bbc-news/train", "orangesum-fr/dev"] {
        articles.insert(set.into(), bench.texts(set)?.into());
    }
    let mut pairs = serde_json::Map::new();
    for (set, items) in crate::score::sets(bench)? {
        let each = items.iter().flat_map(|item| {
            item.references.iter().map(|reference| json!([reference, item.summary]))
        });
        pairs.insert(set.into(), each.collect());
    }
    let file =
        bench.file("sets.json", json!({ "articles": articles, "pairs": pairs }).to_string())?;
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/python.py");
    let mut python = Command::new("python3");
    let output =
        python.args([script, &file]).arg(&bench.binary).stderr(Stdio::inherit()).output()?;
    if !output.status.success() {
        return Err("first run: pip install . lede rouge-score-rs".into());
    }
    for line in String::from_utf8(output.stdout)?.trim().lines() {
        match serde_json::from_str::<(String, String, f64)>(line) {
            Ok((job, peer, times)) => bench.ratio(&job, &peer, times),
            Err(_) => bench.say(line),
        }
    }
    Ok(())
}

//! The Python package, against the command and the packages `lede` and `rouge-score-rs`.
//!
//! The timing is in `benches/python.py`. The `python3` on the path must have all three packages.

use std::process::Command;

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
    let status = Command::new("python3").args([script, &file]).arg(&bench.binary).status()?;
    if status.success() {
        Ok(())
    } else {
        Err("first run: pip install . lede rouge-score-rs".into())
    }
}

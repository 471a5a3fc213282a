//! The public library, as a caller sees it.

mod auto;
mod cases;
mod properties;

use gistmill::Options;

/// Options from JSON, as the front ends make them.
fn options(json: serde_json::Value) -> Options {
    serde_json::from_value(json).unwrap()
}

fn summary(text: &str, json: serde_json::Value) -> String {
    gistmill::summarize(text, &options(json)).unwrap().to_string()
}

//! The public library, as a caller sees it.

mod auto;
mod cases;
mod focus;
mod fuzz;
mod kinds;
mod minutes;
#[cfg(all(feature = "neural", feature = "syntax"))]
mod plan;
mod properties;
#[cfg(feature = "documents")]
mod quality;
#[cfg(feature = "documents")]
mod structure;
#[cfg(feature = "syntax")]
mod syntax;

use gistmill::Options;

/// Options from JSON, as the front ends make them.
fn options(json: serde_json::Value) -> Options {
    serde_json::from_value(json).unwrap()
}

/// The methods that need no model.
fn extractive() -> impl Iterator<Item = &'static gistmill::methods::Method> {
    gistmill::methods::METHODS.iter().filter(|method| !method.needs.generator)
}

/// The methods whose passages are whole sentences, whatever the text.
fn sentence_methods() -> impl Iterator<Item = &'static str> {
    let names = extractive().map(|method| method.name);
    names.filter(|name| !["keyphrases", "opinions", "compress", "headline"].contains(name))
}

fn summary(text: &str, json: serde_json::Value) -> String {
    gistmill::summarize(text, &options(json)).unwrap().to_string()
}

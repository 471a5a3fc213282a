//! Renderers: functions from a summary and its documents to text.

mod json;
mod markdown;
mod text;

use gistmill_core::{Document, Explanation, Passage};
pub use json::{json, sentences_json};
pub use markdown::{escape_markdown, markdown};
pub use text::{printable, terminal, text};

/// A passage's source, for a reader: the document where it needs naming, then the place in it.
fn citation(passage: &Passage, documents: &[Document], always_named: bool) -> String {
    let name =
        documents[passage.document].name.clone().filter(|_| always_named || documents.len() > 1);
    let name = name
        .or_else(|| (documents.len() > 1).then(|| format!("document {}", passage.document + 1)));
    let parts = name.into_iter().chain([passage.location.to_string()]);
    parts.filter(|part| !part.is_empty()).collect::<Vec<_>>().join(", ")
}

/// An explanation in one line.
fn reason(passage: &Passage, why: &Explanation) -> String {
    let mut reason =
        format!("ranked {} of {} with score {:.4}", why.rank, why.candidates, passage.score);
    if !why.factors.is_empty() {
        let factors: Vec<_> = why
            .factors
            .iter()
            .map(|factor| format!("{} {:.2}", factor.name, factor.value))
            .collect();
        reason += &format!(" ({})", factors.join(", "));
    }
    reason += &format!("; pick {} with gain {:.4}", why.pick, why.gain);
    if !why.key_words.is_empty() {
        reason += &format!("; key words: {}", why.key_words.join(", "));
    }
    reason
}

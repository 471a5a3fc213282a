//! The query's words in a passage.

use crate::analysis::{Analysis, TermKey};
use crate::document::Span;
use crate::query::Query;
use crate::summary::{Match, Passage};
use crate::words::for_each_word_in;

/// Each match, in the passage's text and in its source.
pub fn matches(analysis: &Analysis, query: &Query, passage: &Passage) -> Vec<Match> {
    let keys = query.term_keys(analysis);
    let find = |text: &str, span: Span| {
        let mut found = Vec::new();
        for_each_word_in(text, span, |word| {
            found.extend(
                keys.contains(&TermKey::of(&text[word], analysis.language())).then_some(word),
            )
        });
        found
    };
    let source = analysis.documents()[passage.document].text();
    let kept = if passage.spans.is_empty() { &[passage.span][..] } else { &passage.spans };
    let in_source = kept.iter().flat_map(|&span| find(source, span));
    let in_text = find(&passage.text, (0..passage.text.len()).into()).into_iter();
    in_text.zip(in_source).map(|(in_text, in_source)| Match { in_text, in_source }).collect()
}

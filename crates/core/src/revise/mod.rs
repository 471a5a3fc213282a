//! Revisers shorten or reword a sentence. They do so before it is measured, so the budget is filled.

mod compression;
mod disfluency;

pub use compression::Shortener;
pub(crate) use compression::ShorteningReviser;
pub use disfluency::DisfluencyFilter;

use crate::analysis::Analysis;
use crate::cues::denying_lead_in;
use crate::document::{BlockKind, RowText, Span, fold_whitespace};

/// Puts a sentence as a summary should have it.
pub trait Reviser {
    /// The sentence's revision, which is never empty.
    fn revise(&self, analysis: &Analysis, sentence: usize) -> Revision;
}

/// A sentence as a summary has it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Revision {
    /// Its text.
    pub text: String,
    /// The parts of the sentence that it keeps, in order; empty if it keeps the whole.
    pub spans: Vec<Span>,
    /// What stands before it, such as its speaker's name.
    pub label: Option<String>,
}

impl Revision {
    /// The sentence as it is, with what it cannot do without: a list's lead-in, or a table's headers.
    pub fn verbatim(analysis: &Analysis, sentence: usize) -> Self {
        if let Some(RowText { text, spans }) = analysis.row_text(sentence) {
            return Self { text, spans, label: None };
        }
        let (document, span) = (analysis.document(sentence), analysis.sentences()[sentence].span);
        let context = match denying_lead_in(analysis, sentence) {
            Some(lead) => vec![analysis.sentences()[lead].span],
            None => document
                .row_at(span)
                .map_or_default(|(table, row)| table.context(row, span, document.text())),
        };
        let words = |span: &Span| fold_whitespace(document.text()[*span].trim_end_matches(':'));
        let label =
            (!context.is_empty()).then(|| Vec::from_iter(context.iter().map(words)).join(", "));
        Self { text: fold_whitespace(analysis.text(sentence)), spans: Vec::new(), label }
    }

    /// Whether [`verbatim`](Self::verbatim) may add to the sentence.
    pub(crate) fn may_add(analysis: &Analysis, sentence: usize) -> bool {
        !analysis.document(sentence).tables().is_empty()
            || denying_lead_in(analysis, sentence).is_some()
    }

    /// The sentence as the reviser has it, if there is one.
    pub fn by(reviser: Option<&dyn Reviser>, analysis: &Analysis, sentence: usize) -> Self {
        // A row has no word to spare.
        reviser.filter(|_| analysis.kind(sentence) != BlockKind::Table).map_or_else(
            || Self::verbatim(analysis, sentence),
            |reviser| reviser.revise(analysis, sentence),
        )
    }

    /// Its line in a summary.
    pub fn line(self) -> String {
        match self.label {
            Some(label) => format!("{label}: {}", self.text),
            None => self.text,
        }
    }
}

//! Revisers shorten or reword a sentence. They do so before it is measured, so the budget is filled.

mod compression;
mod disfluency;

pub use compression::Shortener;
pub(crate) use compression::ShorteningReviser;
pub use disfluency::DisfluencyFilter;

use crate::analysis::Analysis;
use crate::cues::denying_lead_in;
use crate::document::{Span, fold_whitespace};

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
    /// The sentence as it is, after any lead-in that it cannot do without.
    pub fn verbatim(analysis: &Analysis, sentence: usize) -> Self {
        let label = denying_lead_in(analysis, sentence)
            .map(|lead| fold_whitespace(analysis.text(lead).trim_end_matches(':')));
        Self { text: fold_whitespace(analysis.text(sentence)), spans: Vec::new(), label }
    }

    /// The sentence as the reviser has it, if there is one.
    pub fn by(reviser: Option<&dyn Reviser>, analysis: &Analysis, sentence: usize) -> Self {
        reviser.map_or_else(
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

//! The one result type.

use serde::Serialize;

use crate::document::{Location, Span};
use crate::language::Language;

/// A summary. It displays as its text: one passage a line.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Summary {
    /// Its passages, in reading order.
    pub passages: Vec<Passage>,
    /// The language that the input was taken to be in.
    pub language: Language,
    /// The name of the method that made it.
    pub method: String,
    /// What the reader should know about how it was made.
    pub warnings: Vec<String>,
}

/// One line of a summary, and where it came from.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Passage {
    /// Its span's text with white space folded, and `…` after it if it was truncated.
    pub text: String,
    /// The index of its document among the inputs.
    pub document: usize,
    /// Its bytes in that document's text.
    pub span: Span,
    /// The ranker's score for its sentence, on the ranker's own scale.
    pub score: f64,
    /// How it relates to its source.
    pub kind: PassageKind,
    /// Where it stands in the source.
    pub location: Location,
    /// Why it was chosen, if that was asked for.
    pub explanation: Option<Explanation>,
}

/// How a passage relates to its source.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum PassageKind {
    /// A whole sentence.
    Verbatim,
    /// The start of a sentence that did not fit the budget.
    Truncated,
}

/// Why a sentence was chosen.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Explanation {
    /// Its place by the ranker's score, from 1. Equal scores share a place.
    pub rank: usize,
    /// The number of candidate sentences.
    pub candidates: usize,
    /// When the selector took it, from 1.
    pub pick: usize,
    /// What the selector gained by it, on the selector's own scale.
    pub gain: f64,
    /// The parts of its score, for a ranker that has parts.
    pub factors: Vec<Factor>,
    /// Its words that the rest of the input uses most.
    pub key_words: Vec<String>,
}

/// A named part of a score.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Factor {
    /// What it measures.
    pub name: &'static str,
    /// Its value.
    pub value: f64,
}

impl std::fmt::Display for Summary {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        for (index, passage) in self.passages.iter().enumerate() {
            if index > 0 {
                f.write_str("\n")?;
            }
            f.write_str(&passage.text)?;
        }
        Ok(())
    }
}

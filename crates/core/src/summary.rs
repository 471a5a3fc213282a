//! The one result type.

use schemars::JsonSchema;
use serde::Serialize;

use crate::document::{Document, Genre, Location, Span};
use crate::language::Language;

/// A summary. It displays as its text: one passage a line.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Summary {
    /// Its passages, in reading order.
    pub passages: Vec<Passage>,
    /// The language that the input was taken to be in.
    pub language: Language,
    /// The language that it is written in, if that is another.
    pub translated_to: Option<Language>,
    /// The genre that the caller gave.
    pub(crate) genre: Option<Genre>,
    /// The name of the method that made it.
    pub method: String,
    /// What a meeting or mail thread decided. These stand outside the text and its budget.
    pub decisions: Vec<Passage>,
    /// What it left to be done, likewise.
    pub actions: Vec<Action>,
    /// What reviews discuss, the most discussed first.
    pub aspects: Vec<Aspect>,
    /// What the reader should know about how it was made.
    pub warnings: Vec<String>,
}

/// One line of a summary, and where it came from.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Passage {
    /// Its span's text with white space folded, unless its `kind` says otherwise.
    pub text: String,
    /// What stands before the text on its line, with a colon: its speaker, or its aspect and side.
    pub label: Option<String>,
    /// The heading that it is listed under in an outline.
    pub heading: Option<Heading>,
    /// The index of its document among the inputs.
    pub document: usize,
    /// Its bytes in that document's text; for a generated passage, those of its closest evidence.
    pub span: Span,
    /// The parts of that span that a compressed passage keeps; empty for other kinds.
    pub spans: Vec<Span>,
    /// Its words that the query has.
    pub matches: Vec<Match>,
    /// The ranker's score for its sentence, on the ranker's own scale.
    pub score: f64,
    /// How it relates to its source.
    pub kind: PassageKind,
    /// Where it stands in the source.
    pub location: Location,
    /// Why it was chosen, if that was asked for.
    pub explanation: Option<Explanation>,
    /// In an abstractive summary, the source sentences that support it, the closest first.
    pub evidence: Vec<Evidence>,
    /// How well they do, from 0 to 1: the share of its content words that they hold, or with a verifier
    /// the probability that it follows from them.
    pub support: Option<f64>,
    /// The generated sentence whose place it took.
    pub replaced: Option<Replaced>,
    /// Its text before it was translated.
    pub original: Option<String>,
}

/// A source sentence that supports a passage.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Evidence {
    /// The index of its document among the inputs.
    pub document: usize,
    /// Its bytes in that document's text.
    pub span: Span,
}

/// A generated sentence that the source did not support.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Replaced {
    /// What the model wrote.
    pub text: String,
    /// What was wrong with it.
    pub reason: String,
}

/// How a passage relates to its source.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum PassageKind {
    /// A whole sentence.
    Verbatim,
    /// A stretch of a sentence, with `…` where it was cut.
    Truncated,
    /// A sentence without some of its words.
    Compressed,
    /// A row of a table, with its headers.
    TableRow,
    /// A sentence that a model wrote or translated.
    Generated,
}

/// A word of the query in a passage.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Match {
    /// Its bytes in the passage's text.
    pub in_text: Span,
    /// Its bytes in the document's text.
    pub in_source: Span,
}

/// A heading of an outline.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Heading {
    /// Its text.
    pub text: String,
    /// Its depth, from 1.
    pub level: u8,
    /// The headings above it, from the outermost.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub parents: Vec<Heading>,
}

/// Something that is to be done.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Action {
    /// Where it was asked or promised.
    pub passage: Passage,
    /// Who is to do it, where the text says.
    pub owner: Option<String>,
    /// By when, in the text's own words.
    pub due: Option<String>,
}

/// Something that reviews discuss.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Aspect {
    /// Its name, as reviewers write it.
    pub name: String,
    /// How many reviews mention it.
    pub mentions: usize,
    /// How many of them praise it.
    #[serde(rename = "for")]
    pub in_favour: usize,
    /// How many find fault with it.
    pub against: usize,
}

/// Why a sentence was chosen.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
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
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct Factor {
    /// What it measures.
    pub name: &'static str,
    /// Its value.
    pub value: f64,
}

impl Summary {
    /// The genre of the documents that it was made of, unless the caller gave another.
    pub fn genre(&self, documents: &[Document]) -> Genre {
        self.genre.unwrap_or_else(|| Genre::detect(documents, self.language))
    }
}

impl std::fmt::Display for Summary {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        for (index, passage) in self.passages.iter().enumerate() {
            if index > 0 {
                f.write_str("\n")?;
            }
            write!(f, "{passage}")?;
        }
        Ok(())
    }
}

impl std::fmt::Display for Passage {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.label.iter().try_for_each(|label| write!(f, "{label}: "))?;
        f.write_str(&self.text)
    }
}

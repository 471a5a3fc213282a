//! A budget made definite for one input.

use std::fmt::Display;

use super::Budget;
use crate::analysis::Analysis;
use crate::document::fold_whitespace;
use crate::words;

/// What a [`Budget`] allows for one input.
#[derive(Debug, Clone, Copy)]
pub struct Limit {
    pub(super) budget: Budget,
    pub(super) sentences: usize,
    /// The greatest length, by `measure`.
    pub(super) length: usize,
    /// What the line break between two passages is expected to add.
    pub(super) separator: usize,
    pub(super) measure: fn(&str) -> usize,
}

/// A limit as a generator is told it; with neither field, the generator's own length.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Length {
    /// About the most words that there is room for.
    pub words: Option<usize>,
    /// The most sentences.
    pub sentences: Option<usize>,
}

impl Limit {
    /// Whether the caller gave no budget. A summary's only sentence may then have any length.
    pub fn is_automatic(&self) -> bool {
        matches!(self.budget, Budget::Automatic)
    }

    /// Whether the caller asked for a length, so that a long sentence costs more than a short one.
    pub fn is_length(&self) -> bool {
        !matches!(self.budget, Budget::Automatic | Budget::Sentences(_))
    }

    /// The most sentences.
    pub fn sentences(&self) -> usize {
        self.sentences
    }

    /// Whether this text is short enough to be the whole summary.
    pub fn fits(&self, text: &str) -> bool {
        (self.measure)(text) <= self.length
    }

    /// The same for these lines together. Token counts do not quite add up, so they are measured whole.
    pub fn fits_lines(&self, lines: impl IntoIterator<Item = impl Display>) -> bool {
        self.fits(&lines.into_iter().map(|line| line.to_string()).collect::<Vec<_>>().join("\n"))
    }

    /// Whether lines whose costs fit may still be too long together.
    pub(crate) fn is_estimate(&self) -> bool {
        self.separator > 0
    }

    /// What a line uses, with its line break. It is not asked for if only sentences are counted.
    pub(crate) fn cost<T: AsRef<str>>(&self, line: impl FnOnce() -> T) -> usize {
        match self.budget {
            Budget::Sentences(_) => 0,
            _ => (self.measure)(line().as_ref()) + self.separator,
        }
    }

    /// The same for a stretch of source, whose white space will be folded.
    pub(crate) fn cost_of_source(&self, text: &str) -> usize {
        // Only a measure that counts line breaks can tell folded white space from unfolded.
        if self.separator == 0 { self.cost(|| text) } else { self.cost(|| fold_whitespace(text)) }
    }

    /// How many lines of this length there is room for.
    pub(crate) fn capacity(&self, line: &str) -> usize {
        self.sentences.min(self.length / (self.measure)(line).max(1))
    }

    /// An automatic limit that leaves a generator its own length, unless that is most of a short input.
    pub(crate) fn relaxed(self) -> Self {
        if self.is_automatic() {
            Self { sentences: usize::MAX, length: self.length * 3 / 2, ..self }
        } else {
            self
        }
    }

    /// This limit in sentences or in words, going by the opening of the input.
    pub(crate) fn for_generator(&self, analysis: &Analysis) -> Length {
        if !self.is_length() {
            return Length { words: None, sentences: Some(self.sentences) };
        }
        let sample = Vec::from_fn(analysis.len().min(20), |i| analysis.text(i)).join(" ");
        let per_unit = words::count(&sample) as f64 / (self.measure)(&sample).max(1) as f64;
        Length { words: Some(((self.length as f64 * per_unit) as usize).max(1)), sentences: None }
    }
}

//! From ids back to text, with what the network did at each word.
//!
//! A model knows words in lower case and numbers as one word. So a word that the source has is spelled and
//! spaced as it is there, at the place that had the most attention.

use std::fmt;

use gistmill_core::words::is_unspaced;
use gistmill_decode::Hypothesis;

use super::{Input, StepRecord};
use crate::text::{Joins, Vocabulary};

/// A summary, word by word, beside its source. It displays as the summary's text.
#[derive(Debug, Clone, PartialEq)]
pub struct Trace {
    /// What the model read.
    pub source: Vec<Word>,
    /// What it wrote.
    pub summary: Vec<OutputWord>,
    /// Whether it ended by its own choice.
    pub ended: bool,
}

/// A word or a mark.
#[derive(Debug, Clone, PartialEq)]
pub struct Word {
    /// Its text.
    pub text: String,
    /// Whether a space comes before it.
    pub spaced: bool,
}

/// A word of a summary.
#[derive(Debug, Clone, PartialEq)]
pub struct OutputWord {
    /// The word.
    pub word: Word,
    /// The weight of each word of the source; empty if the model has no attention.
    pub attention: Vec<f32>,
    /// The attention that each had had before; likewise.
    pub coverage: Vec<f32>,
    /// The probability of copying, 1 - p_gen, if the model can copy.
    pub copy: Option<f32>,
}

impl Trace {
    pub(crate) fn new(
        input: &Input,
        found: Option<&Hypothesis>,
        records: &[StepRecord],
        vocabulary: &Vocabulary,
    ) -> Self {
        let Input { tokens, source, language } = input;
        let is_cased = tokens.iter().any(|token| token.form.contains(char::is_uppercase));
        let (mut summary, mut detokenizer) = (Vec::<OutputWord>::new(), Detokenizer::default());
        let (mut coverage, mut next, mut opens) = (vec![0.0; tokens.len()], 0, true);
        for (&id, &step) in found.iter().flat_map(|it| it.tokens.iter().zip(&it.chosen_at)) {
            let StepRecord { attention, p_gen, .. } = &records[step];
            let before = coverage[..attention.len()].to_vec();
            coverage.iter_mut().zip(attention).for_each(|(sum, weight)| *sum += weight);

            // Of equal places, the next after the last one.
            let places =
                (next..tokens.len()).chain(0..next).filter(|&at| source.output_ids[at] == id);
            let weight = |&at: &usize| attention.get(at).copied().unwrap_or(0.0);
            let place = places.rev().max_by(|a, b| weight(a).total_cmp(&weight(b)));
            next = place.map_or(next, |place| place + 1);
            let (mut text, joins) = match place.map(|place| &tokens[place]) {
                // Copying it keeps the decoder in its place, but it means nothing to a reader.
                Some(token) if token.is_placeholder() => continue,
                Some(token) if token.opens_sentence && language.is_stop_word(&token.key) => {
                    (if token.form == "I" { "I".into() } else { token.key.clone() }, token.joins)
                }
                Some(token) => (token.form.to_owned(), token.joins),
                None => (vocabulary.word(id).to_owned(), vocabulary.joins(id)),
            };
            if opens && is_cased && !text.contains(char::is_uppercase) {
                let first = text.ceil_char_boundary(1);
                text = text[..first].to_uppercase() + &text[first..];
            }
            opens =
                matches!(&*text, "." | "!" | "?") || opens && !text.contains(char::is_alphanumeric);
            summary.push(OutputWord {
                word: detokenizer.word(text, joins),
                attention: attention.clone(),
                coverage: before,
                copy: p_gen.map(|p_gen| 1.0 - p_gen),
            });
        }
        let mut detokenizer = Detokenizer::default();
        Self {
            source: tokens
                .iter()
                .map(|token| detokenizer.word(token.form.into(), token.joins))
                .collect(),
            summary,
            ended: found.is_some_and(|found| found.ended),
        }
    }
}

/// Decides the spaces in a run of words.
#[derive(Default)]
struct Detokenizer {
    wants_space: bool,
}

impl Detokenizer {
    fn word(&mut self, text: String, joins: Joins) -> Word {
        let spaced = self.wants_space && !joins.left && !text.starts_with(is_unspaced);
        self.wants_space = !joins.right && !text.ends_with(is_unspaced);
        Word { text, spaced }
    }
}

impl fmt::Display for Word {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}{}", if self.spaced { " " } else { "" }, self.text)
    }
}

impl fmt::Display for Trace {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.summary.iter().try_for_each(|output| output.word.fmt(out))
    }
}

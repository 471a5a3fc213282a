//! A reader that matches words, after the sliding window of MCTest (Richardson et al. 2013): it takes
//! the choice whose words stand nearest to most of the question's.
//!
//! It understands nothing, so it measures whether a text keeps an answer beside its context.

use foldhash::HashMap;
use gistmill_core::Language;
use gistmill_core::analysis::TermKey;

use super::words::{Word, idf, terms, words};
use crate::study::Question;

/// How many words it sees on each side.
pub const RADIUS: usize = 15;

/// A question as sorted sets of terms.
pub struct MultipleChoice {
    pub context: Vec<TermKey>,
    pub choices: Vec<Vec<TermKey>>,
    pub answer: usize,
}

impl MultipleChoice {
    pub fn new(question: &Question, language: Language) -> Self {
        let context = terms(words(&[&question.text], language).iter());
        // What a choice repeats of the question does not set it apart.
        let is_new = |word: &&Word| context.binary_search(&word.key).is_err();
        let choice = |text: &String| terms(words(&[text], language).iter().filter(is_new));
        let choices = question.choices.iter().map(choice).collect();
        Self { context, choices, answer: question.answer }
    }
}

pub struct SlidingWindow {
    text: Vec<Word>,
    places: HashMap<TermKey, Vec<usize>>,
    language: Language,
}

impl SlidingWindow {
    pub fn new(text: Vec<Word>, language: Language) -> Self {
        let mut places = HashMap::<_, Vec<_>>::default();
        text.iter().enumerate().for_each(|(at, word)| places.entry(word.key).or_default().push(at));
        Self { text, places, language }
    }

    /// Its chance of being right: it guesses among the choices that tie.
    pub fn accuracy(&self, test: &MultipleChoice) -> f64 {
        let fit = |choice: &Vec<TermKey>| {
            let places = choice.iter().filter_map(|key| self.places.get(key)).flatten();
            places.map(|&at| self.fit(at, choice, &test.context)).fold(0.0, f64::max)
        };
        let fits: Vec<_> = test.choices.iter().map(fit).collect();
        let best = fits.iter().copied().fold(0.0, f64::max);
        let is_best = |fit: &&f64| **fit >= best - 1e-9;
        let is_right = fits.get(test.answer).filter(is_best);
        is_right.map_or(0.0, |_| 1.0 / fits.iter().filter(is_best).count() as f64)
    }

    /// The share of a choice that is around one place, times the weight of the context there.
    fn fit(&self, at: usize, choice: &[TermKey], context: &[TermKey]) -> f64 {
        let around = at.saturating_sub(RADIUS)..(at + RADIUS + 1).min(self.text.len());
        let mut near: Vec<_> = around.map(|i| (self.text[i].key, i.abs_diff(at))).collect();
        near.sort_unstable();
        near.dedup_by_key(|(key, _)| *key);
        let held = near.iter().filter(|(key, _)| choice.binary_search(key).is_ok()).count();
        let found = near.iter().filter(|(key, _)| context.binary_search(key).is_ok());
        let weight = |&(key, distance): &(TermKey, usize)| {
            idf(key, self.language) * (1.0 - distance as f64 / (RADIUS + 1) as f64)
        };
        // A bare mention beats none.
        held as f64 / choice.len() as f64 * (0.01 + found.map(weight).sum::<f64>())
    }
}

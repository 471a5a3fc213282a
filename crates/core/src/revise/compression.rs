//! Shortening a sentence after another reviser has had it.

use std::cell::RefCell;

use foldhash::HashMap;

use super::{Reviser, Revision};
use crate::analysis::{Analysis, TermKey};
use crate::document::{BlockKind, Span};
use crate::rank::TermWeight;
use crate::words::for_each_word;

/// Leaves words out of a sentence, which it knows only as text.
pub trait Shortener {
    /// The shorter revision, whose spans index `sentence`. `worth` has each of its words in order, with
    /// what that adds to a summary of this input, as a multiple of the mean for the sentence.
    fn shorten(&self, sentence: &str, worth: &[(Span, f32)]) -> Revision;

    /// What the reader should know about its work.
    fn warning(&self) -> Option<String>;
}

/// A reviser, if any, and then a shortener, which sees each wording once.
pub(crate) struct ShorteningReviser<'a> {
    pub first: Option<&'a dyn Reviser>,
    pub shortener: &'a dyn Shortener,
    /// What the ranker made of each term, if anything.
    pub worth: &'a [TermWeight],
    pub done: &'a RefCell<HashMap<String, Revision>>,
}

impl ShorteningReviser<'_> {
    fn words(&self, analysis: &Analysis, text: &str) -> Vec<(Span, f32)> {
        let worth = |term: usize| match self.worth.get(term) {
            Some(worth) => worth.first,
            // Without a ranker's word for it, a term is worth more as more sentences use it.
            None => 0.3 + (analysis.frequencies()[term].max(1) as f32).ln(),
        };
        let mut words = Vec::new();
        for_each_word(text, |word| {
            let term = analysis.find(TermKey::of(&text[word], analysis.language()));
            words.push((word, term.map_or(0.0, |term| worth(term.index()))));
        });
        let mean = words.iter().map(|(_, worth)| worth).sum::<f32>() / words.len() as f32;
        words
            .into_iter()
            .map(|(word, worth)| (word, if mean > 0.0 { worth / mean } else { 1.0 }))
            .collect()
    }
}

impl Reviser for ShorteningReviser<'_> {
    fn revise(&self, analysis: &Analysis, sentence: usize) -> Revision {
        let (long, mut done) =
            (Revision::by(self.first, analysis, sentence), self.done.borrow_mut());
        let shorten = || self.shortener.shorten(&long.text, &self.words(analysis, &long.text));
        long.narrowed(
            done.entry(long.text.clone()).or_insert_with(shorten).clone(),
            analysis,
            sentence,
        )
    }
}

impl Revision {
    /// A wording that was made of this one's text, with its spans traced back to the document. White
    /// space aside, this one's text is its spans' but for letter case and a final mark.
    pub fn narrowed(&self, short: Self, analysis: &Analysis, sentence: usize) -> Self {
        if short.spans.is_empty() || analysis.kind(sentence) == BlockKind::Table {
            return self.clone();
        }
        let source = analysis.document(sentence).text();
        let whole = std::slice::from_ref(&analysis.sentences()[sentence].span);
        let solid = |(_, c): &(usize, char)| !c.is_whitespace();
        let chars = |span: &Span| {
            let start = span.start;
            source[*span].char_indices().map(move |(at, c)| (start + at, c))
        };
        let origins =
            if self.spans.is_empty() { whole } else { &self.spans }.iter().flat_map(chars);
        let (mut kept, mut spans) = (short.spans.iter().peekable(), Vec::<Span>::new());
        for ((at, own), (from, origin)) in
            self.text.char_indices().filter(solid).zip(origins.filter(solid))
        {
            while kept.next_if(|span| span.end <= at).is_some() {}
            if kept.peek().is_some_and(|span| span.start <= at) && own.eq_ignore_ascii_case(&origin)
            {
                let end = from + origin.len_utf8();
                match spans.last_mut() {
                    Some(last) if source[last.end..from].trim_start().is_empty() => last.end = end,
                    _ => spans.push((from..end).into()),
                }
            }
        }
        Self { text: short.text, spans, label: self.label.clone() }
    }
}

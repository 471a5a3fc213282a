//! Telling a text's language from a sample of it.
//!
//! Trigram detection costs as much as summarizing an article, so the most usual languages are
//! recognized by their commonest words first.

use std::sync::OnceLock;

use foldhash::HashMap;

use crate::analysis::TermKey;
use crate::corpus::Counts;
use crate::document::{Document, Span};
use crate::language::{Language, lists};
use crate::words::{for_each_word, pack};

/// The languages that have markers; English comes first.
const MARKED: [&str; 6] = ["en", "de", "fr", "es", "pt", "it"];
const WINDOWS: usize = 4;
const WINDOW_BYTES: usize = 200;
/// Trigrams often misjudge fewer words than this.
const SHORT: usize = 40;

impl Language {
    /// The main language of the documents' content.
    pub fn detect(documents: &[Document]) -> Self {
        let sample = sample(documents);
        let (mut words, mut votes) = (0, [0; MARKED.len()]);
        for_each_word(&sample, |span| {
            words += 1;
            marks(&sample, span).inspect(|&language| votes[language] += 1);
        });
        let most = votes.iter().copied().max().unwrap_or(0);
        let english = votes[0];
        let is_unaccented = || sample.chars().all(|c| c.is_ascii() || !c.is_alphabetic());
        if words < 4 && is_unaccented() {
            return Self::ENGLISH;
        }
        // A few words can speak for English, which is the guess for a short text anyway.
        if most * 9 >= words && most >= if english == most { 1 } else { 6 } {
            let winner = MARKED.iter().zip(votes).find(|&(_, votes)| votes == most);
            return winner.and_then(|(code, _)| Self::from_name(code)).unwrap_or(Self::ENGLISH);
        }
        if words < SHORT && is_unaccented() && english_share(&sample) >= 0.6 {
            return Self::ENGLISH;
        }
        let Some(info) = whatlang::detect(&sample) else { return Self::UNDETERMINED };
        let guess = Self::all().find(|language| language.whatlang() == Some(info.lang()));
        let guess = guess.unwrap_or(Self::UNDETERMINED);
        if info.script() != whatlang::Script::Latin {
            return guess;
        }
        // Stop words settle a doubtful guess, and find the languages that the detector lacks.
        let share = |language: Self| {
            let mut hits = 0;
            for_each_word(&sample, |span| {
                let word = &sample[span];
                hits += usize::from(word.len() > 1 && language.is_stop_word(&word.to_lowercase()));
            });
            hits as f64 / f64::from(words.max(1) as u32)
        };
        let guessed = share(guess);
        if guessed >= 0.25 && info.is_reliable() {
            return guess;
        }
        let undetectable = Self::all().filter(|language| language.whatlang().is_none());
        let rivals = undetectable.map(|language| (language, share(language)));
        match rivals.max_by(|a, b| a.1.total_cmp(&b.1)) {
            Some((rival, share)) if words >= 20 && share > guessed.max(0.08) * 1.5 => rival,
            _ if info.is_reliable() => guess,
            _ if is_unaccented() && guessed < 0.15 => Self::ENGLISH,
            _ if share(Self::ENGLISH) >= guessed && english > 0 => Self::ENGLISH,
            _ => guess,
        }
    }
}

/// The share of a text's letters that are in words of general English. Short words count for little, as
/// many languages have them.
fn english_share(text: &str) -> f64 {
    let (mut all, mut known) = (0, 0);
    for_each_word(text, |span| {
        let word = &text[span];
        let letters = word.bytes().filter(u8::is_ascii_alphabetic).count();
        let is_known = Counts::english().stem(TermKey::of(word, Language::ENGLISH)).tokens > 0;
        (all, known) = (all + letters, known + if is_known { letters } else { 0 });
    });
    known as f64 / all.max(1) as f64
}

/// The index of the language that a word of the text is a marker of.
fn marks(text: &str, word: Span) -> Option<usize> {
    // Setting one bit of each byte lowers the letters of ASCII.
    let key = |text: &str, word: Span| {
        pack(text.as_bytes(), word.start, word.end - word.start)
            .map(|(low, high)| (low | 0x2020_2020_2020_2020, high))
    };
    static TABLE: OnceLock<HashMap<(u64, u64), usize>> = OnceLock::new();
    let table = TABLE.get_or_init(|| {
        let entries = |(index, code)| {
            let words = Language::from_name(code)
                .into_iter()
                .flat_map(|language| language.words(lists::MARKERS).iter());
            words.filter_map(move |word| Some((key(word, (0..word.len()).into())?, index)))
        };
        MARKED.into_iter().enumerate().flat_map(entries).collect()
    });
    table.get(&key(text, word)?).copied()
}

/// Windows spread evenly over the content, so that an abstract in another language does not decide.
fn sample(documents: &[Document]) -> String {
    let blocks = |content_only: bool| {
        documents.iter().flat_map(move |document| {
            let blocks = document.blocks().iter();
            let kept = blocks.filter(move |block| !content_only || block.kind.is_content());
            kept.map(|block| &document.text()[block.span])
        })
    };
    let content_only = blocks(true).next().is_some();
    let total: usize = blocks(content_only).map(str::len).sum();
    let stride = total.div_ceil(WINDOWS).max(WINDOW_BYTES);
    let (mut sample, mut passed) = (String::new(), 0);
    for block in blocks(content_only) {
        for window in (0..WINDOWS).map(|index| index * stride) {
            let clip = |at: usize| block.floor_char_boundary(at.saturating_sub(passed));
            let part = &block[clip(window)..clip(window + WINDOW_BYTES)];
            if !part.is_empty() {
                sample.push_str(part);
                if stride > WINDOW_BYTES || clip(window + WINDOW_BYTES) == block.len() {
                    sample.push(' ');
                }
            }
        }
        passed += block.len();
    }
    sample
}

//! Telling a text's language from a sample of it.
//!
//! Trigram detection costs as much as summarizing an article, so plainly English text is recognized
//! by its commonest words first.

use super::{LANGUAGES, Language};
use crate::document::Document;
use crate::words::for_each_word;

const WINDOWS: usize = 4;
const WINDOW_BYTES: usize = 200;

impl Language {
    /// The main language of the documents' content.
    pub fn detect(documents: &[Document]) -> Self {
        let sample = sample(documents);
        let (mut words, mut english) = (0, 0);
        for_each_word(&sample, |span| {
            words += 1;
            english += usize::from(is_only_english(&sample[span]));
        });
        if english * 9 >= words && english > 0 {
            return Self::ENGLISH;
        }
        let Some(info) = whatlang::detect(&sample) else { return Self::UNDETERMINED };
        let guess = Self::all().find(|language| LANGUAGES[language.0].2 == Some(info.lang()));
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
        let undetectable = Self::all().filter(|language| LANGUAGES[language.0].2.is_none());
        let rivals = undetectable.map(|language| (language, share(language)));
        match rivals.max_by(|a, b| a.1.total_cmp(&b.1)) {
            Some((rival, share)) if words >= 20 && share > guessed.max(0.08) * 1.5 => rival,
            _ if info.is_reliable() => guess,
            _ if sample.is_ascii() && guessed < 0.15 => Self::ENGLISH,
            _ if share(Self::ENGLISH) >= guessed && english > 0 => Self::ENGLISH,
            _ => guess,
        }
    }
}

/// Frequent in English, and in no other language.
fn is_only_english(word: &str) -> bool {
    let mut lower = [0; 5];
    let Some(lower) = lower.get_mut(..word.len()) else { return false };
    lower.copy_from_slice(word.as_bytes());
    lower.make_ascii_lowercase();
    #[rustfmt::skip]
    return matches!(&*lower,
        b"the" | b"and" | b"of" | b"that" | b"with" | b"this" | b"from" | b"have" | b"it" | b"you"
        | b"they" | b"she" | b"his" | b"were" | b"which" | b"their" | b"been" | b"would" | b"said"
        | b"not" | b"but" | b"who" | b"what" | b"when" | b"there" | b"about" | b"after");
}

/// Windows spread evenly over the content, so that an abstract in another language does not decide.
fn sample(documents: &[Document]) -> String {
    let blocks = |content_only: bool| {
        documents.iter().flat_map(move |document| {
            let blocks = document.blocks().iter();
            let kept = blocks.filter(move |block| !content_only || block.kind.is_content());
            kept.map(|block| &document.text()[block.span.clone()])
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

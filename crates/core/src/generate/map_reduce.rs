//! Briefing a generator, and merging what it writes about several parts.

use super::sentences::{self, GeneratedSentence};
use super::{Completion, Generator, Prompt};
use crate::budget::Length;
use crate::cancel::Cancel;
use crate::compose::Draft;
use crate::error::Error;

/// About how many words a summary's sentence has.
const SENTENCE: usize = 20;
/// So many parts are written about together, which keeps a model busy. The work can be cancelled between.
const ROUND: usize = 16;

impl Length {
    pub(super) fn in_sentences(self) -> usize {
        self.sentences.unwrap_or(self.words.unwrap_or(0) / SENTENCE).max(1)
    }

    fn share(self, parts: usize) -> Self {
        let words = self
            .words
            .map(|words| if parts > 1 { (words / parts).max(2 * SENTENCE) } else { words });
        Self { words, sentences: self.sentences.map(|sentences| sentences.div_ceil(parts)) }
    }
}

/// Writes about each part. A generator that can be told to then merges its completions, as any must where
/// there are more of them than the summary has sentences.
pub fn write(
    draft: &Draft,
    generator: &dyn Generator,
    wanted: Length,
    mut texts: Vec<String>,
) -> Result<Vec<Completion>, Error> {
    let language = draft.analysis().language();
    let is_free = draft.limit().is_automatic() && !generator.follows_instructions();
    while !texts.is_empty() {
        let merges = texts.len() > 1
            && (generator.follows_instructions() || texts.len() > wanted.in_sentences());
        let length = match (merges, generator.follows_instructions()) {
            (true, true) => {
                Length { words: Some((generator.window() / 24).max(SENTENCE)), sentences: None }
            }
            _ if merges || is_free => Length::default(),
            _ => wanted.share(texts.len()),
        };
        let prompt = |text| Prompt { text, language, query: draft.pipeline().focus.query, length };
        let prompts: Vec<_> = texts.iter().map(String::as_str).map(prompt).collect();
        let mut completions = Vec::new();
        for round in prompts.chunks(ROUND) {
            Cancel::check(draft.pipeline().cancel)?;
            completions.extend(generator.write(round)?);
        }
        let mut merged = Vec::<String>::new();
        let sentences = completions
            .iter()
            .filter(|_| merges)
            .flat_map(|completion| sentences::sentences(completion, language));
        for GeneratedSentence { text, .. } in
            sentences.filter(|sentence| generator.measure(&sentence.text) <= generator.window())
        {
            let longer = merged.last().map(|last| format!("{last} {text}"));
            match longer
                .filter(|longer| generator.measure(longer) <= generator.window())
                .zip(merged.last_mut())
            {
                Some((longer, last)) => *last = longer,
                None => merged.push(text),
            }
        }
        if merged.is_empty() || merged.len() >= texts.len() {
            return Ok(completions);
        }
        texts = merged;
    }
    Ok(Vec::new())
}

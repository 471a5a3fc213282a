//! A summary in another language. It is made and checked in the source's, and translated last.

use super::Translator;
use crate::analysis::Analysis;
use crate::compose::{Composer, Pipeline};
use crate::document::fold_whitespace;
use crate::error::Error;
use crate::language::Language;
use crate::summary::{Passage, PassageKind, Summary};

/// The digits of a text, in order of size. Languages group and order numbers in their own ways.
fn digits(text: &str) -> Vec<char> {
    let mut digits: Vec<_> = text.chars().filter(|c| ('1'..='9').contains(c)).collect();
    digits.sort_unstable();
    digits
}

fn function_words(text: &str, language: Language) -> usize {
    text.split_whitespace().filter(|word| language.is_stop_word(&language.fold(word))).count()
}

/// Translates another composer's summary.
#[derive(Clone, Copy)]
pub struct Translated<'a> {
    /// What makes the summary.
    pub composer: &'a dyn Composer,
    /// The model that translates.
    pub translator: &'a dyn Translator,
    /// The language to write in.
    pub to: Language,
}

impl Composer for Translated<'_> {
    fn compose(&self, analysis: &Analysis, pipeline: &Pipeline) -> Result<Summary, Error> {
        let (Self { composer, translator, to }, from) = (*self, analysis.language());
        if from == to {
            return composer.compose(analysis, pipeline);
        }
        translator.check(from, to)?;
        let mut summary = composer.compose(analysis, pipeline)?;
        let Summary { passages, decisions, actions, warnings, .. } = &mut summary;
        let tasks = actions.iter_mut().map(|action| &mut action.passage);
        let all: Vec<&mut Passage> = passages.iter_mut().chain(decisions).chain(tasks).collect();
        let texts = translator.translate(
            &all.iter().map(|passage| &*passage.text).collect::<Vec<_>>(),
            from,
            to,
        )?;
        let whole = texts.join(" ");
        for (passage, text) in all.into_iter().zip(texts) {
            let (text, own) = (fold_whitespace(&text), digits(&passage.text));
            // A number in words may fairly become digits, and a lone digit a word.
            let mut found = digits(&text).into_iter();
            if text.is_empty()
                || own.len() > 1 && !own.iter().all(|digit| found.any(|other| other == *digit))
            {
                warnings.push("a sentence is left untranslated, because its translation lost a number or all its words".into());
                continue;
            }
            passage.original = Some(std::mem::replace(&mut passage.text, text));
            passage.kind = PassageKind::Generated;
            (passage.spans, passage.matches) = Default::default();
        }
        if function_words(&whole, from) > 2 * function_words(&whole, to).max(1) {
            warnings.push(format!(
                "the translation seems still to be in {}; choose another model",
                from.name()
            ));
        }

        // A translation may be longer, and the budget is a limit on the final text.
        let limit = pipeline.budget.limit(analysis);
        while limit.is_length() && !limit.fits_lines(&summary.passages) {
            let passages = &mut summary.passages;
            if let Some(weakest) = (1..passages.len())
                .rev()
                .min_by(|&a, &b| passages[a].score.total_cmp(&passages[b].score))
            {
                passages.remove(weakest);
                continue;
            }
            let only = passages.first_mut().ok_or(Error::BudgetTooSmall)?;
            (only.text, only.label) = (limit.truncate(&only.text)?.0, None);
            summary
                .warnings
                .push("no whole translated sentence fits the budget, so the first was cut".into());
            break;
        }
        Ok(Summary { translated_to: Some(to), ..summary })
    }
}

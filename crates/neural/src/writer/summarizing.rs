//! A writer as a generator of summaries.

use gistmill_core::Language;
use gistmill_core::generate::{Brief, Generator, Writing};
use gistmill_decode::{Hypothesis, Settings};

use super::{EncoderDecoder, GenerationConfig, settings};
use crate::error::Error;

/// A minimum length is at most this share of the input, or a model pads with what it invents.
const OF_INPUT: f64 = 1.0 / 3.0;
/// About how many tokens a word takes, and a sentence of a summary.
const WORD: f64 = 1.4;
const SENTENCE: usize = 18;

/// A model with its settings for summaries.
pub struct SummarizationPipeline {
    writer: EncoderDecoder,
    prefix: String,
    settings: Settings,
    overrides: GenerationConfig,
}

impl SummarizationPipeline {
    /// With the model's own settings, but for these changes.
    pub fn new(writer: EncoderDecoder, overrides: &GenerationConfig) -> Result<Self, Error> {
        let (mut prefix, settings) = settings::for_task(&writer.model, "summarization", overrides)?;
        // Newer files of T5 leave out the tasks that it was trained on.
        if prefix.is_empty() && writer.model.config.json["model_type"] == "t5" {
            prefix = "summarize: ".into();
        }
        Ok(Self { writer, prefix, settings, overrides: *overrides })
    }

    /// The tokens that it writes for each brief, without those that it is made to start and end with.
    pub fn tokens(&self, briefs: &[Brief]) -> Result<Vec<Hypothesis>, Error> {
        let request = |brief: &Brief| {
            let model = &self.writer.model;
            let tokens = model.tokenizer.encode(&format!("{}{}", self.prefix, brief.text))?;
            if tokens.len() > model.room(false) {
                let problem = format!(
                    "it reads {} tokens, and was given {}",
                    model.room(false),
                    tokens.len()
                );
                return Err(Error::new(&model.files.name, problem));
            }
            let mut settings = self.settings.clone();
            let wanted = brief.length.words.map(|words| (words as f64 * WORD) as usize);
            if let Some(wanted) = wanted.filter(|_| self.overrides.max_length.is_none()) {
                // With room to finish a sentence, which is better dropped whole than cut.
                settings.max_length = settings.max_length.min(wanted.saturating_add(2 * SENTENCE));
            }
            if self.overrides.min_length.is_none() {
                let bounds = [
                    Some((tokens.len() as f64 * OF_INPUT) as usize),
                    wanted.map(|wanted| wanted * 2 / 3),
                    brief.length.sentences.map(|sentences| sentences.saturating_mul(SENTENCE + 1)),
                    self.overrides.max_length.map(|most| most / 2),
                ];
                settings.min_length =
                    bounds.into_iter().flatten().fold(settings.min_length, usize::min);
            }
            Ok((tokens, settings))
        };
        self.writer.generate(briefs.iter().map(request).collect::<Result<_, _>>()?)
    }
}

impl Generator for SummarizationPipeline {
    fn window(&self) -> usize {
        self.writer.model.room(false).saturating_sub(self.measure(&self.prefix))
    }

    fn measure(&self, text: &str) -> usize {
        self.writer.model.tokenizer.encode(text).map_or(text.len(), |tokens| tokens.len())
    }

    fn check(&self, language: Language) -> Result<(), gistmill_core::Error> {
        Ok(self.writer.model.check(language)?)
    }

    fn at_once(&self) -> usize {
        super::queue::SOURCES
    }

    fn write(&self, briefs: &[Brief]) -> Result<Vec<Writing>, gistmill_core::Error> {
        let writing = |output: Hypothesis| {
            Ok(Writing {
                text: tidy(&self.writer.model.tokenizer.decode(&output.tokens)?),
                ended: output.ended,
            })
        };
        self.tokens(briefs)?.into_iter().map(writing).collect()
    }
}

/// The text without a space before a full stop or a comma, where a model learned one from tokenized
/// examples. transformers takes it out too. One before a word, as in `.5` or `.NET`, is meant.
fn tidy(text: &str) -> String {
    let is_stray = |at: usize| {
        let rest = text[at..].strip_prefix(' ').and_then(|rest| rest.strip_prefix(['.', ',']));
        rest.is_some_and(|rest| !rest.starts_with(|c: char| c.is_alphanumeric() || c == '.'))
    };
    text.char_indices().filter(|&(at, _)| !is_stray(at)).map(|(_, c)| c).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_a_stray_space_is_taken_out() {
        let tidy = super::tidy("it rose .5 , then fell . the .NET team waits ... still .");
        assert_eq!(tidy, "it rose .5, then fell. the .NET team waits ... still.");
    }
}

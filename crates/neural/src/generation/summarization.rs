//! Summarization with an encoder-decoder model.

use gistmill_core::Language;
use gistmill_core::generate::{Completion, Generator, Prompt};
use gistmill_decode::{Hypothesis, SearchConfig};

use super::{EncoderDecoder, GenerationConfig, config};
use crate::error::Error;

/// The minimum length is at most this share of the input, or the model hallucinates to reach it.
const MAX_MIN_LENGTH_RATIO: f64 = 1.0 / 3.0;
/// About how many tokens a word takes, and a sentence of a summary.
const TOKENS_PER_WORD: f64 = 1.4;
const TOKENS_PER_SENTENCE: usize = 18;

/// A model with its settings for summaries.
pub struct SummarizationPipeline {
    generator: EncoderDecoder,
    prefix: String,
    search_config: SearchConfig,
    overrides: GenerationConfig,
}

impl SummarizationPipeline {
    /// With the model's own settings, but for these changes.
    pub fn new(generator: EncoderDecoder, overrides: &GenerationConfig) -> Result<Self, Error> {
        let (mut prefix, search_config) =
            config::for_task(&generator.model, "summarization", overrides)?;
        // Newer files of T5 leave out the tasks that it was trained on.
        if prefix.is_empty() && generator.model.config.json["model_type"] == "t5" {
            prefix = "summarize: ".into();
        }
        Ok(Self { generator, prefix, search_config, overrides: *overrides })
    }

    /// The tokens that it writes for each brief, without those that it is made to start and end with.
    pub fn tokens(&self, prompts: &[Prompt]) -> Result<Vec<Hypothesis>, Error> {
        let request = |request: &Prompt| {
            let model = &self.generator.model;
            let tokens = model.tokenizer.encode(&format!("{}{}", self.prefix, request.text))?;
            if tokens.len() > model.max_tokens(false) {
                let problem = format!(
                    "it reads {} tokens, and was given {}",
                    model.max_tokens(false),
                    tokens.len()
                );
                return Err(Error::new(&model.files.name, problem));
            }
            let mut search_config = self.search_config.clone();
            let wanted =
                request.length.words.map(|words| (words as f64 * TOKENS_PER_WORD) as usize);
            if let Some(wanted) = wanted.filter(|_| self.overrides.max_length.is_none()) {
                // With room to finish a sentence, which is better dropped whole than cut.
                search_config.max_length =
                    search_config.max_length.min(wanted.saturating_add(2 * TOKENS_PER_SENTENCE));
            }
            if self.overrides.min_length.is_none() {
                let bounds = [
                    Some((tokens.len() as f64 * MAX_MIN_LENGTH_RATIO) as usize),
                    wanted.map(|wanted| wanted * 2 / 3),
                    request
                        .length
                        .sentences
                        .map(|sentences| sentences.saturating_mul(TOKENS_PER_SENTENCE + 1)),
                    self.overrides.max_length.map(|most| most / 2),
                ];
                search_config.min_length =
                    bounds.into_iter().flatten().fold(search_config.min_length, usize::min);
            }
            Ok((tokens, search_config))
        };
        self.generator.generate(prompts.iter().map(request).collect::<Result<_, _>>()?)
    }
}

impl Generator for SummarizationPipeline {
    fn window(&self) -> usize {
        self.generator.model.max_tokens(false).saturating_sub(self.measure(&self.prefix))
    }

    fn measure(&self, text: &str) -> usize {
        self.generator.model.tokenizer.encode(text).map_or(text.len(), |tokens| tokens.len())
    }

    fn check(&self, language: Language) -> Result<(), gistmill_core::Error> {
        Ok(self.generator.model.tokenizer.check(language)?)
    }

    fn concurrency(&self) -> usize {
        crate::batcher::MAX_PENDING
    }

    fn write(&self, prompts: &[Prompt]) -> Result<Vec<Completion>, gistmill_core::Error> {
        let writing = |output: Hypothesis| {
            Ok(Completion {
                text: clean_up_spaces(&self.generator.model.tokenizer.decode(&output.tokens)?),
                ended: output.ended,
            })
        };
        self.tokens(prompts)?.into_iter().map(writing).collect()
    }
}

/// The text without a space before a full stop or a comma, where a model learned one from tokenized
/// examples. transformers takes it out too. One before a word, as in `.5` or `.NET`, is meant.
fn clean_up_spaces(text: &str) -> String {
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
        let cleaned =
            super::clean_up_spaces("it rose .5 , then fell . the .NET team waits ... still .");
        assert_eq!(cleaned, "it rose .5, then fell. the .NET team waits ... still.");
    }
}

//! Translation with an encoder-decoder model, for the pairs of languages that its configuration lists.

use gistmill_core::generate::Translator;
use gistmill_core::{Language, Message};

use super::{EncoderDecoder, GenerationConfig, config};
use crate::error::Error;

/// A model such as T5, which knows English to German, French and Romanian.
pub struct TranslationPipeline(pub EncoderDecoder);

fn task(from: Language, to: Language) -> String {
    format!("translation_{}_to_{}", from.code(), to.code())
}

impl Translator for TranslationPipeline {
    fn check(&self, from: Language, to: Language) -> Result<(), gistmill_core::Error> {
        let tasks = &self.0.model.config.json["task_specific_params"];
        let pairs = Language::all().flat_map(|from| Language::all().map(move |to| (from, to)));
        let knows = |&(from, to): &(Language, Language)| tasks[task(from, to)].is_object();
        if knows(&(from, to)) {
            return Ok(());
        }
        let known: Vec<_> = pairs
            .filter(knows)
            .map(|(from, to)| format!("{} to {}", from.name(), to.name()))
            .collect();
        let known = if known.is_empty() { "nothing".into() } else { known.join(", ") };
        let problem = format!(
            "it cannot translate {} to {} (it translates {known}); give a server that can",
            from.name(),
            to.name()
        );
        Err(Error::new(&self.0.model.files.name, Message::new(problem).option("endpoint")).into())
    }

    fn translate(
        &self,
        texts: &[&str],
        from: Language,
        to: Language,
    ) -> Result<Vec<String>, gistmill_core::Error> {
        self.check(from, to)?;
        let model = &self.0.model;
        let (prefix, search_config) =
            config::for_task(model, &task(from, to), &GenerationConfig::default())?;
        let too_long = || {
            let problem = "a sentence is too long for it to translate; give a budget, or a server";
            Error::new(&model.files.name, Message::new(problem).option("endpoint"))
        };
        let request = |text: &&str| match model.tokenizer.encode(&format!("{prefix}{text}"))? {
            tokens if tokens.len() > model.max_tokens(false) => Err(too_long()),
            tokens => Ok((tokens, search_config.clone())),
        };
        let outputs = self.0.generate(texts.iter().map(request).collect::<Result<_, _>>()?)?;
        let text = |output: gistmill_decode::Hypothesis| match output.ended {
            true => Ok(model.tokenizer.decode(&output.tokens)?),
            false => Err(too_long().into()),
        };
        outputs.into_iter().map(text).collect()
    }
}

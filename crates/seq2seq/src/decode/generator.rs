//! A model as the generator of the method `abstractive`.

use gistmill_core::generate::{Completion, Generator, Prompt};
use gistmill_core::{Language, Message};

use crate::error::Error;
use crate::model::Model;
use crate::text;

impl Model {
    fn language(&self) -> Language {
        let first = self.config.languages.first().and_then(|code| Language::from_name(code));
        first.unwrap_or(Language::UNDETERMINED)
    }
}

impl Generator for Model {
    fn window(&self) -> usize {
        self.config.window
    }

    /// A sentence counts for no more than the window, as the model can still make something of a long one.
    fn measure(&self, text: &str) -> usize {
        let tokens = text::tokens(text, self.language(), usize::MAX);
        text::sentences(&tokens).map(|sentence| sentence.len().min(self.config.window)).sum()
    }

    fn check(&self, language: Language) -> Result<(), gistmill_core::Error> {
        let is_known = self.config.languages.iter().any(|code| code == language.code());
        if is_known || [language, self.language()].contains(&Language::UNDETERMINED) {
            return Ok(());
        }
        let problem = format!(
            "this text's language is {}, and the model was trained on {}; train one on examples in \
             that language, or name the language if the text is in the model's",
            language.name(),
            self.language().name()
        );
        Err(Error::Data(Message::new(problem).set("language", self.language().code())).into())
    }

    fn write(&self, prompts: &[Prompt]) -> Result<Vec<Completion>, gistmill_core::Error> {
        let writing = |request: &Prompt| {
            let trace = self.summarize(request.text, request.language, request.length.words);
            Completion { text: trace.to_string(), ended: trace.ended }
        };
        // A step is too small to share, and callers work on several texts at once.
        Ok(crate::pool(1)?.install(|| prompts.iter().map(writing).collect()))
    }
}

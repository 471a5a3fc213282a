//! What writes: a pretrained model, a trained one, or a server.

use crate::budget::Length;
use crate::error::Error;
use crate::language::Language;

/// Turns text into a shorter text. Choosing its input, holding the budget and checking what it wrote
/// are not its concern.
pub trait Generator: Send + Sync {
    /// How much text it reads at once, by [`measure`](Self::measure).
    fn window(&self) -> usize;

    /// A text's size in its own tokens. The sizes of sentences should add up to no less than that of
    /// the sentences joined by spaces.
    fn measure(&self, text: &str) -> usize;

    /// Refuses a language that it does not know.
    fn check(&self, language: Language) -> Result<(), Error>;

    /// Whether it can be told a length and a question, and can merge what it wrote about several parts.
    fn follows_instructions(&self) -> bool {
        false
    }

    /// How many callers it takes to keep it busy.
    fn concurrency(&self) -> usize {
        1
    }

    /// One completion for each prompt. They come together so that they can share the work.
    fn write(&self, prompts: &[Prompt]) -> Result<Vec<Completion>, Error>;
}

/// What a generator is asked for.
#[derive(Debug, Clone, Copy)]
pub struct Prompt<'a> {
    /// The text, which fits the window.
    pub text: &'a str,
    /// The language to write in.
    pub language: Language,
    /// The reader's question. The text was chosen for it already, so a generator may pass over it.
    pub query: Option<&'a str>,
    /// How long the completion should be.
    pub length: Length,
}

/// What a generator wrote.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Completion {
    /// Its text.
    pub text: String,
    /// Whether it ended by its own choice. If not, its last sentence may be unfinished.
    pub ended: bool,
}

/// Judges whether one text follows from another.
pub trait Entailment: Send + Sync {
    /// Refuses a language that it does not know.
    fn check(&self, language: Language) -> Result<(), Error>;

    /// For each premise and claim, the probability that the claim follows.
    fn entails(&self, pairs: &[(&str, &str)]) -> Result<Vec<f64>, Error>;
}

/// Puts sentences into another language.
pub trait Translator: Send + Sync {
    /// Refuses a pair of languages that it does not know.
    fn check(&self, from: Language, to: Language) -> Result<(), Error>;

    /// Each text's translation.
    fn translate(&self, texts: &[&str], from: Language, to: Language)
    -> Result<Vec<String>, Error>;
}

//! A model's own tokenizer.

use gistmill_core::{Language, Message};
use tokenizers::{DecodeOptions, EncodeOptions, Token};

use crate::error::Error;
use crate::hub::ModelFiles;
use crate::layers::Sequence;

pub struct Tokenizer {
    name: String,
    inner: tokenizers::Tokenizer,
}

impl Tokenizer {
    pub fn read(files: &ModelFiles) -> Result<Self, Error> {
        let path = files.required("tokenizer.json")?;
        let inner =
            tokenizers::from_file(&path).map_err(|error| Error::unreadable(&path, error))?;
        Ok(Self { name: files.name.clone(), inner })
    }

    fn failed(&self, error: tokenizers::Error) -> Error {
        Error::new(&self.name, format!("its tokenizer failed ({error}); choose another model"))
    }

    /// A text's tokens, with none added and none left out. Where it spells a special token, that stays text.
    pub fn encode(&self, text: &str) -> Result<Vec<u32>, Error> {
        let options = EncodeOptions::no_specials().with_encode_special_tokens(true);
        let encodings =
            self.inner.encode(text, &options.without_padding().without_truncation()).wait();
        let encodings = encodings.map_err(|error| self.failed(error))?;
        Ok(encodings.first().map_or_else(Vec::new, |encoding| encoding.ids().to_vec()))
    }

    pub fn decode(&self, tokens: &[u32]) -> Result<String, Error> {
        let options = DecodeOptions::default().with_skip_special_tokens(true);
        self.inner.decode(tokens, &options).map_err(|error| self.failed(error))
    }

    /// One text or a pair, with the special tokens that the model expects around them.
    pub fn with_special_tokens(&self, first: &[u32], second: Option<&[u32]>) -> Sequence {
        let templates = self.inner.get_post_processor();
        let template = if second.is_some() { templates.pair() } else { templates.single() };
        let special = |run: &[(Token, u8)]| {
            Vec::from_iter(run.iter().map(|&(token, token_type)| (token.id(), token_type)))
        };
        let text = |tokens: &[u32], token_type: u8| {
            Vec::from_iter(tokens.iter().map(|&token| (token, token_type)))
        };
        let parts = [
            special(&template.prefix),
            text(first, template.a_type_id),
            special(&template.infix),
            text(second.unwrap_or_default(), template.b_type_id.unwrap_or(0)),
            special(&template.suffix),
        ];
        let (tokens, token_types) = parts.into_iter().flatten().unzip();
        Sequence { tokens, token_types }
    }

    /// How many special tokens stand before a single text.
    pub fn prefix_len(&self) -> usize {
        self.inner.get_post_processor().single().prefix.len()
    }

    /// Refuses a language that its model was not trained on.
    pub fn check(&self, language: Language) -> Result<(), Error> {
        if self.knows(language) {
            return Ok(());
        }
        let problem = format!(
            "it does not know this text's language, {}; choose a model that does or go without one, or \
             name the language if the text is in another",
            language.name()
        );
        Err(Error::new(&self.name, Message::new(problem).option("language")))
    }

    /// Whether its model was trained on this language. A vocabulary is learned from the training text, so
    /// it has a token for many function words of that text's languages, and for few of any other's.
    fn knows(&self, language: Language) -> bool {
        let is_multilingual = self.inner.get_vocab_size(true) > 100_000;
        if is_multilingual || [Language::ENGLISH, Language::UNDETERMINED].contains(&language) {
            return true;
        }
        // Every vocabulary has most short runs of Latin letters.
        let words = language.stop_words().filter(|word| word.len() > 3 || !word.is_ascii());
        let is_whole = |word: &&str| {
            let tokens = self.encode(&format!(" {word}")).unwrap_or_default();
            tokens
                .iter()
                .any(|&token| self.decode(&[token]).is_ok_and(|piece| piece.trim() == *word))
        };
        10 * words.clone().filter(is_whole).count() > 3 * words.count()
    }
}

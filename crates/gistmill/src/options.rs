//! The options of a summary, the same in every front end.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use gistmill_core::{Budget, Genre, Language};
use gistmill_metrics::WordNet;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::error::Error;

/// What kind of summary to make. Give at most one of the five budgets; with none, the length grows
/// slowly with the input.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Options {
    /// The method's name; `auto` by default.
    pub method: Option<String>,
    /// The selector's name; by default the method's own.
    pub select: Option<String>,
    /// Parameters of the method and its selector, by name.
    pub set: BTreeMap<String, serde_json::Value>,
    /// A trained model's file, or a generator's folder or name on the Hugging Face hub. It implies its
    /// method. With an `endpoint`, it is the model to ask that for.
    pub model: Option<PathBuf>,
    /// The folder of WordNet's database, for a model whose features read it.
    pub wordnet: Option<PathBuf>,
    /// Whether sentences lose their asides and minor clauses, so that more of them fit.
    pub compress: bool,
    /// The file of a trained parser, for a language other than English.
    pub parser: Option<PathBuf>,
    /// The input's rhetorical tree, for `discourse`.
    pub tree: Option<serde_json::Value>,
    /// A question, or words to look for.
    pub query: Option<String>,
    /// Texts that the reader has read already; the summary says what is new.
    pub known: Vec<String>,
    /// Words or phrases that the reader cares for, each with a weight; a negative one is a dislike.
    pub interests: BTreeMap<String, f64>,
    /// Texts that the reader liked.
    pub liked: Vec<String>,
    /// The most sentences.
    #[schemars(range(min = 1))]
    pub sentences: Option<usize>,
    /// The most words: pieces between white space, or dictionary words in scripts without spaces.
    #[schemars(range(min = 1))]
    pub words: Option<usize>,
    /// The most Unicode code points, line breaks included.
    #[schemars(range(min = 1))]
    pub chars: Option<usize>,
    /// The most tokens of `tokenizer`.
    #[schemars(range(min = 1))]
    pub tokens: Option<usize>,
    /// The greatest share of the input's words, above 0 and up to 1.
    #[schemars(extend("exclusiveMinimum" = 0, "maximum" = 1))]
    pub ratio: Option<f64>,
    /// What `tokens` counts: `o200k` (the default), `cl100k`, `p50k` or `r50k`.
    pub tokenizer: Option<String>,
    /// The input's language, as an ISO 639-1 code or English name; by default it is detected.
    pub language: Option<String>,
    /// The input's genre, such as `contract` or `minutes`; by default it is detected.
    pub genre: Option<String>,
    /// Whether each passage says why it was chosen.
    pub explain: bool,
    /// The address of an OpenAI-compatible server, for `llm` and `to`. The text is sent there.
    pub endpoint: Option<String>,
    /// Whether an entailment model checks each generated sentence.
    pub verify: bool,
    /// That model's folder or name; it implies `verify`.
    pub verifier: Option<String>,
    /// The language to write the summary in, as a code or name.
    pub to: Option<String>,
    /// The folder or name of the model that translates; with an `endpoint`, one of its models.
    pub translator: Option<String>,
    /// Whether sentences and the query are compared by their embeddings.
    pub embeddings: bool,
    /// The folder or name of the model that makes them; it implies `embeddings`.
    pub embedder: Option<String>,
    /// What pretrained models compute in: `int8` (the default) or `f32`.
    pub precision: Option<String>,
    /// How many threads they compute on; by default one for each core.
    pub threads: Option<usize>,
}

impl Options {
    pub(crate) fn wordnet(&self) -> Result<Option<Arc<WordNet>>, Error> {
        Ok(self.wordnet.as_deref().map(WordNet::open).transpose()?)
    }

    pub(crate) fn genre(&self) -> Result<Option<Genre>, Error> {
        let name =
            self.genre.as_deref().map(str::trim).filter(|name| !name.eq_ignore_ascii_case("auto"));
        name.map(|name| {
            Genre::from_name(name)
                .ok_or_else(|| Error::unknown("genre", name, Genre::ALL.map(Genre::name)))
        })
        .transpose()
    }

    pub(crate) fn interests(&self) -> Result<Vec<(String, f64)>, Error> {
        let checked = |(phrase, &weight): (&String, &f64)| match weight {
            -1e6..=1e6 => Ok((phrase.clone(), weight)),
            _ => Err(Error::options(format!(
                "the interest `{phrase}` weighs {weight}; give a number within a million of 0"
            ))),
        };
        self.interests.iter().map(checked).collect()
    }

    pub(crate) fn budget(&self) -> Result<Budget, Error> {
        let wrong = |message: &str| Err(Error::options(message));
        if [self.sentences, self.words, self.chars, self.tokens].contains(&Some(0)) {
            return wrong("a budget of 0 leaves no room; give 1 or more");
        }
        if self.ratio.is_some_and(|ratio| !(ratio > 0.0 && ratio <= 1.0)) {
            return wrong("a ratio is a share above 0 and up to 1; give 0.2 for 20%");
        }
        if self.tokenizer.is_some() && self.tokens.is_none() {
            return wrong("a tokenizer counts a budget in tokens; give `tokens` too");
        }
        let tokens = |most| {
            Ok::<_, Error>(Budget::Tokens(most, crate::tokens::counter(self.tokenizer.as_deref())?))
        };
        let budgets = [
            self.sentences.map(Budget::Sentences),
            self.words.map(Budget::Words),
            self.chars.map(Budget::Chars),
            self.tokens.map(tokens).transpose()?,
            self.ratio.map(Budget::Ratio),
        ];
        let mut given = budgets.into_iter().flatten();
        match (given.next(), given.next()) {
            (budget, None) => Ok(budget.unwrap_or_default()),
            _ => wrong(
                "there is more than one budget; give one of sentences, words, chars, tokens and ratio",
            ),
        }
    }
}

/// The language with this name; `None` for `auto`, which asks for detection.
pub(crate) fn language(name: Option<&str>) -> Result<Option<Language>, Error> {
    let Some(name) = name.filter(|name| !name.eq_ignore_ascii_case("auto")) else {
        return Ok(None);
    };
    let known = || {
        Language::all()
            .map(|language| if name.len() > 3 { language.name() } else { language.code() })
    };
    Language::from_name(name).map(Some).ok_or_else(|| Error::unknown("language", name, known()))
}

/// The value of a setting as it is typed: a number, `true` or `false`, or else the text itself.
pub fn setting(text: &str) -> serde_json::Value {
    let plain = text.trim().to_ascii_lowercase();
    let number = || plain.parse::<f64>().ok().map(Into::into);
    serde_json::from_str(&plain).ok().or_else(number).unwrap_or(plain.into())
}

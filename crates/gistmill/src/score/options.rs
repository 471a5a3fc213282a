//! The options of scoring, the same in every front end.

use std::path::PathBuf;

use gistmill_core::Message;
use gistmill_metrics::rouge::{self, Limit, MultiReference, Profile};
use gistmill_metrics::{Resampling, Tokenize};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Language;
use crate::error::Error;

/// A metric that was made of the options.
pub(super) type Built = Result<Box<dyn gistmill_metrics::Metric>, Error>;

const MOST_RESAMPLES: usize = 100_000;

/// Which metrics to give, and how.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Options {
    /// The metrics' names; by default `rouge1`, `rouge2`, `rougeL` and `rougeLsum`.
    #[serde(alias = "metric", deserialize_with = "names")]
    #[schemars(with = "Names")]
    pub metrics: Vec<String>,
    /// What a summary is compared with.
    pub against: Against,
    /// Whose ROUGE to give.
    pub compat: Profile,
    /// Whether ROUGE stems words.
    pub stem: bool,
    /// Whether ROUGE removes stop words.
    pub remove_stop_words: bool,
    /// The texts' language. By default it is English for stems and stop words, and else detected.
    pub language: Option<String>,
    /// ROUGE counts only this many words of each text.
    pub limit_words: Option<usize>,
    /// ROUGE counts only this many bytes of each text.
    pub limit_bytes: Option<usize>,
    /// How ROUGE takes several references; by default the best, or for `perl` all of them pooled.
    pub multi_ref: Option<MultiReference>,
    /// Whether ROUGE averages over the sets that each leave one reference out.
    pub jackknife: bool,
    /// The `data` folder of ROUGE-1.5.5, whose word lists `perl` needs.
    pub rouge_data: Option<PathBuf>,
    /// How BLEU and METEOR find tokens; by default `13a` for BLEU, and white space for METEOR.
    pub tokenize: Option<Tokenize>,
    /// Whether BLEU ignores letter case.
    pub lowercase: bool,
    /// The folder of WordNet's database, which METEOR and DEPEVAL's synonyms need.
    pub wordnet: Option<PathBuf>,
    /// The file of a trained parser, for the metrics that parse a language other than English.
    pub parser: Option<PathBuf>,
    /// The entailment model of `support` and the automatic Pyramid: a Hugging Face name, or a folder.
    pub judge: Option<String>,
    /// The model of BERTScore, likewise.
    pub encoder: Option<String>,
    /// The layer of that model; by default the one that the `bert_score` package takes.
    pub layer: Option<usize>,
    /// Whether BERTScore puts a space before each text, as the package does under transformers 4.
    pub prefix_space: bool,
    /// The precision, recall and F1 that BERTScore moves to 0.
    pub baseline: Vec<f64>,
    /// `int8` or `f32`; by default `int8` for the judge and `f32` for the encoder.
    pub metric_precision: Option<String>,
    /// How many threads those models compute on; by default one for each core.
    pub threads: Option<usize>,
    /// The least BM25 score that `relevance-auto` takes for relevant; by default 0.5.
    pub relevance_threshold: Option<f64>,
    /// The draws for intervals and tests: 1,000 by default, and 0 for none.
    pub resamples: Option<usize>,
    /// The intervals' coverage; by default 0.95.
    pub confidence: Option<f64>,
    /// The seed of those draws.
    pub seed: u64,
}

/// What a summary is compared with.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Against {
    /// Its references.
    #[default]
    References,
    /// Its documents, as one text. Precision is then the share of it that was copied.
    Documents,
}

/// A list of names, or one string of them with commas between.
#[derive(Deserialize, JsonSchema)]
#[serde(untagged, expecting = "`metrics` must be a name or a list of names")]
enum Names {
    Joined(String),
    Listed(Vec<String>),
}

fn names<'de, D: serde::Deserializer<'de>>(from: D) -> Result<Vec<String>, D::Error> {
    Ok(match Names::deserialize(from)? {
        Names::Joined(names) => names.split(',').map(String::from).collect(),
        Names::Listed(names) => names,
    })
}

fn wrong<T>(message: &str) -> Result<T, Error> {
    Err(Error::options(message))
}

impl Options {
    pub(super) fn language(&self) -> Result<Option<Language>, Error> {
        crate::options::language(self.language.as_deref())
    }

    /// The settings of ROUGE.
    pub fn rouge(&self) -> Result<rouge::Settings, Error> {
        let limit = match (self.limit_words, self.limit_bytes) {
            (Some(_), Some(_)) => {
                return wrong("there is a limit in words and one in bytes; give one");
            }
            (Some(0), _) | (_, Some(0)) => {
                return wrong("a limit of 0 leaves nothing to score; give 1 or more");
            }
            (words, bytes) => words.map(Limit::Words).or(bytes.map(Limit::Bytes)),
        };
        if self.rouge_data.is_some() && self.compat != Profile::Perl {
            let message = Message::new(
                "only the `perl` profile reads ROUGE's data folder; give both or neither",
            );
            return Err(Error::options(message.set("compat", "perl").option("rouge_data")));
        }
        Ok(rouge::Settings {
            profile: self.compat,
            stem: self.stem,
            remove_stop_words: self.remove_stop_words,
            language: self.language()?.map(|language| language.code()),
            limit,
            references: self.multi_ref,
            jackknife: self.jackknife,
            data: self.rouge_data.clone(),
        })
    }

    pub(super) fn resampling(&self) -> Result<Resampling, Error> {
        let usual = Resampling::default();
        let resamples = self.resamples.unwrap_or(usual.resamples);
        let confidence = self.confidence.unwrap_or(usual.confidence);
        if resamples > MOST_RESAMPLES {
            return wrong(&format!("there can be at most {MOST_RESAMPLES} resamples; give fewer"));
        }
        if !(confidence > 0.0 && confidence < 1.0) {
            return wrong("confidence is a share above 0 and under 1; give 0.95 for 95%");
        }
        Ok(Resampling { resamples, confidence, seed: self.seed })
    }
}

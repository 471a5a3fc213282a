//! BERTScore (Zhang et al. 2020): each token is matched with the other text's most similar one, by the
//! cosine of their states in one layer of an encoder.
//!
//! Quadratic in the texts. It equals the `bert_score` package without IDF, but where that cuts a text at
//! the model's window, we encode the rest in further pieces.

use gistmill_core::{Language, Message, words};
use gistmill_neural::{Embedder, LoadOptions, TokenEmbeddings};

use super::model;
use crate::error::Error;
use crate::metric::{Cache, Item, Metric};

/// A text's vectors take 4 kilobytes a token.
const MAX_WORDS: usize = 20_000;

/// The layers that its authors chose, on WMT16.
#[rustfmt::skip]
const LAYERS: &[(&str, usize)] = &[
    ("roberta-large", 17), ("roberta-base", 10), ("roberta-large-mnli", 19), ("distilroberta-base", 5),
    ("xlm-roberta-base", 9), ("xlm-roberta-large", 17), ("bert-base-uncased", 9),
    ("bert-large-uncased", 18), ("bert-base-multilingual-cased", 9), ("bert-base-chinese", 8),
    ("bert-base-turkish-cased", 10), ("scibert_scivocab_uncased", 8), ("distilbert-base-uncased", 5),
    ("distilbert-base-multilingual-cased", 5), ("bart-base", 6), ("bart-large", 10),
    ("bart-large-cnn", 10), ("bart-large-mnli", 11), ("t5-small", 6), ("t5-base", 11), ("t5-large", 23),
];

/// BERTScore with one model and layer.
pub struct BertScore {
    /// The precision, recall and F1 of unrelated texts, which are then moved to 0.
    pub baseline: Option<[f64; 3]>,
    /// Whether a space is put before each text, which changes RoBERTa's first token. The package does so
    /// under transformers 4, and so did most papers; under transformers 5 it does not.
    pub prefix_space: bool,
    /// The texts' language; by default it is detected for each item.
    pub language: Option<Language>,
    embedder: Embedder,
    layer: usize,
    signature: String,
}

/// The last item's references, which the next system's summary will meet too.
#[derive(Default)]
struct Encoded {
    texts: Vec<String>,
    vectors: Vec<TokenEmbeddings>,
}

impl BertScore {
    /// The package's model for a language.
    pub fn default_model(language: Option<Language>) -> &'static str {
        match language.map_or("en", Language::code) {
            "en" => "FacebookAI/roberta-large",
            "zh" => "google-bert/bert-base-chinese",
            "tr" => "dbmdz/bert-base-turkish-cased",
            _ => "google-bert/bert-base-multilingual-cased",
        }
    }

    /// Loads the model with this name or in this folder. By default the layer is the package's.
    pub fn load(name: &str, layer: Option<usize>, loading: LoadOptions) -> Result<Self, Error> {
        let refuse = |text| Error::Settings(Message::new(text).option("layer"));
        let short = name.trim_end_matches('/').rsplit('/').next().unwrap_or(name);
        let usual = LAYERS.iter().find(|(known, _)| *known == short).map(|&(_, layer)| layer);
        let layer = layer.or(usual).ok_or_else(|| {
            refuse(format!("BERTScore has no default layer for {name}; choose one"))
        })?;
        let embedder = Embedder::load(name, loading)?;
        if layer > embedder.depth() {
            return Err(refuse(format!(
                "{name} has {} layers; choose one of them",
                embedder.depth()
            )));
        }
        let signature = format!("encoder:{}|layer:{layer}|idf:no", model::signature(name, loading));
        Ok(Self { baseline: None, prefix_space: false, language: None, embedder, layer, signature })
    }

    fn encode(&self, texts: &[&str]) -> Result<Vec<TokenEmbeddings>, Error> {
        let prepare = |text: &&str| match words::has_words(text) {
            true => " ".repeat(self.prefix_space.into()) + text.trim(),
            false => String::new(),
        };
        let texts: Vec<_> = texts.iter().map(prepare).collect();
        let texts: Vec<_> = texts.iter().map(String::as_str).collect();
        Ok(self.embedder.token_embeddings(&texts, self.layer)?)
    }
}

fn compare(ours: &TokenEmbeddings, theirs: &TokenEmbeddings) -> [f64; 3] {
    let mean = |cosines: Vec<f32>| {
        cosines.iter().copied().map(f64::from).sum::<f64>() / cosines.len().max(1) as f64
    };
    let (precision, recall) = (mean(ours.best_cosines(theirs)), mean(theirs.best_cosines(ours)));
    let sum = precision + recall;
    [precision, recall, if sum == 0.0 { 0.0 } else { 2.0 * precision * recall / sum }]
}

impl Metric for BertScore {
    fn measure(&self, item: &Item, cache: &mut Cache, out: &mut [f64]) -> Result<(), Error> {
        if let Some(count) = item.texts().map(words::count).find(|&count| count > MAX_WORDS) {
            return Err(Error::Item(format!(
                "a text of {count} words is too long for bertscore, which compares every pair of tokens; \
                 give at most {MAX_WORDS}"
            ).into()));
        }
        self.embedder.check(item.language(self.language))?;
        let encoded: &mut Encoded = cache.load(&self.signature(), |_| {});
        if encoded.texts != item.references {
            encoded.vectors = self.encode(item.references)?;
            encoded.texts = item.references.iter().map(|&text| text.into()).collect();
        }
        let ours = &self.encode(&[item.summary])?[0];
        let scores: Vec<_> = encoded.vectors.iter().map(|theirs| compare(ours, theirs)).collect();
        // As in the package, each value has its own best reference.
        for (field, value) in out.iter_mut().enumerate() {
            let best = scores.iter().map(|scores| scores[field]).fold(f64::MIN, f64::max);
            let base = self.baseline.map_or(0.0, |baseline| baseline[field]);
            *value = (best - base) / (1.0 - base);
        }
        Ok(())
    }

    fn signature(&self) -> String {
        let baseline = self.baseline.map_or("none".into(), |[p, r, f]| format!("{p},{r},{f}"));
        let space = if self.prefix_space { "yes" } else { "no" };
        format!("{}|prefix-space:{space}|baseline:{baseline}", self.signature)
    }

    fn fields(&self) -> &'static [&'static str] {
        &["precision", "recall", "f1"]
    }
}

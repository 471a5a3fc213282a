//! Relevance assessment (SUMMAC: Mani et al. 1999): can a judge tell from the summary whether the
//! documents are about a topic?
//!
//! Where an item has no true label, the decision from the documents stands for one, as in Relevance
//! Prediction (Dorr et al. 2005). An item counts once, however many judged it.

use gistmill_core::Language;

use super::averages::{mean, ratio};
use super::words::{idf, terms, words};
use crate::error::Error;
use crate::metric::{Cache, Item, Metric, Needs};
use crate::study::Responses;

/// Who decides.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Relevance {
    /// The people of the item's study.
    People,
    /// A search engine's formula.
    Automatic(Bm25),
}

/// BM25 (Robertson et al. 1994) as a judge. Each version of a text is taken to be of its kind's mean
/// length, and the score is scaled to 1 for a text that has each of the topic's words once.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Bm25 {
    /// The least score of a relevant text.
    pub threshold: f64,
    /// The texts' language; by default it is detected for each item.
    pub language: Option<Language>,
}

/// The share of judges who said yes to one version, and what it cost them: seconds, or words read.
struct Decision {
    yes: f64,
    cost: Option<f64>,
}

impl Decision {
    fn from_responses(responses: &Responses) -> Option<Self> {
        let yes = mean(responses.relevant.iter().copied())?;
        Some(Self { yes, cost: mean(responses.seconds.iter().copied()) })
    }

    /// The sums that precision, recall and the mean cost are made of.
    fn counts(&self, truth: f64) -> [f64; VERSION] {
        let costed = f64::from(self.cost.is_some());
        [self.yes * truth, self.yes, truth, self.cost.unwrap_or(0.0), costed]
    }

    fn agreement(&self, other: f64) -> f64 {
        self.yes * other + (1.0 - self.yes) * (1.0 - other)
    }
}

/// The number of statistics for each version.
const VERSION: usize = 5;

impl Bm25 {
    /// The default threshold.
    pub const THRESHOLD: f64 = 0.5;
    const K1: f64 = 1.2;

    fn decide(&self, topic: &str, texts: &[&str], language: Language) -> Decision {
        let (topic, text) = (terms(words(&[topic], language).iter()), words(texts, language));
        let mut counts = vec![0.0; topic.len()];
        for at in text.iter().filter_map(|word| topic.binary_search(&word.key).ok()) {
            counts[at] += 1.0;
        }
        let (mut score, mut most) = (0.0, 0.0);
        for (&key, count) in topic.iter().zip(counts) {
            score += idf(key, language) * count * (Self::K1 + 1.0) / (count + Self::K1);
            most += idf(key, language);
        }
        let is_relevant = score > 0.0 && score + 1e-9 >= self.threshold * most;
        Decision { yes: is_relevant.into(), cost: Some(text.len() as f64) }
    }
}

impl Relevance {
    /// The decision from the summary, and any from the documents.
    fn decisions(&self, item: &Item) -> Result<(Decision, Option<Decision>), Error> {
        let study = item.study;
        let Self::Automatic(judge) = self else {
            let remedy = "give the judges' decisions, or use relevance-auto";
            let summary = Decision::from_responses(&study.by_summary)
                .ok_or_else(|| Error::missing("relevant_by_summary", remedy))?;
            return Ok((summary, Decision::from_responses(&study.by_document)));
        };
        let topic = study.topic.as_deref();
        let topic = topic.ok_or_else(|| Error::missing("query", "add the topic to judge it by"))?;
        let language = item.language(judge.language);
        let decide = |texts| judge.decide(topic, texts, language);
        let summary = [item.summary];
        Ok((decide(&summary), (!item.documents.is_empty()).then(|| decide(item.documents))))
    }
}

impl Metric for Relevance {
    fn measure(&self, item: &Item, _: &mut Cache, out: &mut [f64]) -> Result<(), Error> {
        let (summary, document) = self.decisions(item)?;
        let label = item.study.relevant.map(f64::from);
        let truth = label.or(document.as_ref().map(|document| document.yes)).ok_or_else(|| {
            let other = if *self == Self::People { "relevant_by_document" } else { "documents" };
            Error::missing("relevant", &format!("add the true label, or `{other}`"))
        })?;
        let (own, rest) = out.split_at_mut(VERSION);
        let (full, both) = rest.split_at_mut(VERSION);
        own.copy_from_slice(&summary.counts(truth));
        both[0] = summary.agreement(truth);
        if let Some(document) = document {
            full.copy_from_slice(&document.counts(truth));
            if label.is_none() {
                // It cannot be scored against itself.
                full[..3].fill(0.0);
            }
            let pair = [1.0, summary.agreement(document.yes), summary.yes, document.yes];
            both[1..].copy_from_slice(&pair);
        }
        Ok(())
    }

    fn signature(&self) -> String {
        match self {
            Self::People => "judge:people".into(),
            Self::Automatic(Bm25 { threshold, language }) => {
                let language = language.map_or("detected", Language::code);
                format!("judge:bm25|threshold:{threshold}|language:{language}")
            }
        }
    }

    fn needs(&self) -> Needs {
        if *self == Self::People { Needs::Responses } else { Needs::Study }
    }

    #[rustfmt::skip]
    fn fields(&self) -> &'static [&'static str] {
        match self {
            Self::People => &[
                "document_seconds", "document_precision", "document_recall", "document_f1",
                "agreement", "kappa", "accuracy", "seconds", "precision", "recall", "f1",
            ],
            Self::Automatic(_) => &[
                "document_words", "document_precision", "document_recall", "document_f1",
                "agreement", "kappa", "accuracy", "words", "precision", "recall", "f1",
            ],
        }
    }

    fn width(&self) -> usize {
        2 * VERSION + 5
    }

    fn aggregate(&self, sums: &[f64], items: f64, field: usize) -> f64 {
        let version = |at: usize, field: usize| {
            let [hits, said, real, cost, costed] = std::array::from_fn(|i| sums[at + i]);
            let ratios = [(cost, costed), (hits, said), (hits, real), (2.0 * hits, said + real)];
            ratio(ratios[field].0, ratios[field].1)
        };
        let [right, paired, agreed, own, full] = std::array::from_fn(|i| sums[2 * VERSION + i]);
        match field {
            ..4 => version(VERSION, field),
            4 => ratio(agreed, paired),
            5 => {
                let chance = ratio(own * full + (paired - own) * (paired - full), paired);
                ratio(agreed - chance, paired - chance)
            }
            6 => right / items,
            _ => version(0, field - 7),
        }
    }
}

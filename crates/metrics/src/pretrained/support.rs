//! Faithfulness: how far the documents support a summary's sentences, on average.
//!
//! As in SummaC (Laban et al. 2022), an entailment model judges sentence by sentence. Models miss the false
//! joins of near copies, and those break the source's wording, so a sentence's score is
//!
//! ```text
//! (P(entailment) + the share of its word trigrams that the documents have) / 2 * (1 - P(contradiction))
//! ```
//!
//! and 0 if it has a name, a number or a negation that its evidence lacks.

use foldhash::HashMap;
use gistmill_core::Analysis;
use gistmill_core::analysis::TermKey;
use gistmill_core::document::fold_whitespace;

use super::entailment::{EntailmentScorer, FIELDS, by_lines};
use crate::error::Error;
use crate::metric::{Cache, Item, Metric, Needs};

const ORDER: usize = 3;

/// The metric, with its judge.
pub struct Support(pub EntailmentScorer);

/// For each sentence of the summary, the share of its stemmed trigrams that the source has.
fn overlaps(summary: &Analysis, source: &Analysis) -> Vec<f64> {
    fn runs(keys: &[TermKey]) -> std::slice::Windows<'_, TermKey> {
        keys.windows(keys.len().clamp(1, ORDER))
    }
    let sentences: Vec<Vec<_>> = (0..summary.len()).map(|i| summary.keys(i).collect()).collect();
    let mut found: HashMap<_, _> =
        sentences.iter().flat_map(|keys| runs(keys)).map(|run| (run, false)).collect();
    let keys: Vec<_> = (0..source.len()).flat_map(|i| source.keys(i)).collect();
    for run in (1..=ORDER).flat_map(|length| keys.windows(length)) {
        if let Some(is_found) = found.get_mut(run) {
            *is_found = true;
        }
    }
    let share = |keys: &Vec<_>| {
        runs(keys).filter(|run| found[run]).count() as f64 / runs(keys).len().max(1) as f64
    };
    sentences.iter().map(share).collect()
}

impl Metric for Support {
    fn measure(&self, item: &Item, cache: &mut Cache, out: &mut [f64]) -> Result<(), Error> {
        let (language, summary) = (self.0.language(item)?, [by_lines(item.summary)]);
        let documents: Vec<_> =
            item.documents.iter().map(|&text| gistmill_read::text::parse(text)).collect();
        let [source, summary] =
            [&documents[..], &summary].map(|texts| Analysis::of_blocks(texts, language, |_| true));
        let claims: Vec<_> = (0..summary.len()).map(|i| fold_whitespace(summary.text(i))).collect();
        let claims: Vec<_> = claims.iter().map(|claim| &**claim).collect();
        let verdicts = self.0.verdicts(&source, &claims, 0.0, cache)?;
        for ((backing, inference), wording) in verdicts.iter().zip(overlaps(&summary, &source)) {
            let score = match backing.mismatch.is_some() {
                true => 0.0,
                false => (inference.entailment + wording) / 2.0 * (1.0 - inference.contradiction),
            };
            for (sum, value) in out.iter_mut().zip([inference.entailment, wording, score]) {
                *sum += value / claims.len() as f64;
            }
        }
        Ok(())
    }

    fn signature(&self) -> String {
        format!("mix:entailment+trigrams+checks|{}", self.0.signature())
    }

    fn fields(&self) -> &'static [&'static str] {
        FIELDS
    }

    fn needs(&self) -> Needs {
        Needs::Documents
    }
}

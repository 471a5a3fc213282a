//! Automatic Pyramid, after Lite2Pyramid and Lite3Pyramid (Zhang and Bansal 2021): the weighted mean
//! presence of the references' content units, as an entailment model judges it.
//!
//! In the paper a large model, tuned for this task, reads the whole summary. Ours reads the sentences that
//! hold a unit's words, and presence is the mean of its probability and the share of those words that the
//! summary has.

use foldhash::{HashMap, HashSet};
use gistmill_core::Analysis;
use gistmill_core::analysis::TermKey;
use gistmill_core::words::for_each_word;

use super::entailment::{EntailmentScorer, FIELDS, by_lines};
use crate::error::Error;
use crate::metric::{Cache, Item, Metric, Needs};
#[cfg(feature = "syntax")]
use crate::parsed::Parsing;
use crate::pyramid;

/// A unit with fewer of its words in the summary is seldom there, so the model is spared it.
const MIN_OVERLAP: f64 = 0.5;

/// The metric, with its judge and the source of its units.
pub enum AutomaticPyramid {
    /// With the units that people wrote.
    Given(EntailmentScorer),
    /// With units from the parse of each reference. One that several references state counts for each.
    #[cfg(feature = "syntax")]
    Parsed(EntailmentScorer, Parsing),
}

impl AutomaticPyramid {
    /// Its default model. A summary has three times as many units as sentences, and plainer ones, so this
    /// is a smaller one than judges faithfulness.
    pub const JUDGE: &str = "cross-encoder/nli-MiniLM2-L6-H768";
}

/// For each unit, the share of its content words that the summary has. A word that several units repeat,
/// as they do their subject, says little about any one, so they divide its weight.
fn overlaps(units: &[&str], summary: &Analysis) -> Vec<f64> {
    let language = summary.language();
    let content = |unit: &&str| {
        let mut words = Vec::new();
        for_each_word(unit, |span| words.push(&unit[span]));
        let (mut seen, is_content) =
            (HashSet::default(), |word: &&str| !language.is_stop_word(&language.fold(word)));
        let keys = words.into_iter().filter(is_content).map(|word| TermKey::of(word, language));
        keys.filter(|&key| seen.insert(key)).collect::<Vec<_>>()
    };
    let (units, mut holders) =
        (Vec::from_iter(units.iter().map(content)), HashMap::<TermKey, f64>::default());
    units.iter().flatten().for_each(|&key| *holders.entry(key).or_default() += 1.0);
    let share = |keys: &Vec<TermKey>| {
        let weight = |key: &TermKey| holders[key].recip();
        let found: f64 = keys.iter().filter(|&&key| summary.find(key).is_some()).map(weight).sum();
        if keys.is_empty() { 0.0 } else { found / keys.iter().map(weight).sum::<f64>() }
    };
    units.iter().map(share).collect()
}

impl Metric for AutomaticPyramid {
    fn measure(&self, item: &Item, cache: &mut Cache, out: &mut [f64]) -> Result<(), Error> {
        let (scorer, units) = match self {
            Self::Given(scorer) => (scorer, pyramid::units(item)?.to_vec()),
            #[cfg(feature = "syntax")]
            Self::Parsed(scorer, parsing) => (scorer, parsing.units(item)?),
        };
        let summary = [by_lines(item.summary)];
        let summary = Analysis::new(&summary, scorer.language(item)?);
        let claims: Vec<_> = units.iter().map(|unit| &*unit.text).collect();
        let total: usize = units.iter().map(|unit| unit.weight).sum();
        let verdicts = scorer.verdicts(&summary, &claims, MIN_OVERLAP, cache)?;
        let entailments = verdicts.iter().map(|(_, inference)| inference.entailment);
        for ((unit, entailment), wording) in
            units.iter().zip(entailments).zip(overlaps(&claims, &summary))
        {
            for (sum, value) in
                out.iter_mut().zip([entailment, wording, (entailment + wording) / 2.0])
            {
                *sum += value * unit.weight as f64 / total as f64;
            }
        }
        Ok(())
    }

    fn signature(&self) -> String {
        let (scorer, units) = match self {
            Self::Given(scorer) => (scorer, "units:given".into()),
            #[cfg(feature = "syntax")]
            Self::Parsed(scorer, parsing) => (scorer, parsing.signature()),
        };
        format!("{units}|mix:entailment+words|{}", scorer.signature())
    }

    fn fields(&self) -> &'static [&'static str] {
        FIELDS
    }

    fn needs(&self) -> Needs {
        if matches!(self, Self::Given(_)) { Needs::Study } else { Needs::References }
    }
}

//! Natural language inference (NLI): whether a text entails some claims.
//!
//! The model reads only the few sentences that hold a claim's words, so the time does not grow with the
//! text, and the premises are as short as those that it was trained on.

use foldhash::HashMap;
use gistmill_core::generate::{Entailment, EvidenceIndex, Support};
use gistmill_core::{Analysis, BlockKind, Document, Language};
use gistmill_neural::{LoadOptions, NliModel, NliScores};

use super::model;
use crate::error::Error;
use crate::metric::{Cache, Item};

/// The values of a metric that mixes the model's verdict with shared words.
pub(super) const FIELDS: &[&str] = &["entailment", "wording", "score"];
/// How many bytes of judged pairs a thread caches. Systems often choose the same sentences.
const CACHE_BYTES: usize = 1 << 20;

/// An entailment model, as the metrics use it.
#[derive(Clone)]
pub struct EntailmentScorer {
    /// The texts' language; by default it is detected for each item.
    pub language: Option<Language>,
    judge: NliModel,
    name: String,
}

#[derive(Default)]
struct VerdictCache {
    inferences: HashMap<(String, String), NliScores>,
    bytes: usize,
}

impl EntailmentScorer {
    /// With the model that has this name, or is in this folder.
    pub fn load(name: &str, loading: LoadOptions) -> Result<Self, Error> {
        let (judge, name) = (NliModel::load(name, loading)?, model::signature(name, loading));
        Ok(Self { language: None, judge, name })
    }

    pub(super) fn signature(&self) -> String {
        format!("judge:{}", self.name)
    }

    /// The item's language, if the model knows it.
    pub(super) fn language(&self, item: &Item) -> Result<Language, Error> {
        let language = item.language(self.language);
        self.judge.check(language).map_err(|error| Error::Model(error.to_string().into()))?;
        Ok(language)
    }

    /// Each claim's evidence, and what the model makes of it. The model is not asked where there is no
    /// evidence, or where it has under `min_overlap` of the claim's words.
    pub(super) fn verdicts(
        &self,
        source: &Analysis,
        claims: &[&str],
        min_overlap: f64,
        cache: &mut Cache,
    ) -> Result<Vec<(Support, NliScores)>, Error> {
        let (index, verdicts) =
            (EvidenceIndex::new(source), cache.load::<VerdictCache>(&self.name, |_| {}));
        if verdicts.bytes > CACHE_BYTES {
            *verdicts = VerdictCache::default();
        }
        let found = claims.iter().map(|&claim| {
            let backing = index.find(claim);
            let is_asked = !backing.sentences.is_empty() && backing.share >= min_overlap;
            (is_asked.then(|| (index.premise(&backing.sentences), claim.to_owned())), backing)
        });
        let found: Vec<_> = found.collect();
        let pairs = found.iter().filter_map(|(pair, _)| pair.as_ref());
        let new = pairs.filter(|pair| !verdicts.inferences.contains_key(pair));
        let mut new: Vec<_> = new.map(|(premise, claim)| (&**premise, &**claim)).collect();
        new.sort_unstable();
        new.dedup();
        for (&(premise, claim), inference) in new.iter().zip(self.judge.infer(&new)?) {
            verdicts.bytes += premise.len() + claim.len();
            verdicts.inferences.insert((premise.into(), claim.into()), inference);
        }
        let verdict = |(pair, backing): (Option<_>, _)| {
            (backing, pair.map(|pair| verdicts.inferences[&pair]).unwrap_or_default())
        };
        Ok(found.into_iter().map(verdict).collect())
    }
}

/// A summary as a document. A line ends a sentence, and may hold several.
pub(super) fn by_lines(text: &str) -> Document {
    let mut document = Document::from_sentences(text.lines());
    document.blocks_mut().1.iter_mut().for_each(|block| block.kind = BlockKind::Paragraph);
    document
}

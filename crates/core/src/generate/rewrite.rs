//! The abstractive summary: a generator writes, and each of its sentences is checked against the source.

use serde::{Deserialize, Serialize};

use super::choice::choose;
use super::claims::claims;
use super::reading::{self, Long};
use super::{Models, writing};
use crate::analysis::Analysis;
use crate::budget::Budget;
use crate::compose::{Composer, Draft, Recipe};
use crate::error::Error;
use crate::revise::Speech;
use crate::summary::Summary;

/// Writes with the generator of the attached [`Models`].
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Rewrite {
    /// Whether a sentence that its evidence does not bear out gives way to the closest source sentence.
    pub grounding: bool,
    /// A sentence has no evidence unless that holds this share of its content words.
    #[serde(deserialize_with = "crate::parameter::fraction")]
    pub least_support: f64,
    /// What to do with a text that is longer than the generator reads at once.
    pub long: Long,
}

impl Default for Rewrite {
    fn default() -> Self {
        Self { grounding: true, least_support: 0.5, long: Long::Auto }
    }
}

impl Composer for Rewrite {
    fn is_extract(&self) -> bool {
        false
    }

    fn compose(&self, analysis: &Analysis, recipe: &Recipe) -> Result<Summary, Error> {
        let models = analysis.attached::<Models>();
        let Some((models, generator)) =
            models.zip(models.and_then(|models| models.generator.as_deref()))
        else {
            return Err(Error::Model("there is no generator to write with; attach one".into()));
        };
        generator.check(analysis.language())?;
        models.verifier.iter().try_for_each(|verifier| verifier.check(analysis.language()))?;
        let mut draft = Draft::new(analysis, recipe)?;
        let wanted = writing::wanted(&draft);
        let parts = reading::parts(&draft, generator, self.long, wanted.in_sentences())?;
        let mut read: Vec<_> =
            parts.iter().flat_map(|part| part.sentences.iter().copied()).collect();
        let writings = writing::write(
            &draft,
            generator,
            wanted,
            parts.iter().map(|part| part.text.clone()).collect(),
        )?;
        let claims = claims(self, analysis, models, &writings)?;

        let (warned, limit) = (draft.warnings.len(), draft.limit);
        if read.len() < (0..analysis.len()).filter(|&i| !draft.is_known(i)).count() {
            let from = match parts.len() {
                _ if draft.focused.query.is_some() => "for the query".into(),
                1 => "from the whole text".into(),
                count => format!("from each of {count} sections"),
            };
            draft.warnings.push(format!(
                "the model read {} of the {} sentences, chosen {from}",
                read.len(),
                analysis.len()
            ));
        }
        if matches!(recipe.budget, Budget::Automatic) && writings.len() == 1 {
            // The generator's own length stands, unless it is no shorter than a short input.
            (draft.limit.sentences, draft.limit.length) = (usize::MAX, limit.length * 3 / 2);
        }
        let scores = &draft.focused.ranking.scores;
        read.sort_by(|&a, &b| scores[b].total_cmp(&scores[a]));
        let passages = choose(&draft, &claims, &read, self.grounding || writings.len() > 1);
        if passages.is_empty() {
            draft.warnings.truncate(warned);
            if !read.is_empty() || draft.focused.known.is_empty() {
                draft.warnings.push("no generated sentence fits, so this is an extract".into());
            }
            draft.limit = limit;
            return draft.extract(Speech::of(analysis));
        }
        let mut summary = draft.finish(passages, read.first().copied(), |passages| {
            passages.sort_by_key(|(place, _)| *place)
        })?;
        summary.warnings.extend(claims.iter().filter_map(|claim| claim.warning(&summary.passages)));
        Ok(summary)
    }
}

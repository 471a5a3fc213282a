//! The abstractive summary: a generator writes, and each of its sentences is checked against the source.

use super::choice::choose;
use super::claims::claims;
use super::{AbstractiveConfig, input};
use super::{Entailment, Generator, map_reduce};
use crate::analysis::Analysis;
use crate::compose::{Composer, Draft, Pipeline};
use crate::error::Error;
use crate::revise::DisfluencyFilter;
use crate::summary::Summary;

/// The composer of abstractive summaries.
#[derive(Clone, Copy)]
pub struct Abstractive<'a> {
    /// Its parameters.
    pub settings: &'a AbstractiveConfig,
    /// The model that writes.
    pub generator: &'a dyn Generator,
    /// The model that checks each sentence, beyond its words.
    pub verifier: Option<&'a dyn Entailment>,
}

impl Composer for Abstractive<'_> {
    fn compose(&self, analysis: &Analysis, pipeline: &Pipeline) -> Result<Summary, Error> {
        let Self { settings, generator, verifier } = *self;
        generator.check(analysis.language())?;
        verifier.iter().try_for_each(|verifier| verifier.check(analysis.language()))?;
        let draft = Draft::new(analysis, pipeline)?;
        let wanted = draft.limit().for_generator(analysis);
        let parts = input::parts(&draft, generator, settings.long, wanted.in_sentences())?;
        let mut read: Vec<_> =
            parts.iter().flat_map(|part| part.sentences.iter().copied()).collect();
        let completions = map_reduce::write(
            &draft,
            generator,
            wanted,
            parts.iter().map(|part| part.text.clone()).collect(),
        )?;
        let claims = claims(settings, verifier, analysis, &completions)?;

        let allowed = (0..analysis.len()).filter(|&i| draft.allows(i)).count();
        let partial = (read.len() < allowed).then(|| {
            let from = match parts.len() {
                _ if draft.query().is_some() => "for the query".into(),
                1 => "from the whole text".into(),
                count => format!("from each of {count} sections"),
            };
            format!(
                "the model read {} of the {} sentences, chosen {from}",
                read.len(),
                analysis.len()
            )
        });
        let limit = if completions.len() == 1 { draft.limit().relaxed() } else { draft.limit() };
        let written = draft.clone().within(limit).warning(partial);
        let scores = &draft.ranking().scores;
        read.sort_by(|&a, &b| scores[b].total_cmp(&scores[a]));
        let passages =
            choose(&written, &claims, &read, settings.grounding || completions.len() > 1);
        if passages.is_empty() {
            // Where nothing was read because the reader knows it all, the extract says so.
            let warning = (!read.is_empty() || allowed == analysis.len())
                .then_some("no generated sentence fits, so this is an extract");
            return draft.warning(warning).extract(DisfluencyFilter::of(analysis));
        }
        let mut summary = written.finish(passages, read.first().copied(), |passages| {
            passages.sort_by_key(|(place, _)| *place)
        })?;
        summary.warnings.extend(claims.iter().filter_map(|claim| claim.warning(&summary.passages)));
        Ok(summary)
    }
}

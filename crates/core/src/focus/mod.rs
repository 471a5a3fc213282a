//! What this reader asks, knows and cares for. Query, update and personal summaries are the one
//! pipeline with a [`Focus`], which reweighs any ranker's scores.

mod profile;

use crate::corpus::{self, Corpus};
use crate::embed::{Embedder, Embeddings};
use crate::error::Error;
use crate::query::Query;
use crate::rank::{Context, Priority, Ranker, Ranking, normalize};

/// The reader's side of a summary. The default is a reader of whom nothing is known.
#[derive(Debug, Clone, Copy, Default)]
pub struct Focus<'a> {
    /// A question or search words.
    pub query: Option<&'a str>,
    /// What the reader has read already.
    pub known: &'a [&'a Corpus],
    /// Words or phrases, each with a weight; a negative one is a dislike.
    pub interests: &'a [(String, f64)],
    /// Documents that the reader liked.
    pub liked: Option<&'a Corpus>,
}

/// A ranking for one reader.
#[derive(Debug, Clone)]
pub(crate) struct Focused {
    /// The scores.
    pub ranking: Ranking,
    /// The query, if the input is relevant to it.
    pub query: Option<Query>,
    /// The sentences' embeddings, if they are to be compared by those.
    pub embeddings: Option<Embeddings>,
}

/// The share of the best score that the worst keeps, so that focus can lift any sentence.
const FLOOR: f64 = 0.25;

impl Focus<'_> {
    /// Runs the ranker, and applies what it does not read for itself.
    pub(crate) fn rank(
        &self,
        ranker: &dyn Ranker,
        embedder: Option<&dyn Embedder>,
        context: Context,
    ) -> Result<Focused, Error> {
        let analysis = context.analysis;
        let mut asked = self.query.and_then(|text| Query::new(text, analysis));
        let embed =
            |embedder| Embeddings::new(embedder, analysis, self.query.filter(|_| asked.is_some()));
        let embeddings = embedder.map(embed).transpose()?;
        if let Some((query, embeddings)) = asked.as_mut().zip(embeddings.as_ref()) {
            embeddings.query.iter().for_each(|vector| query.widen(&embeddings.cosines(vector)));
        }
        let unanswered = asked.as_ref().is_some_and(|query| !query.has_match());
        let query = asked.filter(Query::has_match);
        let mut ranking = ranker.rank(&Context {
            query: query.as_ref(),
            embeddings: embeddings.as_ref(),
            ..context
        })?;
        if unanswered {
            let warning = "nothing in the text bears on the query, so this is a general summary";
            ranking.warnings.push(warning.into());
        }
        let mut factors = Vec::new();
        if let Some(query) = query.as_ref().filter(|_| !ranker.reads_query()) {
            factors.push(("query", query.relevance(analysis)));
        }
        if !self.interests.is_empty() || self.liked.is_some() {
            match profile::profile_weights(analysis, self.interests, self.liked) {
                Some(profile_weights) => factors.push(("interest", profile_weights)),
                None => ranking.warnings.push("nothing in the text meets the profile".into()),
            }
        }
        if let Some((news, repeats)) = corpus::novelty(analysis, self.known) {
            factors.push(("news", news));
            (0..repeats.len())
                .filter(|&i| repeats[i])
                .for_each(|i| ranking.prioritize(i, Priority::Never));
        }
        if !factors.is_empty() {
            ranking.scores = normalize(&ranking.scores);
            for (i, score) in ranking.scores.iter_mut().enumerate() {
                let factor: f64 = factors.iter().map(|(_, values)| values[i]).product();
                *score = (FLOOR + (1.0 - FLOOR) * *score) * factor;
            }
            ranking.factors.append(&mut factors);
        }
        Ok(Focused { ranking, query, embeddings })
    }
}

//! Discourse ranking (Marcu 1997): a unit matters as much as the largest span that it is the nucleus of.
//!
//! Linear in the text. The tree is the caller's, or is built from cue phrases and syntax. Unlike the
//! paper we give whole sentences, each with its best unit's score, since a lone clause may not read as
//! one; a caller who gives the units as sentences gets the units.

mod build;
mod given;
mod promotion;

use gistmill_core::rank::{Context, Ranking};
use gistmill_core::{Error, Ranker};
use promotion::{nodes_of, promotion_scores};
use serde_json::Value;

use crate::parser::Parser;

/// The discourse ranker, by where its tree comes from.
#[derive(Debug, Clone, Copy)]
pub enum Discourse<'a> {
    /// The tree is built from this parser's clauses.
    Parsed(&'a Parser),
    /// The caller's tree, as JSON in one of two forms. Its units must follow the text; marks, spaces and
    /// letter case do not count, and text between units scores 0.
    ///
    /// - Nested: a node has `text` or `children`, and its `role` is `nucleus` (the default) or `satellite`.
    /// - A list of units with `text` and `head`, which counts from 1 and is 0 for the root. A unit is a
    ///   satellite of its head, unless its `role` is `nucleus` or its `relation` ends in `_m`.
    Given(&'a Value),
}

impl Ranker for Discourse<'_> {
    fn rank(&self, context: &Context) -> Result<Ranking, Error> {
        let analysis = context.analysis;
        let units = match *self {
            Self::Given(tree) => {
                given::scored(tree, analysis.documents()).map_err(Error::DiscourseTree)?
            }
            Self::Parsed(parser) => {
                let (links, nuclei) = build::links(context, parser)?;
                let scores = promotion_scores(&nodes_of(&links))
                    .expect("the links that we make are a forest");
                return Ok(nuclei.into_iter().map(|unit| scores[unit] as f64).collect());
            }
        };
        let score = |sentence: &gistmill_core::analysis::Sentence| {
            let (start, end) =
                ((sentence.document, sentence.span.start), (sentence.document, sentence.span.end));
            let first = units.partition_point(|(document, span, _)| (*document, span.end) <= start);
            let own = units[first..]
                .iter()
                .take_while(|(document, span, _)| (*document, span.start) < end);
            own.map(|&(.., score)| score).max().unwrap_or(0) as f64
        };
        Ok(analysis.sentences().iter().map(score).collect())
    }
}

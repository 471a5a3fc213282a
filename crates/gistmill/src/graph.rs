//! The sentence graph, for drawing.

use gistmill_core::compose::Draft;
use gistmill_core::sparse::Neighbours;
use gistmill_core::{Analysis, Document};
use serde_json::{Value, json};

use crate::error::Error;
use crate::render;
use crate::summarizer::{Particulars, Summarizer};

/// More sentences than this cannot be told apart in a picture.
const MOST_NODES: usize = 120;
/// How many of its nearest neighbours each sentence is linked to.
const LINKS: usize = 3;

impl Summarizer {
    /// The best sentences as `nodes`, in source order, each with its `document`, the ranker's `score`
    /// and its `rank` among the `candidates`; and `edges` to their nearest neighbours by tf-idf cosine.
    pub fn graph(&self, documents: &[Document], own: Particulars) -> Result<Value, Error> {
        self.with_recipe(documents, own, |analysis, recipe| {
            if analysis.is_empty() {
                return Err(gistmill_core::Error::NoWords);
            }
            Ok(describe(analysis, &Draft::new(analysis, recipe)?.focused.ranking.scores))
        })
    }
}

fn describe(analysis: &Analysis, scores: &[f64]) -> Value {
    let mut best = Vec::from_iter(0..analysis.len());
    best.sort_by(|&a, &b| scores[b].total_cmp(&scores[a]));
    best.truncate(MOST_NODES);
    best.sort_unstable();

    let nodes = render::sentences(analysis, best.iter().copied()).map(|(sentence, mut node)| {
        node["document"] = analysis.sentences()[sentence].document.into();
        node["score"] = scores[sentence].into();
        node["rank"] =
            (best.iter().filter(|&&other| scores[other] > scores[sentence]).count() + 1).into();
        node
    });
    let vectors = analysis.vectors().select_rows(&best);
    let (mut neighbours, mut edges) = (Neighbours::new(&vectors), Vec::new());
    for node in 0..best.len() {
        let mut near = Vec::new();
        neighbours
            .for_each(node, |other, cosine| near.push((node.min(other), node.max(other), cosine)));
        near.retain(|&(from, to, cosine)| from != to && cosine > 0.0);
        near.sort_by(|a, b| b.2.total_cmp(&a.2));
        edges.extend(near.into_iter().take(LINKS));
    }
    edges.sort_by_key(|&(from, to, _)| (from, to));
    edges.dedup_by_key(|&mut (from, to, _)| (from, to));
    let edges = edges
        .into_iter()
        .map(|(from, to, cosine)| json!({ "from": from, "to": to, "cosine": cosine }));
    json!({ "candidates": analysis.len(), "nodes": nodes.collect::<Value>(), "edges": edges.collect::<Value>() })
}

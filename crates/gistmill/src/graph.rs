//! The sentence graph, for drawing.

use gistmill_core::compose::Draft;
use gistmill_core::sparse::Neighbours;
use gistmill_core::{Analysis, Document};
use schemars::JsonSchema;
use serde::Serialize;

use crate::error::Error;
use crate::render::{self, SentenceJson};
use crate::summarizer::{InputOptions, Summarizer};

/// More sentences than this cannot be told apart in a picture.
const MOST_NODES: usize = 120;
/// How many of its nearest neighbours each sentence is linked to.
const LINKS: usize = 3;

/// The best sentences, linked to their nearest neighbours by tf-idf cosine.
#[derive(Serialize, JsonSchema)]
pub struct Graph {
    /// The number of sentences in the input.
    candidates: usize,
    /// The best 120, in source order.
    nodes: Vec<Node>,
    /// From each node to its three nearest.
    edges: Vec<Edge>,
}

#[derive(Serialize, JsonSchema)]
struct Node {
    #[serde(flatten)]
    sentence: SentenceJson,
    document: usize,
    score: f64,
    rank: usize,
}

#[derive(Serialize, JsonSchema)]
struct Edge {
    from: usize,
    to: usize,
    cosine: f64,
}

impl Summarizer {
    /// The sentence graph, with its ranker's scores.
    pub fn graph(&self, documents: &[Document], own: InputOptions) -> Result<Graph, Error> {
        self.with_pipeline(documents, own, |analysis, pipeline, _| {
            Ok(describe(analysis, &Draft::new(analysis, pipeline)?.ranking().scores))
        })
    }
}

fn describe(analysis: &Analysis, scores: &[f64]) -> Graph {
    let mut best = Vec::from_iter(0..analysis.len());
    best.sort_by(|&a, &b| scores[b].total_cmp(&scores[a]));
    best.truncate(MOST_NODES);
    best.sort_unstable();

    let nodes = render::sentences(analysis, best.iter().copied()).map(|(index, sentence)| Node {
        sentence,
        document: analysis.sentences()[index].document,
        score: scores[index],
        rank: best.iter().filter(|&&other| scores[other] > scores[index]).count() + 1,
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
    let edges = edges.into_iter().map(|(from, to, cosine)| Edge { from, to, cosine });
    Graph { candidates: analysis.len(), nodes: nodes.collect(), edges: edges.collect() }
}

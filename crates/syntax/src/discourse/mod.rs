//! Discourse ranking (Marcu 1997): a unit matters as much as the largest span that it is the nucleus of.
//!
//! Linear in the text. The tree is the caller's, or is built from cue phrases and syntax. Unlike the
//! paper we give whole sentences, each with its best unit's score, since a lone clause may not read as
//! one; a caller who gives the units as sentences gets the units.

mod build;
mod given;

use gistmill_core::rank::{Context, Ranking};
use gistmill_core::{Error, Ranker, Span};
pub use given::GivenTree;
use serde::{Deserialize, Serialize};

use crate::models::Models;

/// The discourse ranker. It uses a [`GivenTree`] that is attached to the input.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Discourse {}

/// A node of a rhetorical tree.
#[derive(Debug, Clone, Copy)]
struct Node {
    parent: Option<usize>,
    nucleus: bool,
}

/// A unit of a tree in dependency form: a satellite of its head, or a nucleus beside it.
#[derive(Debug, Clone, Copy)]
struct Link {
    head: Option<usize>,
    nucleus: bool,
}

/// The nodes of a tree in dependency form. The first are the units' leaves. A unit with dependents is
/// the nucleus of a node that has it and them for children.
fn nodes_of(links: &[Link]) -> Vec<Node> {
    let mut spans = vec![None; links.len()];
    let mut count = links.len();
    for head in links.iter().filter_map(|link| link.head) {
        spans[head].get_or_insert_with(|| (count, count += 1).0);
    }
    let mut nodes = vec![Node { parent: None, nucleus: true }; count];
    for (unit, link) in links.iter().enumerate() {
        nodes[unit].parent = spans[unit];
        nodes[spans[unit].unwrap_or(unit)] =
            Node { parent: link.head.and_then(|head| spans[head]), nucleus: link.nucleus };
    }
    nodes
}

/// For each node, the tree's depth less the level of the highest node that it is promoted to. None if
/// some node does not lead to a root.
fn promotion_scores(nodes: &[Node]) -> Option<Vec<usize>> {
    let mut children = vec![Vec::new(); nodes.len()];
    let mut waiting = Vec::new();
    for (index, node) in nodes.iter().enumerate() {
        node.parent.map_or(&mut waiting, |parent| &mut children[parent]).push(index);
    }
    // Each node's own level, and that of the highest node whose promotion set holds its own.
    let (mut levels, mut reached) = (vec![(0, 0); nodes.len()], 0);
    while let Some(index) = waiting.pop() {
        let (level, promoted) = levels[index];
        for &child in &children[index] {
            levels[child] = (level + 1, if nodes[child].nucleus { promoted } else { level + 1 });
        }
        waiting.extend(&children[index]);
        reached += 1;
    }
    let depth = levels.iter().map(|(level, _)| level + 1).max()?;
    (reached == nodes.len()).then(|| levels.iter().map(|(_, promoted)| depth - promoted).collect())
}

/// A unit's document, its place there, and its score.
type Scored = (usize, Span, usize);

impl Ranker for Discourse {
    fn rank(&self, context: &Context) -> Result<Ranking, Error> {
        let analysis = context.analysis;
        let Some(given) = analysis.attached::<GivenTree>() else {
            let parser = Models::of(analysis).parser(analysis.language())?;
            let (links, nuclei) = build::links(analysis, parser)?;
            let scores =
                promotion_scores(&nodes_of(&links)).expect("the links that we make are a forest");
            return Ok(nuclei.into_iter().map(|unit| scores[unit] as f64).collect());
        };
        let units = given.scored(analysis.documents()).map_err(Error::DiscourseTree)?;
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

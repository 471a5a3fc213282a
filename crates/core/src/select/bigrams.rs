//! The concepts of Gillick and Favre (2009): pairs of adjacent stems, not both stop words.
//!
//! One weighs the number of documents that hold it, or of sentences where there is one document. Each of
//! those counts by the best score of its sentences that hold it.

use foldhash::HashMap;

use super::Selection;
use crate::analysis::Token;
use crate::sparse::Matrix;

/// Each sentence's concepts, and their weights.
pub struct Bigrams {
    pub held: Matrix,
    pub weights: Vec<f64>,
}

impl Bigrams {
    /// Those of the wanted sentences that at least `least` sources hold, or else those that most hold.
    pub fn of(selection: &Selection, least: usize, wanted: impl Fn(usize) -> bool) -> Self {
        let (analysis, mut ids) = (selection.analysis(), HashMap::default());
        let mut bigrams = |i| {
            let tokens = if wanted(i) { analysis.tokens(i) } else { &[] };
            let pairs = tokens.windows(2).filter(|pair| !pair[1].after_pause);
            let concepts =
                pairs.filter(|pair| !pair.iter().all(|token| analysis.is_stop(token.term)));
            let id = |pair: &[Token]| {
                let next = ids.len();
                *ids.entry((pair[0].term, pair[1].term)).or_insert(next)
            };
            concepts.map(id).collect::<Vec<_>>()
        };
        let rows: Vec<_> = (0..analysis.len()).map(&mut bigrams).collect();
        let held = Matrix::of_counts(ids.len(), rows.into_iter().map(Vec::into_iter), |_| true);

        let several = analysis.documents().len() > 1;
        let source = |i: usize| if several { analysis.sentences()[i].document } else { i };
        let (mut counts, mut weights) = (vec![0; ids.len()], vec![0.0; ids.len()]);
        let mut votes = vec![(usize::MAX, 0.0); ids.len()];
        for (i, &score) in selection.scores().iter().enumerate() {
            for concept in held.columns(i) {
                if votes[concept].0 != source(i) {
                    votes[concept] = (source(i), 0.0);
                    counts[concept] += 1;
                }
                weights[concept] += (score - votes[concept].1).max(0.0);
                votes[concept].1 = score.max(votes[concept].1);
            }
        }
        let least = least.min(counts.iter().copied().max().unwrap_or(0));
        Self { held: held.map(|concept, _| f64::from(counts[concept] >= least)), weights }
    }
}

//! Features of a term, from which the default learner predicts whether a summary will use it.

use gistmill_nn::Matrix;

use super::Topic;

/// How many there are. Stored models depend on their number and order.
pub const COUNT: usize = 16;
/// How many of them come before those that are 0 without a query.
pub const GENERAL: usize = 12;
/// The index of the one that says whether a title has the term.
pub const IN_TITLE: usize = 2;

/// A term's statistics, from one pass over the text.
#[derive(Clone, Copy, Default)]
struct TermStatistics {
    count: f32,
    first: u32,
    last: u32,
    /// Its earliest position in any document.
    earliest: u32,
    /// Sums and maxima over its uses: of the sentence's score, and of its nearness to the query.
    score: f32,
    best: f32,
    near: f32,
    nearest: f32,
}

/// Rises from 0 towards 1, and is 0.5 at `half`. It is much faster than a logarithm.
#[inline]
fn saturate(value: f32, half: f32) -> f32 {
    value / (value + half)
}

/// A row for each term.
pub fn extract(topic: &Topic) -> Matrix {
    let (analysis, gist) = (topic.analysis(), topic.gist());
    let best = gist.scores.iter().copied().fold(f64::MIN_POSITIVE, f64::max);
    let unused =
        TermStatistics { first: u32::MAX, earliest: u32::MAX, ..TermStatistics::default() };
    let (mut uses, mut all_near) = (vec![unused; analysis.term_count()], 1e-9);
    for (i, sentence) in analysis.sentences().iter().enumerate() {
        let score = (gist.scores[i] / best) as f32;
        let near =
            topic.proximity().map_or(0.0, |near| (near[0][i] * near[1][i] + 1e-4).powi(2) as f32);
        all_near += near * analysis.tokens(i).len() as f32;
        let greater = |a: f32, b: f32| if a > b { a } else { b };
        for token in analysis.tokens(i) {
            let term = &mut uses[token.term.index()];
            (term.count, term.score, term.best) =
                (term.count + 1.0, term.score + score, greater(score, term.best));
            (term.first, term.last) = (term.first.min(i as u32), i as u32);
            term.earliest = term.earliest.min(sentence.depth as u32);
            if near > 0.0 {
                (term.near, term.nearest) = (term.near + near, greater(near, term.nearest));
            }
        }
    }
    let mut marks = vec![(0.0, 0.0); uses.len()];
    analysis.title_terms().iter().for_each(|term| marks[term.index()].0 = 1.0);
    topic
        .context
        .query
        .iter()
        .flat_map(|query| &query.terms)
        .for_each(|(term, _)| marks[term.index()].1 = 1.0);

    let (words, sentences) = (analysis.token_count() as f32, analysis.len() as f32);
    let mut table = Matrix::with_capacity(uses.len(), COUNT);
    for ((uses, term), (in_title, in_query)) in uses.iter().zip(analysis.terms()).zip(marks) {
        let first = uses.first.min(uses.last) as f32;
        let row: [f32; COUNT] = [
            term.stop.into(),
            term.numeric.into(),
            in_title,
            saturate(uses.count, 2.0),
            saturate(uses.count, 20.0),
            saturate(uses.count, 0.01 + words / 200.0),
            saturate(uses.earliest as f32, 4.0),
            first / sentences,
            (uses.last as f32 - first) / sentences,
            saturate(uses.score, 1.5),
            uses.best,
            uses.score / uses.count.max(1.0),
            in_query,
            saturate(uses.near, all_near / 300.0),
            uses.near / uses.count.max(1.0),
            uses.nearest,
        ];
        table.push(&row);
    }
    table
}

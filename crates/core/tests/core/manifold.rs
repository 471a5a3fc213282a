//! Manifold ranking and its diversity penalty, against worked values and the dense definition.

use gistmill_core::Query;
use gistmill_core::graph::{Side, Weights, walks};
use gistmill_core::rank::{Context, Manifold};
use gistmill_core::select::{Diversity, Selection};
use gistmill_core::{Budget, Document, Ranker, Selector};

use crate::support::{Full, analyze, assert_close, cosine, document, random_sentences, vectors};

fn worked_graph() -> Full {
    let edges = [(0, 1, 0.5), (0, 2, 0.2), (0, 3, 0.1), (1, 2, 0.4), (2, 3, 0.3)];
    Full::of(4, |i, j| {
        edges
            .iter()
            .find(|edge| (edge.0, edge.1) == (i.min(j), i.max(j)))
            .map_or(0.0, |edge| edge.2)
    })
}

/// Each pick and its score when it was taken, on the scale of `scores`. Node 0 is the topic.
fn penalized(graph: &Full, scores: &[f64], penalty: f64) -> Vec<(usize, f64)> {
    let documents = [Document::from_sentences((0..scores.len()).map(|i| format!("s{i}")))];
    let (analysis, degrees) = (analyze(&documents), graph.degrees(Side::Both));
    let ranking = scores.to_vec().into();
    let mut selection =
        Selection::new(Context::of(&analysis), &ranking, Budget::Sentences(5).limit(&analysis));
    Diversity { penalty, ..Diversity::default() }.select_with(&mut selection, |i, visit| {
        let linked = (1..graph.size()).filter(|&j| degrees[j] > 0.0);
        linked.for_each(|j| visit(j - 1, graph.0[j][i + 1] / degrees[j]));
    });
    let best = scores.iter().copied().fold(0.0, f64::max);
    selection.picks().iter().map(|pick| (pick.sentence, pick.gain * best)).collect()
}

#[test]
fn spread_and_penalty_match_the_worked_values() {
    let scores = walks::spread(&worked_graph(), 0.6);
    assert_close(&scores, &[0.5139, 0.2254, 0.1639, 0.1037], 5e-5);
    let picks = penalized(&worked_graph(), &scores[1..], 8.0);
    assert_eq!(picks.iter().map(|pick| pick.0).collect::<Vec<_>>(), [0, 2, 1]);
    // The third node stood at -0.6375 until the fourth, its neighbour, was taken as well.
    let third = picks[2].1 + 8.0 * (0.3 / 0.9) * scores[3];
    assert_close(&[picks[1].1, third], &[0.1037, -0.6375], 1e-4);
}

#[test]
fn manifold_equals_its_dense_definition() {
    for (seed, size, vocabulary) in [(1, 15, 40), (2, 450, 800)] {
        let mut nodes = random_sentences(seed, size + 1, vocabulary);
        nodes[0] = vec![nodes[1][0], vocabulary];
        nodes[2].push(vocabulary);
        let documents: Vec<_> = nodes[1..].chunks(4).flat_map(document).collect();
        let analysis = analyze(&documents);
        let query = Query::new(&format!("w{} w{vocabulary}", nodes[1][0]), &analysis);
        let context = Context { query: query.as_ref(), ..Context::of(&analysis) };

        let vectors = vectors(&nodes, |n, df| 1.0 + (n / df).ln());
        let weight = |i: usize, j: usize| if i.div_ceil(4) == j.div_ceil(4) { 0.3 } else { 1.0 };
        let graph = Full::of(size + 1, |i, j| weight(i, j) * cosine(&vectors[i], &vectors[j]));
        let scores = Manifold::default().rank(&context).unwrap().scores;
        assert_close(&scores, &walks::spread(&graph, 0.6)[1..], 1e-8);

        let limit = Budget::Sentences(5).limit(&analysis);
        let ranking = scores.clone().into();
        let mut selection = Selection::new(context, &ranking, limit);
        Diversity::default().select(&mut selection);
        let expected = penalized(&graph, &scores, 8.0).into_iter().map(|pick| pick.0);
        assert!(selection.picks().iter().map(|pick| pick.sentence).eq(expected));
    }
}

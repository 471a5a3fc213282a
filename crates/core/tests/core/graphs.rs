//! Graph ranking: the worked values, and the fast products against dense ones.

use gistmill_core::graph::Direction::{self, Backward, Forward, Undirected};
use gistmill_core::graph::{self, Side, Weights, walks};
use gistmill_core::rank::TextRankVariant::{self, Authority, Hub, Pagerank, Power, Weakness};
use gistmill_core::rank::{LexRank, LexRankVariant, TextRank};
use nalgebra::{DMatrix, DVector};

use crate::support::*;

/// A short text takes the dense operator and a long one the factored.
const SIZES: [usize; 5] = [1, 2, 9, 40, 420];

fn worked_scores(variant: TextRankVariant, direction: Direction) -> Vec<f64> {
    let upper = [[0.0, 0.5, 0.2, 0.1], [0.0, 0.0, 0.4, 0.0], [0.0, 0.0, 0.0, 0.3], [0.0; 4]];
    let weights = Full::of(4, |i, j| upper[i.min(j)][i.max(j)]);
    TextRank { variant, direction, ..TextRank::default() }.scores(&weights, &weights.above(0.0))
}

fn overlaps(sentences: &[Vec<usize>]) -> Full {
    let words: Vec<Vec<f64>> = vectors(sentences, |_, _| 1.0)
        .iter()
        .map(|v| v.iter().map(|x| x.min(1.0)).collect())
        .collect();
    Full::of(sentences.len(), |i, j| {
        let divisor = (sentences[i].len() as f64).ln() + (sentences[j].len() as f64).ln();
        if divisor == 0.0 { 0.0 } else { dot(&words[i], &words[j]) / divisor }
    })
}

/// Solves `(I - μ Mᵀ) p = (1 - μ) / n`, where an empty row of M is uniform.
fn solve_walk(weights: &Full, damping: f64) -> Vec<f64> {
    let (n, totals) = (weights.0.len(), weights.degrees(Side::Both));
    let step = |from: usize, to: usize| {
        if totals[from] > 0.0 { weights.0[from][to] / totals[from] } else { 1.0 / n as f64 }
    };
    let system = DMatrix::from_fn(n, n, |i, j| f64::from(i == j) - damping * step(j, i));
    system.lu().solve(&DVector::repeat(n, (1.0 - damping) / n as f64)).unwrap().as_slice().into()
}

#[test]
fn lexrank_gives_the_corrected_worked_vector() {
    let expected = [0.231289, 0.216572, 0.207704, 0.251944, 0.092490];
    assert_close(&walks::stationary(&worked_transitions(), 0.85, &[1.0; 5]), &expected, 1e-6);
}

#[test]
fn textrank_gives_the_worked_values() {
    let cases = [
        (Authority, Forward, [0.0, 0.7792, 0.5898, 0.2121]),
        (Hub, Forward, [0.9078, 0.4050, 0.1092, 0.0]),
        (Power, Forward, [0.7969, 0.2750, 0.2500, 0.0]),
        (Weakness, Forward, [0.0, 0.2500, 0.5250, 0.5394]),
        (Pagerank, Forward, [0.1500, 0.2297, 0.3771, 0.4865]),
        (Pagerank, Backward, [0.4973, 0.2892, 0.2456, 0.1500]),
        (Pagerank, Undirected, [1.0496, 1.1582, 1.1927, 0.5995]),
    ];
    for (variant, direction, expected) in cases {
        assert_close(&worked_scores(variant, direction), &expected, 6e-5);
    }
}

#[test]
fn textrank_symmetries_are_exact() {
    for (size, weighted) in [(30, true), (30, false), (420, true)] {
        let documents = document(&random_sentences(7, size, 900));
        let analysis = analyze(&documents);
        let rank = |variant, direction| {
            scores(&TextRank { variant, direction, weighted, damping: 0.85 }, &analysis)
        };
        for (one, other) in
            [(Authority, Hub), (Hub, Authority), (Power, Weakness), (Weakness, Power)]
        {
            assert_eq!(rank(one, Forward), rank(other, Backward));
            assert_eq!(rank(one, Undirected), rank(other, Undirected));
        }
    }
}

#[test]
fn fast_products_equal_dense_ones() {
    for (seed, size) in SIZES.into_iter().cycle().take(15).enumerate() {
        let sentences = random_sentences(seed as u64, size, 300);
        let documents = document(&sentences);
        let analysis = analyze(&documents);
        let lengths: Vec<_> = sentences.iter().map(Vec::len).collect();
        let pairs = [
            (graph::dot_products(analysis.vectors()), Full::cosines(&sentences), 1e-13),
            (
                graph::overlaps(&analysis.counts().map(|_, _| 1.0), &lengths),
                overlaps(&sentences),
                1e-7,
            ),
        ];
        let mut rng = fastrand::Rng::with_seed(1);
        let v: Vec<_> = (0..size).map(|_| rng.f64()).collect();
        for (fast, dense, tolerance) in pairs {
            for side in [Side::Earlier, Side::Later, Side::Both] {
                let (mut actual, mut expected) = (vec![0.0; size], vec![0.0; size]);
                fast.apply(side, &v, &mut actual);
                dense.apply(side, &v, &mut expected);
                assert_close(&actual, &expected, tolerance);
            }
        }
    }
}

#[test]
fn every_lexrank_equals_its_dense_definition() {
    for size in SIZES {
        let sentences = random_sentences(size as u64, size, 2000);
        let (documents, cosines) = (document(&sentences), Full::cosines(&sentences));
        let rank = |variant, threshold| {
            scores(
                &LexRank { variant, damping: 0.8, threshold, ..LexRank::default() },
                &analyze(&documents),
            )
        };
        assert_close(&rank(LexRankVariant::Continuous, 0.1), &solve_walk(&cosines, 0.8), 1e-9);
        for threshold in [0.0, 0.1, 0.4] {
            let edges = cosines.above(threshold);
            assert_close(
                &rank(LexRankVariant::Thresholded, threshold),
                &solve_walk(&edges, 0.8),
                1e-9,
            );
            assert_eq!(rank(LexRankVariant::Degree, threshold), edges.degrees(Side::Both));
        }
    }
}

#[test]
fn every_textrank_equals_its_run_on_the_dense_graph() {
    for size in [9, 420] {
        let sentences = random_sentences(3, size, 500);
        let (documents, weights) = (document(&sentences), overlaps(&sentences));
        let (analysis, edges) = (analyze(&documents), weights.above(0.0));
        for variant in [Pagerank, Authority, Hub, Power, Weakness] {
            for direction in [Undirected, Forward, Backward] {
                for (weighted, weights) in [(true, &weights), (false, &edges)] {
                    let ranker = TextRank { variant, direction, weighted, damping: 0.85 };
                    assert_close(
                        &scores(&ranker, &analysis),
                        &ranker.scores(weights, &edges),
                        1e-6,
                    );
                }
            }
        }
    }
}

//! Selectors against worked values, plain greedy search and brute force.

use std::collections::{BTreeMap, BTreeSet};

use gistmill_core::graph::{Side, Weights};
use gistmill_core::rank::Context;
use gistmill_core::select::*;
use gistmill_core::{Budget, Document};

use crate::support::*;

/// Sentences that differ, so that none is refused as a repeat and few gains tie.
fn distinct(seed: u64, count: usize, vocabulary: usize) -> Vec<Vec<usize>> {
    let mut sentences = random_sentences(seed, count, vocabulary);
    for (index, sentence) in sentences.iter_mut().enumerate() {
        sentence.truncate(12);
        sentence.extend([index % 3, index % 5, vocabulary + index]);
    }
    sentences
}

/// Checks that each pick gives the best `value` that any sentence could, given those before it.
#[track_caller]
fn assert_greedy(picks: &[usize], count: usize, value: impl Fn(&[usize]) -> f64) {
    assert!(!picks.is_empty());
    for step in 0..picks.len() {
        let with = |next: usize| value(&[&picks[..step], &[next]].concat());
        let best =
            (0..count).filter(|i| !picks[..step].contains(i)).map(with).fold(f64::MIN, f64::max);
        assert!(with(picks[step]) > best - 1e-9, "step {step} of {picks:?}");
    }
}

fn sum(vectors: &[Vec<f64>], set: &[usize]) -> Vec<f64> {
    (0..vectors[0].len()).map(|word| set.iter().map(|&i| vectors[i][word]).sum()).collect()
}

#[test]
fn mmr_gives_the_worked_order_and_gains() {
    let (m, p) = (worked_transitions().0, [0.231289, 0.216572, 0.207704, 0.251944, 0.092490]);
    let documents = [Document::from_sentences(["a", "b", "c", "d", "e"])];
    let analysis = analyze(&documents);
    let ranking = p.to_vec().into();
    let mut selection =
        Selection::new(Context::of(&analysis), &ranking, Budget::Sentences(5).limit(&analysis));
    // The example leaves its scores unscaled, so λ is scaled with them.
    Mmr { lambda: 0.1 / p[3], ..Mmr::default() }.select_with(&mut selection, |i, nearest| {
        nearest
            .iter_mut()
            .enumerate()
            .for_each(|(j, nearest)| *nearest = nearest.max((m[i][j] + m[j][i]) / 2.0));
    });
    let (order, gains): (Vec<_>, Vec<_>) =
        selection.picks().iter().map(|pick| (pick.sentence, pick.gain * p[3])).unzip();
    assert_eq!(order, [3, 1, 0, 2, 4]);
    assert_close(&gains, &[0.2519, 0.2166, 0.1813, 0.1577, 0.0475], 6e-5);
}

#[test]
fn mmr_takes_the_least_redundant_of_equal_scores() {
    let sentences = distinct(1, 25, 12);
    let (documents, cosines) = (document(&sentences), Full::cosines(&sentences));
    let chosen = picks(&Mmr::default(), &analyze(&documents), Budget::Sentences(10));
    assert_greedy(&chosen, 25, |set| {
        -set.iter().map(|&j| cosines.0[set[set.len() - 1]][j]).fold(0.0, f64::max)
    });

    let vectors = vectors(&sentences, |n, df| (n / df).ln());
    let units: Vec<Vec<f64>> =
        vectors.iter().map(|v| v.iter().map(|x| x / dot(v, v).sqrt()).collect()).collect();
    let whole = Mmr { redundancy: Redundancy::Whole, ..Mmr::default() };
    let chosen = picks(&whole, &analyze(&documents), Budget::Sentences(10));
    assert_greedy(&chosen, 25, |set| {
        -cosine(&units[set[set.len() - 1]], &sum(&units, &set[..set.len() - 1]))
    });
}

#[test]
fn exact_coverage_equals_brute_force() {
    for seed in 0..20 {
        let sentences = distinct(seed, 10, 7);
        let bigrams: Vec<BTreeSet<_>> = sentences.iter().map(|s| s.windows(2).collect()).collect();
        let mut weights = BTreeMap::new();
        bigrams.iter().flatten().for_each(|&bigram| *weights.entry(bigram).or_insert(0) += 1);
        let value = |set: &[usize]| {
            let covered: BTreeSet<_> = set.iter().flat_map(|&i| &bigrams[i]).collect();
            covered
                .into_iter()
                .map(|bigram| weights[bigram])
                .filter(|&weight| weight >= 2)
                .sum::<usize>()
        };
        let sets =
            (0..1 << 10).map(|bits| (0..10).filter(|i| bits >> i & 1 == 1).collect::<Vec<_>>());
        let best = sets
            .filter(|set| set.iter().map(|&i| sentences[i].len()).sum::<usize>() <= 28)
            .map(|set| value(&set))
            .max();

        let (documents, coverage) = (document(&sentences), Coverage { min_count: 2, min_words: 0 });
        let found = |selector: &dyn Selector| {
            value(&picks(selector, &analyze(&documents), Budget::Words(28)))
        };
        assert!(Some(found(&coverage)) <= best && Some(found(&coverage) * 2) >= best);
        assert_eq!(Some(found(&ExactCoverage { coverage, ..ExactCoverage::default() })), best);
    }
}

#[test]
fn coverage_counts_documents_where_there_are_several() {
    let documents = [
        ["a b one", "a b two", "a b three"],
        ["x y four", "five", "six"],
        ["x y seven", "eight", "nine"],
    ];
    let documents = documents.map(Document::from_sentences);
    assert_eq!(picks(&Coverage::default(), &analyze(&documents), Budget::Sentences(1)), [3]);
}

#[test]
fn lazy_submodular_equals_plain_greedy() {
    for seed in 0..5 {
        let sentences = distinct(seed, 30, 40);
        let (documents, cosines) = (document(&sentences), Full::cosines(&sentences));
        let totals = cosines.degrees(Side::Both);
        let objective = |set: &[usize]| {
            let covered = (0..30).map(|i| {
                set.iter().map(|&j| cosines.0[i][j]).sum::<f64>().min(5.0 / 30.0 * totals[i])
            });
            covered.sum::<f64>() + 6.0 * set.iter().map(|&j| totals[j] / 30.0).sum::<f64>().sqrt()
        };
        let one_cluster = Submodular { clusters: 0.0, ..Submodular::default() };
        assert_greedy(
            &picks(&one_cluster, &analyze(&documents), Budget::Sentences(8)),
            30,
            objective,
        );
    }
}

#[test]
fn submodular_draws_on_each_cluster() {
    let sentences =
        ["owl hunt night", "owl hunt mice", "owl hunt voles", "fox dig earth", "fox dig dens"];
    let documents = [Document::from_sentences(sentences)];
    let selector = Submodular { clusters: 0.4, saturation: 1e-6, ..Submodular::default() };
    let chosen = picks(&selector, &analyze(&documents), Budget::Sentences(2));
    assert_eq!(chosen.iter().filter(|&&i| i < 3).count(), 1);
}

#[test]
fn kl_sum_lowers_the_divergence_most_at_each_step() {
    for seed in 0..5 {
        let sentences = distinct(seed, 30, 40);
        let counts = vectors(&sentences, |_, _| 1.0);
        let input = sum(&counts, &Vec::from_iter(0..30));
        let closeness = |set: &[usize]| {
            let smoothed = input
                .iter()
                .zip(sum(&counts, set))
                .filter(|(p, _)| **p > 0.0)
                .map(|(p, q)| (p, q + 1.0));
            let total: f64 = smoothed.clone().map(|(_, q)| q).sum();
            smoothed.map(|(p, q)| p * (q / total).ln()).sum()
        };
        assert_greedy(
            &picks(&KlSum::default(), &analyze(&document(&sentences)), Budget::Sentences(8)),
            30,
            closeness,
        );
    }
}

#[test]
fn sumbasic_moves_on_from_words_that_it_has_used() {
    // p(a) = 4/12, then 1/9; p(b) = 3/12.
    let documents = [Document::from_sentences(["a c d", "a a", "b b", "a e", "b f g"])];
    assert_eq!(picks(&SumBasic {}, &analyze(&documents), Budget::Sentences(2)), [1, 2]);
}

#[test]
fn greedy_centroid_brings_the_summary_closest_at_each_step() {
    let sentences = distinct(4, 30, 40);
    let vectors = vectors(&sentences, |n, df| (n / df).ln());
    let centroid = sum(&vectors, &Vec::from_iter(0..30));
    let chosen = picks(
        &GreedyCentroid { floor: 0.0 },
        &analyze(&document(&sentences)),
        Budget::Sentences(8),
    );
    assert_greedy(&chosen, 30, |set| cosine(&sum(&vectors, set), &centroid));
}

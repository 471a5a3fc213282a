//! The rankers that are not graph walks.

use gistmill_core::rank::{
    Centroid, Context, Lead, Lsa, Luhn, PacSum, SignatureTest, TfIdf, TopicSignature,
};
use gistmill_core::{Analysis, Corpus, Document, Language, Ranker};
use nalgebra::DMatrix;

use crate::support::*;

fn of_sentences(ranker: &dyn Ranker, sentences: &[&str]) -> Vec<f64> {
    scores(ranker, &analyze(&[Document::from_sentences(sentences)]))
}

#[test]
fn lead_takes_each_documents_first_sentence_in_turn() {
    let documents = [Document::from_sentences(["a", "b"]), Document::from_sentences(["c", "d"])];
    assert_eq!(scores(&Lead {}, &analyze(&documents)), [1.0, 0.5, 1.0, 0.5]);
}

#[test]
fn luhn_scores_the_best_cluster() {
    let sentences = ["s a s s b c s", "s d e f g s", "s h i j k l s", "m n"];
    assert_eq!(of_sentences(&Luhn::default(), &sentences), [16.0 / 7.0, 4.0 / 6.0, 1.0, 0.0]);
}

#[test]
fn tfidf_is_the_mean_weight_of_a_sentences_words() {
    let (a, b) = (3.0 * 1.5_f64.ln(), 3.0_f64.ln());
    assert_close(
        &of_sentences(&TfIdf {}, &["a a b", "a", "c d"]),
        &[(2.0 * a + b) / 3.0, a, b],
        1e-12,
    );
}

#[test]
fn centroid_sums_the_heavy_words_once_each() {
    let a = 4.0 * 1.5_f64.ln() / 3.0;
    assert_close(
        &of_sentences(&Centroid { threshold: 0.9 }, &["a a a b", "a", "c"]),
        &[a, a, 0.0],
        1e-12,
    );
}

#[test]
fn signature_holds_only_words_that_are_commoner_than_in_the_corpus() {
    let documents =
        [Document::from_sentences(["owl ".repeat(20), "owl cat".into(), "cat dog".into()])];
    let corpus =
        Corpus::new(vec![Document::from_sentences(["cat ".repeat(900), "dog ".repeat(100)])]);
    let analysis = analyze(&documents);
    for variant in
        [SignatureTest::LikelihoodRatio, SignatureTest::MutualInformation, SignatureTest::Pointwise]
    {
        let ranker = TopicSignature { variant, ..TopicSignature::default() };
        let ranking =
            ranker.rank(&Context { corpus: Some(&corpus), ..Context::of(&analysis) }).unwrap();
        assert_eq!(ranking.scores, [1.0, 0.5, 0.0]);
    }
}

#[test]
fn english_signature_needs_no_corpus() {
    let filler = "It was so. ".repeat(300);
    let documents = [Document::from_sentences([
        "Cordgrass grows.",
        "People think.",
        "Cordgrass spreads.",
        &filler,
    ])];
    assert_eq!(
        scores(&TopicSignature::default(), &Analysis::new(&documents, Language::ENGLISH))[..2],
        [0.5, 0.0]
    );
}

#[test]
fn pacsum_equals_its_dense_definition() {
    for (seed, size, vocabulary) in [(1, 12, 60), (2, 30, 2), (3, 420, 900)] {
        let mut sentences = random_sentences(seed, size, vocabulary);
        if vocabulary == 2 {
            sentences.iter_mut().for_each(|sentence| sentence.push(0));
        }
        let vectors = vectors(&sentences, |n, df| ((n - df + 0.5) / (df + 0.5)).ln());
        let e = |i: usize, j: usize| if i == j { 1.0 } else { dot(&vectors[i], &vectors[j]) };
        let e: Vec<Vec<f64>> = (0..size).map(|i| (0..size).map(|j| e(i, j)).collect()).collect();
        let least = e.iter().flatten().copied().fold(f64::MAX, f64::min);
        let most = e.iter().flatten().copied().fold(0.0, f64::max);
        for beta in [0.0, 0.05] {
            let sum = |part: &[f64]| {
                part.iter().map(|e| (e - least - beta * (most - least)).max(0.0)).sum::<f64>()
            };
            let expected: Vec<_> =
                (0..size).map(|i| 0.3 * sum(&e[i][i + 1..]) - 0.7 * sum(&e[i][..i])).collect();
            assert_close(
                &scores(&PacSum { lambda1: 0.7, beta }, &analyze(&document(&sentences))),
                &expected,
                1e-9,
            );
        }
    }
}

#[test]
fn lsa_equals_a_full_singular_value_decomposition() {
    for (size, dimensions) in [(2, 5), (12, 1), (30, 3), (150, 3), (150, 10)] {
        let sentences = random_sentences(size as u64, size, 120);
        let vectors = vectors(&sentences, |n, df| (n / df).ln());
        let svd = DMatrix::from_fn(size, vectors[0].len(), |i, j| vectors[i][j]).svd(true, false);
        let (u, sigma) = (svd.u.unwrap(), svd.singular_values);
        let length = |i| {
            (0..dimensions.min(size)).map(|k| (sigma[k] * u[(i, k)]).powi(2)).sum::<f64>().sqrt()
        };
        let expected: Vec<_> = (0..size).map(length).collect();
        assert_close(
            &scores(&Lsa { dimensions }, &analyze(&document(&sentences))),
            &expected,
            1e-6,
        );
    }
}

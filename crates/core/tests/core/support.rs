//! Random documents, and plain dense mathematics to compare with.

use gistmill_core::graph::{Graph, Side, Weights};
use gistmill_core::rank::Context;
use gistmill_core::select::Selection;
use gistmill_core::{Analysis, Budget, Document, Language, Ranker, Selector};

/// Sentences of made-up words with skewed frequencies and lengths, some of one word.
pub fn random_sentences(seed: u64, count: usize, vocabulary: usize) -> Vec<Vec<usize>> {
    let mut rng = fastrand::Rng::with_seed(seed);
    let mut sentence = || {
        let length = if rng.usize(..12) == 0 { rng.usize(1..150) } else { rng.usize(1..14) };
        (0..length).map(|_| (rng.f64().powi(2) * vocabulary as f64) as usize).collect()
    };
    (0..count).map(|_| sentence()).collect()
}

pub fn document(sentences: &[Vec<usize>]) -> [Document; 1] {
    let text =
        |words: &Vec<usize>| words.iter().map(|word| format!("w{word} ")).collect::<String>();
    [Document::from_sentences(sentences.iter().map(text))]
}

pub fn analyze(documents: &[Document]) -> Analysis<'_> {
    Analysis::new(documents, Language::UNDETERMINED)
}

pub fn scores(ranker: &dyn Ranker, analysis: &Analysis) -> Vec<f64> {
    ranker.rank(&Context::of(analysis)).unwrap().scores
}

/// The selector's own picks, in its order.
pub fn picks(selector: &dyn Selector, analysis: &Analysis, budget: Budget) -> Vec<usize> {
    let ranking = vec![1.0; analysis.len()].into();
    let mut selection = Selection::new(Context::of(analysis), &ranking, budget.limit(analysis));
    selector.select(&mut selection);
    selection.picks().iter().map(|pick| pick.sentence).collect()
}

/// Each sentence's word counts times `idf(sentences, sentences with the word)`.
pub fn vectors(sentences: &[Vec<usize>], idf: impl Fn(f64, f64) -> f64) -> Vec<Vec<f64>> {
    let width = sentences.iter().flatten().max().unwrap() + 1;
    let holders =
        |word| sentences.iter().filter(|sentence| sentence.contains(&word)).count() as f64;
    let idf: Vec<_> =
        (0..width).map(|word| idf(sentences.len() as f64, holders(word).max(1.0))).collect();
    let vector = |sentence: &Vec<usize>| {
        let mut vector = vec![0.0; width];
        sentence.iter().for_each(|&word| vector[word] += idf[word]);
        vector
    };
    sentences.iter().map(vector).collect()
}

pub fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

pub fn cosine(a: &[f64], b: &[f64]) -> f64 {
    dot(a, b) / (dot(a, a) * dot(b, b)).sqrt().max(1e-300)
}

/// A matrix with every entry written out.
pub struct Full(pub Vec<Vec<f64>>);

impl Full {
    /// Without a diagonal.
    pub fn of(size: usize, weight: impl Fn(usize, usize) -> f64) -> Self {
        Self(
            (0..size)
                .map(|i| (0..size).map(|j| if i == j { 0.0 } else { weight(i, j) }).collect())
                .collect(),
        )
    }

    pub fn cosines(sentences: &[Vec<usize>]) -> Self {
        let vectors = vectors(sentences, |n, df| (n / df).ln());
        Self::of(sentences.len(), |i, j| cosine(&vectors[i], &vectors[j]))
    }

    pub fn above(&self, threshold: f64) -> Self {
        Self::of(self.0.len(), |i, j| f64::from(self.0[i][j] > threshold))
    }
}

impl Weights for Full {
    fn size(&self) -> usize {
        self.0.len()
    }

    fn apply(&self, side: Side, v: &[f64], out: &mut [f64]) {
        for (i, row) in self.0.iter().enumerate() {
            let counts = |&j: &usize| side != if j < i { Side::Later } else { Side::Earlier };
            out[i] = (0..v.len()).filter(counts).map(|j| row[j] * v[j]).sum();
        }
    }
}

impl Graph for Full {
    fn size(&self) -> usize {
        self.0.len()
    }

    fn outgoing(&self, v: &[f64], out: &mut [f64]) {
        self.apply(Side::Both, v, out);
    }

    fn incoming(&self, v: &[f64], out: &mut [f64]) {
        Self::of(v.len(), |i, j| self.0[j][i]).apply(Side::Both, v, out);
    }
}

/// The transition matrix of the worked LexRank and MMR examples.
pub fn worked_transitions() -> Full {
    let rows = [
        [0.0, 0.5, 0.0, 0.4, 0.1],
        [0.5, 0.0, 0.5, 0.0, 0.0],
        [0.0, 0.5, 0.0, 0.5, 0.0],
        [0.4, 0.0, 0.4, 0.0, 0.2],
        [0.3, 0.0, 0.0, 0.7, 0.0],
    ];
    Full(rows.map(Vec::from).into())
}

#[track_caller]
pub fn assert_close(actual: &[f64], expected: &[f64], tolerance: f64) {
    assert_eq!(actual.len(), expected.len());
    for (index, (a, b)) in actual.iter().zip(expected).enumerate() {
        assert!((a - b).abs() <= tolerance * b.abs().max(1.0), "at {index}: {a} is not {b}");
    }
}

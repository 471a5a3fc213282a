//! Sentence embeddings, which compare sentences by meaning and not by their words.

use crate::analysis::Analysis;
use crate::error::Error;
use crate::language::Language;
use crate::sparse::Matrix;

/// Gives texts vectors, whose cosine says how alike their meanings are.
pub trait Embedder: Send + Sync {
    /// A vector for each text, all of one size and of any length.
    fn embed(&self, texts: &[&str], language: Language) -> Result<Vec<Vec<f32>>, Error>;
}

/// The embeddings of an input, as unit vectors whose products are (1 + cosine) / 2. A graph can have no
/// negative weight, and in this form it need still not be built.
#[derive(Debug, Clone)]
pub struct Embeddings {
    /// A row for each sentence.
    pub sentences: Matrix,
    /// The query's vector, if there is a query.
    pub query: Option<Vec<f64>>,
    /// The vector of the sentences' mean.
    pub centre: Vec<f64>,
}

/// A vector with no direction is as far from all others as a right angle.
fn unit(vector: impl Iterator<Item = f64>) -> Vec<f64> {
    let vector: Vec<_> = vector.map(|value| if value.is_finite() { value } else { 0.0 }).collect();
    let length =
        vector.iter().map(|value| value * value).sum::<f64>().sqrt().max(f64::MIN_POSITIVE);
    vector.iter().map(|value| value / length).collect()
}

fn lifted(vector: &[f64]) -> Vec<f64> {
    vector.iter().chain(&[1.0]).map(|value| value * std::f64::consts::FRAC_1_SQRT_2).collect()
}

impl Embeddings {
    /// The cosine that a product of two of these vectors stands for.
    pub fn cosine(product: f64) -> f64 {
        2.0 * product - 1.0
    }

    /// The product that stands for a cosine.
    pub fn product(cosine: f64) -> f64 {
        (1.0 + cosine) / 2.0
    }

    /// Embeds the input and the query.
    pub(crate) fn new(
        embedder: &dyn Embedder,
        analysis: &Analysis,
        query: Option<&str>,
    ) -> Result<Self, Error> {
        let texts: Vec<_> = (0..analysis.len()).map(|i| analysis.line(i)).collect();
        let texts: Vec<_> = texts.iter().map(String::as_str).chain(query).collect();
        let vectors = embedder.embed(&texts, analysis.language())?.into_iter();
        let mut vectors: Vec<_> =
            vectors.map(|vector| unit(vector.into_iter().map(f64::from))).collect();
        let query = query.and_then(|_| vectors.pop()).as_deref().map(lifted);
        let width = vectors.first().map_or(0, Vec::len);
        let centre =
            unit((0..width).map(|column| vectors.iter().map(|vector| vector[column]).sum()));
        let rows = vectors.iter().map(|vector| lifted(vector).into_iter().enumerate());
        Ok(Self { sentences: Matrix::from_rows(width + 1, rows), query, centre: lifted(&centre) })
    }

    /// Each sentence's cosine with one of these vectors.
    pub fn cosines(&self, vector: &[f64]) -> Vec<f64> {
        (0..self.sentences.height()).map(|i| Self::cosine(self.sentences.dot(i, vector))).collect()
    }
}

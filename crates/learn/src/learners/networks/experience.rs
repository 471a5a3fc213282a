//! How like its training texts an input is.
//!
//! A network knows nothing of a kind of text that it never saw, and there it does worse than the
//! untrained method. So it is trusted only as far as the input's shape is usual for one of its data sets.

use gistmill_core::analysis::Term;
use serde::{Deserialize, Serialize};

use super::Words;

/// The logarithms of the usual document's length and of the number of documents; whether it is talk;
/// whether it has a query; the share of its content words that the vocabulary has; and its sentences'
/// mean form, which tells argument from report and from dialogue.
pub type Shape = [f32; 6];

/// The least deviation of each, for a data set in which it hardly varies.
const DEVIATIONS: Shape = [0.35, 0.4, 0.2, 0.2, 0.06, 0.06];
/// Trust ends this many deviations from a data set's mean, and is whole one nearer.
const REACH: f32 = 3.4;

pub(super) fn shape(words: &Words, entries: &[u32]) -> Shape {
    let flags =
        |(term, &entry): (&Term, &u32)| [!term.stop, !term.stop && entry > 0].map(u32::from);
    let flags: Vec<_> = words.terms.iter().zip(entries).map(flags).collect();
    let add = |[all, known]: [u32; 2], &term: &u32| {
        [all + flags[term as usize][0], known + flags[term as usize][1]]
    };
    let [all, known] = words.tokens.iter().fold([1, 1], add);
    let (documents, length) = (words.documents as f32, words.tokens.len().max(1) as f32);
    let form = words.forms.iter().sum::<f32>() / words.forms.len() as f32;
    [
        (length / documents).ln(),
        documents.ln(),
        words.spoken.into(),
        words.asked.into(),
        known as f32 / all as f32,
        form,
    ]
}

/// The mean shape of each data set, and its standard deviation.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Experience(Vec<(Shape, Shape)>);

impl Experience {
    pub fn of(data_sets: impl Iterator<Item = Vec<Shape>>) -> Self {
        let describe = |shapes: Vec<Shape>| {
            let mean = |value: &dyn Fn(&Shape) -> f32| {
                shapes.iter().map(value).sum::<f32>() / shapes.len() as f32
            };
            let centre: Shape = std::array::from_fn(|at| mean(&|shape| shape[at]));
            (
                centre,
                std::array::from_fn(|at| {
                    mean(&|shape| (shape[at] - centre[at]).powi(2)).sqrt().max(DEVIATIONS[at])
                }),
            )
        };
        Self(data_sets.map(describe).collect())
    }

    /// From 0 to 1: how far the networks, and not the untrained method, should decide.
    pub fn trust(&self, shape: Shape) -> f32 {
        let distance = |(centre, deviation): &(Shape, Shape)| {
            (0..shape.len())
                .map(|at| ((shape[at] - centre[at]) / deviation[at]).powi(2))
                .sum::<f32>()
                .sqrt()
        };
        let nearest = self.0.iter().map(distance).fold(f32::INFINITY, f32::min);
        (REACH - nearest).clamp(0.0, 1.0)
    }
}

//! Selectors choose sentences within the budget. There is a file for each published method.
//!
//! Any ranker works with any selector. Those that judge a whole summary by the input's words count
//! each sentence's words in proportion to its score, so uniform scores give the published method.

mod bigrams;
mod centroid;
mod coherent;
mod coverage;
mod diversity;
mod kl_sum;
mod lazy;
mod mmr;
mod queue;
mod selection;
mod submodular;
mod sum_basic;
mod top;
mod vector_sum;

pub use centroid::GreedyCentroid;
pub use coherent::Coherent;
pub use coverage::{Coverage, ExactCoverage};
pub use diversity::Diversity;
pub use kl_sum::KlSum;
pub use mmr::{Mmr, Redundancy};
pub use selection::{Pick, Selected, Selection};
pub use submodular::Submodular;
pub use sum_basic::SumBasic;
pub use top::Top;

/// Chooses sentences. Its public fields are its parameters, as a ranker's are.
pub trait Selector: Send + Sync {
    /// Takes sentences until the budget is spent or none is worth taking.
    fn select(&self, selection: &mut Selection);
}

/// Each term's share of the input's words, with sentences counted by their scores.
fn word_distribution(selection: &Selection) -> Vec<f64> {
    let counts = selection.analysis().counts().sum_rows(|i| selection.scores()[i]);
    let total = counts.iter().sum::<f64>().max(f64::MIN_POSITIVE);
    counts.into_iter().map(|count| count / total).collect()
}

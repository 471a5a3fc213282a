//! Metrics that judge summaries, and the statistics that compare them.
//!
//! ```text
//! Item -> Metric -> statistics -> Sample -> Resampling -> estimates and differences
//! ```
//!
//! A [`Metric`] turns an item into a few numbers that add up over items, and turns their sums into
//! scores. Intervals and paired tests need nothing more, so they are written once. Those that
//! reproduce a tool tokenize for themselves, so a better analyzer never moves their scores.

mod bleu;
pub mod correlation;
mod error;
pub mod extrinsic;
mod meteor;
mod metric;
mod ngrams;
#[cfg(feature = "syntax")]
pub mod parsed;
mod porter;
#[cfg(feature = "neural")]
pub mod pretrained;
mod pyramid;
mod resample;
pub mod rouge;
mod study;
mod suite;
mod tokenize;
mod vocabulary;
mod wordnet;

pub use bleu::Bleu;
pub use error::Error;
pub use meteor::Meteor;
pub use metric::{Cache, Item, Metric, Needs};
pub use pyramid::Pyramid;
pub use resample::{Difference, Estimate, Resampling, Sample};
pub use rouge::Rouge;
pub use study::{Question, Responses, Study, Unit};
pub use suite::{Column, Suite};
pub use tokenize::Tokenize;
pub use wordnet::{Sense, WordNet};

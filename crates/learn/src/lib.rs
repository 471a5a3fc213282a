//! Rankers that learn from example summaries.
//!
//! ```text
//! Context + references -> LabelledExample -> Learner -> Model, which is a Ranker
//! ```
//!
//! All learners share one table of named [`features`], and a model computes only those that it names.
//! The solvers are our own, because the libraries' need memory quadratic in the sentences. Training is
//! seeded and runs on one thread, so the same rows give the same file.

mod auto;
mod error;
mod example;
pub mod features;
mod file;
mod labels;
mod learners;
mod linear;
mod model;
mod solvers;
mod training;

pub use auto::Auto;
pub use error::Error;
pub use example::LabelledExample;
pub use labels::Labels;
pub use learners::Learner;
pub use linear::Linear;
pub use model::{Model, Trained};
pub use training::TrainingConfig;

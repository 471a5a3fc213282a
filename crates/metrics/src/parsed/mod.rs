//! Metrics over parses. A text may be plain, CoNLL-U, or lines of `head|modifier|relation`; only
//! plain text meets our parser, so the scoring can be checked, or done with another parser, without it.

mod basic_elements;
mod depeval;
mod overlap;
mod parsing;
mod quality;
mod units;

pub use basic_elements::BasicElements;
pub use depeval::DepEval;
pub use parsing::Parsing;
pub use quality::{Aspect, Quality};

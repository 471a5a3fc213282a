//! A dependency parser, and the summarization methods that need one.
//!
//! ```text
//! sentence -> tokens -> tags -> heads -> relations and lemmas -> Tree
//! ```
//!
//! Each step is a linear model over hashed features with integer weights, so a parse is the same on
//! every machine, and the bundled model is read in place from the binary: there is nothing to load.
//! Trees follow Universal Dependencies.
//!
//! ```
//! let tree = gistmill_syntax::Parser::english().parse("The council closed the pool.");
//! let triples: Vec<_> = tree.triples().iter().map(ToString::to_string).collect();
//! assert_eq!(triples, ["close|council|nsubj", "close|pool|obj"]);
//! ```

pub mod compress;
pub mod conllu;
pub mod discourse;
mod error;
mod model;
mod models;
pub mod parser;
mod repeats;
pub mod tokenize;
mod tree;
mod triples;

pub use error::Error;
pub use gistmill_core::Language;
pub use models::{Models, detect};
pub use parser::Parser;
pub use tree::{Tree, Word};
pub use triples::Triple;

//! Summaries in fresh words.

mod generator;

pub use generator::{Brief, Entailment, Generator, Length, Translator, Writing};

//! Summaries in fresh words.

mod generator;

pub use generator::{Brief, Generator, Length, Writing};

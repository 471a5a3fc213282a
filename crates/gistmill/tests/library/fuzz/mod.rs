//! Seeded fuzzers for the parsers that we wrote. `GISTMILL_FUZZ=100` runs a hundred times as many rounds.

mod documents;
mod models;
mod mutator;
mod tables;
#[cfg(feature = "syntax")]
mod treebanks;

/// A file of the repository.
fn file(path: &str) -> Vec<u8> {
    std::fs::read(format!("{}/../../{path}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

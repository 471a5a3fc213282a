//! A file for each command.

pub mod attention;
pub mod batch;
pub mod completions;
pub mod correlate;
pub mod eval;
pub mod man;
pub mod methods;
pub mod parse;
pub mod read;
pub mod score;
pub mod serve;
pub mod summarize;
pub mod train;

/// The output of a command that only lists things.
#[derive(Clone, Copy, Default, clap::ValueEnum)]
pub enum Listing {
    #[default]
    Text,
    Json,
}

//! Greedy and beam search, for any model that scores the next token.
//!
//! A search asks for [`Step`]s and is given their scores, so one pass of a model can serve several
//! searches. Steps form a tree: each names the earlier one that it follows. A model therefore keeps one
//! state for each step, and never copies or reorders any. The rules are those of Hugging Face's
//! `generate`, so that a pretrained model writes the same tokens here.

mod beam;
mod config;
mod greedy;
mod prompt_lookup;
mod search;

pub use beam::BeamSearch;
pub use config::{EarlyStopping, GenerationConfig, SearchConfig};
pub use greedy::GreedySearch;
pub use search::{Hypothesis, Search, Step};

/// The search that the settings ask for. A greedy one drafts from `source`, unless that is empty.
pub fn search(config: SearchConfig, source: &[u32]) -> Box<dyn Search> {
    match config.beams {
        0 | 1 => Box::new(GreedySearch::new(config, source)),
        _ => Box::new(BeamSearch::new(config)),
    }
}

//! English words that decide what a sentence commits its writer to.

use std::sync::LazyLock;

use foldhash::HashMap;
use gistmill_core::language::{WordList, lists};

use crate::tree::Word;

/// What a word does to the claim around it. A word may do several of these.
#[derive(Debug, Clone, Copy)]
pub enum Cue {
    /// Says that it is not so.
    Negation,
    /// Opens a clause or phrase on which it depends.
    Condition,
    /// Says that it is not sure, not exact, or not quite that.
    Hedge,
    /// Makes what it governs claim more as it gets shorter: `banned cars` says more than `banned old cars`.
    Reversal,
    /// Gives somebody's words or thoughts.
    Report,
    /// Does so as news does for facts that it accepts.
    Routine,
    /// Says that they are contested.
    Dispute,
    /// Takes a phrase that completes it, as `too` and `than` do.
    Degree,
}

const LISTS: [(Cue, WordList); 9] = [
    (Cue::Negation, lists::NEGATIONS),
    (Cue::Negation, lists::NEAR_NEGATIONS),
    (Cue::Condition, lists::CONDITIONS),
    (Cue::Hedge, lists::HEDGES),
    (Cue::Reversal, lists::DOWNWARD_ENTAILING),
    (Cue::Report, lists::REPORTING_WORDS),
    (Cue::Routine, lists::ROUTINE_REPORTING_WORDS),
    (Cue::Dispute, lists::DISPUTING_WORDS),
    (Cue::Degree, lists::DEGREE_WORDS),
];

/// The cues that a word is.
#[derive(Debug, Clone, Copy, Default)]
pub struct Cues(u8);

impl Cues {
    pub fn of(word: &Word) -> Self {
        static TABLE: LazyLock<HashMap<&str, u8>> = LazyLock::new(|| {
            let mut table = HashMap::default();
            for (cue, list) in LISTS {
                list.english()
                    .iter()
                    .for_each(|&word| *table.entry(word).or_default() |= 1 << cue as u8);
            }
            table
        });
        let listed = |text: &str| TABLE.get(&*text.to_lowercase()).copied().unwrap_or(0);
        // `May` and `First Bank` are names.
        Self(if word.upos == "PROPN" && !word.is(&["vice", "deputy"]) {
            0
        } else {
            listed(word.form) | listed(&word.lemma)
        })
    }

    pub fn has(self, cue: Cue) -> bool {
        self.0 >> cue as u8 & 1 == 1
    }
}

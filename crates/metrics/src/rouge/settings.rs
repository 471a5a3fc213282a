//! The settings that all variants of ROUGE share.

use std::path::PathBuf;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::references::MultiReference;

/// Whose ROUGE to give.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Profile {
    /// Words of every script. On ASCII text it equals rouge-score.
    #[default]
    Unicode,
    /// Google's rouge-score, which drops all but ASCII letters and digits.
    RougeScore,
    /// ROUGE-1.5.5, with its stemmer, word lists, rounding and faults.
    Perl,
}

impl Profile {
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Unicode => "unicode",
            Self::RougeScore => "rouge-score",
            Self::Perl => "perl",
        }
    }
}

/// How much of each text counts. References are cut too.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Limit {
    /// The first pieces between white space.
    Words(usize),
    /// The first bytes of UTF-8, not counting line breaks.
    Bytes(usize),
}

/// How texts become words, and how several references become one score.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Settings {
    /// Whose ROUGE to give.
    pub profile: Profile,
    /// Whether words are stemmed.
    pub stem: bool,
    /// Whether stop words are removed.
    pub remove_stop_words: bool,
    /// The ISO 639-1 code of the stems and stop words; by default English.
    pub language: Option<&'static str>,
    /// How much of each text counts.
    pub limit: Option<Limit>,
    /// By default the best reference, or for [`Profile::Perl`] all of them pooled.
    pub references: Option<MultiReference>,
    /// Whether to average over the sets that each leave one reference out.
    pub jackknife: bool,
    /// The `data` folder of ROUGE-1.5.5, from which [`Profile::Perl`] reads its word lists.
    pub data: Option<PathBuf>,
}

impl Settings {
    /// How several references give one score, be it by default.
    pub fn references(&self) -> MultiReference {
        let perl = self.profile == Profile::Perl;
        self.references.unwrap_or(if perl { MultiReference::Pooled } else { MultiReference::Best })
    }
}

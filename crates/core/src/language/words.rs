//! The entries of one list, ready for look-up.

use std::ops::Deref;
use std::sync::OnceLock;

use foldhash::HashSet;

/// The entries of a list, in the order of their file.
pub struct Words {
    entries: Vec<&'static str>,
    set: OnceLock<HashSet<&'static str>>,
}

impl Words {
    pub(super) fn new(entries: impl Iterator<Item = &'static str>) -> Self {
        Self { entries: entries.collect(), set: OnceLock::new() }
    }

    /// Whether it has this entry, exactly.
    pub fn has(&self, word: &str) -> bool {
        self.set.get_or_init(|| self.entries.iter().copied().collect()).contains(word)
    }
}

impl Deref for Words {
    type Target = [&'static str];

    fn deref(&self) -> &Self::Target {
        &self.entries
    }
}

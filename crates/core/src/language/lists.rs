//! The word lists, by name. Their entries are in `languages/`, which has a file for each language.

/// The name of a list of words or phrases, which any language may have.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct WordList(pub(super) usize);

include!(concat!(env!("OUT_DIR"), "/lists.rs"));

impl WordList {
    /// Its entries in the languages whose codes pass the test.
    pub(super) fn entries(
        self,
        wanted: impl Fn(&[u8]) -> bool + Clone,
    ) -> impl Iterator<Item = &'static str> + Clone {
        let own = INDEX[INDEX.partition_point(|entry| entry.0 < self.0)..]
            .iter()
            .take_while(move |entry| entry.0 == self.0);
        own.filter(move |(_, code, ..)| wanted(code.trim_ascii_end()))
            .flat_map(|&(.., start, end)| DATA[start..end].split_terminator('\n'))
    }
}

//! Weights of features for many classes, of which each feature has few.
//!
//! A feature's key picks a bucket. Each entry there has 16 more bits of its own key, a class and a
//! weight of one byte. The bytes are the number of buckets, where each starts, and the entries.

use super::Key;
use super::file::Section;

/// A sparse table, read in place.
#[derive(Debug, Clone, Default)]
pub struct Table(pub Section);

fn place(key: Key, buckets: usize) -> (usize, [u8; 2]) {
    ((((key >> 32) * buckets as u64) >> 32) as usize, ((key >> 16) as u16).to_le_bytes())
}

impl Table {
    /// A table of these keys, classes and weights.
    pub fn new(mut entries: Vec<(Key, u8, i8)>) -> Self {
        entries.sort_unstable();
        let buckets = entries.chunk_by(|a, b| a.0 == b.0).count() + 1;
        let mut bytes = (buckets as u32).to_le_bytes().to_vec();
        for bucket in 0..=buckets {
            let start = entries.partition_point(|entry| place(entry.0, buckets).0 < bucket);
            bytes.extend((start as u32).to_le_bytes());
        }
        for (key, class, weight) in entries {
            let [a, b] = place(key, buckets).1;
            bytes.extend([a, b, class, weight as u8]);
        }
        Self(bytes.into())
    }

    /// The entries that share a key's bucket, and the check that marks its own.
    #[inline]
    fn bucket(&self, key: Key) -> (&[[u8; 4]], [u8; 2]) {
        let cells = self.0.as_chunks().0;
        let number = |at: usize| cells.get(at).map_or(0, |&cell| u32::from_le_bytes(cell) as usize);
        let (bucket, check) = place(key, number(0));
        let entries = cells.get(number(0) + 2..).unwrap_or_default();
        (entries.get(number(bucket + 1)..number(bucket + 2)).unwrap_or_default(), check)
    }

    /// A key's classes and weights.
    pub fn entries(&self, key: Key) -> impl Iterator<Item = (u8, i8)> {
        let (entries, check) = self.bucket(key);
        entries
            .iter()
            .filter(move |entry| entry[..2] == check)
            .map(|entry| (entry[2], entry[3] as i8))
    }

    /// Each class's sum of weights.
    pub fn scores<const N: usize>(&self, keys: &[Key; N]) -> [i32; 256] {
        let mut scores = [0; 256];
        // Finding all the buckets first lets their cache misses overlap.
        for (entries, check) in keys.map(|key| self.bucket(key)) {
            for &[a, b, class, weight] in entries {
                scores[usize::from(class)] += i32::from([a, b] == check) * i32::from(weight as i8);
            }
        }
        scores
    }
}

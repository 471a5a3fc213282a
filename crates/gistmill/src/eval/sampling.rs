//! Which rows of a data set to use.

use std::num::NonZeroUsize;

use serde::{Deserialize, Serialize};

/// One of two halves of a data set, for tuning on one and reporting on the other.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Half {
    /// The ids whose hash is even.
    Even,
    /// The others.
    Odd,
}

impl Half {
    /// The half of an id, by the CRC-32 of its UTF-8: `zlib.crc32(id.encode()) % 2` in Python. This
    /// must never change, or tuned models would be tested on rows that they have seen.
    pub fn of(id: &str) -> Self {
        if crc32fast::hash(id.as_bytes()).is_multiple_of(2) { Self::Even } else { Self::Odd }
    }
}

/// A choice of rows. Each rule thins what the one before it left.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Sampling {
    /// Only this many of the first rows.
    pub first: Option<NonZeroUsize>,
    /// Only the first of each run of this many.
    pub stride: Option<NonZeroUsize>,
    /// Only the ids in this half.
    pub half: Option<Half>,
}

impl Sampling {
    /// The rows that `first` and `stride` leave, and any error.
    pub(super) fn thin<T, E>(
        &self,
        rows: impl Iterator<Item = Result<T, E>>,
    ) -> impl Iterator<Item = Result<T, E>> {
        let stride = self.stride.map_or(1, usize::from);
        let rows = rows.take(self.first.map_or(usize::MAX, usize::from)).enumerate();
        rows.filter(move |(index, row)| index % stride == 0 || row.is_err()).map(|(_, row)| row)
    }
}

#[cfg(test)]
mod tests {
    use super::Half::{self, Even, Odd};

    #[test]
    fn halves_follow_the_parity_of_zlibs_crc32() {
        assert_eq!(
            ["123456789", "", "a", "b", "d", "é"].map(Half::of),
            [Even, Even, Odd, Odd, Even, Even]
        );
    }
}

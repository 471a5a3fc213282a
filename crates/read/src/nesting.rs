//! The limits on how deeply HTML and XML may nest.

use crate::error::ErrorKind;
use crate::limits::{NESTED, NESTING};

/// Checks one tree of markup against [`NESTING`] and [`NESTED`].
#[derive(Default)]
pub struct Nesting(u64);

impl Nesting {
    /// Counts a node with this much text of its own.
    pub fn count(&mut self, depth: usize, text: usize) -> Result<(), ErrorKind> {
        /// The bytes that any node counts for.
        const NODE: u64 = 32;
        self.0 += depth as u64 * (text as u64 + NODE);
        if depth > NESTING {
            return Err(ErrorKind::TooDeep);
        }
        (self.0 <= NESTED).ok_or(ErrorKind::TooComplex)
    }
}

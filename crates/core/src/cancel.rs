//! Ending a summary that nobody waits for any more.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use crate::analysis::Analysis;
use crate::error::Error;

/// A flag that its clones share. Where one is [attached](Analysis::attach) to an input, the stages that
/// can be slow look at it between sentences, picks or passes of a model.
#[derive(Debug, Clone, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// Has the work end soon, with [`Error::Cancelled`].
    pub fn raise(&self) {
        self.0.store(true, Relaxed);
    }

    /// Whether it was raised.
    #[inline]
    pub fn is_raised(&self) -> bool {
        self.0.load(Relaxed)
    }
}

impl Analysis<'_> {
    /// Fails if the work on this input was cancelled.
    pub fn proceed(&self) -> Result<(), Error> {
        if self.attached().is_some_and(Cancel::is_raised) { Err(Error::Cancelled) } else { Ok(()) }
    }
}

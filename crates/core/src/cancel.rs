//! Cooperative cancellation.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use crate::error::Error;

/// A cancellation flag that its clones share. Slow stages check it between sentences, picks or passes of
/// a model.
#[derive(Debug, Clone, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// Makes the work end soon, with [`Error::Cancelled`].
    pub fn raise(&self) {
        self.0.store(true, Relaxed);
    }

    /// Whether it was raised.
    #[inline]
    pub fn is_raised(&self) -> bool {
        self.0.load(Relaxed)
    }

    /// Fails if there is a flag and it was raised.
    pub fn check(flag: Option<&Self>) -> Result<(), Error> {
        (!flag.is_some_and(Self::is_raised)).ok_or(Error::Cancelled)
    }
}

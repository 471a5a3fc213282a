//! Telling the caller how far OCR has come, since a page takes seconds.

use std::sync::Arc;

type Report = dyn Fn(&str, usize, usize) -> bool + Send + Sync;

/// What to call before each page that goes through OCR.
#[derive(Clone)]
pub struct Progress(pub(crate) Arc<Report>);

impl Progress {
    /// `report` is given the input's name, the page's place among those to read, from 1, and their count.
    /// If it returns false, reading stops with [`ErrorKind::Stopped`](crate::ErrorKind::Stopped).
    pub fn new(report: impl Fn(&str, usize, usize) -> bool + Send + Sync + 'static) -> Self {
        Self(Arc::new(report))
    }
}

impl std::fmt::Debug for Progress {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("Progress")
    }
}

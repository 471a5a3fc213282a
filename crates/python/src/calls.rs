//! What every call needs: its keywords as fields, and a way to work without the GIL.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

use gistmill::fields::Fields;
use pyo3::prelude::*;

use crate::errors::OptionsError;

/// Work on no more bytes than this ends before anyone could press Ctrl-C, and is not worth a thread.
const SMALL_INPUT: usize = 1 << 17;

pub fn keywords(json: &str) -> PyResult<Fields> {
    serde_json::from_str(json)
        .map_err(|error| OptionsError::new_err(format!("an option is wrong: {error}")))
}

pub fn to_json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("its keys are strings")
}

/// Whether the caller has stopped waiting.
#[derive(Clone, Default)]
pub struct Stop(Arc<AtomicBool>);

impl Stop {
    pub fn is_set(&self) -> bool {
        self.0.load(Relaxed)
    }

    /// The items, until then.
    pub fn until<I: IntoIterator>(&self, items: I) -> impl Iterator<Item = I::Item> {
        items.into_iter().take_while(|_| !self.is_set())
    }
}

/// Does work on this many bytes without the GIL. Python handles signals only on its own thread, so long
/// work goes to another. After Ctrl-C that one ends the item in hand, and its result is dropped.
pub fn detached<T: Send + 'static>(
    py: Python,
    bytes: usize,
    work: impl FnOnce(&Stop) -> PyResult<T> + Send + 'static,
) -> PyResult<T> {
    let stop = Stop::default();
    if bytes <= SMALL_INPUT {
        return py.detach(|| work(&stop));
    }
    let ((done, mut ended), flag) = (channel::<()>(), stop.clone());
    let worker = std::thread::Builder::new().spawn(move || {
        let _done = done;
        work(&flag)
    })?;
    // A receiver cannot be shared with another thread, but it can be lent to one.
    let wait = |ended: &mut std::sync::mpsc::Receiver<()>| {
        py.detach(move || ended.recv_timeout(Duration::from_millis(50)))
    };
    while wait(&mut ended) == Err(RecvTimeoutError::Timeout) {
        py.check_signals().inspect_err(|_| stop.0.store(true, Relaxed))?;
    }
    py.detach(|| worker.join()).unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}

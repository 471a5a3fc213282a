//! Catches a parser's panic, and makes it the error of the one file that caused it.

use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind};

use crate::error::ErrorKind;

thread_local!(static GUARDED: Cell<bool> = const { Cell::new(false) });

/// Whether a panic on this thread would become a file's error. A panic hook can then keep quiet.
pub fn is_guarded() -> bool {
    GUARDED.get()
}

/// Unwinds out of a parser that has no way to stop. [`catch`] returns the error, and no panic hook runs.
pub fn abort(kind: ErrorKind) -> ! {
    std::panic::resume_unwind(Box::new(kind))
}

pub fn catch<T>(parse: impl FnOnce() -> Result<T, ErrorKind>) -> Result<T, ErrorKind> {
    let outer = GUARDED.replace(true);
    let result = catch_unwind(AssertUnwindSafe(parse));
    GUARDED.set(outer);
    result.unwrap_or_else(|panic| {
        let panic = match panic.downcast() {
            Ok(kind) => return Err(*kind),
            Err(panic) => panic,
        };
        let message = panic.downcast_ref::<String>().map(String::as_str);
        let message =
            message.or(panic.downcast_ref::<&str>().copied()).unwrap_or("no reason given");
        Err(ErrorKind::Damaged(format!(
            "its parser failed: {}",
            message.chars().take(80).collect::<String>()
        )))
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn panic_becomes_an_error() {
        let error = super::catch::<()>(|| panic!("bad table")).unwrap_err();
        assert!(error.to_string().contains("its parser failed: bad table"));
        assert!(!super::is_guarded());
    }
}

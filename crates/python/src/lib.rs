//! The native half of the Python package, whose other half is in `python/gistmill`.
//!
//! Options and results cross as JSON, in the shapes that the command and the server have, so a new option
//! or field needs no code here. Texts cross without a copy. No thread outlives a call that returns, so a
//! process may fork between calls.

mod calls;
mod errors;
mod read;
mod rouge;
mod score;
mod summarize;
mod train;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    use std::ffi::OsString;
    use std::io::Write;

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        read::{File, files, rows},
        rouge::{Rouge, bootstrap},
        score::Scorer,
        summarize::{Summarizer, Summary},
        train::{Model, train},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pyfunction]
    fn methods() -> String {
        gistmill::methods::describe().to_string()
    }

    #[pyfunction]
    fn main(py: Python, args: Vec<OsString>) -> u8 {
        let status = py.detach(|| gistmill_cli::run(args));
        // Rust does this itself only at the end of a Rust program.
        let _ = std::io::stdout().flush();
        status
    }
}

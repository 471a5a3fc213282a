//! The native half of the Python package, whose other half is in `python/gistmill`.
//!
//! Options and results cross as JSON, in the shapes that the command and the server have, so a new option
//! or field needs no code here. Texts cross without a copy. A process may fork between calls: only the
//! idle threads of pretrained models outlive one, and a child makes its own.

mod calls;
mod errors;
mod read;
mod rouge;
mod score;
mod seq2seq;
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
        seq2seq::{attention, train_neural},
        summarize::{Summarizer, Summary},
        train::{Model, train},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pymodule_init]
    fn init(_module: &Bound<PyModule>) -> PyResult<()> {
        gistmill::pretrained::report_downloads(gistmill_cli::report_download);
        Ok(())
    }

    #[pyfunction]
    fn methods() -> String {
        crate::calls::to_json(&gistmill::methods::describe())
    }

    #[pyfunction]
    fn main(py: Python, args: Vec<OsString>) -> u8 {
        let status = py.detach(|| gistmill_cli::run(args));
        // Rust does this itself only at the end of a Rust program.
        let _ = std::io::stdout().flush();
        status
    }
}

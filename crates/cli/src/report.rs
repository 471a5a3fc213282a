//! Messages on standard error, and the exit status.

use std::io::{ErrorKind, Write};

use gistmill::render::printable;
use gistmill::{Diagnostic, Style};

/// Why a command did not do all of its work.
#[derive(Debug, thiserror::Error)]
pub enum Failure {
    /// A wrong call.
    #[error("{0}")]
    Usage(String),
    /// Bad input.
    #[error("{0}")]
    Input(String),
    #[error("cannot write the output: {0}")]
    Output(#[from] std::io::Error),
    /// Some input failed, as was said at the time, and the rest was written.
    #[error("some input failed")]
    Reported,
}

impl Failure {
    /// An error in the input of this name.
    pub fn of(input: impl std::fmt::Display, error: &impl Diagnostic) -> Self {
        Self::Input(format!("{input}: {}", error.render(Style::Flag)))
    }
}

impl From<gistmill::Error> for Failure {
    fn from(error: gistmill::Error) -> Self {
        match error {
            gistmill::Error::Options(message) => Self::Usage(message.render(Style::Flag)),
            other => Self::Input(other.render(Style::Flag)),
        }
    }
}

impl From<gistmill::read::Error> for Failure {
    fn from(error: gistmill::read::Error) -> Self {
        Self::Input(error.render(Style::Flag))
    }
}

pub fn error(message: impl std::fmt::Display) {
    say("error", message);
}

pub fn warning(message: impl std::fmt::Display) {
    say("warning", message);
}

pub fn note(message: impl std::fmt::Display) {
    say("note", message);
}

/// A parser's panic is reported as its file's error, so it needs no message of its own.
pub fn silence_parser_panics() {
    let usual = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        if !gistmill::read::is_guarded() {
            usual(panic);
        }
    }));
}

fn say(level: &str, message: impl std::fmt::Display) {
    // There is nowhere left to report a failure to report.
    let _ = writeln!(
        std::io::stderr(),
        "{level}: {}",
        printable(&message.to_string()).replace('\n', " ")
    );
}

/// 0 when done or when the reader has gone, 1 for failed input, 2 for a wrong call.
pub fn exit(result: Result<(), Failure>) -> u8 {
    match result {
        Ok(()) => 0,
        Err(Failure::Output(error)) if error.kind() == ErrorKind::BrokenPipe => 0,
        Err(Failure::Reported) => 1,
        Err(failure) => {
            error(&failure);
            if matches!(failure, Failure::Usage(_)) { 2 } else { 1 }
        }
    }
}

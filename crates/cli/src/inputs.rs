//! The documents that a command is given.

use std::io::IsTerminal;
use std::path::{Path, PathBuf};

use gistmill::Document;
use gistmill::read::{Encoding, Format, Reader};

use crate::report::{self, Failure};

pub const STANDARD_INPUT: &str = "standard input";

#[derive(clap::Args)]
pub struct Inputs {
    /// Text or Markdown files; standard input if there is none, or for -
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// The inputs' format [default: by each file's extension, or else text]
    #[arg(long, value_name = "FORMAT", help_heading = "Input")]
    input_format: Option<Format>,
    /// The inputs' encoding, where they have no byte-order mark [default: utf-8]
    #[arg(long, value_name = "NAME", help_heading = "Input")]
    encoding: Option<Encoding>,
}

impl Inputs {
    /// Runs `then` on the inputs that can be read. The others are reported, and fail the command.
    pub fn with_documents(
        &self,
        then: impl FnOnce(&[Document]) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        if self.paths.is_empty() && std::io::stdin().is_terminal() {
            return Err(Failure::Usage(
                "there is no input; name a file, pipe text in, or see gistmill --help".into(),
            ));
        }
        let reader =
            Reader { format: self.input_format, encoding: self.encoding.unwrap_or_default() };
        let dash = [PathBuf::from("-")];
        let (mut documents, mut failed) = (Vec::new(), false);
        for path in if self.paths.is_empty() { &dash[..] } else { &self.paths } {
            let read = if path == Path::new("-") {
                reader.read(STANDARD_INPUT, std::io::stdin().lock())
            } else {
                reader.read_path(path)
            };
            failed |= read.map(|read| documents.extend(read)).map_err(report::error).is_err();
        }
        if !documents.is_empty() {
            then(&documents)?;
        }
        if failed { Err(Failure::Reported) } else { Ok(()) }
    }
}

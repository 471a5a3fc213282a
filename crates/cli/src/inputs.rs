//! The documents that a command is given.

use std::io::IsTerminal;
use std::path::{Path, PathBuf};

use gistmill::Document;
use gistmill::parallel::map_in_order;
use gistmill::read::{self, Encoding, FetchLimits, Format, Pages, Progress, Reader};

use crate::report::{self, Failure};

pub const STANDARD_INPUT: &str = "standard input";

#[derive(clap::Args)]
pub struct Inputs {
    /// Files, folders or web addresses; standard input if there is none, or for -
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// The inputs' format: text, markdown, rst, log, html, pdf, image, docx, doc, rtf, odt, pptx, odp,
    /// xlsx, ods, epub, eml, mbox, msg, srt or vtt [default: by each file's extension or signature]
    #[arg(long, value_name = "FORMAT", help_heading = "Input")]
    input_format: Option<Format>,
    /// The inputs' encoding, where they have no byte-order mark [default: utf-8]
    #[arg(long, value_name = "NAME", help_heading = "Input")]
    encoding: Option<Encoding>,
    /// Only these pages or slides, as in 1-3,7,10-
    #[arg(long, value_name = "PAGES", help_heading = "Input")]
    pages: Option<Pages>,
    /// Only the section under this heading or number; may be repeated
    #[arg(long, alias = "sections", value_name = "HEADING", help_heading = "Input")]
    section: Vec<String>,
}

/// The documents in a folder, and whether all of it could be listed. The rest is reported.
pub fn list(folder: &Path) -> (Vec<PathBuf>, bool) {
    let listing = read::walk(folder);
    listing.errors.iter().for_each(report::error);
    if let Some(first) = listing.skipped.first() {
        let more = match listing.skipped.len() - 1 {
            0 => String::new(),
            count => format!(" and {count} more"),
        };
        report::warning(format!(
            "passed over {}{more}, for want of a document's extension",
            first.display()
        ));
    }
    (listing.files, listing.errors.is_empty())
}

/// Says on a terminal which page OCR is reading, since each takes seconds.
fn ocr_progress() -> Progress {
    Progress::new(|name, page, count| {
        if std::io::stderr().is_terminal() {
            report::note(format!("{name}: reading scanned page {page} of {count}"));
        }
        true
    })
}

impl Inputs {
    /// Runs `then` on all the inputs that can be read. The others are reported, and fail the command.
    pub fn with_documents(
        &self,
        threads: usize,
        then: impl FnOnce(&[Document]) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        let mut all = Vec::new();
        let read = self.for_each(threads, Ok, |documents| {
            all.extend(documents);
            Ok(())
        });
        if !all.is_empty() {
            then(&all)?;
        }
        read
    }

    /// Runs `work` on each input's documents, and gives `sink` the results in order. An input that fails
    /// is reported, and fails the command.
    pub fn for_each<R: Send>(
        &self,
        threads: usize,
        work: impl Fn(Vec<Document>) -> Result<R, Failure> + Sync,
        mut sink: impl FnMut(R) -> Result<(), Failure> + Send,
    ) -> Result<(), Failure> {
        if self.paths.is_empty() && std::io::stdin().is_terminal() {
            return Err(Failure::Usage(
                "there is no input; name a file, pipe text in, or see gistmill --help".into(),
            ));
        }
        let (mut paths, mut whole) =
            (Vec::from_iter(self.paths.is_empty().then(|| "-".into())), true);
        for path in &self.paths {
            let (files, listed) =
                if path.is_dir() { list(path) } else { (vec![path.clone()], true) };
            paths.extend(files);
            whole &= listed;
        }
        let read = |path: &PathBuf| work(self.read(path)?);
        map_in_order(paths.iter(), threads.min(paths.len()), read, |result| {
            result.map_or_else(
                |failure| {
                    report::error(failure);
                    whole = false;
                    Ok(())
                },
                &mut sink,
            )
        })?;
        if whole { Ok(()) } else { Err(Failure::Reported) }
    }

    fn read(&self, path: &Path) -> Result<Vec<Document>, read::Error> {
        let reader = Reader {
            format: self.input_format,
            encoding: self.encoding.unwrap_or_default(),
            pages: self.pages.clone(),
            sections: self.section.clone(),
            progress: Some(ocr_progress()),
        };
        let is_web = |scheme: &str| matches!(&*scheme.to_ascii_lowercase(), "http" | "https");
        match path.to_str() {
            Some("-") => reader.read(STANDARD_INPUT, std::io::stdin().lock()),
            Some(url) if url.split_once("://").is_some_and(|(scheme, _)| is_web(scheme)) => {
                reader.fetch(url, FetchLimits::default())
            }
            _ => reader.read_path(path),
        }
    }
}

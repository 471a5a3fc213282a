//! OCR, by the `tesseract` program: a picture goes to its standard input, and hOCR comes back.

use std::cell::OnceCell;
use std::io::{self, Read, Write};
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::time::Duration;

use crate::error::ErrorKind;
use crate::filter::Pages;
use crate::limits;
use crate::progress::Progress;

/// Each language costs as much time as the first. Where more are installed, only English is used.
const MAX_LANGUAGES: usize = 6;
/// Names the languages to use instead, as in `deu+eng`.
const LANGUAGES: &str = "GISTMILL_OCR_LANGUAGES";

/// The OCR of one input.
pub struct Ocr<'a> {
    name: &'a str,
    pages: Option<&'a Pages>,
    progress: Option<&'a Progress>,
    languages: OnceCell<Option<String>>,
}

impl<'a> Ocr<'a> {
    pub fn new(name: &'a str, pages: Option<&'a Pages>, progress: Option<&'a Progress>) -> Self {
        Self { name, pages, progress, languages: OnceCell::new() }
    }

    /// Whether the caller keeps this page.
    pub fn is_wanted(&self, page: usize) -> bool {
        self.pages.is_none_or(|pages| pages.contains(page))
    }

    /// The languages that it reads, as in `eng+deu`, if Tesseract is installed.
    pub fn languages(&self) -> Option<&str> {
        let installed = || {
            let list =
                Command::new("tesseract").arg("--list-langs").stdin(Stdio::null()).output().ok()?;
            let list = String::from_utf8_lossy(&list.stdout).into_owned();
            let mut names = Vec::from_iter(
                list.lines()
                    .skip(1)
                    .map(str::trim)
                    .filter(|name| !["osd", "equ", "snum", ""].contains(name)),
            );
            names.sort_by_key(|name| *name != "eng");
            names.truncate(if names.len() > MAX_LANGUAGES { 1 } else { MAX_LANGUAGES });
            Some(std::env::var(LANGUAGES).unwrap_or_else(|_| names.join("+")))
        };
        self.languages.get_or_init(installed).as_deref()
    }

    /// Tells the caller that the page at this place among `count` is next.
    pub fn announce(&self, place: usize, count: usize) -> Result<(), ErrorKind> {
        self.progress
            .is_none_or(|progress| progress.0(self.name, place, count))
            .ok_or(ErrorKind::Stopped)
    }

    /// The hOCR of a picture's page, from 0. The bytes must be a picture: Tesseract takes any others for a
    /// list of files to open.
    pub fn recognize(&self, picture: &[u8], page: usize) -> Result<String, ErrorKind> {
        let languages = self.languages().ok_or(ErrorKind::NeedsOcr)?;
        let failed = |error: io::Error| ErrorKind::Ocr(error.to_string());
        let mut child = Command::new("tesseract")
            .args([
                "stdin",
                "stdout",
                "-l",
                languages,
                "--psm",
                "1",
                "-c",
                "tessedit_create_hocr=1",
                "-c",
            ])
            .arg(format!("tessedit_page_number={page}"))
            // Its threads mostly wait for each other, and files are read in parallel already.
            .env("OMP_THREAD_LIMIT", "1")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .map_err(failed)?;
        let (input, output, errors) =
            (child.stdin.take(), child.stdout.take(), child.stderr.take());
        let (done, wait) = mpsc::channel();
        std::thread::scope(|scope| {
            scope.spawn(move || input.map(|mut input| input.write_all(picture)));
            scope.spawn(move || done.send(text_of(output)));
            let errors = scope.spawn(move || text_of(errors));
            let found = wait.recv_timeout(Duration::from_secs(limits::OCR_SECONDS));
            if found.is_err() {
                child.kill().map_err(failed)?;
            }
            match (child.wait().map_err(failed)?.success(), found) {
                (true, Ok(found)) => Ok(found),
                (_, Err(_)) => {
                    Err(ErrorKind::Ocr(format!("a page took over {} s", limits::OCR_SECONDS)))
                }
                _ => Err(ErrorKind::Ocr(
                    errors
                        .join()
                        .unwrap_or_default()
                        .lines()
                        .next()
                        .unwrap_or("no reason given")
                        .into(),
                )),
            }
        })
    }
}

fn text_of(stream: Option<impl Read>) -> String {
    stream.and_then(|stream| io::read_to_string(stream).ok()).unwrap_or_default()
}

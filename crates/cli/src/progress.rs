//! Progress bars. They are drawn on standard error, and only where that is a terminal.

use std::path::Path;
use std::sync::{Mutex, PoisonError};

use gistmill::pretrained::Progress;
use indicatif::{DecimalBytes, ProgressBar, ProgressStyle};

use crate::report::note;

/// A bar up to this length, or a spinner where that is not known.
pub fn bar(length: Option<u64>, task: String) -> ProgressBar {
    let (bar, template) = match length {
        Some(length) => (ProgressBar::new(length), "{bar:30} {percent:>3}%  {msg}, {eta} left"),
        None => (ProgressBar::no_length(), "{spinner} {msg}, {elapsed}"),
    };
    let style = ProgressStyle::with_template(template).expect("the template is right");
    bar.with_style(style).with_message(task)
}

/// A bar over a file's bytes.
pub fn through(file: &Path, task: String) -> ProgressBar {
    bar(file.metadata().ok().filter(|file| file.is_file()).map(|file| file.len()), task)
}

/// Shows a large download: as a bar on a terminal, and elsewhere as one line, so that a log explains the wait.
pub fn download(Progress { model, file, done, total }: Progress) {
    static BAR: Mutex<Option<(String, ProgressBar)>> = Mutex::new(None);
    if total < 10 << 20 {
        return;
    }
    let (mut current, name) =
        (BAR.lock().unwrap_or_else(PoisonError::into_inner), format!("{model}/{file}"));
    current.take_if(|(shown, _)| *shown != name);
    let (_, shown) = current.get_or_insert_with(|| {
        note(format!("downloading {name} ({}); it is kept for next time", DecimalBytes(total)));
        (name, bar(Some(total), "downloading".into()))
    });
    shown.set_position(done);
    if done >= total {
        shown.finish_and_clear();
    }
}

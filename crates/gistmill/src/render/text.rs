//! Plain text, for a pipe or a terminal.

use std::borrow::Cow;

use gistmill_core::{Document, Summary};

use super::{citation, reason};

/// The text with each control character, which could command a terminal, as `�`.
pub fn printable(text: &str) -> Cow<'_, str> {
    let commands = |c: char| c.is_control() && c != '\n' && c != '\t';
    if text.contains(commands) { text.replace(commands, "\u{fffd}").into() } else { text.into() }
}

/// One passage a line and nothing else, but for explanations that were asked for.
pub fn text(summary: &Summary) -> String {
    let mut out = String::new();
    for passage in &summary.passages {
        out += &format!("{}\n", passage.text);
        if let Some(why) = &passage.explanation {
            out += &format!("    {}\n", reason(passage, why));
        }
    }
    printable(&out).into_owned()
}

/// Bulleted passages with their sources, which are dimmed if `styled`.
pub fn terminal(summary: &Summary, documents: &[Document], styled: bool) -> String {
    let (dim, plain) = if styled { ("\x1b[2m", "\x1b[0m") } else { ("", "") };
    let mut out = String::new();
    for passage in &summary.passages {
        out += &format!("• {}", printable(&passage.text));
        let source = citation(passage, documents, false);
        if !source.is_empty() {
            out += &format!(" {dim}[{}]{plain}", printable(&source));
        }
        if let Some(why) = &passage.explanation {
            out += &format!("\n  {dim}{}{plain}", printable(&reason(passage, why)));
        }
        out.push('\n');
    }
    out
}

//! Plain text, for a pipe or a terminal.

use std::borrow::Cow;

use gistmill_core::{Document, Summary};

use super::{citation, entries, reason};

/// The text with each control character, which could command a terminal, as `�`.
pub fn printable(text: &str) -> Cow<'_, str> {
    let commands = |c: char| c.is_control() && c != '\n' && c != '\t';
    if text.contains(commands) { text.replace(commands, "\u{fffd}").into() } else { text.into() }
}

/// One passage a line and nothing else, but for explanations that were asked for.
pub fn text(summary: &Summary) -> String {
    let mut out = String::new();
    for passage in &summary.passages {
        out += &format!("{passage}\n");
        if let Some(why) = &passage.explanation {
            out += &format!("    {}\n", reason(passage, why));
        }
    }
    printable(&out).into_owned()
}

/// Bulleted passages with their headings and sources, in bold and dim type if `styled`.
pub fn terminal(summary: &Summary, documents: &[Document], styled: bool) -> String {
    let (dim, plain) = if styled { ("\x1b[2m", "\x1b[0m") } else { ("", "") };
    let (bold, mut out) = (if styled { "\x1b[1m" } else { "" }, String::new());
    for entry in entries(summary) {
        for heading in &entry.headings {
            let gap = if out.is_empty() { "" } else { "\n" };
            out += &format!("{gap}{bold}{}{plain}\n", printable(&heading.text));
        }
        out += &format!("• {}", entry.line(|text| printable(text).into(), (bold, plain)));
        let passage = entry.passage;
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

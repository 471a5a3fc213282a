//! Markdown, with a source reference after each passage.

use gistmill_core::document::fold_whitespace;
use gistmill_core::{Document, Summary};

use super::{citation, entries, printable, reason, title};

/// A list of the passages, under the title if one document has one.
pub fn markdown(summary: &Summary, documents: &[Document]) -> String {
    let mut out = String::new();
    let title = documents.first().filter(|_| documents.len() == 1).and_then(title);
    title.iter().for_each(|title| out += &format!("# {}\n\n", escape_markdown(title)));
    for entry in entries(summary) {
        for heading in entry.headings.iter().filter(|heading| Some(&heading.text) != title.as_ref())
        {
            let gap = if out.is_empty() || out.ends_with("\n\n") { "" } else { "\n" };
            let marks = "#".repeat(heading.level.clamp(2, 6).into());
            out += &format!("{gap}{marks} {}\n\n", escape_markdown(&heading.text));
        }
        out += &format!("- {}", entry.line(escape_inline, ("**", "**")));
        let passage = entry.passage;
        let source = citation(passage, documents, true);
        if !source.is_empty() {
            out += &format!(" *({})*", escape_markdown(&source));
        }
        if let Some(why) = &passage.explanation {
            out += &format!("\n  - {}", escape_markdown(&reason(passage, why)));
        }
        out.push('\n');
    }
    out
}

/// The text on one line, as Markdown that shows just that text.
pub fn escape_markdown(text: &str) -> String {
    escape_inline(&fold_whitespace(text))
}

fn escape_inline(text: &str) -> String {
    let text = printable(text).replace('\n', " ");
    let digits = text.bytes().take_while(u8::is_ascii_digit).count();
    let mut escaped = String::with_capacity(text.len());
    for (at, c) in text.char_indices() {
        let rest = &text[at + c.len_utf8()..];
        let starts_block = at == 0 && "+-=".contains(c)
            || at == digits && at > 0 && ".)".contains(c) && !rest.starts_with(char::is_numeric);
        let starts_entity = c == '&' && !rest.starts_with(' ');
        if starts_block || starts_entity || "\\`*_[]<>#|~".contains(c) {
            escaped.push('\\');
        }
        escaped.push(c);
    }
    escaped
}

//! What a line of plain text is, by its shape.

use gistmill_core::document::trim;
use gistmill_core::language::lists;
use gistmill_core::split::is_punctuated;
use gistmill_core::words::has_words;
use gistmill_core::{BlockKind, Span};

use crate::structure::turns::has_speaker_label;
use crate::structure::{Medium, is_quoted, marker_length};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    Blank,
    /// Punctuation and no words, as in `-----`.
    Rule,
    Prose,
    /// Prose after a bullet or number, from this offset.
    Item {
        content: usize,
    },
    /// A block of its own.
    Block(BlockKind),
}

impl Shape {
    pub fn is_prose(self) -> bool {
        matches!(self, Self::Prose | Self::Item { .. })
    }
}

/// A line, without the white space at its ends.
pub struct Line {
    pub span: Span,
    pub shape: Shape,
}

/// The text's lines, under any convention for line ends.
pub fn classify(text: &str, medium: Medium) -> Vec<Line> {
    let bytes = text.as_bytes();
    let ends = memchr::memchr3_iter(b'\n', b'\r', 0x0c, bytes);
    let ends = ends.filter(|&at| bytes[at] != b'\r' || bytes.get(at + 1) != Some(&b'\n'));
    let mut lines: Vec<Line> = Vec::new();
    let (mut start, mut fence) = (0, None);
    for end in ends.chain([text.len()]) {
        let span = trim(text, start..end);
        let line = &text[span];
        let is_quoted = medium.drops_quotations()
            && is_quoted(line, lines.last().map_or("", |above| &text[above.span]));
        let mut shape =
            if is_quoted { Shape::Block(BlockKind::Boilerplate) } else { shape(line, span.start) };
        let indented = text[start..end].starts_with("    ") || text[start..end].starts_with('\t');
        let above = lines.last().map_or(Shape::Blank, |above| above.shape);
        let above_is_alone = lines.len() < 2 || !lines[lines.len() - 2].shape.is_prose();
        if is_fence(line) {
            shape = Shape::Block(BlockKind::Code);
            // Only a closed fence makes code of what it holds.
            match fence.take() {
                Some(open) => lines
                    .iter_mut()
                    .skip(open)
                    .filter(|line| line.shape != Shape::Blank)
                    .for_each(|line| line.shape = shape),
                None => fence = Some(lines.len()),
            }
        } else if shape == Shape::Rule && above.is_prose() && is_underline(line) && above_is_alone {
            if let Some(heading) = lines.last_mut().filter(|above| !text[above.span].ends_with('.'))
            {
                heading.shape = Shape::Block(BlockKind::Heading);
            }
        } else if shape == Shape::Prose && is_code(line, indented, above) {
            shape = Shape::Block(BlockKind::Code);
        }
        if shape == Shape::Block(BlockKind::Boilerplate)
            && !is_quoted
            && above == Shape::Prose
            && above_is_alone
            && let Some(foot) = lines
                .last_mut()
                .filter(|above| text[above.span].len() < 60 && !is_punctuated(&text[above.span]))
        {
            // A running foot stands alone above its page number.
            foot.shape = shape;
        }
        lines.push(Line { span, shape });
        start = (end + 1).min(text.len());
    }
    lines
}

fn shape(line: &str, offset: usize) -> Shape {
    if line.is_empty() {
        Shape::Blank
    } else if !has_words(line) {
        // A wrap can leave a closing mark alone on its line.
        if line.len() < 3 && line != "--" && line != "}" { Shape::Prose } else { Shape::Rule }
    } else if line.starts_with('#')
        && line.trim_start_matches('#').starts_with(' ')
        && !line.ends_with('.')
    {
        Shape::Block(BlockKind::Heading)
    } else if is_page_number(line) {
        Shape::Block(BlockKind::Boilerplate)
    } else if is_table_row(line) && !has_speaker_label(line) {
        Shape::Block(BlockKind::Table)
    } else {
        marker_length(line).map_or(Shape::Prose, |length| Shape::Item { content: offset + length })
    }
}

/// `Page 2 of 7`, or a filing's `<PAGE> 2`.
fn is_page_number(line: &str) -> bool {
    if line.len() >= 24 {
        return false;
    }
    let mut words = line.split_whitespace();
    let (first, is_number) =
        (words.next().unwrap_or_default(), |word: &str| word.parse::<u16>().is_ok());
    first == "<PAGE>"
        || line.ends_with(char::is_numeric)
            && lists::PAGE_WORDS.is_in_any_language(first)
            && words.step_by(2).all(is_number)
}

/// Cells between bars, tabs or wide gaps.
fn is_table_row(line: &str) -> bool {
    if line.starts_with('|') && line.ends_with('|') {
        return true;
    }
    if line.len() > 240 || is_punctuated(line) {
        return false;
    }
    let cells = |separator| line.split(separator).filter(|cell| !cell.trim().is_empty()).count();
    let gaps = line.contains("   ") && cells("   ") >= 3 && cells("   ") * 3 >= cells(" ");
    gaps || line.contains('\t') && cells("\t") >= 3 || line.contains('|') && cells(" | ") >= 3
}

fn is_fence(line: &str) -> bool {
    (line.starts_with("```") || line.starts_with("~~~")) && line.len() < 40 && !line.contains('\'')
}

fn is_underline(line: &str) -> bool {
    line.bytes().all(|byte| b"=-~".contains(&byte))
}

/// Source code, by its symbols; indentation alone may be a quotation or a paragraph's start.
fn is_code(line: &str, indented: bool, above: Shape) -> bool {
    let statement = line.starts_with(">>> ")
        || line.ends_with(['{', '}']) && line.contains(['(', '=']) && !line.contains(" {")
        || line.ends_with(") {")
        || line.ends_with("();")
        || is_assignment(line)
        || line.starts_with("Traceback (")
        || line.starts_with("File \"") && line.contains(", line ");
    let marked = || {
        line.starts_with("$ ")
            || line.contains(['=', '{', '}', '_'])
            || line.ends_with(");")
            || line.contains("()")
    };
    let continues = above == Shape::Block(BlockKind::Code);
    line.len() < 160
        && (statement && line.matches(' ').count() < 8
            || indented && !is_punctuated(line) && (continues || !above.is_prose() && marked()))
}

/// `a[0] = f(x)`: a name, an equals sign, and no sentence.
fn is_assignment(line: &str) -> bool {
    let head = &line.as_bytes()[..line.len().min(24)];
    memchr::memchr(b'=', head).is_some_and(|sign| {
        let name = line[..sign].trim_end();
        name.starts_with(|c: char| c.is_ascii_alphabetic()) && !name.contains([' ', '/', '?'])
    }) && line.ends_with(|c: char| c.is_ascii_digit() || ")];".contains(c))
        && line.matches(' ').count() < 5
}

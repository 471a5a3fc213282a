//! Footnotes that are set as large as the text, as courts set them. Smaller ones are known by their size.

use gistmill_core::BlockKind;
use hayro_interpret::kurbo::Rect;

use super::lines::Line;
use super::paragraphs::Paragraph;
use crate::flow::BlockStyle;

/// A page with more paragraphs is a form or a chart.
const MAX_PARAGRAPHS: usize = 200;

/// Marks a page's footnotes, and returns the short rule above them. They start with a raised number, or
/// under such a rule with a plain one, or with the rest of a note under a rule like the page before had.
pub fn mark(page: &mut [Paragraph], before: Option<Rect>) -> Option<Rect> {
    let (first, rule) = (1..page.len().min(MAX_PARAGRAPHS)).find_map(|at| {
        let (line, above) = (&page[at].lines[0], page[at - 1].lines.last()?);
        let rule = separator(&page[at].page.rules, above, line);
        let goes_on =
            rule.zip(before).is_some_and(|(a, b)| (a.x0 - b.x0).abs() + (a.x1 - b.x1).abs() < 2.0);
        let is_marked = line.text.starts_with(|c: char| c.is_numeric() || c == '*' || c == '†')
            && page[at].role.0 != BlockKind::ListItem;
        let is_apart = line.baseline > above.baseline + line.size * 1.5 && page[at].depth() > 0.2;
        (is_apart
            && (goes_on
                || rule.is_some() && is_marked
                || page[at].depth() > 0.4 && has_raised_number(line)))
        .then_some((at, rule))
    })?;
    let Line { left, baseline, size, .. } = page[first].lines[0];
    let is_note = |paragraph: &&mut Paragraph| {
        let line = &paragraph.lines[0];
        line.baseline >= baseline && line.left < left + size * 15.0 && line.size < size * 1.05
    };
    page[first..].iter_mut().take_while(is_note).for_each(|note| note.role = BlockStyle::FOOTNOTE);
    rule
}

/// Whether a line opens with the number of a note, and not with an isotope such as `¹⁴C`.
fn has_raised_number(line: &Line) -> bool {
    let note = line.text.trim_start_matches(['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹']);
    note.len() < line.text.len()
        && (note.starts_with(' ') || note.chars().take(3).all(char::is_alphabetic))
}

/// The short rule that stands between two lines, unless it is a part of a table or a figure.
fn separator(rules: &[Rect], above: &Line, below: &Line) -> Option<Rect> {
    let rule = rules.iter().find(|rule| {
        let (left, y) = (rule.x0 as f32, rule.y0 as f32);
        (50.0..220.0).contains(&rule.width())
            && (above.baseline + above.size * 0.4..below.baseline).contains(&y)
            && below.baseline - y < below.size * 4.0
            && (-1.0..8.0).contains(&((below.left - left) / below.size))
    })?;
    let is_beside =
        |other: &&Rect| (other.y0 - rule.y0).abs() < 2.0 && (other.x0 - rule.x0).abs() > 2.0;
    let is_frame = |other: &Rect| {
        other.y0 > rule.y0 - 30.0 && other.width() > 220.0 && other.y0 < rule.y0 + 60.0
    };
    (!rules.iter().any(|other| is_frame(other) || is_beside(&other))).then_some(*rule)
}

//! From lines to paragraphs, within one column of one page.

use std::collections::BTreeMap;

use gistmill_core::BlockKind;
use gistmill_core::split::is_punctuated;
use gistmill_core::words::is_unspaced;
use hayro_interpret::kurbo::Rect;

use super::bidi::is_rtl;
use super::lines::Line;
use crate::flow::BlockStyle;
use crate::structure::marker_length;

pub struct Page {
    pub number: usize,
    /// The number that it bears, where that is another.
    pub label: Option<String>,
    pub height: f32,
    pub lines: Vec<Line>,
    /// Its thin lines, such as the one above its footnotes.
    pub rules: Vec<Rect>,
}

/// The typography of the body text.
pub struct BodyStyle {
    pub size: f32,
    /// The distance between its baselines, in ems.
    leading: f32,
    /// The width of its columns.
    width: f32,
    fonts: u64,
}

pub struct Paragraph<'a> {
    pub page: &'a Page,
    pub lines: &'a [Line],
    /// Its lines, joined as they are.
    pub text: String,
    /// Whether its last line reaches the margin.
    pub ends_full: bool,
    pub role: BlockStyle,
}

impl Paragraph<'_> {
    pub fn size(&self) -> f32 {
        self.lines[0].size
    }

    /// How far down the page it starts, from 0 to 1.
    pub fn depth(&self) -> f32 {
        self.lines[0].baseline / self.page.height
    }
}

/// The weighted mode.
fn mode<T: Ord>(weighted: impl Iterator<Item = (T, usize)>) -> Option<T> {
    let mut totals = BTreeMap::new();
    weighted.for_each(|(value, weight)| *totals.entry(value).or_insert(0) += weight);
    totals.into_iter().max_by_key(|&(_, total)| total).map(|(value, _)| value)
}

impl BodyStyle {
    pub fn detect(pages: &[Page]) -> Self {
        let lines = || pages.iter().flat_map(|page| &page.lines);
        let size = mode(lines().map(|line| ((line.size * 4.0).round() as u32, line.text.len())));
        let size = size.unwrap_or(0).max(1) as f32 / 4.0;
        let is_body = |line: &Line| (line.size / size - 1.0).abs() < 0.05;
        // A line that stops within a sentence has the rest of its paragraph under it.
        let wraps = lines()
            .zip(lines().skip(1))
            .filter(|(a, b)| is_body(a) && is_body(b) && !is_punctuated(&a.text));
        let steps = wraps
            .map(|(a, b)| (((b.baseline - a.baseline) / size * 10.0).round() as i32, a.text.len()));
        let leading = mode(steps.filter(|(step, _)| (8..32).contains(step)));
        // A file that was joined from others has the same font under many names.
        let usual = |page: &Page| {
            mode(
                page.lines
                    .iter()
                    .filter(|line| is_body(line) && line.text.len() > 40)
                    .map(|line| (line.fonts, 1)),
            )
        };
        let fonts = pages
            .iter()
            .filter(|page| page.lines.len() > 10 || pages.len() < 3)
            .filter_map(usual)
            .fold(0, |all, fonts| all | fonts);
        let widths = lines()
            .filter(|line| is_body(line) && line.cells.count() == 1)
            .map(|line| (((line.right - line.left) / 20.0) as u32, line.text.len()));
        let width = mode(widths).unwrap_or(0) as f32 * 20.0;
        Self { size, width, leading: leading.unwrap_or(12) as f32 / 10.0, fonts }
    }

    /// Whether the line is wholly in fonts that the running text does not use.
    pub fn has_other_font(&self, line: &Line) -> bool {
        self.fonts != 0 && line.fonts != 0 && line.fonts & self.fonts == 0
    }

    fn stacks(&self, above: &Line, below: &Line) -> bool {
        let step = (below.baseline - above.baseline) / below.size;
        // Symbols can leave wide gaps in a justified line.
        let wraps = (above.left - below.left).abs() < below.size * 1.5
            && (above.right - below.right).abs() < 2.0
            && (above.text.ends_with('-')
                || above.text.starts_with(char::is_lowercase) && below.cells.count() == 1);
        (0.3..self.leading.max(1.2) * 1.25).contains(&step)
            && (above.size / below.size - 1.0).abs() < 0.07
            && above.left < below.right
            && below.left < above.right
            && ((above.cells.count() > 2) == (below.cells.count() > 2) || wraps)
    }
}

pub fn group<'a>(pages: &'a [Page], body: &BodyStyle) -> Vec<Paragraph<'a>> {
    let mut paragraphs = Vec::new();
    for page in pages {
        for stack in page.lines.chunk_by(|above, below| body.stacks(above, below)) {
            let left = stack.iter().map(|line| line.left).fold(f32::MAX, f32::min);
            let right = stack.iter().map(|line| line.right).fold(f32::MIN, f32::max);
            let room = |line: &Line| {
                if line.text.contains(is_rtl) { line.left - left } else { right - line.right }
            };
            for lines in stack.chunk_by(|above, below| continues(above, below, room(above), body)) {
                let text = lines
                    .iter()
                    .map(|line| line.text.trim())
                    .collect::<Vec<_>>()
                    .join(" ")
                    .replace('\t', " ");
                let last = &lines[lines.len() - 1];
                let least = if lines.len() > 1 {
                    (body.width * 0.6).max(last.size * 7.0)
                } else {
                    (body.width * 0.85).max(last.size * 12.0)
                };
                let ends_full = room(last) < (right - left) * 0.2
                    && last.cells.count() == 1
                    && last.right - last.left > least;
                let role = if marker_length(&text).is_some() {
                    BlockKind::ListItem.into()
                } else {
                    BlockStyle::PROSE
                };
                paragraphs.push(Paragraph { page, lines, text, ends_full, role });
            }
        }
    }
    paragraphs
}

/// Whether a line belongs to the paragraph of the one above, which left `room` before the margin.
fn continues(above: &Line, below: &Line, room: f32, body: &BodyStyle) -> bool {
    let ended = is_punctuated(&above.text) || above.text.trim_end().ends_with([':', ';']);
    let word = below.text.chars().take_while(|&c| c != ' ' && !is_unspaced(c)).count();
    let short = room > (word as f32 * 0.6 + 2.5) * below.size;
    if let Some(marker) = marker_length(&below.text) {
        // A number can land at the start of a wrapped line.
        return !ended
            && !short
            && below.text[..marker].contains(char::is_alphanumeric)
            && marker_length(&above.text).is_none();
    }
    if below.text.starts_with(char::is_lowercase) && !ended {
        return true;
    }
    let restyled = body.has_other_font(above) != body.has_other_font(below);
    if above.size > body.size * 1.15 {
        // A title is centred, or broken by hand.
        return !ended;
    }
    // A header stands at the right margin, as a full line's end does.
    if above.left > below.left + below.size * 15.0 && !above.text.contains(is_rtl) {
        return false;
    }
    let indented =
        below.left > above.left + below.size * 0.6 && marker_length(&above.text).is_none();
    !(short || ended && (indented || restyled) || restyled && room > below.size)
}

//! The section tree: headings and numbered clauses, each under its parent.
//!
//! A format's own heading levels decide where they exist. Elsewhere the numbers do: a clause is the sibling of
//! the open one whose series it continues, and the child of the innermost one if it starts a series.

use super::block::{Block, BlockKind};
use super::numbering::{Label, Number, Numeral, Style};
use super::span::{Span, trim};

/// Deeper sections are filed as siblings, which bounds the work for each.
const DEEPEST: usize = 24;
/// How many numbers a series may skip, where a clause was struck out or is not at the start of a block.
const GAP: u32 = 3;

/// A numbered paragraph of this many bytes is more than an item of a list.
const LONG_CLAUSE: usize = 160;

/// A heading or a numbered clause, with all that stands under it.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Section {
    /// Its text, from its number or heading to the end of its last subsection.
    pub span: Span,
    /// Its number as it is written, such as `7.2`, `(b)` or `Article IV`; empty if it has none.
    pub number: Span,
    /// Its words after that; empty for a clause that has no title.
    pub title: Span,
    /// The index of the section that holds it.
    pub parent: Option<usize>,
    /// Its heading's level, or else one more than its parent's.
    pub level: u8,
    /// Whether it opens with a heading, and not within a paragraph.
    pub is_heading: bool,
}

/// A section that later ones may still go under.
struct Open {
    index: usize,
    /// The level that the format gave it, or 0.
    level: u8,
    number: Option<Number>,
}

struct Builder<'a> {
    text: &'a str,
    sections: Vec<Section>,
    open: Vec<Open>,
}

/// The sections, in the order of their starts.
pub(super) fn build(text: &str, blocks: &[Block]) -> Vec<Section> {
    let mut builder = Builder { text, sections: Vec::new(), open: Vec::new() };
    for (index, block) in blocks.iter().enumerate() {
        let before = blocks[..index].last();
        match block.kind {
            BlockKind::Heading => builder.heading(block, before),
            BlockKind::Paragraph | BlockKind::ListItem => builder.paragraph(block, before),
            _ => {}
        }
    }
    builder.sections
}

/// The title that opens a clause, as in `Late Payment. The tenant shall`.
fn run_in_title(text: &str, body: Span) -> Span {
    let opening = &text[body][..text[body].floor_char_boundary(80)];
    // The dot in `Schedule 5.1` ends nothing.
    let is_stop = |&(at, mark): &(usize, &str)| {
        mark != "." || !opening[at + 1..].starts_with(char::is_alphanumeric)
    };
    let stop = opening.match_indices(['.', ':', '—', '。']).find(is_stop).map(|(at, _)| at);
    let end = stop.or((opening.len() == body.end - body.start).then_some(opening.len()));
    let title = &opening[..end.unwrap_or(0)];
    let is_minor = |word: &str| word.len() <= 4 && word.starts_with(char::is_lowercase);
    let mut words = title.split_whitespace();
    let is_title = title.starts_with(char::is_uppercase)
        && title.len() > 3
        && words.clone().count() <= 8
        && words.next_back().is_some_and(|last| !last.starts_with(char::is_lowercase))
        && words.all(|word| !word.starts_with(char::is_lowercase) || is_minor(word));
    trim(text, body.start..body.start + if is_title { title.len() } else { 0 })
}

impl Builder<'_> {
    /// The label that opens a span, with its own span and that of the words after it.
    fn label(&self, span: Span, is_heading: bool) -> Option<(Label, Span, Span)> {
        let label = Label::parse(&self.text[span], is_heading)?;
        let number = Span::from(span.start..span.start + label.length);
        let rest = self.text[number.end..span.end]
            .trim_start_matches(|c: char| c.is_whitespace() || "-–—:".contains(c));
        Some((label, number, (span.end - rest.len()..span.end).into()))
    }

    /// The same for a block. A reader may have set its label aside, as the block before it.
    fn label_of(
        &self,
        block: &Block,
        span: Span,
        before: Option<&Block>,
    ) -> Option<(Label, Span, Span)> {
        let marker = before.filter(|marker| {
            marker.kind == BlockKind::Boilerplate
                && marker.size() <= 16
                && block.kind != BlockKind::Heading
        });
        match marker.and_then(|marker| self.label(marker.span, false)) {
            Some((label, number, rest)) if rest.is_empty() => Some((label, number, span)),
            _ => self.label(span, block.kind == BlockKind::Heading),
        }
    }

    fn heading(&mut self, block: &Block, before: Option<&Block>) {
        // Plain text may give a heading `#` marks.
        let words = &self.text[block.span];
        let marks = words
            .trim_start_matches('#')
            .strip_prefix(' ')
            .map_or(0, |rest| words.len() - rest.len() - 1);
        let level = if block.level > 0 { block.level } else { marks.min(9) as u8 };
        let span = trim(self.text, block.span.start + marks..block.span.end);
        let Some((label, number, title)) = self.label_of(block, span, before) else {
            // `ARTICLE I` may have its title on the next line.
            if let Some(last) = self.sections.last_mut()
                && last.is_heading
                && last.title.is_empty()
                && before.is_some_and(|before| before.span.start == last.span.start)
            {
                return last.title = span;
            }
            let is_minor = words.contains(char::is_lowercase);
            let depth = self.depth(|open, section| match level {
                0 => open.level > 0 || is_minor && section.is_heading && open.number.is_some(),
                _ => (1..level).contains(&open.level),
            });
            return self.push(depth, block.span.start, Span::default(), span, Some(level), None);
        };
        let (depth, reading) = match self.place(&label, true) {
            Some(placed) if level == 0 => placed,
            placed => {
                let reading = placed.map_or(label.readings[0].clone(), |(_, reading)| reading);
                let holds =
                    |open: &Open| open.number.as_ref().is_some_and(|own| own.contains(&reading));
                (
                    self.depth(|open, _| {
                        (1..level).contains(&open.level) || open.level == level && holds(open)
                    }),
                    reading,
                )
            }
        };
        self.push(depth, block.span.start, number, title, Some(level), Some(reading));
    }

    fn paragraph(&mut self, block: &Block, before: Option<&Block>) {
        let clause = self.label_of(block, block.span, before).and_then(|(label, number, body)| {
            let title = run_in_title(self.text, body);
            let (depth, reading) = self.place(&label, !title.is_empty())?;
            let is_under_number =
                self.open[..depth].last().is_some_and(|parent| parent.number.is_some());
            // Without a title, a short `3.` is an item of a list, and `A.` an initial or an answer.
            let is_clause = match reading.style {
                _ if !title.is_empty()
                    && (title.end + 1 < block.span.end || block.kind != BlockKind::ListItem) =>
                {
                    true
                }
                Style::Decimal => {
                    let continues =
                        self.open.get(depth).and_then(|open| open.number.as_ref()).is_some_and(
                            |own| reading.steps_from(own).is_some_and(|steps| steps > 0),
                        );
                    !reading.prefix.is_empty() || continues || block.size() >= LONG_CLAUSE
                }
                Style::Dotted(_) | Style::Bracketed(Numeral::Digits) => is_under_number,
                _ => true,
            };
            is_clause.then_some((depth, number, title, reading))
        });
        if let Some((depth, number, title, reading)) = clause {
            return self.push(depth, number.start, number, title, None, Some(reading));
        }
        // A new paragraph after the last of `(a)` to `(c)` belongs to their parent, though `(d)` may still come.
        if block.kind == BlockKind::Paragraph
            && before.is_none_or(|before| self.text[before.span].ends_with(['.', ';', ',']))
        {
            for open in self.open.iter().rev() {
                let section = &mut self.sections[open.index];
                if !section.title.is_empty()
                    || !matches!(open.number, Some(Number { style: Style::Bracketed(_), .. }))
                {
                    break;
                }
                section.span.end = section.span.end.min(block.span.start);
            }
        }
    }

    /// How many of the open sections stay so, when the innermost that passes the test is to be the parent.
    fn depth(&self, is_parent: impl Fn(&Open, &Section) -> bool) -> usize {
        self.open
            .iter()
            .rposition(|open| is_parent(open, &self.sections[open.index]))
            .map_or(0, |at| at + 1)
    }

    /// The depth at which a label goes, and how it is read. One that neither continues a series nor starts one
    /// is no label, unless it is `certain`.
    fn place(&self, label: &Label, certain: bool) -> Option<(usize, Number)> {
        // No clause closes a heading whose level the format gave.
        let floor = self.depth(|open, _| open.level > 0);
        let sibling = |fits: fn(u32) -> bool| {
            (floor..self.open.len()).rev().find_map(|at| {
                let own = self.open[at].number.as_ref()?;
                let reading = label
                    .readings
                    .iter()
                    .find(|reading| reading.steps_from(own).is_some_and(fits))?;
                Some((at, reading.clone()))
            })
        };
        let first = label.readings.iter().find(|reading| reading.value <= 1);
        let later = || first.is_none().then(|| sibling(|steps| (1..=GAP).contains(&steps)))?;
        if let Some(found) = sibling(|steps| steps == 1).or_else(later) {
            return Some(found);
        }
        let reading = first.unwrap_or(&label.readings[0]);
        let parent =
            self.depth(|open, _| open.number.as_ref().is_some_and(|own| own.contains(reading)));
        if parent >= floor.max(1) {
            return Some((parent, reading.clone()));
        }
        // It closes any series of its own style, and those that only ever stand inside such a series.
        let closes = |open: &Open| match (open.number.as_ref().map(|own| own.style), reading.style)
        {
            (Some(own), style) if own == style => true,
            (_, Style::Attachment) => true,
            (None, style) => certain && !matches!(style, Style::Bracketed(_)),
            (Some(own), Style::Named(_)) => !matches!(own, Style::Named(_) | Style::Attachment),
            (Some(own), Style::Decimal) => matches!(own, Style::Bracketed(_)),
            _ => false,
        };
        let is_inner_list =
            !certain && reading.style == Style::Decimal && reading.prefix.is_empty();
        let depth = (floor..self.open.len()).find(|&at| !is_inner_list && closes(&self.open[at]));
        (certain || first.is_some()).then(|| (depth.unwrap_or(self.open.len()), reading.clone()))
    }

    /// Adds a section under the first `depth` of the open ones. A heading has a `level`, be it 0.
    fn push(
        &mut self,
        depth: usize,
        start: usize,
        number: Span,
        title: Span,
        level: Option<u8>,
        reading: Option<Number>,
    ) {
        for closed in self.open.drain(depth.min(DEEPEST)..) {
            let span = &mut self.sections[closed.index].span;
            span.end = span.end.min(start);
        }
        // A parent that a paragraph seemed to end goes on after all.
        self.open.iter().for_each(|open| self.sections[open.index].span.end = self.text.len());
        let parent = self.open.last().map(|open| open.index);
        let below = parent.map_or(1, |parent| self.sections[parent].level.saturating_add(1));
        let (is_heading, given) = (level.is_some(), level.unwrap_or(0));
        self.open.push(Open { index: self.sections.len(), level: given, number: reading });
        self.sections.push(Section {
            span: (start..self.text.len()).into(),
            number,
            title,
            parent,
            level: given.max(below),
            is_heading,
        });
    }
}

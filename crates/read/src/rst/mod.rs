//! reStructuredText: its prose without the markup. Locations are lines of the source.
//!
//! Every Sphinx project adds directives and roles of its own, so one that is not known is read as prose.

mod inline;
mod substitutions;
mod tables;

use gistmill_core::{BlockKind, Document};

use self::substitutions::Substitutions;
use crate::error::ErrorKind;
use crate::flow::{BlockStyle, Flow};
use crate::structure::marker_length;
use crate::time;

/// Directives whose first line is already their text.
#[rustfmt::skip]
pub const ADMONITIONS: &[&str] = &[
    "note", "warning", "tip", "hint", "important", "caution", "danger", "attention", "error", "seealso", "admonition",
];
#[rustfmt::skip]
const CODE: &[&str] = &[
    "code", "code-block", "sourcecode", "math", "raw", "doctest", "testcode", "testoutput", "parsed-literal",
    "productionlist", "graphviz",
];
const APPARATUS: &[&str] =
    &["toctree", "contents", "figure", "image", "index", "meta", "autosummary", "sidebar"];
/// Each level copies the list of its lines, so there are fewer than in other markup.
const MAX_DEPTH: usize = 32;
const TAB: &str = "        ";

pub fn parse(source: &str) -> Result<Document, ErrorKind> {
    let source = crate::decode::with_line_feeds(source).replace('\t', TAB);
    let lines = Vec::from_iter(source.lines().map(str::trim_end));
    let mut writer = Writer { substitutions: Substitutions::find(&lines), ..Writer::default() };
    writer.blocks(&lines, 1, BlockStyle::PROSE, 0)?;
    let mut document = writer.flow.finish();
    (document.title, document.date) = (writer.title.or(document.title), writer.date);
    Ok(document)
}

#[derive(Default)]
struct Writer {
    flow: Flow,
    substitutions: Substitutions,
    /// The marks of each level of heading, and whether they stand above it too.
    adornments: Vec<(u8, bool)>,
    title: Option<String>,
    date: Option<String>,
}

fn indent(line: &str) -> usize {
    line.len() - line.trim_start_matches(' ').len()
}

fn adornment(line: &str) -> Option<u8> {
    let mark = line.bytes().next().filter(u8::is_ascii_punctuation)?;
    (line.len() >= 3 && line.bytes().all(|byte| byte == mark)).then_some(mark)
}

/// The blank and indented lines that these open with, without their common margin.
fn indented<'a>(lines: &[&'a str]) -> Vec<&'a str> {
    let lines = lines.iter().take_while(|line| line.is_empty() || line.starts_with(' '));
    let margin =
        lines.clone().filter(|line| !line.is_empty()).map(|line| indent(line)).min().unwrap_or(0);
    lines.map(|line| line.get(margin..).unwrap_or_default()).collect()
}

/// The name and the value in `:name: value`.
fn field(line: &str) -> Option<(&str, &str)> {
    let (name, value) = line.strip_prefix(':')?.split_once(':')?;
    (value.is_empty() || value.starts_with(' ')).then(|| (name, value.trim()))
}

impl Writer {
    /// Writes the blocks of some lines, the first of which has this number.
    fn blocks(
        &mut self,
        lines: &[&str],
        first: usize,
        role: BlockStyle,
        depth: usize,
    ) -> Result<(), ErrorKind> {
        if depth > MAX_DEPTH {
            self.exactly(lines, first, role);
            return Ok(());
        }
        let (mut at, mut is_literal) = (0, false);
        while let [line, below @ ..] = &lines[at..] {
            let (number, next) = (first + at, below.first().copied().unwrap_or_default());
            let with_body = |head| [&[head][..], &indented(below)].concat();
            if line.is_empty() {
                at += 1;
                continue;
            }
            let follows_colons = std::mem::take(&mut is_literal);
            at += if line.starts_with(' ') {
                let body = indented(&lines[at..]);
                match follows_colons {
                    true => self.exactly(&body, number, role.nest(BlockKind::Code.into())),
                    false => self.blocks(&body, number, role, depth + 1)?,
                }
                body.len()
            } else if let Some(mark) = adornment(line) {
                let is_title = below.get(1) == Some(line) && !next.is_empty();
                if is_title {
                    self.heading(next, number + 1, (mark, true), role);
                }
                if is_title { 3 } else { 1 }
            } else if let Some(mark) = adornment(next).filter(|_| !line.starts_with("..")) {
                self.heading(line, number, (mark, false), role);
                2
            } else if tables::is_border(line) {
                let is_last = |at: &usize| {
                    lines.get(at + 1).is_none_or(|line| line.is_empty())
                        && lines[*at].starts_with(['+', '='])
                };
                let end = (at + 1..lines.len()).find(is_last).map_or(lines.len(), |last| last + 1);
                self.flow
                    .write_table(tables::read(&lines[at..end], number, &self.substitutions), role);
                end - at
            } else if let Some(head) = line
                .strip_prefix(".. ")
                .or(line.strip_prefix("__ "))
                .or((*line == "..").then_some(""))
            {
                let body = with_body(head);
                self.explicit(&body, number, role, depth)?;
                body.len()
            } else if let Some((name, value)) = field(line)
                .or(line.split_once(": ").filter(|_| number == 1 && line.starts_with("PEP: ")))
            {
                if self.adornments.len() > 1 || depth > 0 || value.ends_with('.') && name != "Title"
                {
                    let body = with_body(value);
                    self.blocks(&body, number, role, depth + 1)?;
                    body.len()
                } else {
                    let end = lines[at..].iter().take_while(|line| !line.is_empty()).count();
                    self.front_matter(&lines[at..at + end], number);
                    end
                }
            } else if let Some(length) =
                marker_length(line).or(line.starts_with("#. ").then_some(3))
            {
                let body = with_body(&line[length..]);
                self.blocks(&body, number, role.nest(BlockKind::ListItem.into()), depth + 1)?;
                body.len()
            } else {
                let length = lines[at..]
                    .iter()
                    .take_while(|line| !line.is_empty() && !line.starts_with(' '))
                    .count();
                let text = Vec::from_iter(
                    lines[at..at + length].iter().map(|line| line.trim_prefix("| ")),
                )
                .join("\n");
                is_literal = text.ends_with("::");
                if line.starts_with(">>>") {
                    self.exactly(
                        &lines[at..at + length],
                        number,
                        role.nest(BlockKind::Code.into()),
                    );
                } else {
                    // A term stands directly above its definition.
                    let is_term = length == 1
                        && next.starts_with(' ')
                        && !is_literal
                        && line.len() < 60
                        && !line.ends_with('.');
                    let text =
                        if is_literal { text[..text.len() - 1].trim_suffix(" :") } else { &text };
                    self.flow.start_line(number);
                    inline::write(
                        if text == ":" { "" } else { text },
                        &self.substitutions,
                        &mut self.flow,
                    );
                    self.flow.end(if is_term { BlockStyle::BOILERPLATE } else { role });
                }
                length
            };
        }
        Ok(())
    }

    fn heading(&mut self, text: &str, line: usize, adornment: (u8, bool), outer: BlockStyle) {
        if !self.adornments.contains(&adornment) {
            self.adornments.push(adornment);
        }
        let level = self.adornments.iter().take_while(|known| **known != adornment).count() + 1;
        self.flow.start_line(line);
        inline::write(text, &self.substitutions, &mut self.flow);
        self.flow.end(outer.nest(BlockStyle::heading(level as u8)));
    }

    fn exactly(&mut self, lines: &[&str], first: usize, role: BlockStyle) {
        self.flow.start_line(first);
        self.flow.write_exactly(&lines.join("\n"));
        self.flow.end(role);
    }

    /// The fields at the top of a document, which may give its title and date.
    fn front_matter(&mut self, lines: &[&str], first: usize) {
        for (name, value) in lines.iter().filter_map(|line| line.trim_prefix(':').split_once(": "))
        {
            match &*name.to_lowercase() {
                "title" => self.title = Some(value.trim().replace('`', "")),
                "date" => self.date = time::day(value),
                _ => {}
            }
        }
        self.exactly(lines, first, BlockStyle::BOILERPLATE);
    }

    /// A directive or a note, without its two dots. A comment and a link's target show nothing.
    fn explicit(
        &mut self,
        lines: &[&str],
        first: usize,
        role: BlockStyle,
        depth: usize,
    ) -> Result<(), ErrorKind> {
        let directive = lines[0].split_once("::").filter(|(name, _)| !name.contains([' ', '|']));
        let Some((name, argument)) = directive else {
            if lines[0].starts_with('[') {
                self.exactly(lines, first, BlockStyle::FOOTNOTE);
            }
            return Ok(());
        };
        let options = lines[1..].iter().take_while(|line| field(line).is_some()).count();
        let (options, body) = lines[1..].split_at(options);
        let line = first + 1 + options.len();
        if CODE.contains(&name) {
            self.exactly(body, line, role.nest(BlockKind::Code.into()));
        } else if APPARATUS.contains(&name) {
            self.exactly(body, line, BlockStyle::BOILERPLATE);
        } else if name == "list-table" {
            let has_header = tables::header_rows(options) > 0;
            self.flow
                .write_table(tables::read_list(body, line, has_header, &self.substitutions), role);
        } else if name == "csv-table" {
            self.flow.write_table(tables::read_csv(body, line, options, &self.substitutions), role);
        } else if ADMONITIONS.contains(&name) && options.is_empty() {
            self.blocks(&[&[argument.trim()], body].concat(), first, role, depth + 1)?;
        } else {
            if !argument.is_empty() {
                // Without the name, a version would be taken for the number of a section.
                self.exactly(&[&format!("{name}:{argument}")], first, BlockStyle::BOILERPLATE);
            }
            self.blocks(body, line, role, depth + 1)?;
        }
        Ok(())
    }
}

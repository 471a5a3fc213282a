//! A message's body. Whatever its parts are, it is put together as plain text, in which the same rules find
//! its quotations and its signature.

use gistmill_core::language::lists;
use gistmill_core::{BlockKind, Document, Span, words};

use super::subject::Purpose;
use crate::error::ErrorKind;
use crate::flow::{BlockStyle, Flow};
use crate::structure::{Medium, is_attribution, mark_boilerplate};
use crate::{html, text};

#[derive(Default)]
pub struct Body {
    /// Its paragraphs or its lines, each with whether its markup showed it to be boilerplate.
    pieces: Vec<(String, bool)>,
}

impl Body {
    /// The plain form of a message, unless only the other has the text or shows what is struck or raised.
    pub fn or_html(self, pages: &[impl AsRef<str>]) -> Result<Self, ErrorKind> {
        /// A longer plain text is no stub.
        const STUB: usize = 1000;
        let is_marked = |page: &str| {
            ["line-through", "<s>", "<s ", "<strike", "<del", "<sup", "<math"]
                .iter()
                .any(|mark| page.contains(mark))
        };
        let is_marked = pages.iter().any(|page| is_marked(page.as_ref()));
        if pages.is_empty()
            || !is_marked
                && self.pieces.iter().map(|(text, _)| text.trim().len()).sum::<usize>() > STUB
        {
            return Ok(self);
        }
        let mut rich = Self::default();
        match pages.iter().try_for_each(|page| rich.add_html(page.as_ref())) {
            Err(kind) if self.words() == 0 => Err(kind),
            Ok(()) if is_marked && rich.words() > 0 || rich.words() * 2 > self.words() * 3 => {
                Ok(rich)
            }
            _ => Ok(self),
        }
    }

    pub fn words(&self) -> usize {
        self.pieces
            .iter()
            .filter(|(_, is_boilerplate)| !is_boilerplate)
            .map(|(text, _)| words::count(text))
            .sum()
    }

    /// Whether a line opens with the header of this name, which is in lower case.
    pub fn has_header(&self, name: &str) -> bool {
        let mut labels = self
            .pieces
            .iter()
            .flat_map(|(text, _)| text.lines())
            .filter_map(|line| line.split_once(':'));
        labels.any(|(label, _)| {
            label.len() < 40 && label.trim_start_matches(['>', ' ']).to_lowercase() == name
        })
    }

    pub fn add_text(&mut self, text: &str) {
        let find = |text: &str, mark: &str| memchr::memmem::find(text.as_bytes(), mark.as_bytes());
        let signed = find(text, "SIGNED MESSAGE-----")
            .and_then(|at| text[at..].split_once('\n')?.1.trim_start().split_once('\n'));
        let text = signed.map_or(text, |(_hash, words)| words);
        let text = &text[..find(text, "-----BEGIN PGP SIGNATURE").unwrap_or(text.len())];
        self.pieces.push((without_links(text), false));
    }

    pub fn add_html(&mut self, page: &str) -> Result<(), ErrorKind> {
        let mut flow = Flow::default();
        html::write(&html::visible(page)?, BlockStyle::PROSE, &mut flow);
        self.add_blocks(&flow.into_unmarked());
        Ok(())
    }

    pub fn add_blocks(&mut self, page: &Document) {
        for run in page.blocks().chunk_by(|a, b| a.kind == BlockKind::Table && b.kind == a.kind) {
            let lines = run.iter().map(|block| {
                let text = &page.text()[block.span];
                match block.kind {
                    BlockKind::Quotation => format!("> {}", text.replace('\n', " ")),
                    BlockKind::ListItem => format!("- {}", text.replace('\n', " ")),
                    BlockKind::Table if text.contains('\t') && !text.contains(":\t") => {
                        format!("| {} |", text.replace('\t', " | "))
                    }
                    _ => text.into(),
                }
            });
            self.pieces
                .push((Vec::from_iter(lines).join("\n"), run[0].kind == BlockKind::Boilerplate));
        }
    }

    pub fn extend(&mut self, other: Self) {
        self.pieces.extend(other.pieces);
    }

    pub fn finish(self, purpose: Purpose) -> Document {
        // Some programs lose a reply's headers, and some people write a new subject above one.
        let lines = || {
            self.pieces
                .iter()
                .flat_map(|(text, _)| text.lines())
                .map(str::trim)
                .filter(|line| !line.is_empty())
        };
        let quoted = || {
            lines().zip(lines().skip(1)).filter(|(line, next)| is_marked(next) && !is_marked(line))
        };
        let answers = || quoted().any(|(line, _)| is_attribution(line)) || quoted().count() > 2;
        let points_below = || {
            let mut words =
                lines().take(3).flat_map(|line| line.split(|c: char| !c.is_alphabetic()));
            words.any(|word| lists::FORWARDING_NOTES.is_in_any_language(word))
        };
        let medium = match purpose {
            Purpose::Reply => Medium::Reply,
            Purpose::New if answers() => Medium::Reply,
            Purpose::New if !points_below() => Medium::Mail,
            _ => Medium::Forward,
        };
        let (mut text, mut boilerplate) = (String::new(), Vec::<Span>::new());
        for (piece, is_boilerplate) in &self.pieces {
            let start = text.len();
            text += &if medium.drops_quotations() { piece.clone() } else { unquoted(piece) };
            boilerplate.extend(is_boilerplate.then_some(Span::from(start..text.len())));
            text += "\n\n";
        }
        let mut document = text::parse_as(text, medium);
        let (text, blocks) = document.blocks_mut();
        mark_boilerplate(text, blocks, &boilerplate);
        // The subject is the section; a short line in a mail is seldom one.
        blocks
            .iter_mut()
            .filter(|block| block.kind == BlockKind::Heading)
            .for_each(|block| block.kind = BlockKind::Boilerplate);
        document
    }
}

/// Whether a line is marked as quoted. Python's prompt is no such mark.
fn is_marked(line: &str) -> bool {
    line.starts_with('>') && !line.starts_with(">>> ")
}

/// The text without its marks of quotation. One alone before a number is a sign.
fn unquoted(text: &str) -> String {
    let lines: Vec<_> = text.split_inclusive('\n').collect();
    let is_marked = |at: usize| lines.get(at).is_some_and(|line| is_marked(line));
    let line = |at: usize| {
        let words = lines[at].trim_start_matches(['>', ' ']);
        let is_sign = words
            .trim_start_matches(['=', ' ', '$', '€', '£'])
            .starts_with(|c: char| c.is_ascii_digit())
            && !is_marked(at + 1)
            && !is_marked(at.wrapping_sub(1));
        if is_marked(at) && !is_sign { words } else { lines[at] }
    };
    (0..lines.len()).map(line).collect()
}

/// Mail programs write a link's address after its words, as in `the agenda<https://...>`.
fn without_links(text: &str) -> String {
    let (mut kept, mut start) = (String::with_capacity(text.len()), 0);
    for open in memchr::memchr2_iter(b'<', b'[', text.as_bytes()) {
        let inner = &text[open + 1..];
        let is_address = ["http://", "https://", "mailto:", "cid:", "tel:"]
            .iter()
            .any(|scheme| inner.starts_with(scheme));
        let end = || inner.find(|c: char| c.is_whitespace() || "<>[]".contains(c));
        if let Some(end) =
            is_address.then(end).flatten().filter(|&end| inner[end..].starts_with(['>', ']']))
        {
            kept += text[start..open].trim_end_matches(' ');
            start = open + end + 2;
        }
    }
    kept + &text[start..]
}

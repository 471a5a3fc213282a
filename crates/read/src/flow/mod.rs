//! Builds a document from the runs of text that a reader extracts. Every format's text passes through
//! here, so what is struck, hidden, raised or set in a table is treated alike in all of them.

mod look;
pub mod scripts;
pub mod symbols;
mod table;

use gistmill_core::split::is_punctuated;
use gistmill_core::{BlockKind, Document, DocumentBuilder, Location, Role};
pub use look::{Font, Look, Shift};
pub use table::{Cell, Extent, Grid};

use crate::structure::{self, Medium};

/// What stands before an item of a checklist that is not ticked, so that it does not read as a fact.
pub const UNTICKED: &str = "[ ] ";

/// What a paragraph is: a kind of block, a heading's level, and why it is set aside, where that is known.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct BlockStyle(pub BlockKind, pub u8, Option<Role>);

impl BlockStyle {
    pub const PROSE: Self = Self(BlockKind::Paragraph, 0, None);
    pub const BOILERPLATE: Self = Self(BlockKind::Boilerplate, 0, None);
    pub const CAPTION: Self = Self(BlockKind::Boilerplate, 0, Some(Role::Caption));
    pub const CONTENTS: Self = Self(BlockKind::Boilerplate, 0, Some(Role::Contents));
    pub const FOOTNOTE: Self = Self(BlockKind::Boilerplate, 0, Some(Role::Footnote));
    pub const REFERENCES: Self = Self(BlockKind::Boilerplate, 0, Some(Role::References));

    pub fn heading(level: u8) -> Self {
        Self(BlockKind::Heading, level, None)
    }

    /// The role of something inside this: everything nested in boilerplate or code takes its kind.
    pub fn nest(self, inner: Self) -> Self {
        if self.0.is_content() && inner != Self::PROSE { inner } else { self }
    }
}

impl From<BlockKind> for BlockStyle {
    fn from(kind: BlockKind) -> Self {
        Self(kind, 0, None)
    }
}

/// A document under construction, with white space collapsed as a browser does.
#[derive(Default)]
pub struct Flow {
    builder: DocumentBuilder,
    /// A space is due before the next word.
    space: bool,
    /// The last run was left out, so the space before it may have nothing to separate.
    dropped: bool,
    /// Raised or lowered text. It may come in several runs, and is spelled once it is whole.
    script: Option<(Shift, String)>,
    warnings: Vec<String>,
}

impl Flow {
    /// Adds a run as a person sees it.
    pub fn write_run(&mut self, text: &str, look: Look) {
        if look.is_gone() {
            self.dropped = true;
            return;
        }
        let text = symbols::decode(text, look.font.unwrap_or_default());
        match (look.shift.unwrap_or_default(), &mut self.script) {
            (Shift::Baseline, _) => self.write(&text),
            (shift, Some((open, script))) if shift == *open => script.push_str(&text),
            (shift, _) => {
                self.end_script();
                self.script = Some((shift, text.into_owned()));
            }
        }
    }

    /// Adds text, with each run of white space as one space and without soft hyphens and zero-width spaces.
    pub fn write(&mut self, text: &str) {
        if text.is_empty() {
            return;
        }
        self.end_script();
        if std::mem::take(&mut self.dropped)
            && text.starts_with(['.', ',', ';', ':', ')', '?', '!'])
        {
            self.space &= text[1..].starts_with(char::is_numeric);
        }
        let mut rest = text;
        while !rest.is_empty() {
            let (clean, tail) = rest.split_at(clean_length(rest));
            if !clean.is_empty() {
                self.write_exactly(clean);
            }
            let mut tail = tail.chars();
            self.space |= tail.next().is_some_and(char::is_whitespace);
            rest = tail.as_str();
        }
    }

    /// Adds an equation in its linear form. A digit before it is another number, as in `2 1/2`.
    pub fn write_equation(&mut self, linear: &str) {
        self.end_script();
        self.space |= self.pending().ends_with(|c: char| c.is_ascii_digit())
            && linear.starts_with(|c: char| c.is_ascii_digit());
        self.write(linear);
    }

    /// Marks the place of an equation that is stored only as a picture or as another program's object.
    pub fn write_unread_equation(&mut self) {
        self.write("[equation]");
        self.warn(
            "an equation that is stored as an object was not read; `[equation]` marks its place",
        );
    }

    /// Adds text as it is.
    pub fn write_exactly(&mut self, text: &str) {
        self.end_script();
        if std::mem::take(&mut self.space)
            && self.pending().ends_with(|c: char| !c.is_whitespace())
            && !text.starts_with(char::is_whitespace)
        {
            self.builder.write(" ");
        }
        self.builder.write(text);
    }

    fn end_script(&mut self) {
        if let Some((shift, script)) = self.script.take() {
            let apart = self.space || script.starts_with(char::is_whitespace);
            let spelled =
                scripts::spell(if apart { "" } else { self.pending() }, script.trim(), shift);
            self.space = apart;
            self.write(&spelled);
            self.space |= script.ends_with(char::is_whitespace);
        }
    }

    /// A hard line break: a wrap within a sentence, or else the end of a unit.
    pub fn line_break(&mut self, role: BlockStyle) {
        self.end_script();
        let pending = self.pending();
        let line = pending[pending.floor_char_boundary(pending.len().saturating_sub(200))..]
            .rsplit('\n')
            .next();
        let line = line.unwrap_or_default().trim();
        let wraps = !is_punctuated(line) && (line.len() >= 50 || line.ends_with(','));
        if wraps || !role.0.is_content() { self.write_exactly("\n") } else { self.end(role) }
    }

    /// The text of the block in progress.
    pub fn pending(&self) -> &str {
        self.builder.pending()
    }

    /// Ends the block in progress.
    pub fn end(&mut self, role: BlockStyle) {
        self.end_script();
        let BlockStyle(kind, level, role) = role;
        self.builder.end_as(kind, level, role);
    }

    /// Adds the number of the item or clause that follows. It is no part of a sentence, but a section may go by it.
    pub fn write_number(&mut self, number: &str) {
        self.write(number);
        self.end(BlockStyle::BOILERPLATE);
    }

    /// Adds the blocks of a part that was read by itself.
    pub fn append(&mut self, part: &Document) {
        self.end(BlockStyle::PROSE);
        self.builder.append(part);
        part.warnings.iter().for_each(|warning| self.warn(warning));
    }

    /// Says where the text that follows stands in the source.
    pub fn locate(&mut self, location: Location) {
        self.builder.locate(location);
    }

    pub fn start_line(&mut self, line: usize) {
        self.locate(Location { line: Some(line), ..Location::default() });
    }

    pub fn start_page(&mut self, page: usize) {
        self.locate(Location { page: Some(page), ..Location::default() });
    }

    /// Says, once, that something was left out.
    pub fn warn(&mut self, warning: &str) {
        if !self.warnings.iter().any(|known| known == warning) {
            self.warnings.push(warning.into());
        }
    }

    /// The document as it was marked up.
    pub fn into_unmarked(mut self) -> Document {
        self.end_script();
        let mut document = self.builder.finish();
        document.warnings = self.warnings;
        document
    }

    pub fn finish(self) -> Document {
        structure::annotate(self.into_unmarked(), Medium::Unknown)
    }
}

/// The length of the opening stretch that can be copied: words with single spaces between them.
fn clean_length(text: &str) -> usize {
    let (bytes, mut at) = (text.as_bytes(), 0);
    // Most text is clean ASCII, which is checked sixteen bytes at a time.
    let is_odd =
        |(&a, &b): (&u8, &u8)| (a.wrapping_sub(32) > 94) | (a == b' ') & (b.wrapping_sub(33) > 93);
    while let Some(chunk) = bytes[at..].first_chunk::<17>().filter(|_| bytes[0] != b' ')
        && !chunk[..16].iter().zip(&chunk[1..]).fold(false, |odd, pair| odd | is_odd(pair))
    {
        at += 16;
    }
    while let Some(&byte) = bytes.get(at) {
        at += match byte {
            b'!'..=b'~' => 1,
            b' ' if at > 0 && bytes.get(at + 1).is_some_and(u8::is_ascii_graphic) => 1,
            _ => match text[at..].chars().next() {
                Some('\u{ad}' | '\u{200b}' | '\u{feff}') | None => break,
                Some(c) if c.is_whitespace() || c.is_control() => break,
                Some(c) => c.len_utf8(),
            },
        };
    }
    at
}

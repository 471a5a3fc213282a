//! Rich Text Format: its body text, with tracked changes accepted.
//!
//! A group has a destination, which says where its text goes, and inherits its formatting. The Rust
//! libraries for RTF keep hidden and deleted text, or know no code page but one.

mod tokens;

use std::collections::BTreeMap;

use encoding_rs::{Encoding, WINDOWS_1252};
use tokens::{Token, Tokens};

use super::fields::{check_box, is_equation};
use super::story::Story;
use super::styles::{role_of_paragraph, role_of_style, shift_of_position};
use crate::error::ErrorKind;
use crate::flow::{BlockStyle, Flow, Font, Look, Shift};
use crate::{limits, math, xml};

/// Destinations that hold no body text, though nothing marks them so.
#[rustfmt::skip]
const SKIPPED: &[&[u8]] = &[
    b"colortbl", b"info", b"pict", b"header", b"headerl", b"headerr", b"headerf", b"footer", b"footerl",
    b"footerr", b"footerf", b"footnote", b"annotation", b"listtext", b"pntext", b"nonshppict", b"sp",
    b"shprslt", b"nonesttables", b"xe", b"tc", b"mmathPict", b"listtable", b"revtbl",
];

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Destination {
    #[default]
    Body,
    Skipped,
    Fonts,
    Styles,
    /// The settings of a form's field, and one entry of its list.
    Form,
    Entry,
    ObjectClass,
    Equation,
}

/// What a group does when it ends.
#[derive(Clone, Copy, Default)]
enum Ending<'a> {
    #[default]
    Nothing,
    Field,
    Instruction,
    Form,
    Equation,
    /// It closes this element of the equation.
    Element(&'a str),
}

#[derive(Clone, Copy, Default)]
struct Group<'a> {
    destination: Destination,
    ending: Ending<'a>,
    look: Look,
    is_deleted: bool,
    font: i32,
    style: i32,
    outline: Option<u8>,
    is_listed: bool,
    in_table: bool,
    /// How many bytes follow a Unicode character, for programs that cannot read it.
    fallback: usize,
}

#[derive(Default)]
struct Form {
    kind: i32,
    result: Option<i32>,
    default: i32,
    entries: Vec<String>,
}

struct Reader<'a, 'f> {
    story: Story<'f>,
    group: Group<'a>,
    outer: Vec<Group<'a>>,
    encoding: &'static Encoding,
    default_font: i32,
    fonts: BTreeMap<i32, (Font, Option<&'static Encoding>)>,
    roles: BTreeMap<i32, BlockStyle>,
    /// Text that is not decoded yet, since a character may take several tokens.
    bytes: Vec<u8>,
    units: Vec<u16>,
    to_skip: usize,
    is_optional: bool,
    is_header_row: bool,
    /// The name of the font or the style in progress, or an equation as OMML.
    collected: String,
    form: Form,
}

pub fn write(bytes: &[u8], flow: &mut Flow) -> Result<(), ErrorKind> {
    let mut reader = Reader {
        story: Story::new(flow),
        group: Group { fallback: 1, ..Group::default() },
        outer: Vec::new(),
        encoding: WINDOWS_1252,
        default_font: 0,
        fonts: BTreeMap::new(),
        roles: BTreeMap::new(),
        bytes: Vec::new(),
        units: Vec::new(),
        to_skip: 0,
        is_optional: false,
        is_header_row: false,
        collected: String::new(),
        form: Form::default(),
    };
    let mut marks = 0;
    for token in Tokens(bytes) {
        match token {
            Token::Bytes(bytes) => reader.add_bytes(bytes),
            Token::Byte(byte) => reader.add_bytes(&[byte]),
            Token::Open if reader.outer.len() >= limits::NESTING => return Err(ErrorKind::TooDeep),
            Token::Open => reader.open(),
            Token::Close => reader.close()?,
            Token::Control(b"cell", _) if marks == limits::PIECES => {
                return Err(ErrorKind::TooComplex);
            }
            Token::Control(word, number) => {
                marks += usize::from(word == b"cell");
                reader.control(word, number);
            }
        }
    }
    if !reader.outer.is_empty() {
        return Err(ErrorKind::Truncated);
    }
    reader.story.finish();
    Ok(())
}

impl<'a> Reader<'a, '_> {
    fn add_bytes(&mut self, bytes: &[u8]) {
        let skipped = self.to_skip.min(bytes.len());
        self.to_skip -= skipped;
        if skipped < bytes.len() && self.group.destination != Destination::Skipped {
            if !self.units.is_empty() {
                self.flush();
            }
            self.bytes.extend(&bytes[skipped..]);
        }
    }

    fn flush(&mut self) {
        if self.bytes.is_empty() && self.units.is_empty() {
            return;
        }
        let (font, own) = self.fonts.get(&self.group.font).copied().unwrap_or_default();
        let mut text = match font {
            Font::Text => {
                own.unwrap_or(self.encoding).decode_without_bom_handling(&self.bytes).0.into_owned()
            }
            _ => self.bytes.iter().map(|&byte| char::from(byte)).collect(),
        };
        text += &String::from_utf16_lossy(&self.units);
        self.bytes.clear();
        self.units.clear();
        self.put(&text, Some(font));
    }

    fn look(&self) -> Look {
        Look { struck: self.group.is_deleted.then_some(true), ..Look::default() }
            .over(self.group.look)
    }

    fn put(&mut self, text: &str, font: Option<Font>) {
        match self.group.destination {
            Destination::Body => self.story.write(text, Look { font, ..self.look() }),
            Destination::Fonts | Destination::Styles => {
                self.collected += text;
                if self.collected.ends_with(';') {
                    let name = std::mem::take(&mut self.collected);
                    if self.group.destination == Destination::Fonts {
                        self.fonts.entry(self.group.font).or_default().0 = Font::named(&name);
                    } else if let Some(role) = role_of_style(name.trim_end_matches(';')) {
                        self.roles.insert(self.group.style, role);
                    }
                }
            }
            Destination::Entry => {
                self.form.entries.last_mut().into_iter().for_each(|entry| *entry += text)
            }
            Destination::ObjectClass if is_equation(text.trim()) => {
                self.story.current.write_unread_equation()
            }
            Destination::Equation => {
                self.collected += &format!("<t>{}</t>", quick_xml::escape::escape(text))
            }
            _ => {}
        }
    }

    fn open(&mut self) {
        self.flush();
        self.outer.push(self.group);
        (self.group.ending, self.to_skip) = (Ending::Nothing, 0);
    }

    fn close(&mut self) -> Result<(), ErrorKind> {
        self.flush();
        match self.group.ending {
            Ending::Nothing => {}
            Ending::Field => self.story.end_field(self.look()),
            Ending::Instruction => self.story.fields.separate(),
            Ending::Form => {
                let Form { kind, result, default, entries } = std::mem::take(&mut self.form);
                // A result of 25 stands for none.
                let chosen = result.filter(|&result| result != 25).unwrap_or(default);
                self.story.fields.answer(match kind {
                    1 => Some(check_box(chosen != 0)),
                    2 => entries.into_iter().nth(chosen as usize),
                    _ => None,
                });
            }
            Ending::Element(name) => self.collected += &format!("</{name}>"),
            Ending::Equation => {
                let linear = math::linear(&xml::parse(&std::mem::take(&mut self.collected))?);
                if !self.look().is_gone() {
                    self.story.current.write_equation(&linear);
                }
            }
        }
        if self.outer.len() == 1 {
            self.story.end_paragraph(self.role(), false);
        }
        (self.group, self.to_skip) = (self.outer.pop().unwrap_or(self.group), 0);
        Ok(())
    }

    fn role(&self) -> BlockStyle {
        let own = || role_of_paragraph(self.group.outline, self.group.is_listed);
        self.roles.get(&self.group.style).copied().or_else(own).unwrap_or(BlockStyle::PROSE)
    }

    fn control(&mut self, word: &'a [u8], number: Option<i32>) {
        let is_optional = std::mem::replace(&mut self.is_optional, word == b"*");
        if self.group.destination == Destination::Skipped {
            return;
        }
        if let (b"u", Some(unit)) = (word, number) {
            self.units.push(unit as u16);
            self.to_skip = self.group.fallback;
            return;
        }
        self.flush();
        if self.enter(word, number, is_optional) {
            return;
        }
        if let Some(text) = character(word) {
            return self.put(text, None);
        }
        self.format(word, number);
        if self.group.destination == Destination::Body {
            match word {
                // Without its mark, a paragraph runs on into the next.
                b"par" if self.group.is_deleted => {}
                b"par" | b"sect" | b"nestrow" => {
                    self.story.end_paragraph(self.role(), self.group.in_table)
                }
                b"line" => self.story.current.line_break(self.role()),
                b"cell" => self.story.end_cell(self.role()),
                b"row" => self.story.end_row(self.is_header_row),
                _ => {}
            }
        }
    }

    /// Gives the group its destination, if the word names one.
    fn enter(&mut self, word: &'a [u8], number: Option<i32>, is_optional: bool) -> bool {
        use Destination::*;
        let Group { destination, ending, .. } = self.group;
        let is_new = matches!(ending, Ending::Nothing);
        (self.group.destination, self.group.ending) = match word {
            _ if SKIPPED.contains(&word) => {
                self.outer
                    .last_mut()
                    .into_iter()
                    .for_each(|outer| outer.is_listed |= matches!(word, b"listtext" | b"pntext"));
                (Skipped, ending)
            }
            [b'm', name @ ..] if destination == Equation && is_new && number.is_none() => {
                let name = str::from_utf8(name).ok().filter(|name| !name.is_empty()).unwrap_or("m");
                self.collected += &format!("<{name}>");
                (Equation, Ending::Element(name))
            }
            _ if destination == Equation && !is_optional => return false,
            b"mmath" if is_new => {
                self.collected.clear();
                (Equation, Ending::Equation)
            }
            b"fonttbl" => (Fonts, ending),
            b"stylesheet" => (Styles, ending),
            b"field" => {
                self.story.fields.begin();
                (destination, Ending::Field)
            }
            b"fldinst" => (destination, Ending::Instruction),
            b"formfield" => (Form, Ending::Form),
            b"ffl" => {
                self.form.entries.push(String::new());
                (Entry, ending)
            }
            b"objclass" => (ObjectClass, ending),
            // A shape may hold a text box, and a nested table's row ends within its properties.
            b"shpinst" | b"nesttableprops" => (destination, ending),
            _ if is_optional => (Skipped, ending),
            _ => return false,
        };
        true
    }

    fn format(&mut self, word: &[u8], number: Option<i32>) {
        let (group, value, is_on) = (&mut self.group, number.unwrap_or(0), number != Some(0));
        match word {
            b"ansicpg" => {
                self.encoding = codepage::to_encoding(value as u16).unwrap_or(self.encoding)
            }
            b"mac" => self.encoding = encoding_rs::MACINTOSH,
            b"deff" => (self.default_font, group.font) = (value, value),
            b"uc" => group.fallback = value.max(0) as usize,
            b"f" => group.font = value,
            b"fcharset" => self.fonts.entry(group.font).or_default().1 = charset(value),
            b"plain" => {
                (group.look, group.is_deleted, group.font) =
                    (Look::default(), false, self.default_font)
            }
            b"v" => group.look.hidden = Some(is_on),
            b"deleted" | b"mvf" => group.is_deleted = is_on,
            b"strike" | b"striked" => group.look.struck = Some(is_on),
            b"super" if is_on => group.look.shift = Some(Shift::Raised),
            b"sub" if is_on => group.look.shift = Some(Shift::Lowered),
            b"nosupersub" | b"super" | b"sub" => group.look.shift = None,
            b"up" if is_on => group.look.shift = Some(shift_of_position(number.unwrap_or(6))),
            b"dn" if is_on => group.look.shift = Some(shift_of_position(-number.unwrap_or(6))),
            b"up" | b"dn" => group.look.shift = None,
            b"pard" => {
                (group.style, group.outline, group.is_listed, group.in_table) =
                    (0, None, false, false)
            }
            b"s" => group.style = value,
            b"outlinelevel" => group.outline = u8::try_from(value).ok(),
            b"ls" => group.is_listed = is_on,
            b"intbl" => group.in_table = true,
            b"trowd" | b"trhdr" => self.is_header_row = word == b"trhdr",
            b"fftype" => self.form.kind = value,
            b"ffres" => self.form.result = number,
            b"ffdefres" => self.form.default = value,
            _ => {}
        }
    }
}

/// The character that a control word stands for.
fn character(word: &[u8]) -> Option<&'static str> {
    Some(match word {
        b"tab" | b"~" | b"emspace" | b"enspace" | b"qmspace" | b"nestcell" | b"page"
        | b"column" => " ",
        b"_" => "-",
        b"emdash" => "—",
        b"endash" => "–",
        b"bullet" => "•",
        b"lquote" => "‘",
        b"rquote" => "’",
        b"ldblquote" => "“",
        b"rdblquote" => "”",
        _ => return None,
    })
}

/// The encoding of one of Windows' character sets.
fn charset(number: i32) -> Option<&'static Encoding> {
    #[rustfmt::skip]
    const CODE_PAGES: [(i32, u16); 15] = [
        (0, 1252), (77, 10000), (128, 932), (129, 949), (134, 936), (136, 950), (161, 1253), (162, 1254),
        (163, 1258), (177, 1255), (178, 1256), (186, 1257), (204, 1251), (222, 874), (238, 1250),
    ];
    codepage::to_encoding(CODE_PAGES.iter().find(|(known, _)| *known == number)?.1)
}

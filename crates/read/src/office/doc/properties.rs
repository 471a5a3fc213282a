//! The formatting of a Word 97 file: lists of property changes ("sprms"), by place and by style.

use crate::compound::number;
use crate::flow::{BlockStyle, Font, Look, Shift};
use crate::office::styles::{
    Style, Styles, heading, role_of_paragraph, role_of_style, shift_of_position,
};

const PAGE: usize = 512;

/// Each change's code and operand. The code's top bits give the operand's size ([MS-DOC] 2.2.5.1).
pub fn changes(mut list: &[u8]) -> impl Iterator<Item = (usize, &[u8])> {
    std::iter::from_fn(move || {
        let code = number::<2>(list, 0)?;
        let size = match code >> 13 {
            0 | 1 => 1,
            2 | 4 | 5 => 2,
            3 => 4,
            7 => 3,
            _ if code == 0xd608 => number::<2>(list, 2)? + 1,
            _ => number::<1>(list, 2)? + 1,
        };
        let operand;
        (operand, list) = list[2..].split_at_checked(size)?;
        Some((code, operand))
    })
}

/// The formatting of a run.
#[derive(Clone, Copy, Default)]
pub struct Run {
    pub look: Look,
    pub is_deleted: bool,
    /// The character that stands in the place of the run's own.
    pub symbol: Option<char>,
    /// Where a form field's settings are in the data stream.
    pub data: Option<usize>,
}

/// The formatting of a paragraph.
#[derive(Clone, Copy, Default)]
pub struct Paragraph {
    pub role: Option<BlockStyle>,
    pub look: Look,
    pub in_table: bool,
    pub ends_row: bool,
    pub is_header_row: bool,
}

/// The fonts and styles that formatting refers to by number.
#[derive(Default)]
pub struct Sheet {
    fonts: Vec<Font>,
    styles: Styles,
}

impl Sheet {
    pub fn parse(fonts: &[u8], styles: &[u8]) -> Self {
        let names = records::<1>(fonts.get(4..).unwrap_or_default());
        let fonts = names.map(|font| {
            let names = String::from_utf16le_lossy(font.get(39..).unwrap_or_default());
            Font::named(names.split('\0').next().unwrap_or_default())
        });
        let mut sheet = Self { fonts: fonts.collect(), ..Self::default() };
        let mut records = records::<2>(styles);
        let fixed = records.next().and_then(|header| number::<2>(header, 2)).unwrap_or(10);
        let styles = records
            .take(4096)
            .enumerate()
            .filter_map(|(id, style)| Some((id.to_string(), sheet.style(style, fixed)?)));
        sheet.styles = styles.collect();
        sheet
    }

    /// A style has a part of this fixed size, its name, and then its lists of changes ([MS-DOC] 2.9.258).
    fn style(&self, style: &[u8], fixed: usize) -> Option<Style> {
        let (built_in, links) = (number::<2>(style, 0)? & 0xfff, number::<2>(style, 2)?);
        let (name, lists) =
            style.get(fixed + 2..)?.split_at_checked(number::<2>(style, fixed)? * 2)?;
        let mut lists = records::<2>(lists.get(2..)?);
        let own = if links & 15 == 1 { self.paragraph(lists.next()?).role } else { None };
        let role = match built_in {
            1..=9 => Some(heading(built_in as u8)),
            62 => Some(heading(0)),
            _ => role_of_style(&String::from_utf16le_lossy(name)).or(own),
        };
        let look = lists
            .next()
            .filter(|_| links & 15 < 3)
            .map_or_default(|list| self.run(list, Look::default()).look);
        Some(Style { role, look, parent: Some((links >> 4).to_string()) })
    }

    /// From the number of a style, and the changes after it.
    pub fn paragraph(&self, list: &[u8]) -> Paragraph {
        let style = number::<2>(list, 0).map(|id| id.to_string());
        let mut paragraph =
            Paragraph { look: self.styles.look(style.as_deref()), ..Paragraph::default() };
        let (mut outline, mut is_listed) = (None, false);
        for (code, operand) in changes(list.get(2..).unwrap_or_default()) {
            match code {
                0x2416 => paragraph.in_table = operand[0] != 0,
                0x2417 => paragraph.ends_row = operand[0] != 0,
                0x3404 => paragraph.is_header_row = operand[0] != 0,
                0x2640 => outline = Some(operand[0]),
                0x460b => is_listed = operand != [0, 0],
                _ => {}
            }
        }
        paragraph.role =
            self.styles.role(style.as_deref()).or(role_of_paragraph(outline, is_listed));
        paragraph
    }

    pub fn run(&self, list: &[u8], base: Look) -> Run {
        let (mut run, mut styled) = (Run { look: base, ..Run::default() }, base);
        for (code, operand) in changes(list) {
            // A switch is off, on, as in the style, or the opposite of that.
            let switch = |inherited: Option<bool>| {
                Some((operand[0] & 1 != 0) ^ (operand[0] >= 0x80 && inherited == Some(true)))
            };
            let short = number::<2>(operand, 0).unwrap_or(0);
            match code {
                0x4a30 => {
                    styled = self.styles.look(Some(&short.to_string())).over(base);
                    run.look = styled;
                }
                0x0800 => run.is_deleted = operand[0] & 1 != 0,
                0x083c => run.look.hidden = switch(styled.hidden),
                0x0837 => run.look.struck = switch(styled.struck),
                0x2a53 if operand[0] & 1 != 0 => run.look.struck = Some(true),
                0x2a48 => {
                    run.look.shift = [Shift::Baseline, Shift::Raised, Shift::Lowered]
                        .get(usize::from(operand[0]))
                        .copied()
                }
                0x4845 if short != 0 => {
                    run.look.shift = Some(shift_of_position((short as i16).into()))
                }
                0x4a4f => run.look.font = self.fonts.get(short).copied(),
                0x6a09 => {
                    run.look.font = self.fonts.get(short).copied();
                    run.symbol =
                        number::<2>(operand, 2).and_then(|code| char::from_u32(code as u32));
                }
                0x6a03 => run.data = number::<4>(operand, 0),
                _ => {}
            }
        }
        run
    }
}

/// Records that each open with their size, in `N` bytes. Those with two start at even offsets.
fn records<const N: usize>(mut bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || {
        let size = number::<N>(bytes, 0)?;
        let record = bytes.get(N..N + size)?;
        bytes = bytes.get(N + size.next_multiple_of(N)..).unwrap_or_default();
        Some(record)
    })
}

/// The pages that list the changes for each stretch of the file ([MS-DOC] 2.9.33 and 2.9.174).
pub struct Pages<'a> {
    /// Where each stretch ends, and its changes.
    stretches: Vec<(usize, &'a [u8])>,
}

impl<'a> Pages<'a> {
    pub fn parse(index: &[u8], file: &'a [u8], of_paragraphs: bool) -> Self {
        let count = index.len().saturating_sub(4) / 8;
        let page = |at| {
            file.get((number::<4>(index, 4 * (count + 1 + at))? & 0x3f_ffff) * PAGE..)?.get(..PAGE)
        };
        let stretches = (0..count.min(file.len() / PAGE)).filter_map(page).flat_map(|page| {
            let count = usize::from(page[PAGE - 1]);
            (0..count).filter_map(move |at| {
                let entry = 4 * (count + 1) + at * if of_paragraphs { 13 } else { 1 };
                let list = match &page[number::<1>(page, entry)? * 2..] {
                    whole if whole.len() == PAGE => None,
                    [0, words, list @ ..] if of_paragraphs => list.get(..usize::from(*words) * 2),
                    [words, list @ ..] if of_paragraphs => {
                        list.get(..(usize::from(*words) * 2).saturating_sub(1))
                    }
                    [size, list @ ..] => list.get(..usize::from(*size)),
                    [] => None,
                };
                Some((number::<4>(page, 4 * (at + 1))?, list.unwrap_or_default()))
            })
        });
        Self { stretches: stretches.collect() }
    }

    /// The changes at this offset of the file, and where they end.
    pub fn at(&self, offset: usize) -> (usize, &'a [u8]) {
        let found = self.stretches.get(self.stretches.partition_point(|(end, _)| *end <= offset));
        found.copied().filter(|(end, _)| *end > offset).unwrap_or((usize::MAX, &[]))
    }
}

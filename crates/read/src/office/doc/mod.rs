//! Word 97 to 2003, after Microsoft's [MS-DOC]: the body and its text boxes, with tracked changes accepted.
//!
//! The text is a list of pieces of the main stream. Formatting is looked up by a character's place there.

mod properties;

use properties::{Pages, Paragraph, Run, Sheet};

use super::fields::check_box;
use super::story::Story;
use crate::compound::{Compound, number};
use crate::error::ErrorKind;
use crate::flow::{BlockStyle, Flow, Look};
use crate::limits;

/// The places, in the header's list, of the tables that are read.
const STYLES: usize = 1;
const RUNS: usize = 12;
const PARAGRAPHS: usize = 13;
const FONTS: usize = 15;
const PIECES: usize = 33;

/// A stretch of the text: its characters' numbers, where it is in the file, and the bytes of each.
struct Piece {
    characters: std::ops::Range<usize>,
    offset: usize,
    width: usize,
}

pub fn write(file: &mut Compound, flow: &mut Flow) -> Result<(), ErrorKind> {
    let damaged = || ErrorKind::Damaged("its text cannot be found".into());
    let main = file.stream("WordDocument")?.ok_or_else(damaged)?;
    let (version, flags) = number::<2>(&main, 2).zip(number::<2>(&main, 10)).ok_or_else(damaged)?;
    if version < 0xc0 {
        return Err(ErrorKind::Malformed("it is from Word 95 or before; save it as DOCX".into()));
    }
    if flags & 0x100 != 0 {
        return Err(ErrorKind::Encrypted);
    }
    let tables =
        file.stream(if flags & 0x200 != 0 { "1Table" } else { "0Table" })?.ok_or_else(damaged)?;
    let data = file.stream("Data")?.unwrap_or_default();
    let table = |place: usize| {
        let field = |at| number::<4>(&main, 154 + 8 * place + at).unwrap_or(0);
        tables.get(field(0)..field(0) + field(4)).unwrap_or_default()
    };
    let pieces = pieces(table(PIECES)).ok_or_else(damaged)?;
    // Pieces may overlap, and so repeat the file's text without end.
    if pieces.iter().map(|piece| piece.characters.len()).sum::<usize>() > main.len() {
        return Err(damaged());
    }
    let sheet = Sheet::parse(table(FONTS), table(STYLES));
    let (runs, paragraphs) =
        (Pages::parse(table(RUNS), &main, false), Pages::parse(table(PARAGRAPHS), &main, true));
    // The body is followed by footnotes, headers, comments, endnotes and then text boxes.
    let length = |story: usize| number::<4>(&main, 76 + 4 * story).unwrap_or(0);
    let boxes = (0..6).map(length).sum::<usize>();
    let mut writer = Writer { story: Story::new(flow), data: &data, cells: 0 };
    for wanted in [0..length(0), boxes..boxes + length(6)] {
        for piece in &pieces {
            let place = |at: usize| {
                piece.offset
                    + (at.clamp(piece.characters.start, piece.characters.end)
                        - piece.characters.start)
                        * piece.width
            };
            let (mut at, end) = (place(wanted.start), place(wanted.end));
            while at < end {
                let ((run_end, run), (paragraph_end, paragraph)) = (runs.at(at), paragraphs.at(at));
                let next = end.min(run_end).min(paragraph_end);
                let bytes = main.get(at..next).ok_or(ErrorKind::Truncated)?;
                let encoding = if piece.width == 1 {
                    encoding_rs::WINDOWS_1252
                } else {
                    encoding_rs::UTF_16LE
                };
                let paragraph = sheet.paragraph(paragraph);
                writer.write(
                    &encoding.decode_without_bom_handling(bytes).0,
                    sheet.run(run, paragraph.look),
                    paragraph,
                )?;
                at = next;
            }
        }
    }
    writer.story.finish();
    Ok(())
}

fn pieces(mut table: &[u8]) -> Option<Vec<Piece>> {
    while table.first() == Some(&1) {
        table = table.get(3 + number::<2>(table, 1)?..)?;
    }
    let table = table.get(5..5 + number::<4>(table, 1)?)?;
    let count = table.len().checked_sub(4)? / 12;
    let piece = |at: usize| {
        let characters = number::<4>(table, 4 * at)?..number::<4>(table, 4 * at + 4)?;
        let place = number::<4>(table, 4 * (count + 1) + 8 * at + 2)?;
        let (offset, width) =
            if place & 1 << 30 != 0 { ((place & !(3 << 30)) / 2, 1) } else { (place, 2) };
        (characters.start <= characters.end).then_some(Piece { characters, offset, width })
    };
    (0..count).map(piece).collect()
}

struct Writer<'a> {
    story: Story<'a>,
    data: &'a [u8],
    cells: usize,
}

impl Writer<'_> {
    fn write(&mut self, text: &str, run: Run, paragraph: Paragraph) -> Result<(), ErrorKind> {
        let look =
            Look { struck: run.is_deleted.then_some(true), ..Look::default() }.over(run.look);
        let (story, role) = (&mut self.story, paragraph.role.unwrap_or(BlockStyle::PROSE));
        for piece in text.split_inclusive(|c| c < ' ') {
            let words = piece.trim_end_matches(|c| c < ' ');
            match run.symbol {
                Some(symbol) => {
                    story.write(&String::from_iter(words.chars().map(|_| symbol)), look)
                }
                None => story.write(words, look),
            }
            match &piece[words.len()..] {
                // Without its mark, a paragraph runs on into the next.
                "\r" if run.is_deleted => {}
                "\r" | "\x0c" => story.end_paragraph(role, paragraph.in_table),
                "\x07" if self.cells == limits::PIECES => return Err(ErrorKind::TooComplex),
                "\x07" if paragraph.ends_row => story.end_row(paragraph.is_header_row),
                "\x07" => {
                    self.cells += 1;
                    story.end_cell(role);
                }
                "\x0b" => story.current.line_break(role),
                "\t" | "\x0e" => story.write(" ", look),
                "\x1e" => story.write("-", Look { font: None, ..look }),
                "\x13" => story.fields.begin(),
                "\x14" => story.fields.separate(),
                "\x15" => story.end_field(look),
                "\x01" => {
                    story.fields.answer(run.data.and_then(|at| answer(self.data.get(at + 68..)?)))
                }
                _ => {}
            }
        }
        Ok(())
    }
}

/// What a form's check box or drop-down list shows ([MS-DOC] 2.9.78).
fn answer(form: &[u8]) -> Option<String> {
    let bits = number::<2>(form.strip_prefix(&[0xff; 4])?, 0)?;
    let after_text = |at: usize| Some(at + 4 + 2 * number::<2>(form, at)?);
    let default = after_text(10)?;
    // A result of 25 stands for none.
    let chosen =
        Some(bits >> 2 & 31).filter(|&result| result != 25).or(number::<2>(form, default))?;
    match bits & 3 {
        1 => Some(check_box(chosen != 0)),
        2 => {
            let list = (0..5).try_fold(default + 2, |at, _| after_text(at))? + 6;
            let entry = (0..chosen.min(25)).try_fold(list, |at, _| Some(after_text(at)? - 2))?;
            let length = number::<2>(form, entry)?.min(255);
            Some(String::from_utf16le_lossy(form.get(entry + 2..entry + 2 + 2 * length)?))
        }
        _ => None,
    }
}

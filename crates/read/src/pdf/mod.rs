//! PDF: from glyphs on pages to paragraphs in reading order.
//!
//! ```text
//! glyphs -> lines -> (columns) -> paragraphs -> roles -> text
//! ```
//!
//! A PDF says only where each glyph is drawn, so every step after the first infers from geometry.

mod budget;
mod columns;
mod filters;
mod glyphs;
mod lines;
mod paragraphs;
mod roles;
mod text;

use gistmill_core::Document;
use hayro_interpret::hayro_syntax::{LoadPdfError, Pdf};
use memchr::memmem;

use crate::error::ErrorKind;

pub fn parse(bytes: Vec<u8>) -> Result<Document, ErrorKind> {
    // The parser would repair a truncated file, and say nothing of the pages that it lost.
    let end = memmem::rfind(&bytes, b"%%EOF").ok_or(ErrorKind::Truncated)?;
    if memmem::find(&bytes[end..], b" obj").is_some() {
        return Err(ErrorKind::Truncated);
    }
    let (mut budget, size) = (budget::Budget::new(&bytes)?, bytes.len());
    let pdf = Pdf::new(bytes).map_err(|error| match error {
        LoadPdfError::Decryption(_) => ErrorKind::Encrypted,
        LoadPdfError::Invalid => ErrorKind::Damaged("its pages cannot be found".into()),
    })?;
    let (mut pages, mut scanned) = (Vec::new(), Vec::new());
    let mut interpreter = glyphs::Interpreter::new(size);
    for (page, number) in pdf.pages().iter().zip(1..) {
        budget.spend(page)?;
        let drawn = interpreter.draw(page);
        if drawn.needs_ocr {
            scanned.push(number);
        } else {
            let lines = columns::order(lines::group(&drawn.glyphs));
            pages.push(paragraphs::Page { number, height: drawn.height, lines });
        }
    }
    if pages.iter().all(|page| page.lines.is_empty()) {
        return Err(ErrorKind::NeedsOcr);
    }
    let body = paragraphs::BodyStyle::detect(&pages);
    let mut paragraphs = paragraphs::group(&pages, &body);
    roles::assign(&mut paragraphs, &body);
    let mut document = text::write(&paragraphs);
    let created = pdf.metadata().creation_date.as_ref();
    document.date =
        created.map(|date| format!("{:04}-{:02}-{:02}", date.year, date.month, date.day));
    if !scanned.is_empty() {
        let (noun, verb) = if scanned.len() == 1 {
            ("page", "has no text and was")
        } else {
            ("pages", "have no text and were")
        };
        document
            .warnings
            .push(format!("{noun} {} {verb} left out; a scan needs OCR", ranges(&scanned)));
    }
    Ok(document)
}

/// Rising numbers, as in `2, 5-7`.
fn ranges(numbers: &[usize]) -> String {
    let range = |run: &[usize]| match run {
        [first, .., last] => format!("{first}-{last}"),
        _ => run[0].to_string(),
    };
    numbers.chunk_by(|a, b| a + 1 == *b).map(range).collect::<Vec<_>>().join(", ")
}

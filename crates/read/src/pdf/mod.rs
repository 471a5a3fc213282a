//! PDF: from glyphs on pages to paragraphs in reading order.
//!
//! ```text
//! glyphs -> (marks) -> lines -> (columns) -> paragraphs -> roles -> text
//! ```
//!
//! A PDF says only where each glyph is drawn, so every step after the first infers from geometry. A
//! scanned page gets its lines from OCR, and so does a picture of a page.

mod annotations;
mod bidi;
mod budget;
mod columns;
mod filters;
mod folios;
mod footnotes;
mod fractions;
mod glyphs;
mod lines;
mod marks;
mod paint;
mod paragraphs;
mod raster;
mod roles;
mod scans;
mod strings;
mod tables;
mod text;

use gistmill_core::Document;
use hayro_interpret::hayro_syntax::{LoadPdfError, Pdf};
use memchr::memmem;

use paragraphs::Page;
use scans::Scan;

use crate::error::{ErrorKind, INSTALL_TESSERACT};
use crate::limits;
use crate::ocr::Ocr;

/// Reads a file that took `stored` bytes, which bound the work that it may cause.
pub fn parse(mut bytes: Vec<u8>, stored: usize, ocr: &Ocr) -> Result<Document, ErrorKind> {
    // The parser would repair a truncated file, and say nothing of the pages that it lost.
    let end = memmem::rfind(&bytes, b"%%EOF").ok_or(ErrorKind::Truncated)?;
    if memmem::find(&bytes[end..], b" obj").is_some() {
        return Err(ErrorKind::Truncated);
    }
    // Offsets count from the header, whatever stands before it.
    bytes.drain(..memmem::find(&bytes, b"%PDF-").unwrap_or(0));
    let mut budget = budget::Budget::new(&bytes, stored)?;
    let pdf = Pdf::new(bytes).map_err(|error| match error {
        LoadPdfError::Decryption(_) => ErrorKind::Encrypted,
        LoadPdfError::Invalid => ErrorKind::Damaged("its pages cannot be found".into()),
    })?;
    let (mut pages, mut scanned) = (Vec::new(), Vec::new());
    let (mut interpreter, mut answers) = (glyphs::Interpreter::new(stored), limits::PIECES);
    for (page, number) in pdf.pages().iter().zip(1..) {
        budget.spend(page)?;
        let mut drawn = interpreter.draw(page);
        annotations::add(page, &mut drawn, &mut answers)?;
        if drawn.needs_ocr && ocr.is_wanted(number) {
            scanned.push((number, page));
        }
        marks::remove(&mut drawn.glyphs, &drawn.rules);
        let lines =
            if drawn.is_garbled { Vec::new() } else { columns::order(lines::group(&drawn.glyphs)) };
        pages.push(Page { number, label: None, height: drawn.height, lines, rules: drawn.rules });
    }
    let (mut scans, mut unread) = (Vec::new(), Vec::new());
    for (&(number, page), place) in scanned.iter().zip(1..) {
        if ocr.languages().is_none() {
            unread.push(number);
            continue;
        }
        ocr.announce(place, scanned.len())?;
        scans.extend(scans::read(page, number, &interpreter, ocr)?);
    }
    if unread.len() == pages.len()
        || !unread.is_empty() && pages.iter().all(|page| page.lines.is_empty())
    {
        return Err(ErrorKind::NeedsOcr);
    }
    let mut document = assemble(Some(&pdf), pages, scans, ocr)?;
    // A file often keeps the title of the one that it was copied from, so its first page must show it too.
    let letters = |text: &str| {
        String::from_iter(text.chars().filter(|c| c.is_alphanumeric()).take(2000)).to_lowercase()
    };
    let stored =
        pdf.metadata().title.as_deref().filter(|_| document.title().is_none()).map(strings::decode);
    let shown = stored.filter(|title| letters(document.text()).contains(&letters(title)));
    crate::structure::title::or_stored(&mut document, shown);
    let created = pdf.metadata().creation_date.as_ref();
    document.date =
        created.map(|date| format!("{:04}-{:02}-{:02}", date.year, date.month, date.day));
    if !unread.is_empty() {
        document.warnings.push(format!(
            "{} not read, since a scan needs OCR; {INSTALL_TESSERACT}",
            were(&unread)
        ));
    }
    Ok(document)
}

/// Reads a picture of a page, or a TIFF file of several.
pub fn parse_image(bytes: &[u8], ocr: &Ocr) -> Result<Document, ErrorKind> {
    let size =
        imagesize::blob_size(bytes).map_err(|error| ErrorKind::Damaged(error.to_string()))?;
    if size.width.saturating_mul(size.height) > limits::PIXELS {
        return Err(ErrorKind::TooManyPixels);
    }
    let count = scans::count_pages(bytes);
    let wanted = Vec::from_iter((1..=count).filter(|&number| ocr.is_wanted(number)));
    let mut scans = Vec::new();
    for (&number, place) in wanted.iter().zip(1..) {
        ocr.announce(place, wanted.len())?;
        scans.extend(scans::parse(&ocr.recognize(bytes, number - 1)?, number, scans::HEIGHT)?);
    }
    let blank = |index| Page {
        number: index + 1,
        label: None,
        height: scans::HEIGHT,
        lines: Vec::new(),
        rules: Vec::new(),
    };
    assemble(None, Vec::from_fn(count, blank), scans, ocr)
}

/// The document of these pages, some of which OCR has read.
fn assemble(
    pdf: Option<&Pdf>,
    mut pages: Vec<Page>,
    mut scans: Vec<Scan>,
    ocr: &Ocr,
) -> Result<Document, ErrorKind> {
    scans::level_pages(&mut scans, &pages);
    let poor =
        Vec::from_iter(scans.iter().filter(|scan| scan.is_poor).map(|scan| scan.page.number));
    let is_scanned = !scans.is_empty();
    for Scan { page, .. } in scans {
        // A few words over a photograph are better known from the file.
        let length = |page: &Page| page.lines.iter().map(|line| line.text.len()).sum::<usize>();
        let own = &mut pages[page.number - 1];
        if length(&page) * 2 > length(own) * 3 {
            *own = page;
        }
    }
    let advice = || {
        format!(
            "scan it at 300 dpi, or install Tesseract's data for its language, which now reads {}",
            ocr.languages().unwrap_or_default()
        )
    };
    if is_scanned && pages.iter().all(|page| page.lines.is_empty()) {
        return Err(ErrorKind::Malformed(format!("OCR found no text in it; {}", advice()).into()));
    }
    folios::assign(pdf, &mut pages);
    let body = paragraphs::BodyStyle::detect(&pages);
    let mut paragraphs = paragraphs::group(&pages, &body);
    roles::assign(&mut paragraphs, &body);
    let mut document = text::write(&paragraphs);
    if !poor.is_empty() {
        document.warnings.push(format!(
            "{} read by OCR with many errors; {}",
            were(&poor),
            advice()
        ));
    }
    Ok(document)
}

/// `page 2 was`, or `pages 2, 5-7 were`.
fn were(pages: &[usize]) -> String {
    match pages {
        [page] => format!("page {page} was"),
        _ => format!("pages {} were", ranges(pages)),
    }
}

/// Rising numbers, as in `2, 5-7`.
fn ranges(numbers: &[usize]) -> String {
    let range = |run: &[usize]| match run {
        [first, .., last] => format!("{first}-{last}"),
        _ => run[0].to_string(),
    };
    numbers.chunk_by(|a, b| a + 1 == *b).map(range).collect::<Vec<_>>().join(", ")
}

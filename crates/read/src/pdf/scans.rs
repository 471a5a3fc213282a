//! Scanned pages: from what OCR finds on them to the lines that any other page has.

use hayro_interpret::hayro_syntax::page::Page as Source;

use gistmill_core::words::is_unspaced;

use super::glyphs::Interpreter;
use super::lines::{Cells, Line};
use super::paragraphs::Page;
use super::raster::Raster;
use crate::error::ErrorKind;
use crate::ocr::Ocr;
use crate::xml::{self, Element};

/// The height of a page, in points, where only its pixels are known.
pub const HEIGHT: f32 = 792.0;
/// A line of less confidence, out of 100, is a smudge or a part of a photograph.
const LEAST_CONFIDENCE: f32 = 45.0;
/// One of less than this has wrong words.
const SURE: f32 = 75.0;

/// What OCR made of a page.
pub struct Scan {
    pub page: Page,
    /// Much of what looked like text could not be made out.
    pub is_poor: bool,
}

/// Reads a page of a PDF, at 300 dots to the inch unless it is a poster.
pub fn read<'a>(
    source: &Source<'a>,
    number: usize,
    interpreter: &Interpreter<'a>,
    ocr: &Ocr,
) -> Result<Option<Scan>, ErrorKind> {
    let (width, height) = source.render_dimensions();
    let scale = (300.0_f32 / 72.0).min(5000.0 / width.max(height));
    let mut raster =
        Raster::new(((width * scale) as usize).max(1), ((height * scale) as usize).max(1));
    interpreter.draw_on(source, scale.into(), &mut raster);
    if raster.is_blank() {
        return Ok(None);
    }
    let picture =
        [format!("P5 {} {} 255\n", raster.width, raster.height).as_bytes(), &raster.pixels]
            .concat();
    parse(&ocr.recognize(&picture, 0)?, number, height)
}

/// The numbers of a property in an element's `title`, such as `bbox 10 20 30 40`.
fn property<const N: usize>(element: &Element, name: &str) -> Option<[f32; N]> {
    let title = element.attribute("title")?;
    let values = title.split(';').find_map(|property| property.trim().strip_prefix(name))?;
    Vec::from_iter(values.split_whitespace().filter_map(|value| value.parse().ok())).try_into().ok()
}

/// The page that some hOCR describes, if it has one, scaled to this height.
pub fn parse(hocr: &str, number: usize, height: f32) -> Result<Option<Scan>, ErrorKind> {
    let root = xml::parse(hocr).map_err(|_| ErrorKind::Ocr("it gave no hOCR".into()))?;
    let Some((page, [_, _, right, foot])) =
        root.all("div").find_map(|page| Some((page, property(page, "bbox")?)))
    else {
        return Ok(None);
    };
    let (mut lines, mut lost) = (Vec::new(), 0);
    for paragraph in page.all("p") {
        let start = lines.len();
        for (line, confidence) in
            paragraph.elements().filter_map(|it| line(it, (right, foot), height / foot))
        {
            lost += if confidence < SURE { line.text.len() } else { 0 };
            lines.extend((confidence >= LEAST_CONFIDENCE).then_some(line));
        }
        level(&mut lines[start..], 0.3);
    }
    level(&mut lines, 0.15);
    let kept: usize = lines.iter().map(|line| line.text.len()).sum();
    Ok(Some(Scan {
        page: Page { number, label: None, height, lines, rules: Vec::new() },
        is_poor: lost > 100.max(kept / 3),
    }))
}

/// A line and the confidence in it. On a page of this size that lies on its side, it is set upright.
fn line(element: &Element, (width, height): (f32, f32), scale: f32) -> Option<(Line, f32)> {
    let [angle] = property(element, "textangle").unwrap_or([0.0]);
    let upright = |element| {
        let [left, top, right, foot] = property(element, "bbox")?;
        Some(match angle as u32 {
            90 => [height - foot, left, height - top, right],
            180 => [width - right, height - foot, width - left, height - top],
            270 => [top, width - right, foot, width - left],
            _ => [left, top, right, foot],
        })
    };
    let [left, top, right, foot] = upright(element)?;
    let [size] = property(element, "x_size").unwrap_or([foot - top]);
    let [slope, offset] = property(element, "baseline").unwrap_or([0.0, 0.0]);
    let (mut text, mut confidence, mut cells, mut last) =
        (String::new(), 0.0, Cells::default(), None::<[f32; 4]>);
    for word in element.elements() {
        let (letters, bounds) = (word.text(), upright(word)?);
        let gap =
            last.replace(bounds).map_or(0.0, |last| (bounds[0] - last[2]).max(last[0] - bounds[2]));
        if gap > size * 2.0 {
            text.push('\t');
        } else if !text.is_empty()
            && !(text.ends_with(is_unspaced) && letters.starts_with(is_unspaced))
        {
            text.push(' ');
        }
        cells.add((bounds[0] * scale, bounds[2] * scale), text.ends_with('\t'));
        text += letters.trim();
        confidence +=
            property(word, "x_wconf").map_or(0.0, |[sure]| sure) * (letters.len() + 1) as f32;
    }
    let confidence = confidence / (text.len() + 1) as f32;
    // OCR takes a bullet for one of these.
    if let Some(item) = text
        .strip_prefix(['e', '¢', '«', '°'])
        .filter(|item| item.starts_with(' ') && item[1..].starts_with(char::is_uppercase))
    {
        text = format!("•{item}");
    }
    let baseline = (foot + offset + slope * (right - left) / 2.0) * scale;
    let line = Line {
        text,
        left: left * scale,
        right: right * scale,
        baseline,
        size: size * scale,
        fonts: 0,
        cells,
    };
    (!line.text.trim().is_empty() && size > 0.0).then_some((line, confidence))
}

/// The size of the middle character, by size.
fn usual_size<'a>(lines: impl Iterator<Item = &'a Line>) -> Option<f32> {
    let mut lines = Vec::from_iter(lines);
    lines.sort_by(|a, b| a.size.total_cmp(&b.size));
    let mut half = lines.iter().map(|line| line.text.len()).sum::<usize>() / 2;
    let middle = lines
        .iter()
        .find(|line| half.checked_sub(line.text.len()).map(|left| half = left).is_none());
    middle.map(|line| line.size)
}

/// OCR only estimates sizes. Those within this share of the usual one become that size, which is returned.
fn level<'a>(lines: impl IntoIterator<Item = &'a mut Line>, tolerance: f32) -> Option<f32> {
    let lines = Vec::from_iter(lines);
    let usual = usual_size(lines.iter().map(|line| &**line))?;
    lines
        .into_iter()
        .filter(|line| (line.size / usual - 1.0).abs() < tolerance)
        .for_each(|line| line.size = usual);
    Some(usual)
}

/// Gives the running text of all scanned pages one size: that of the other pages, if they have text.
pub fn level_pages(scans: &mut [Scan], pages: &[Page]) {
    if scans.is_empty() {
        return;
    }
    let scanned = level(scans.iter_mut().flat_map(|scan| &mut scan.page.lines), 0.12);
    let others = pages
        .iter()
        .filter(|page| scans.binary_search_by_key(&page.number, |scan| scan.page.number).is_err());
    if let Some((scanned, typeset)) = scanned.zip(usual_size(others.flat_map(|page| &page.lines))) {
        let lines = scans.iter_mut().flat_map(|scan| &mut scan.page.lines);
        lines.for_each(|line| line.size *= (typeset / scanned).clamp(0.7, 1.4));
    }
}

/// How many pages a picture has. Each of a TIFF file's directories ends with the place of the next.
pub fn count_pages(picture: &[u8]) -> usize {
    let number = |at: usize, size: usize| {
        let digits = picture.get(at..at + size)?.iter();
        let add = |sum: usize, &byte: &u8| sum << 8 | usize::from(byte);
        match picture.first_chunk()? {
            b"II*\0" => Some(digits.rev().fold(0, add)),
            b"MM\0*" => Some(digits.fold(0, add)),
            _ => None,
        }
    };
    let mut seen = std::collections::BTreeSet::new();
    let directories =
        std::iter::successors(number(4, 4), |&at| number(at + 2 + 12 * number(at, 2)?, 4));
    directories.take_while(|&at| at != 0 && seen.insert(at)).count().max(1)
}

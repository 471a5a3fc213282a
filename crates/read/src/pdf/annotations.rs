//! What was added to a page after it was made: the answers in a form, typed notes and lines through words.
//!
//! An answer is taken from its value. Many programs leave it to the viewer to draw one, and a box shows
//! only the start of a long one.

use hayro_interpret::hayro_syntax::object::{self, Array, Dict, Name, Object};
use hayro_interpret::hayro_syntax::page::Page;
use hayro_interpret::kurbo::Rect;

use super::glyphs::{Glyph, PageGlyphs};
use super::paint::MAX_SHAPES;
use super::strings;
use crate::error::ErrorKind;
use crate::flow::UNTICKED;

const HIDDEN: u32 = 1 << 1 | 1 << 5;
const PASSWORD: u32 = 1 << 13;
const PUSH_BUTTON: u32 = 1 << 16;

/// Adds answers as glyphs in their boxes, of which the document may have `left` more.
pub fn add(page: &Page, drawn: &mut PageGlyphs, left: &mut usize) -> Result<(), ErrorKind> {
    let PageGlyphs { glyphs, rules, transform, .. } = drawn;
    let Some(annotations) = page.raw().get::<Array>("Annots") else { return Ok(()) };
    let usual = glyphs.get(glyphs.len() / 2).map_or((10.0, 0), |glyph| (glyph.size, glyph.font));
    for annotation in annotations.filter_iter::<Dict>() {
        let kind = annotation.get::<Name>("Subtype");
        let Some(kind @ (b"Widget" | b"FreeText" | b"StrikeOut")) = kind.as_deref() else {
            continue;
        };
        let Some(bounds) = annotation
            .get::<object::Rect>("Rect")
            .filter(|_| annotation.get("F").unwrap_or(0_u32) & HIDDEN == 0)
        else {
            continue;
        };
        let place = |x0, y0, x1, y1| transform.transform_rect_bbox(Rect::new(x0, y0, x1, y1));
        let bounds = place(bounds.x0, bounds.y0, bounds.x1, bounds.y1);
        let text = match kind {
            b"StrikeOut" => {
                let points = Vec::from_iter(
                    annotation
                        .get::<Array>("QuadPoints")
                        .iter()
                        .flat_map(|points| points.filter_iter::<f64>())
                        .take(8000),
                );
                let boxes = points.as_chunks().0.iter().map(|&[x0, y0, x1, y1, x2, y2, x3, y3]| {
                    place(x0, y0, x1, y1).union(place(x2, y2, x3, y3))
                });
                let boxes = boxes.chain(points.is_empty().then_some(bounds));
                rules.extend(
                    boxes
                        .take(MAX_SHAPES.saturating_sub(rules.len()))
                        .map(|it| Rect::new(it.x0, it.center().y, it.x1, it.center().y)),
                );
                continue;
            }
            b"FreeText" => annotation
                .get::<object::String>("Contents")
                .map(|text| strings::decode(text.as_bytes())),
            _ => answer(&annotation),
        };
        let text = text.unwrap_or_default();
        *left = left.checked_sub(text.len()).ok_or(ErrorKind::TooComplex)?;
        set(text.trim(), bounds, usual, glyphs);
    }
    Ok(())
}

/// What a field's widget shows. It inherits its settings from the fields above it.
fn answer(widget: &Dict) -> Option<String> {
    let lineage =
        std::iter::successors(Some(widget.clone()), |field| field.get::<Dict>("Parent")).take(16);
    let inherited = |key| lineage.clone().find_map(|field| field.get::<Object>(key));
    let flags = lineage.clone().find_map(|field| field.get::<u32>("Ff")).unwrap_or(0);
    let text = |value: Object| match value {
        Object::String(text) => Some(strings::decode(text.as_bytes())),
        _ => None,
    };
    match &*inherited("FT")?.into_name()? {
        _ if flags & (PASSWORD | PUSH_BUTTON) != 0 => None,
        b"Btn" => {
            let state = widget.get::<Name>("AS").or_else(|| inherited("V")?.into_name());
            Some(if state.is_some_and(|state| &*state != b"Off") { "[x]" } else { UNTICKED }.into())
        }
        b"Tx" | b"Ch" => {
            let values: Vec<_> = match inherited("V")? {
                Object::Array(values) => values.filter_iter().filter_map(text).take(100).collect(),
                value => vec![text(value)?],
            };
            // A choice is stored by a code, and shown by its name.
            let options = inherited("Opt").and_then(Object::into_array);
            let pairs = Vec::from_iter(
                options
                    .iter()
                    .flat_map(|options| options.filter_iter::<Array>())
                    .take(1000)
                    .map(|pair| Vec::from_iter(pair.filter_iter().filter_map(text))),
            );
            let name = |value: String| {
                pairs
                    .iter()
                    .find(|pair| pair.first() == Some(&value))
                    .and_then(|pair| pair.last().cloned())
                    .unwrap_or(value)
            };
            Some(Vec::from_iter(values.into_iter().map(name)).join(", "))
        }
        _ => None,
    }
}

/// Sets the text across its box as one line, on the baseline of any words beside it.
fn set(text: &str, bounds: Rect, (size, font): (f32, u8), glyphs: &mut Vec<Glyph>) {
    let (left, top, bottom) = (bounds.x0 as f32, bounds.y0 as f32, bounds.y1 as f32);
    let count = text.chars().count();
    let beside = glyphs
        .iter()
        .take(20_000)
        .filter(|_| count > 0)
        .map(|glyph| glyph.baseline)
        .find(|baseline| (top + size * 0.4..=bottom.min(top + size * 2.2)).contains(baseline));
    let baseline = beside.unwrap_or(bottom.min(top + size));
    let step = (bounds.width() as f32 / count as f32).min(size * 0.5);
    glyphs.extend(text.chars().zip(0_u32..).map(|(c, index)| {
        let left = left + step * index as f32;
        Glyph { c, left, right: left + step, baseline, size, font, is_void: false, is_tied: false }
    }));
}

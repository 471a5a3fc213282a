//! The characters that a page draws, and where.

use hayro_interpret::font::{Glyph as Shape, GlyphRun};
use hayro_interpret::hayro_cmap::{BfString, WritingMode};
use hayro_interpret::hayro_syntax::page::Page;
use hayro_interpret::kurbo::{BezPath, Rect, Vec2};
use hayro_interpret::{
    BlendMode, ClipPath, Context, Device, DrawMode, DrawProps, Image, ImageDrawProps,
    InterpreterCache, InterpreterSettings, RenderContent, SoftMask, TransformExt, interpret_page,
};

use crate::error::ErrorKind;
use crate::{guard, limits};

/// A character, in points from the top left of the page, rotated to its reading direction.
#[derive(Debug, Clone, Copy)]
pub struct Glyph {
    pub c: char,
    pub left: f32,
    pub right: f32,
    pub baseline: f32,
    pub size: f32,
    /// Its font's number in the document, below 64.
    pub font: u8,
}

pub struct PageGlyphs {
    pub glyphs: Vec<Glyph>,
    pub height: f32,
    /// It is a picture of text, or its fonts do not say what their glyphs mean.
    pub needs_ocr: bool,
}

/// Keeps fonts from page to page.
pub struct Interpreter<'a> {
    cache: InterpreterCache<'a>,
    fonts: Vec<u128>,
    /// How many more glyphs the document may draw.
    left: usize,
}

impl<'a> Interpreter<'a> {
    /// For a file of this size.
    pub fn new(size: usize) -> Self {
        let left = limits::PIECES.max(size.saturating_mul(limits::GLYPHS_PER_BYTE));
        Self { cache: InterpreterCache::default(), fonts: Vec::new(), left }
    }

    /// It aborts to [`guard::catch`] if the page draws too much.
    pub fn draw(&mut self, page: &Page<'a>) -> PageGlyphs {
        let (width, height) = page.render_dimensions();
        let bounds = Rect::new(0.0, 0.0, width.into(), height.into());
        let settings = InterpreterSettings {
            render_content: RenderContent::PAGE,
            ..InterpreterSettings::default()
        };
        let transform = page.initial_transform(true).to_kurbo();
        let mut context = Context::new(transform, bounds, &self.cache, page.xref(), settings);
        let mut collector = GlyphCollector {
            bounds,
            fonts: &mut self.fonts,
            turned: Default::default(),
            drawn: 0,
            most: self.left.min(limits::PIECES),
            unknown: 0,
            image_area: 0.0,
        };
        interpret_page(page, &mut context, &mut collector);
        self.left -= collector.drawn;
        // Text in other directions is a stamp in the margin or a chart's axis.
        let turns = (0..4).rev().max_by_key(|&turns| collector.turned[turns].len()).unwrap_or(0);
        let glyphs = std::mem::take(&mut collector.turned[turns]);
        // A scanner or an archive may stamp a few words on its picture.
        let is_picture = glyphs.len() < 40
            && collector.image_area > bounds.area() * if glyphs.is_empty() { 0.0 } else { 0.7 };
        let needs_ocr = is_picture || collector.unknown > glyphs.len();
        PageGlyphs { glyphs, height: if turns % 2 == 0 { height } else { width }, needs_ocr }
    }
}

struct GlyphCollector<'f> {
    bounds: Rect,
    fonts: &'f mut Vec<u128>,
    /// The glyphs, by the quarter turns of their direction.
    turned: [Vec<Glyph>; 4],
    drawn: usize,
    most: usize,
    unknown: usize,
    /// The area of its images.
    image_area: f64,
}

impl GlyphCollector<'_> {
    fn font(&mut self, shape: &Shape) -> u8 {
        let key = match shape {
            Shape::Outline(outline) => outline.identifier().font_key(),
            Shape::Type3(_) => 0,
        };
        let known = self.fonts.iter().position(|&font| font == key);
        if known.is_none() && self.fonts.len() < 63 {
            self.fonts.push(key);
            return self.fonts.len() as u8 - 1;
        }
        known.unwrap_or(63) as u8
    }
}

impl<'a> Device<'a> for GlyphCollector<'_> {
    fn draw_glyph_run(&mut self, run: &GlyphRun<'_, 'a>, props: DrawProps<'a>, _: &DrawMode) {
        /// Glyphs are measured in thousandths of their size.
        const EM: f64 = 1000.0;
        self.drawn += run.glyphs().len();
        if self.drawn > self.most {
            guard::abort(ErrorKind::TooComplex);
        }
        let Some(first) = run.glyphs().first() else { return };
        let (font, vertical) = (self.font(first), run.writing_mode() == WritingMode::Vertical);
        for glyph in run.glyphs() {
            let [a, b, c, d, x, y] = (props.transform * glyph.transform()).as_coeffs();
            let along = if vertical { Vec2::new(-c, -d) } else { Vec2::new(a, b) };
            let (width, height) = (self.bounds.width(), self.bounds.height());
            let (turns, left, baseline) = match (along.x, along.y) {
                _ if !self.bounds.contains((x, y)) => continue,
                (dx, dy) if dx > dy.abs() * 8.0 => (0, x, y),
                (dx, dy) if dy > dx.abs() * 8.0 => (1, y, width - x),
                (dx, dy) if -dx > dy.abs() * 8.0 => (2, width - x, height - y),
                (dx, dy) if -dy > dx.abs() * 8.0 => (3, height - y, x),
                // A watermark.
                _ => continue,
            };
            let scale = along.x.abs().max(along.y.abs());
            let advance = match &**glyph {
                _ if vertical => None,
                Shape::Outline(outline) => outline.advance_width(),
                Shape::Type3(drawing) => drawing.advance_width(),
            };
            let (left, width) = (left as f32, (advance.map_or(EM, f64::from) * scale) as f32);
            let size = ((a * d - b * c).abs() / scale * EM) as f32;
            let mut add = |c, left, right| {
                self.turned[turns].push(Glyph {
                    c,
                    left,
                    right,
                    baseline: baseline as f32,
                    size,
                    font,
                });
            };
            match glyph.as_unicode() {
                Some(BfString::Char(c)) => add(c, left, left + width),
                Some(BfString::String(text)) => {
                    text.chars().for_each(|c| add(c, left, left + width))
                }
                None => self.unknown += 1,
            }
        }
    }

    fn draw_image(&mut self, image: Image<'a, '_>, props: ImageDrawProps<'a>) {
        self.image_area += props.transform.determinant().abs()
            * f64::from(image.width())
            * f64::from(image.height());
    }

    fn draw_path(&mut self, _: &BezPath, _: DrawProps<'a>, _: &DrawMode) {}
    fn push_clip_path(&mut self, _: &ClipPath) {}
    fn pop_clip(&mut self) {}
    fn push_transparency_group(
        &mut self,
        _: f32,
        _: Option<SoftMask<'a>>,
        _: BlendMode,
        _: bool,
        _: bool,
    ) {
    }
    fn pop_transparency_group(&mut self) {}
}

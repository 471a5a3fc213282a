//! The characters that a page shows, and where.

use hayro_interpret::font::{Glyph as Shape, GlyphRun};
use hayro_interpret::hayro_cmap::{BfString, WritingMode};
use hayro_interpret::hayro_syntax::page::Page;
use hayro_interpret::kurbo::{Affine, BezPath, PathEl, Point, Rect, Shape as _, Vec2};
use hayro_interpret::{
    BlendMode, ClipPath, Context, Device, DrawMode, DrawProps, Image, ImageDrawProps,
    InterpreterCache, InterpreterSettings, Paint as Ink, RenderContent, SoftMask, TransformExt,
    interpret_page,
};

use super::paint::{Colour, Paint};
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
    /// It is struck out, and only keeps its neighbours on one line.
    pub is_void: bool,
    /// It is a later letter of a ligature, and shares the place of the first.
    pub is_tied: bool,
}

pub struct PageGlyphs {
    pub glyphs: Vec<Glyph>,
    /// Thin lines along the text's direction.
    pub rules: Vec<Rect>,
    /// From the page's own coordinates to those of the glyphs.
    pub transform: Affine,
    pub height: f32,
    /// Its fonts do not say what most of their glyphs mean.
    pub is_garbled: bool,
    /// It is garbled, or a picture of text.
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
        let mut collector = GlyphCollector {
            bounds,
            fonts: &mut self.fonts,
            turned: Default::default(),
            runs: Vec::new(),
            meanings: [(0, ' '); 256],
            paint: Paint::default(),
            clips: Vec::new(),
            opacities: Vec::new(),
            drawn: 0,
            most: self.left.min(limits::PIECES),
            unknown: 0,
            image_area: 0.0,
            outlines: 0,
        };
        interpret(page, &self.cache, 1.0, &mut collector);
        self.left -= collector.drawn;
        // Text in other directions is a stamp in the margin or a chart's axis.
        let turns = (0..4).rev().max_by_key(|&turns| collector.turned[turns].len()).unwrap_or(0);
        let glyphs = collector.visible(turns);
        let upright = rotation(turns, bounds);
        let mut rules = Vec::from_iter(
            collector.paint.rules.iter().map(|&rule| upright.transform_rect_bbox(rule)),
        );
        rules.retain(|rule| rule.width() > rule.height());
        let transform = upright * page.initial_transform(true).to_kurbo();
        // A scanner or an archive may stamp a line on its picture.
        let covered = collector.image_area / bounds.area();
        let is_picture = glyphs.is_empty() && (covered > 0.0 || collector.outlines > 100)
            || glyphs.len() < 100 && covered > 0.7;
        let is_garbled = collector.unknown > glyphs.len();
        let height = if turns % 2 == 0 { height } else { width };
        PageGlyphs {
            glyphs,
            rules,
            transform,
            height,
            is_garbled,
            needs_ocr: is_picture || is_garbled,
        }
    }

    /// Draws the page on another device, at so many pixels to the point.
    pub fn draw_on(&self, page: &Page<'a>, scale: f64, device: &mut impl Device<'a>) {
        interpret(page, &self.cache, scale, device);
    }
}

fn interpret<'a>(
    page: &Page<'a>,
    cache: &InterpreterCache<'a>,
    scale: f64,
    device: &mut impl Device<'a>,
) {
    let (width, height) = page.render_dimensions();
    let bounds = Rect::new(0.0, 0.0, f64::from(width) * scale, f64::from(height) * scale);
    let settings = InterpreterSettings {
        render_content: RenderContent::PAGE,
        ..InterpreterSettings::default()
    };
    let transform = Affine::scale(scale) * page.initial_transform(true).to_kurbo();
    interpret_page(
        page,
        &mut Context::new(transform, bounds, cache, page.xref(), settings),
        device,
    );
}

/// What sets text upright that runs at so many quarter turns on a page.
fn rotation(turns: usize, page: Rect) -> Affine {
    Affine::new(match turns {
        0 => [1.0, 0.0, 0.0, 1.0, 0.0, 0.0],
        1 => [0.0, -1.0, 1.0, 0.0, 0.0, page.width()],
        2 => [-1.0, 0.0, 0.0, -1.0, page.width(), page.height()],
        _ => [0.0, 1.0, -1.0, 0.0, page.height(), 0.0],
    })
}

/// Glyphs that were painted together.
struct Run {
    turns: usize,
    glyphs: std::ops::Range<usize>,
    colour: Option<Colour>,
    /// It is not painted at all, as the text that OCR lays over a scan.
    is_unpainted: bool,
    clip: Rect,
    /// How many shapes were painted before it.
    depth: usize,
}

struct GlyphCollector<'f> {
    bounds: Rect,
    fonts: &'f mut Vec<u128>,
    /// The glyphs, by the quarter turns of their direction.
    turned: [Vec<Glyph>; 4],
    runs: Vec<Run>,
    /// The character of each short code, which is slow to find, and `drawn` for the run in which it was.
    /// Only within a run is the font known to be the same.
    meanings: [(usize, char); 256],
    paint: Paint,
    /// The bounds of each clip, and whether it is a rectangle.
    clips: Vec<(Rect, bool)>,
    /// That of each transparency group. One that is masked or blended is never opaque.
    opacities: Vec<f32>,
    drawn: usize,
    most: usize,
    unknown: usize,
    /// The area of its images.
    image_area: f64,
    /// Its small curved shapes, which may be letters.
    outlines: usize,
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

    fn clip(&self) -> (Rect, bool) {
        self.clips.last().copied().unwrap_or((self.bounds, true))
    }

    /// The colour, if the paint is plain and opaque, and whether it shows at all.
    fn ink(&self, props: &DrawProps) -> (Option<Colour>, bool) {
        let Ink::Color(colour) = &props.paint else { return (None, true) };
        let [red, green, blue, alpha] = match *colour.components() {
            // To convert CMYK exactly, the parser first builds a table, for longer than a page takes.
            [c, m, y, k] => {
                let light = |ink: f32| ((1.0 - ink) * (1.0 - k) * 255.0) as u8;
                [light(c), light(m), light(y), 255]
            }
            _ => colour.to_rgba().to_rgba8(),
        };
        let opacity = f32::from(alpha) / 255.0 * self.opacities.last().unwrap_or(&1.0);
        let is_plain = opacity > 0.97
            && props.soft_mask.is_none()
            && matches!(props.blend_mode, BlendMode::Normal);
        (is_plain.then_some([red, green, blue]), opacity > 0.03)
    }

    /// The glyphs of one direction that can be seen, or that stand for the words in a picture.
    fn visible(&mut self, turns: usize) -> Vec<Glyph> {
        /// Smaller text is a speck.
        const LEAST_SIZE: f32 = 1.5;
        let mut glyphs = std::mem::take(&mut self.turned[turns]);
        let back = rotation(turns, self.bounds).inverse();
        let middle = |glyph: &Glyph| {
            back * Point::new(
                ((glyph.left + glyph.right) / 2.0).into(),
                (glyph.baseline - glyph.size * 0.3).into(),
            )
        };
        let is_tiny_page =
            glyphs.iter().filter(|glyph| glyph.size < LEAST_SIZE).count() * 10 > glyphs.len() * 9;
        self.paint.bound(glyphs.len());
        let (mut hidden, mut pictured) = (Vec::new(), Vec::new());
        for run in self.runs.iter().filter(|run| run.turns == turns) {
            let (first, last) = (&glyphs[run.glyphs.start], &glyphs[run.glyphs.end - 1]);
            let bounds = Rect::from_points(middle(first), middle(last));
            let whole = self
                .paint
                .hides(bounds, run.colour, run.depth)
                .filter(|_| run.clip.contains_rect(bounds));
            if whole == Some(false) && !run.is_unpainted && first.size >= LEAST_SIZE {
                continue;
            }
            for at in run.glyphs.clone() {
                let point = middle(&glyphs[at]);
                let is_covered = || {
                    self.paint.hides(Rect::from_points(point, point), run.colour, run.depth)
                        == Some(true)
                };
                if !run.clip.inflate(1.0, 1.0).contains(point)
                    || glyphs[at].size < LEAST_SIZE && !is_tiny_page
                {
                    hidden.push(at);
                } else if run.is_unpainted || whole.unwrap_or_else(is_covered) {
                    if self.paint.has_picture_at(point) { &mut pictured } else { &mut hidden }
                        .push(at);
                }
            }
        }
        // On a scan, that is most of the text.
        if pictured.len() * 2 <= glyphs.len() - hidden.len() {
            hidden.extend(pictured);
        }
        if !hidden.is_empty() {
            hidden.iter().for_each(|&at| glyphs[at].size = -1.0);
            glyphs.retain(|glyph| glyph.size >= 0.0);
        }
        glyphs
    }
}

impl<'a> Device<'a> for GlyphCollector<'_> {
    fn draw_glyph_run(&mut self, run: &GlyphRun<'_, 'a>, props: DrawProps<'a>, mode: &DrawMode) {
        /// Glyphs are measured in thousandths of their size.
        const EM: f64 = 1000.0;
        self.drawn += run.glyphs().len();
        if self.drawn > self.most {
            guard::abort(ErrorKind::TooComplex);
        }
        let Some(first) = run.glyphs().first() else { return };
        let (font, vertical) = (self.font(first), run.writing_mode() == WritingMode::Vertical);
        let [a, b, c, d, ..] = (props.transform * first.transform()).as_coeffs();
        let along = if vertical { Vec2::new(-c, -d) } else { Vec2::new(a, b) };
        let turns = match (along.x, along.y) {
            (dx, dy) if dx > dy.abs() * 8.0 => 0,
            (dx, dy) if dy > dx.abs() * 8.0 => 1,
            (dx, dy) if -dx > dy.abs() * 8.0 => 2,
            (dx, dy) if -dy > dx.abs() * 8.0 => 3,
            // A watermark.
            _ => return,
        };
        let scale = along.x.abs().max(along.y.abs());
        let size = ((a * d - b * c).abs() / scale * EM) as f32;
        let (upright, start) = (rotation(turns, self.bounds), self.turned[turns].len());
        for glyph in run.glyphs() {
            // A font that stands in for a missing one has each glyph squeezed to its own width.
            let [a, b, c, d, x, y] = (props.transform * glyph.transform()).as_coeffs();
            let scale = if vertical { c.abs().max(d.abs()) } else { a.abs().max(b.abs()) };
            let origin = Point::new(x, y);
            if !self.bounds.contains(origin) {
                continue;
            }
            let advance = match &**glyph {
                _ if vertical => None,
                Shape::Outline(outline) => outline.advance_width(),
                Shape::Type3(drawing) => drawing.advance_width(),
            };
            let (origin, width) =
                (upright * origin, (advance.map_or(EM, f64::from) * scale) as f32);
            let (left, baseline) = (origin.x as f32, origin.y as f32);
            let mut add = |c, is_tied| {
                self.turned[turns].push(Glyph {
                    c,
                    left,
                    right: left + width,
                    baseline,
                    size,
                    font,
                    is_void: false,
                    is_tied,
                })
            };
            let meaning = match self.meanings.get_mut(glyph.char_code() as usize) {
                Some((run, c)) if *run == self.drawn => Some(BfString::Char(*c)),
                Some(known) => glyph.as_unicode().inspect(|meaning| {
                    if let BfString::Char(c) = meaning {
                        *known = (self.drawn, *c);
                    }
                }),
                None => glyph.as_unicode(),
            };
            match meaning {
                Some(BfString::Char(c)) => add(c, false),
                Some(BfString::String(text)) => {
                    text.char_indices().for_each(|(at, c)| add(c, at > 0))
                }
                None => self.unknown += 1,
            }
        }
        let (glyphs, (colour, shows)) = (start..self.turned[turns].len(), self.ink(&props));
        if !glyphs.is_empty() {
            // An outline, or a Type 3 glyph, may have a colour of its own.
            let colour = colour.filter(|_| {
                !matches!(mode, DrawMode::FillAndStroke(..)) && matches!(**first, Shape::Outline(_))
            });
            let is_unpainted = !shows || matches!(mode, DrawMode::Invisible);
            self.runs.push(Run {
                turns,
                glyphs,
                colour,
                is_unpainted,
                clip: self.clip().0,
                depth: self.paint.depth(),
            });
        }
    }

    fn draw_image(&mut self, image: Image<'a, '_>, props: ImageDrawProps<'a>) {
        let bounds = props.transform.transform_rect_bbox(Rect::new(
            0.0,
            0.0,
            image.width().into(),
            image.height().into(),
        ));
        self.image_area += bounds.area();
        self.paint.picture(bounds);
    }

    fn draw_path(&mut self, path: &BezPath, props: DrawProps<'a>, mode: &DrawMode) {
        /// No line through text is thicker, in points.
        const THIN: f64 = 2.5;
        let (clip, is_plain_clip) = self.clip();
        let mut bounds = props.transform.transform_rect_bbox(path.control_box());
        let is_filled = matches!(mode, DrawMode::Fill(_) | DrawMode::FillAndStroke(..));
        let is_straight = || {
            !path.iter().any(|element| matches!(element, PathEl::CurveTo(..) | PathEl::QuadTo(..)))
        };
        if let DrawMode::Stroke(stroke) = mode {
            let width = f64::from(stroke.line_width) * props.transform.determinant().abs().sqrt();
            if width > THIN {
                // A band that text may stand on.
                bounds = bounds.inflate(width / 2.0, width / 2.0);
                return self.paint.fill(bounds.intersect(clip), None);
            }
        }
        if bounds.size().min_side() > THIN && is_filled {
            let is_box = is_plain_clip && is_rectangle(path, props.transform);
            self.outlines += usize::from(!is_box && bounds.height() < 30.0);
            let rough = is_box.then(|| self.ink(&props).0).flatten();
            let exact = if let Ink::Color(exact) = props.paint { Some(exact) } else { None };
            self.paint.fill(bounds.intersect(clip), rough.zip(exact));
        } else if path.elements().len() < 200 && is_straight() {
            // One path may hold the lines through several words.
            for line in path.elements().chunk_by(|_, next| !matches!(next, PathEl::MoveTo(_))) {
                let line = props.transform.transform_rect_bbox(line.bounding_box());
                if line.size().min_side() <= THIN
                    && line.size().max_side() > THIN
                    && self.ink(&props).1
                {
                    self.paint.rule(line);
                }
            }
        }
    }

    fn push_clip_path(&mut self, clip: &ClipPath) {
        let (outer, is_plain) = self.clip();
        self.clips.push((
            outer.intersect(clip.path.control_box()),
            is_plain && is_rectangle(&clip.path, Affine::IDENTITY),
        ));
    }

    fn pop_clip(&mut self) {
        self.clips.pop();
    }

    fn push_transparency_group(
        &mut self,
        opacity: f32,
        mask: Option<SoftMask<'a>>,
        blend: BlendMode,
        _: bool,
        _: bool,
    ) {
        let own = if mask.is_none() && matches!(blend, BlendMode::Normal) {
            opacity
        } else {
            opacity.min(0.9)
        };
        self.opacities.push(own * self.opacities.last().unwrap_or(&1.0));
    }

    fn pop_transparency_group(&mut self) {
        self.opacities.pop();
    }
}

/// Whether the path fills its bounds.
fn is_rectangle(path: &BezPath, transform: Affine) -> bool {
    path.elements().len() <= 6
        && (path.area() * transform.determinant()).abs()
            > transform.transform_rect_bbox(path.control_box()).area() * 0.98
}

//! A page as grey pixels, for OCR: its pictures, and the glyphs and shapes that it fills.
//!
//! OCR needs no smoothing, clipping or blending, so this is a small part of what a renderer does.

use hayro_interpret::font::{Glyph, GlyphRun};
use hayro_interpret::kurbo::{self, Affine, BezPath, PathEl, Point, Rect};
use hayro_interpret::{
    BlendMode, ClipPath, Device, DrawMode, DrawProps, FillRule, Image, ImageData, ImageDrawProps,
    Paint, SoftMask,
};

use crate::error::ErrorKind;
use crate::{guard, limits};

pub struct Raster {
    pub width: usize,
    pub height: usize,
    pub pixels: Vec<u8>,
    /// How many more pixels may be decoded or painted.
    left: usize,
}

impl Raster {
    pub fn new(width: usize, height: usize) -> Self {
        Self { width, height, pixels: vec![255; width * height], left: 10 * limits::PIXELS }
    }

    /// Whether there is too little ink for a word.
    pub fn is_blank(&self) -> bool {
        self.pixels.array_windows().filter(|[a, b]| a.abs_diff(*b) > 16).count() < 50
    }

    fn spend(&mut self, pixels: usize) {
        self.left =
            self.left.checked_sub(pixels).unwrap_or_else(|| guard::abort(ErrorKind::TooComplex));
    }

    /// Paints a picture of this size, given each pixel's grey and opacity by its place from 0 to 1.
    fn paint(&mut self, transform: Affine, sample: impl Fn(Point) -> (u8, u8)) {
        let bounds = transform.transform_rect_bbox(Rect::new(0.0, 0.0, 1.0, 1.0));
        let (xs, ys) = (
            bounds.x0 as usize..self.width.min(bounds.x1.ceil() as usize),
            bounds.y0 as usize..self.height.min(bounds.y1.ceil() as usize),
        );
        self.spend(xs.len() * ys.len());
        let back = transform.inverse();
        for y in ys {
            for x in xs.clone() {
                let point = back * Point::new(x as f64 + 0.5, y as f64 + 0.5);
                if (0.0..1.0).contains(&point.x) && (0.0..1.0).contains(&point.y) {
                    let ((grey, alpha), pixel) =
                        (sample(point), &mut self.pixels[y * self.width + x]);
                    *pixel = ((u32::from(grey) * u32::from(alpha)
                        + u32::from(*pixel) * u32::from(255 - alpha))
                        / 255) as u8;
                }
            }
        }
    }

    /// Fills each row between the points at which the outline crosses it.
    fn fill(&mut self, path: &BezPath, transform: Affine, rule: FillRule, grey: u8) {
        let (mut crossings, mut start, mut last) = (Vec::new(), Point::ZERO, Point::ZERO);
        kurbo::flatten(
            path.iter().map(|element| transform * element).chain([PathEl::ClosePath]),
            0.3,
            |element| {
                let (a, b) =
                    (last, if let PathEl::LineTo(point) = element { point } else { start });
                let rows =
                    (a.y.min(b.y) + 0.5) as usize..self.height.min((a.y.max(b.y) + 0.5) as usize);
                self.spend(rows.len() * 100);
                crossings.extend(rows.map(|y| {
                    (
                        y,
                        (a.x + (b.x - a.x) * (y as f64 + 0.5 - a.y) / (b.y - a.y) + 0.5) as usize,
                        if b.y > a.y { 1 } else { -1 },
                    )
                }));
                last = b;
                if let PathEl::MoveTo(point) = element {
                    (start, last) = (point, point);
                }
            },
        );
        crossings.sort_unstable();
        let mut winding = 0;
        for &[(y, from, turn), (next, to, _)] in crossings.array_windows() {
            winding = if y == next { winding + turn } else { 0 };
            if if matches!(rule, FillRule::EvenOdd) { winding % 2 != 0 } else { winding != 0 } {
                self.pixels[y * self.width..][from.min(self.width)..to.min(self.width)].fill(grey);
            }
        }
    }
}

fn luma(&[red, green, blue]: &[u8; 3]) -> u8 {
    ((u32::from(red) * 77 + u32::from(green) * 150 + u32::from(blue) * 29) >> 8) as u8
}

/// The grey of a paint that is plain and mostly opaque.
fn grey(paint: &Paint) -> Option<u8> {
    let Paint::Color(colour) = paint else { return None };
    let [red, green, blue, alpha] = colour.to_rgba().to_rgba8();
    (alpha > 127).then(|| luma(&[red, green, blue]))
}

/// The pixel of a picture at a place from 0 to 1.
fn at<T: Copy>(pixels: &[T], width: u32, height: u32, point: Point) -> Option<T> {
    pixels
        .get(
            (point.y * f64::from(height)) as usize * width as usize
                + (point.x * f64::from(width)) as usize,
        )
        .copied()
}

impl<'a> Device<'a> for Raster {
    fn draw_image(&mut self, image: Image<'a, '_>, props: ImageDrawProps<'a>) {
        let stream = match &image {
            Image::Stencil(stencil) => stencil.stream().clone(),
            Image::Raster(raster) => raster.stream().clone(),
        };
        let size = (image.width() as usize).saturating_mul(image.height() as usize);
        if size > limits::PIXELS {
            guard::abort(ErrorKind::TooManyPixels);
        }
        super::filters::check(&[stream], limits::UNPACKED)
            .unwrap_or_else(|kind| guard::abort(kind));
        self.spend(size);
        let transform = props.transform
            * Affine::scale_non_uniform(image.width().into(), image.height().into());
        match image {
            Image::Stencil(stencil) => stencil.with_stencil(
                |mask, paint| {
                    let grey = grey(paint).unwrap_or(0);
                    self.paint(transform, |point| {
                        (grey, at(&mask.data, mask.width, mask.height, point).unwrap_or(0))
                    });
                },
                None,
            ),
            Image::Raster(raster) => raster.with_rgba(
                |picture, mask| {
                    self.paint(transform, |point| {
                        let grey = match &picture {
                            ImageData::Luma(it) => at(&it.data, it.width, it.height, point),
                            ImageData::Rgb(it) => {
                                at(it.data.as_chunks().0, it.width, it.height, point)
                                    .as_ref()
                                    .map(luma)
                            }
                        };
                        let alpha = mask
                            .as_ref()
                            .and_then(|mask| at(&mask.data, mask.width, mask.height, point));
                        (grey.unwrap_or(255), alpha.unwrap_or(255))
                    });
                },
                None,
            ),
        }
    }

    fn draw_glyph_run(&mut self, run: &GlyphRun<'_, 'a>, props: DrawProps<'a>, mode: &DrawMode) {
        let Some(grey) = grey(&props.paint).filter(|_| !matches!(mode, DrawMode::Invisible)) else {
            return;
        };
        for glyph in run.glyphs() {
            match &**glyph {
                Glyph::Outline(outline) => self.fill(
                    &outline.outline(),
                    props.transform * glyph.transform(),
                    FillRule::NonZero,
                    grey,
                ),
                Glyph::Type3(drawing) => {
                    self.spend(10_000);
                    drawing.interpret(self, props.transform, glyph.transform(), &props.paint);
                }
            }
        }
    }

    fn draw_path(&mut self, path: &BezPath, props: DrawProps<'a>, mode: &DrawMode) {
        if let (DrawMode::Fill(rule) | DrawMode::FillAndStroke(rule, _), Some(grey)) =
            (mode, grey(&props.paint))
        {
            self.fill(path, props.transform, *rule, grey);
        }
    }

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

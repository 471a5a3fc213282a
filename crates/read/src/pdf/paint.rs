//! What else a page paints, and so which of its glyphs a person can see.
//!
//! Shapes are taken by their bounds. Where that leaves doubt, as over a picture, the glyph is kept.

use hayro_interpret::color::Color;
use hayro_interpret::kurbo::{Point, Rect};

/// Only so many of a page's shapes are compared with its text. A page with more is a map or a chart.
pub const MAX_SHAPES: usize = 2000;

/// A colour without its transparency.
pub type Colour = [u8; 3];

struct Shape {
    bounds: Rect,
    /// Its colour, if it is a plain rectangle that may hide what is under it: roughly, and as the file gives it.
    colour: Option<(Colour, Color)>,
    is_picture: bool,
}

impl Shape {
    fn is_opaque(&self) -> bool {
        self.colour.as_ref().is_some_and(|(_, exact)| exact.to_rgba().to_rgba8()[3] > 247)
    }
}

/// The shapes of a page, in the order in which they were painted.
#[derive(Default)]
pub struct Paint {
    shapes: Vec<Shape>,
    /// Thin lines, which may strike text out.
    pub rules: Vec<Rect>,
    /// There are too many shapes and glyphs to compare each with each.
    is_crowded: bool,
}

impl Paint {
    /// How many shapes there are so far.
    pub fn depth(&self) -> usize {
        self.shapes.len()
    }

    pub fn fill(&mut self, bounds: Rect, colour: Option<(Colour, Color)>) {
        self.add(Shape { bounds, colour, is_picture: false });
    }

    pub fn picture(&mut self, bounds: Rect) {
        self.add(Shape { bounds, colour: None, is_picture: true });
    }

    fn add(&mut self, shape: Shape) {
        if self.shapes.len() < MAX_SHAPES {
            self.shapes.push(shape);
        }
    }

    pub fn rule(&mut self, bounds: Rect) {
        if self.rules.len() < MAX_SHAPES {
            self.rules.push(bounds);
        }
    }

    /// Gives up on a page that has too many shapes for so many glyphs.
    pub fn bound(&mut self, glyphs: usize) {
        self.is_crowded = self.shapes.len() * glyphs > 10_000_000;
    }

    /// Whether text of this colour, painted within these bounds after `depth` shapes, has the colour of
    /// what is under it, or lies under a later shape. If that holds for only a part of it, there is no answer.
    pub fn hides(&self, bounds: Rect, colour: Option<Colour>, depth: usize) -> Option<bool> {
        if self.is_crowded {
            return Some(false);
        }
        let touches = |shape: &&Shape| shape.bounds.overlaps(bounds);
        let (under, over) = self.shapes.split_at(depth);
        let mut is_partial = false;
        for shape in over.iter().filter(|shape| shape.colour.is_some()).filter(touches) {
            if shape.bounds.contains_rect(bounds) && shape.is_opaque() {
                return Some(true);
            }
            is_partial |= !shape.bounds.contains_rect(bounds);
        }
        let Some(colour) = colour.filter(|_| depth < MAX_SHAPES) else {
            return (!is_partial).then_some(false);
        };
        let is_alike = |other: Colour| colour.iter().zip(other).all(|(a, b)| a.abs_diff(b) < 12);
        for shape in under.iter().rev().filter(touches) {
            if shape.bounds.contains_rect(bounds) {
                let is_lost = shape.colour.as_ref().is_some_and(|(rough, _)| is_alike(*rough))
                    && shape.is_opaque();
                return (!is_partial).then_some(is_lost);
            }
            is_partial = true;
        }
        (!is_partial).then(|| is_alike([255; 3]))
    }

    /// Whether a picture lies over or under this point.
    pub fn has_picture_at(&self, point: Point) -> bool {
        self.is_crowded
            || self.shapes.iter().any(|shape| shape.is_picture && shape.bounds.contains(point))
    }
}

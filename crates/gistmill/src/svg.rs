//! What every chart is drawn with.

use crate::render::printable;

/// Okabe and Ito's colours, which colour-blind readers can tell apart.
pub const COLOURS: [&str; 7] =
    ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#555"];
/// About the width of a character.
const CHARACTER: f64 = 7.2;

pub fn extent(values: impl Iterator<Item = f64>) -> [f64; 2] {
    let [low, high] =
        values.fold([f64::MAX, f64::MIN], |[low, high], value| [low.min(value), high.max(value)]);
    if high - low > 1e-9 { [low, high] } else { [low - 1.0, high + 1.0] }
}

pub fn text_width<'a>(texts: impl IntoIterator<Item = &'a str>) -> f64 {
    texts.into_iter().map(|text| text.chars().count()).max().unwrap_or(0) as f64 * CHARACTER
}

pub struct Axis {
    pub ends: [f64; 2],
    pub step: f64,
    pub pixels: [f64; 2],
}

impl Axis {
    /// Round ends around the values, with a tick at each 1, 2 or 5 of some power of ten.
    pub fn around(values: impl Iterator<Item = f64>, pixels: [f64; 2]) -> Self {
        let [low, high] = extent(values);
        let least = (high - low) / 4.0;
        let power = 10f64.powf(least.log10().floor());
        let step = [1.0, 2.0, 5.0].into_iter().find(|times| times * power >= least).unwrap_or(10.0)
            * power;
        Self { ends: [(low / step).floor() * step, (high / step).ceil() * step], step, pixels }
    }

    pub fn at(&self, value: f64) -> f64 {
        let ([low, high], [from, to]) = (self.ends, self.pixels);
        from + (value - low) / (high - low) * (to - from)
    }

    pub fn ticks(&self) -> impl Iterator<Item = (f64, String)> {
        let decimals = (-self.step.log10().floor()) as usize;
        let steps = ((self.ends[1] - self.ends[0]) / self.step).round() as u32;
        let values = (0..=steps).map(|index| self.ends[0] + f64::from(index) * self.step);
        values.map(move |value| (self.at(value), format!("{value:.decimals$}")))
    }
}

pub const GRID: &str = r##"fill="none" stroke="#ddd""##;

pub fn stroke(colour: &str) -> String {
    format!(r#"fill="none" stroke="{colour}" stroke-width="2""#)
}

fn escape(text: &str) -> String {
    printable(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

#[derive(Default)]
pub struct Svg(String);

impl Svg {
    pub fn text(&mut self, x: f64, y: f64, style: &str, text: &str) {
        self.0 += &format!("<text x=\"{x:.1}\" y=\"{y:.1}\" {style}>{}</text>\n", escape(text));
    }

    pub fn line(&mut self, points: &[(f64, f64)], style: &str) {
        let points: Vec<_> = points.iter().map(|(x, y)| format!("{x:.1},{y:.1}")).collect();
        self.0 += &format!("<polyline points=\"{}\" {style}/>\n", points.join(" "));
    }

    pub fn dot(&mut self, x: f64, y: f64, colour: &str) {
        self.0 += &format!("<circle cx=\"{x:.1}\" cy=\"{y:.1}\" r=\"3.5\" fill=\"{colour}\"/>\n");
    }

    /// A rule across a panel at each tick of its upright axis, with the tick's label.
    pub fn levels(&mut self, up: &Axis, [left, right]: [f64; 2]) {
        for (y, label) in up.ticks() {
            self.line(&[(left, y), (right, y)], GRID);
            self.text(left - 6.0, y + 4.0, r##"text-anchor="end" fill="#666""##, &label);
        }
    }

    /// The file, with a title and a note at its top, and a description that is not drawn.
    pub fn finish(
        mut self,
        [title, note, description]: [&str; 3],
        width: f64,
        height: f64,
    ) -> String {
        self.text(16.0, 24.0, r#"font-size="15" font-weight="bold""#, title);
        self.text(16.0, 42.0, r##"fill="#666""##, note);
        let width = width.max(32.0 + 1.25 * text_width([title, note])).ceil();
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
         viewBox=\"0 0 {width} {height}\" font-family=\"sans-serif\" font-size=\"12\" fill=\"#222\" role=\"img\">\n\
         <title>{}</title>\n<desc>{}</desc>\n<rect width=\"{width}\" height=\"{height}\" fill=\"#fff\"/>\n{}</svg>\n",
            escape(title),
            escape(description),
            self.0
        )
    }
}

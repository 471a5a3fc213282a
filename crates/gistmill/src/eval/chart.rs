//! A comparison as an SVG picture, with a panel for each metric: points, or a sweep's curves.

use super::{Sweep, Variant};
use crate::render::printable;
use crate::score::{Report, System};

/// Okabe and Ito's colours, which colour-blind readers can tell apart.
const COLOURS: [&str; 7] =
    ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#555"];
const PANEL: f64 = 240.0;
const GAP: f64 = 52.0;
const TOP: f64 = 72.0;
const LINE: f64 = 24.0;
/// About the width of a character.
const CHARACTER: f64 = 7.2;

/// The chart of a report whose first systems are these variants. `field` is as in [`Report::shown`].
pub fn chart(
    title: &str,
    report: &Report,
    field: Option<&str>,
    variants: &[Variant],
    sweep: Option<&Sweep>,
) -> String {
    let mut svg = Svg::default();
    let columns = report.shown(field);
    let (width, height) = match sweep {
        Some(sweep) => curves(&mut svg, report, &columns, variants, sweep),
        None => points(&mut svg, report, &columns),
    };
    let intervals =
        report.interval_name().map(|name| format!(", with the {name}")).unwrap_or_default();
    let note = format!("{} rows{intervals}", report.count());
    svg.text(16.0, 24.0, r#"font-size="15" font-weight="bold""#, title);
    svg.text(16.0, 42.0, r##"fill="#666""##, &note);
    let width = width.max(32.0 + 1.25 * text_width([title, &note])).ceil();
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
         viewBox=\"0 0 {width} {height}\" font-family=\"sans-serif\" font-size=\"12\" fill=\"#222\" role=\"img\">\n\
         <title>{}</title>\n<desc>{}</desc>\n<rect width=\"{width}\" height=\"{height}\" fill=\"#fff\"/>\n{}</svg>\n",
        escape(title),
        escape(&report.signature()),
        svg.0
    )
}

/// A row for each system, with its value on its interval. Returns the size.
fn points(svg: &mut Svg, report: &Report, columns: &[usize]) -> (f64, f64) {
    let mut left = 36.0 + text_width(report.systems.iter().map(|system| system.name));
    let bottom = TOP + LINE * report.systems.len() as f64;
    let middles = || (0..).map(|row| TOP + LINE * (f64::from(row) + 0.5));
    for (system, y) in report.systems.iter().zip(middles()) {
        svg.text(16.0, y + 4.0, "", system.name);
    }
    for &column in columns {
        let axis = Axis::of_column(report, column, [left, left + PANEL - 40.0]);
        svg.text(left, TOP - 8.0, r#"font-weight="bold""#, &report.columns()[column].title());
        for (x, label) in axis.ticks() {
            svg.line(&[(x, TOP), (x, bottom)], GRID);
            svg.text(x, bottom + 16.0, r##"text-anchor="middle" fill="#666""##, &label);
        }
        for (system, y) in report.systems.iter().zip(middles()) {
            let [low, value, high] = figures(report, system, column);
            svg.line(&[(axis.at(low), y), (axis.at(high), y)], &stroke(COLOURS[0]));
            svg.dot(axis.at(value), y, COLOURS[0]);
            svg.text(left + PANEL, y + 4.0, r#"text-anchor="end""#, &format!("{value:.1}"));
        }
        left += PANEL + GAP / 1.5;
    }
    (left - GAP / 3.0, bottom + 32.0)
}

/// A curve for each method over the swept values; a dashed level for one without them. Returns the size.
fn curves(
    svg: &mut Svg,
    report: &Report,
    columns: &[usize],
    variants: &[Variant],
    sweep: &Sweep,
) -> (f64, f64) {
    let members =
        report.systems.iter().enumerate().map(|(index, system)| match variants.get(index) {
            Some(Variant { series, step, .. }) => (series.as_str(), *step, system),
            None => (system.name, None, system),
        });
    let members: Vec<_> = members.collect();
    let series: Vec<_> =
        members.chunk_by(|_, next| next.1 > Some(0)).zip(COLOURS.iter().cycle()).collect();
    let style = |step: Option<usize>, colour| {
        stroke(colour) + if step.is_none() { r#" stroke-dasharray="5 4""# } else { "" }
    };
    // Values that are not all numbers stand at even distances.
    let numbers: Option<Vec<f64>> = sweep
        .values
        .iter()
        .map(|value| value.parse().ok().filter(|n: &f64| n.is_finite()))
        .collect();
    let places =
        numbers.unwrap_or_else(|| (0..sweep.values.len()).map(|step| step as f64).collect());
    let (mut left, bottom) = (GAP, TOP + 220.0);
    for &column in columns {
        let right = left + PANEL;
        let across = Axis {
            ends: extent(places.iter().copied()),
            step: 1.0,
            pixels: [left + 20.0, right - 20.0],
        };
        let up = Axis::of_column(report, column, [bottom, TOP]);
        svg.text(left, TOP - 8.0, r#"font-weight="bold""#, &report.columns()[column].title());
        svg.text(left + PANEL / 2.0, bottom + 34.0, r#"text-anchor="middle""#, &sweep.name);
        for (y, label) in up.ticks() {
            svg.line(&[(left, y), (right, y)], GRID);
            svg.text(left - 6.0, y + 4.0, r##"text-anchor="end" fill="#666""##, &label);
        }
        let (room, mut last) =
            (text_width(sweep.values.iter().map(String::as_str)) + 4.0, f64::MIN);
        for (x, label) in places.iter().map(|&place| across.at(place)).zip(&sweep.values) {
            if (x - last).abs() >= room {
                svg.text(x, bottom + 16.0, r##"text-anchor="middle" fill="#666""##, label);
                last = x;
            }
        }
        for &(members, colour) in &series {
            let mut points = Vec::new();
            for &(_, step, system) in members {
                let heights = figures(report, system, column).map(|figure| up.at(figure));
                let xs = step.map_or(vec![left, right], |step| vec![across.at(places[step])]);
                points.extend(xs.into_iter().map(|x| (x, heights)));
                step.inspect(|&step| svg.dot(across.at(places[step]), heights[1], colour));
            }
            points.sort_by(|a, b| a.0.total_cmp(&b.0));
            let edge = |index: usize| points.iter().map(move |&(x, heights)| (x, heights[index]));
            svg.line(
                &Vec::from_iter(edge(0).chain(edge(2).rev())),
                &format!(r#"fill="{colour}" fill-opacity="0.1""#),
            );
            svg.line(&Vec::from_iter(edge(1)), &style(members[0].1, colour));
        }
        left = right + GAP;
    }
    let mut y = TOP;
    for &(members, colour) in &series {
        svg.line(&[(left - 28.0, y + 8.0), (left - 4.0, y + 8.0)], &style(members[0].1, colour));
        svg.text(left + 2.0, y + 12.0, "", members[0].0);
        y += LINE;
    }
    (left + 16.0 + text_width(members.iter().map(|member| member.0)), y.max(bottom + 48.0))
}

/// The low end of a system's interval, its value and the high end, out of 100.
fn figures(report: &Report, system: &System, column: usize) -> [f64; 3] {
    let estimate = system.estimates[column];
    let [low, high] = estimate.interval.unwrap_or([estimate.value; 2]);
    [low, estimate.value, high].map(|figure| figure * 100.0 / report.columns()[column].full_marks)
}

fn extent(values: impl Iterator<Item = f64>) -> [f64; 2] {
    let [low, high] =
        values.fold([f64::MAX, f64::MIN], |[low, high], value| [low.min(value), high.max(value)]);
    if high - low > 1e-9 { [low, high] } else { [low - 1.0, high + 1.0] }
}

fn text_width<'a>(texts: impl IntoIterator<Item = &'a str>) -> f64 {
    texts.into_iter().map(|text| text.chars().count()).max().unwrap_or(0) as f64 * CHARACTER
}

struct Axis {
    ends: [f64; 2],
    step: f64,
    pixels: [f64; 2],
}

impl Axis {
    /// Round ends around every system's interval, with a tick at each 1, 2 or 5 of some power of ten.
    fn of_column(report: &Report, column: usize, pixels: [f64; 2]) -> Self {
        let [low, high] =
            extent(report.systems.iter().flat_map(|system| figures(report, system, column)));
        let least = (high - low) / 4.0;
        let power = 10f64.powf(least.log10().floor());
        let step = [1.0, 2.0, 5.0].into_iter().find(|times| times * power >= least).unwrap_or(10.0)
            * power;
        Self { ends: [(low / step).floor() * step, (high / step).ceil() * step], step, pixels }
    }

    fn at(&self, value: f64) -> f64 {
        let ([low, high], [from, to]) = (self.ends, self.pixels);
        from + (value - low) / (high - low) * (to - from)
    }

    fn ticks(&self) -> impl Iterator<Item = (f64, String)> {
        let decimals = (-self.step.log10().floor()) as usize;
        let steps = ((self.ends[1] - self.ends[0]) / self.step).round() as u32;
        let values = (0..=steps).map(|index| self.ends[0] + f64::from(index) * self.step);
        values.map(move |value| (self.at(value), format!("{value:.decimals$}")))
    }
}

const GRID: &str = r##"fill="none" stroke="#ddd""##;

fn stroke(colour: &str) -> String {
    format!(r#"fill="none" stroke="{colour}" stroke-width="2""#)
}

fn escape(text: &str) -> String {
    printable(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

#[derive(Default)]
struct Svg(String);

impl Svg {
    fn text(&mut self, x: f64, y: f64, style: &str, text: &str) {
        self.0 += &format!("<text x=\"{x:.1}\" y=\"{y:.1}\" {style}>{}</text>\n", escape(text));
    }

    fn line(&mut self, points: &[(f64, f64)], style: &str) {
        let points: Vec<_> = points.iter().map(|(x, y)| format!("{x:.1},{y:.1}")).collect();
        self.0 += &format!("<polyline points=\"{}\" {style}/>\n", points.join(" "));
    }

    fn dot(&mut self, x: f64, y: f64, colour: &str) {
        self.0 += &format!("<circle cx=\"{x:.1}\" cy=\"{y:.1}\" r=\"3.5\" fill=\"{colour}\"/>\n");
    }
}

//! A comparison as an SVG picture, with a panel for each metric: points, or a sweep's curves.

use super::{Sweep, Variant};
use crate::score::{Report, System};
use crate::svg::{Axis, COLOURS, GRID, Svg, extent, stroke, text_width};

const PANEL: f64 = 240.0;
const GAP: f64 = 52.0;
const TOP: f64 = 72.0;
const LINE: f64 = 24.0;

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
    svg.finish([title, &note, &report.signature()], width, height)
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
        let axis = column_axis(report, column, [left, left + PANEL - 40.0]);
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
        let up = column_axis(report, column, [bottom, TOP]);
        svg.text(left, TOP - 8.0, r#"font-weight="bold""#, &report.columns()[column].title());
        svg.text(left + PANEL / 2.0, bottom + 34.0, r#"text-anchor="middle""#, &sweep.name);
        svg.levels(&up, [left, right]);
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
    let scale = 100.0 / report.columns()[column].max_value;
    [low, estimate.value, high].map(|figure| if figure.is_nan() { 0.0 } else { figure * scale })
}

/// An axis that holds every system's interval.
fn column_axis(report: &Report, column: usize, pixels: [f64; 2]) -> Axis {
    Axis::around(report.systems.iter().flat_map(|system| figures(report, system, column)), pixels)
}

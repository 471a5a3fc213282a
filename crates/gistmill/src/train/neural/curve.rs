//! A run's losses as an SVG picture.

use crate::seq2seq::{Progress, Validation};
use crate::svg::{Axis, COLOURS, GRID, Svg, stroke};

const ACROSS: [f64; 2] = [60.0, 560.0];
const UP: [f64; 2] = [330.0, 72.0];
const MIDDLE: &str = r##"text-anchor="middle" fill="#666""##;

pub fn curve(name: &str, progress: &Progress) -> String {
    type Loss = fn(&Validation) -> f32;
    let series: [(&str, Loss); 2] = [("training", |it| it.train), ("validation", |it| it.dev)];
    let (mut svg, points) = (Svg::default(), &progress.curve);
    let steps = points.iter().map(|point| point.step as f64);
    let across = Axis::around(steps.chain([0.0, 4.0]), ACROSS);
    let up = Axis::around(points.iter().flat_map(|it| [it.train, it.dev]).map(f64::from), UP);
    let place =
        |point: &Validation, loss: Loss| (across.at(point.step as f64), up.at(loss(point).into()));

    svg.levels(&up, ACROSS);
    across.ticks().for_each(|(x, label)| svg.text(x, UP[0] + 16.0, MIDDLE, &label));
    svg.text((ACROSS[0] + ACROSS[1]) / 2.0, UP[0] + 34.0, MIDDLE, "steps");
    if let Some(x) = progress.covered_from.map(|step| across.at(step as f64)) {
        svg.line(&[(x, UP[0]), (x, UP[1])], GRID);
        svg.text(x, UP[1] - 6.0, MIDDLE, "coverage and its loss begin");
    }
    for (((label, loss), colour), y) in series.into_iter().zip(COLOURS).zip([80.0, 104.0]) {
        for phase in points.chunk_by(|a, b| a.covered == b.covered) {
            let places: Vec<_> = phase.iter().map(|point| place(point, loss)).collect();
            svg.line(&places, &stroke(colour));
            places.iter().for_each(|&(x, y)| svg.dot(x, y, colour));
        }
        svg.line(&[(ACROSS[1] + 20.0, y), (ACROSS[1] + 44.0, y)], &stroke(colour));
        svg.text(ACROSS[1] + 50.0, y + 4.0, "", label);
    }
    let kept = progress
        .best
        .map(|it| format!("; the model is that of step {}, at {:.3}", it.step, it.dev));
    let note = format!("Loss in nats for each token{}", kept.unwrap_or_default());
    svg.finish([name, &note, &note], ACROSS[1] + 140.0, UP[0] + 48.0)
}

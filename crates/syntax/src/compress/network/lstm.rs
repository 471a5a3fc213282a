//! One direction of a long short-term memory (Hochreiter and Schmidhuber 1997).

use std::array::from_fn;

use super::dense::{Dense, Training, sigmoid, tanh};
use super::{Vector, WIDTH};

/// The weights of the input, forget and output gates, and of the candidate.
pub type Lstm = Dense<{ 4 * WIDTH }>;

/// What was computed for one word.
#[derive(Clone, Copy)]
pub struct Step {
    input: [f32; 2 * WIDTH],
    gates: [Vector; 4],
    before: Vector,
    squashed: Vector,
    pub output: Vector,
}

pub fn run<'a>(lstm: &Lstm, inputs: impl Iterator<Item = &'a Vector>) -> Vec<Step> {
    let (mut output, mut cell) = ([0.0; WIDTH], [0.0; WIDTH]);
    let step = |word: &Vector| {
        let input = from_fn(|i| if i < WIDTH { word[i] } else { output[i - WIDTH] });
        let sums = lstm.apply(&input);
        // The forget gate starts open, so that a memory lasts.
        let [enter, keep, show] = [(0, 0.0), (1, 1.0), (2, 0.0)]
            .map(|(gate, bias)| from_fn(|i| sigmoid(sums[gate * WIDTH + i] + bias)));
        let (new, before): (Vector, _) = (from_fn(|i| tanh(sums[3 * WIDTH + i])), cell);
        cell = from_fn(|i| keep[i] * before[i] + enter[i] * new[i]);
        let squashed = cell.map(tanh);
        output = from_fn(|i| show[i] * squashed[i]);
        Step { input, gates: [enter, keep, show, new], before, squashed, output }
    };
    inputs.map(step).collect()
}

/// Turns the slopes at the steps' outputs into those at their inputs.
pub fn back(
    lstm: &Lstm,
    adam: &mut Training<{ 4 * WIDTH }>,
    steps: &[Step],
    slopes: &mut [Vector],
) {
    let (mut later, mut cell) = ([0.0; WIDTH], [0.0; WIDTH]);
    for (step, slope) in steps.iter().zip(slopes).rev() {
        let Step { input, gates: [enter, keep, show, new], before, squashed, .. } = step;
        let mut sums = [0.0; 4 * WIDTH];
        for i in 0..WIDTH {
            let output = slope[i] + later[i];
            cell[i] += output * show[i] * (1.0 - squashed[i] * squashed[i]);
            sums[i] = cell[i] * new[i] * enter[i] * (1.0 - enter[i]);
            sums[WIDTH + i] = cell[i] * before[i] * keep[i] * (1.0 - keep[i]);
            sums[2 * WIDTH + i] = output * squashed[i] * show[i] * (1.0 - show[i]);
            sums[3 * WIDTH + i] = cell[i] * enter[i] * (1.0 - new[i] * new[i]);
            cell[i] *= keep[i];
        }
        let inputs = adam.back(lstm, input, &sums);
        (*slope, later) = (from_fn(|i| inputs[i]), from_fn(|i| inputs[WIDTH + i]));
    }
}

//! One direction of the LSTM, unrolled over a sentence.

use std::array::from_fn;

use gistmill_nn::activation::Pade;
use gistmill_nn::layers::dense::{Dense, DenseTrainer};
use gistmill_nn::layers::recurrent::{lstm, lstm_backward};

/// The size of an embedding, and of a hidden state.
pub const WIDTH: usize = 32;

pub type Vector = [f32; WIDTH];

/// The weights of the input, forget and output gates, and of the candidate.
pub type Lstm = Dense<{ 4 * WIDTH }>;

/// The activations at one word.
#[derive(Clone, Copy)]
pub struct Step {
    input: [f32; 2 * WIDTH],
    gates: [f32; 4 * WIDTH],
    /// The cell state before and after.
    cells: [Vector; 2],
    pub output: Vector,
}

pub fn forward<'a>(weights: &Lstm, inputs: impl Iterator<Item = &'a Vector>) -> Vec<Step> {
    let (mut output, mut cell) = ([0.0; WIDTH], [0.0; WIDTH]);
    let step = |word: &Vector| {
        let input = from_fn(|i| if i < WIDTH { word[i] } else { output[i - WIDTH] });
        let (mut gates, previous) = (weights.forward(&input), cell);
        lstm::<Pade>(&mut gates, &previous, &mut output, &mut cell);
        Step { input, gates, cells: [previous, cell], output }
    };
    inputs.map(step).collect()
}

/// Turns the gradients of the steps' outputs into those of their inputs.
pub fn backward(
    weights: &Lstm,
    trainer: &mut DenseTrainer<{ 4 * WIDTH }>,
    steps: &[Step],
    gradients: &mut [Vector],
) {
    let (mut later, mut dcell) = ([0.0; WIDTH], [0.0; WIDTH]);
    for (Step { input, gates, cells, .. }, gradient) in steps.iter().zip(gradients).rev() {
        let (doutput, mut dgates): (Vector, _) = (from_fn(|i| gradient[i] + later[i]), [0.0; _]);
        lstm_backward::<Pade>(gates, &cells[0], &cells[1], &doutput, &mut dcell, &mut dgates);
        let dinput = trainer.backward(weights, input, &dgates);
        (*gradient, later) = (from_fn(|i| dinput[i]), from_fn(|i| dinput[WIDTH + i]));
    }
}

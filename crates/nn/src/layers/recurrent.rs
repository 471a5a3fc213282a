//! The gates of recurrent cells, for one step of one sequence. The caller does the matrix products.

use crate::activation::Activations;
use crate::matrix::row;

/// Added to an LSTM's forget gate, so that it is open at the start of training.
pub const FORGET_BIAS: f32 = 1.0;

#[inline(always)]
fn parts<const N: usize>(gates: &[f32], size: usize) -> [&[f32]; N] {
    std::array::from_fn(
        #[inline(always)]
        |at| row(gates, size, at),
    )
}

#[inline(always)]
fn parts_mut<const N: usize>(mut gates: &mut [f32], size: usize) -> [&mut [f32]; N] {
    std::array::from_fn(
        #[inline(always)]
        |_| {
            let part;
            (part, gates) = std::mem::take(&mut gates).split_at_mut(size);
            part
        },
    )
}

/// An LSTM (Hochreiter and Schmidhuber 1997). `gates` has the pre-activations of the input, forget and
/// output gates and of the candidate, and is left with their activations.
#[inline(always)]
pub fn lstm<A: Activations>(
    gates: &mut [f32],
    previous: &[f32],
    hidden: &mut [f32],
    cell: &mut [f32],
) {
    let [input, forget, output, new] = parts_mut(gates, previous.len());
    for k in 0..previous.len() {
        input[k] = A::sigmoid(input[k]);
        forget[k] = A::sigmoid(forget[k] + FORGET_BIAS);
        output[k] = A::sigmoid(output[k]);
        new[k] = A::tanh(new[k]);
    }
    for k in 0..previous.len() {
        cell[k] = forget[k] * previous[k] + input[k] * new[k];
        hidden[k] = output[k] * A::tanh(cell[k]);
    }
}

/// Its backward pass. It sets `dgates`, and turns `dc` into the gradient of the previous cell state.
#[inline(always)]
pub fn lstm_backward<A: Activations>(
    gates: &[f32],
    previous: &[f32],
    after: &[f32],
    dh: &[f32],
    dc: &mut [f32],
    dgates: &mut [f32],
) {
    let [input, forget, output, new] = parts(gates, previous.len());
    let [dinput, dforget, doutput, dnew] = parts_mut(dgates, previous.len());
    for k in 0..previous.len() {
        let activated = A::tanh(after[k]);
        let d = dc[k] + dh[k] * output[k] * (1.0 - activated * activated);
        dinput[k] = d * new[k] * input[k] * (1.0 - input[k]);
        dforget[k] = d * previous[k] * forget[k] * (1.0 - forget[k]);
        doutput[k] = dh[k] * activated * output[k] * (1.0 - output[k]);
        dnew[k] = d * input[k] * (1.0 - new[k] * new[k]);
        dc[k] = d * forget[k];
    }
}

/// A GRU (Cho et al. 2014), with the reset after the recurrent product. `gates` and `recurrent` have the
/// input's and the state's terms for the reset and update gates and the candidate.
#[inline(always)]
pub fn gru<A: Activations>(
    gates: &mut [f32],
    recurrent: &[f32],
    previous: &[f32],
    hidden: &mut [f32],
    cell: &mut [f32],
) {
    let [reset, update, new] = parts_mut(gates, previous.len());
    let [recurrent_reset, recurrent_update, recurrent_new] = parts(recurrent, previous.len());
    for k in 0..previous.len() {
        reset[k] = A::sigmoid(reset[k] + recurrent_reset[k]);
        update[k] = A::sigmoid(update[k] + recurrent_update[k]);
        new[k] = A::tanh(new[k] + reset[k] * recurrent_new[k]);
        hidden[k] = new[k] + update[k] * (previous[k] - new[k]);
    }
    cell.copy_from_slice(hidden);
}

/// Its backward pass, which also turns `recurrent` into its own gradient.
#[inline(always)]
pub fn gru_backward(
    gates: &[f32],
    previous: &[f32],
    dh: &[f32],
    dc: &mut [f32],
    dgates: &mut [f32],
    recurrent: &mut [f32],
) {
    let size = previous.len();
    let [reset, update, new] = parts(gates, size);
    let [dreset, dupdate, dnew] = parts_mut(dgates, size);
    let [_, _, recurrent_new] = parts_mut(recurrent, size);
    for k in 0..size {
        let d = dh[k] + dc[k];
        dnew[k] = d * (1.0 - update[k]) * (1.0 - new[k] * new[k]);
        dupdate[k] = d * (previous[k] - new[k]) * update[k] * (1.0 - update[k]);
        dreset[k] = dnew[k] * recurrent_new[k] * reset[k] * (1.0 - reset[k]);
        recurrent_new[k] = dnew[k] * reset[k];
        dc[k] = d * update[k];
    }
    recurrent[..2 * size].copy_from_slice(&dgates[..2 * size]);
}

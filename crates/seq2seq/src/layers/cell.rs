//! One step of a recurrent network.
//!
//! A state is a hidden vector and a cell. A GRU has only one vector, which stands for both.

use candle_core::{Result, Tensor};

use super::fused::{Joined, record, values};
use super::kernels::{self, row, row_mut, tanh, vectorized};
use super::{Linear, Weights, sigmoid};

/// Added to an LSTM's forget gate, so that it starts by remembering.
const FORGET_BIAS: f32 = 1.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Gating {
    /// Hochreiter and Schmidhuber (1997). Its gates are input, forget, output and the new value.
    Lstm,
    /// Cho et al. (2014), with the reset after the product. Its gates are reset, update and the new value.
    Gru,
}

#[derive(Clone)]
pub struct Cell {
    gating: Gating,
    pub(super) size: usize,
    pub(super) input: Linear,
    recurrent: Linear,
}

/// A step's result, with what its derivative needs.
pub(super) struct Step {
    pub state: [Vec<f32>; 2],
    gates: Vec<f32>,
    /// A GRU's recurrent product.
    heard: Vec<f32>,
}

impl Cell {
    pub fn new(
        weights: &mut Weights,
        name: &str,
        gating: Gating,
        inputs: usize,
        size: usize,
    ) -> Result<Self> {
        let gates = size * if gating == Gating::Lstm { 4 } else { 3 };
        Ok(Self {
            gating,
            size,
            input: Linear::new(weights, &format!("{name}.input"), inputs, gates)?,
            recurrent: Linear::unbiased(weights, &format!("{name}.recurrent"), size, gates)?,
        })
    }

    /// The next state, after these inputs side by side.
    pub fn apply(&self, inputs: &[&Tensor], state: [&Tensor; 2]) -> Result<[Tensor; 2]> {
        if !self.input.weight.fused {
            return self.plainly(inputs, state);
        }
        let (x, this, [hidden, cell]) =
            (Joined::new(inputs)?, self.clone(), state.map(Tensor::detach));
        let step = self.forward(&values(&x.tensor)?, [&values(&hidden)?, &values(&cell)?])?;
        let next = step.state.clone().map(|part| (part, self.size));
        record(&[inputs, &state, &[&self.input.weight.tensor]].concat(), next, move |given| {
            let before: [&[f32]; 2] = [&values(&hidden)?, &values(&cell)?];
            let (dx, dstate) = this.backward(&values(&x.tensor)?, before, &step, given)?;
            Ok(x.split(dx).into_iter().chain(dstate).collect())
        })
    }

    fn plainly(&self, inputs: &[&Tensor], [hidden, cell]: [&Tensor; 2]) -> Result<[Tensor; 2]> {
        let (seen, heard) = (self.input.apply(inputs)?, self.recurrent.apply(&[hidden])?);
        let part = |gates: &Tensor, at: usize| gates.narrow(1, at * self.size, self.size);
        let both = |at| part(&seen, at)? + part(&heard, at)?;
        if self.gating == Gating::Lstm {
            let kept = (sigmoid(&(both(1)? + f64::from(FORGET_BIAS))?)? * cell)?;
            let cell = (kept + (sigmoid(&both(0)?)? * both(3)?.tanh()?)?)?;
            return Ok([(sigmoid(&both(2)?)? * cell.tanh()?)?, cell]);
        }
        let new = (part(&seen, 2)? + (sigmoid(&both(0)?)? * part(&heard, 2)?)?)?.tanh()?;
        let next = ((sigmoid(&both(1)?)? * (cell - &new)?)? + new)?;
        Ok([next.clone(), next])
    }

    pub(super) fn forward(&self, x: &[f32], [hidden, cell]: [&[f32]; 2]) -> Result<Step> {
        let (mut gates, heard) = (self.input.forward(x)?, self.recurrent.forward(hidden)?);
        let (size, width) = (self.size, self.input.weight.shape.1);
        let [mut next_hidden, mut next_cell] = [(); 2].map(|()| vec![0.0; cell.len()]);
        vectorized(
            #[inline(always)]
            || {
                for at in 0..cell.len() / size {
                    let (gates, heard) = (row_mut(&mut gates, width, at), row(&heard, width, at));
                    let (h, c) =
                        (row_mut(&mut next_hidden, size, at), row_mut(&mut next_cell, size, at));
                    match self.gating {
                        Gating::Lstm => lstm(gates, heard, row(cell, size, at), h, c),
                        Gating::Gru => gru(gates, heard, row(cell, size, at), h, c),
                    }
                }
            },
        );
        let heard = if self.gating == Gating::Gru { heard } else { Vec::new() };
        Ok(Step { state: [next_hidden, next_cell], gates, heard })
    }

    /// Learns from the gradient of a step's state, and gives those of x and of the state before.
    pub(super) fn backward(
        &self,
        x: &[f32],
        [hidden, cell]: [&[f32]; 2],
        step: &Step,
        [dh, dc]: [&[f32]; 2],
    ) -> Result<(Vec<f32>, [Vec<f32>; 2])> {
        let (size, width) = (self.size, self.input.weight.shape.1);
        let (mut dgates, mut dheard) = (vec![0.0; step.gates.len()], step.heard.clone());
        let mut dcell = dc.to_vec();
        vectorized(
            #[inline(always)]
            || {
                for at in 0..cell.len() / size {
                    let (gates, dgates) =
                        (row(&step.gates, width, at), row_mut(&mut dgates, width, at));
                    let (before, after) = (row(cell, size, at), row(&step.state[1], size, at));
                    let (dh, dc) = (row(dh, size, at), row_mut(&mut dcell, size, at));
                    match self.gating {
                        Gating::Lstm => lstm_back(gates, before, after, dh, dc, dgates),
                        Gating::Gru => {
                            gru_back(
                                gates,
                                before,
                                dh,
                                dc,
                                dgates,
                                row_mut(&mut dheard, width, at),
                            );
                        }
                    }
                }
            },
        );
        let dheard = if self.gating == Gating::Gru { &dheard } else { &dgates };
        Ok((self.input.backward(x, &dgates)?, [self.recurrent.backward(hidden, dheard)?, dcell]))
    }
}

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

/// Leaves the gates' activations in `gates`.
#[inline(always)]
fn lstm(gates: &mut [f32], heard: &[f32], before: &[f32], hidden: &mut [f32], cell: &mut [f32]) {
    kernels::add(gates, heard);
    let [input, forget, output, new] = parts_mut(gates, before.len());
    for k in 0..before.len() {
        input[k] = kernels::sigmoid(input[k]);
        forget[k] = kernels::sigmoid(forget[k] + FORGET_BIAS);
        output[k] = kernels::sigmoid(output[k]);
        new[k] = tanh(new[k]);
    }
    for k in 0..before.len() {
        cell[k] = forget[k] * before[k] + input[k] * new[k];
        hidden[k] = output[k] * tanh(cell[k]);
    }
}

/// Turns `dc` into the gradient of the cell before.
#[inline(always)]
fn lstm_back(
    gates: &[f32],
    before: &[f32],
    after: &[f32],
    dh: &[f32],
    dc: &mut [f32],
    dgates: &mut [f32],
) {
    let [input, forget, output, new] = parts(gates, before.len());
    let [dinput, dforget, doutput, dnew] = parts_mut(dgates, before.len());
    for k in 0..before.len() {
        let shown = tanh(after[k]);
        let d = dc[k] + dh[k] * output[k] * (1.0 - shown * shown);
        dinput[k] = d * new[k] * input[k] * (1.0 - input[k]);
        dforget[k] = d * before[k] * forget[k] * (1.0 - forget[k]);
        doutput[k] = dh[k] * shown * output[k] * (1.0 - output[k]);
        dnew[k] = d * input[k] * (1.0 - new[k] * new[k]);
        dc[k] = d * forget[k];
    }
}

#[inline(always)]
fn gru(gates: &mut [f32], heard: &[f32], before: &[f32], hidden: &mut [f32], cell: &mut [f32]) {
    let [reset, update, new] = parts_mut(gates, before.len());
    let [heard_reset, heard_update, heard_new] = parts(heard, before.len());
    for k in 0..before.len() {
        reset[k] = kernels::sigmoid(reset[k] + heard_reset[k]);
        update[k] = kernels::sigmoid(update[k] + heard_update[k]);
        new[k] = tanh(new[k] + reset[k] * heard_new[k]);
        hidden[k] = new[k] + update[k] * (before[k] - new[k]);
    }
    cell.copy_from_slice(hidden);
}

/// Also turns `heard` into its own gradient.
#[inline(always)]
fn gru_back(
    gates: &[f32],
    before: &[f32],
    dh: &[f32],
    dc: &mut [f32],
    dgates: &mut [f32],
    heard: &mut [f32],
) {
    let size = before.len();
    let [reset, update, new] = parts(gates, size);
    let [dreset, dupdate, dnew] = parts_mut(dgates, size);
    let [_, _, heard_new] = parts_mut(heard, size);
    for k in 0..size {
        let d = dh[k] + dc[k];
        dnew[k] = d * (1.0 - update[k]) * (1.0 - new[k] * new[k]);
        dupdate[k] = d * (before[k] - new[k]) * update[k] * (1.0 - update[k]);
        dreset[k] = dnew[k] * heard_new[k] * reset[k] * (1.0 - reset[k]);
        heard_new[k] = dnew[k] * reset[k];
        dc[k] = d * update[k];
    }
    heard[..2 * size].copy_from_slice(&dgates[..2 * size]);
}

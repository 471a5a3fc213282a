//! One step of a recurrent network.
//!
//! A state is a hidden vector and a cell. A GRU has only one vector, which stands for both.

use gistmill_nn::activation::Accurate;
use gistmill_nn::layers::recurrent::{FORGET_BIAS, gru, gru_backward, lstm, lstm_backward};
use gistmill_nn::matrix::{row, row_mut};
use gistmill_nn::vector::add;
use gistmill_nn::vectorized;

use super::{Linear, ParameterStore};
use crate::tensor::{Tensor, record};

#[derive(Clone, Copy, PartialEq)]
pub enum CellKind {
    Lstm,
    Gru,
}

#[derive(Clone)]
pub struct Cell {
    kind: CellKind,
    pub(super) size: usize,
    pub(super) input: Linear,
    recurrent: Linear,
}

/// A step's result, with the activations that its backward pass needs.
pub(super) struct StepOutput {
    pub state: [Vec<f32>; 2],
    gates: Vec<f32>,
    /// A GRU's recurrent product.
    recurrent: Vec<f32>,
}

impl Cell {
    pub fn new(
        store: &mut ParameterStore,
        name: &str,
        kind: CellKind,
        inputs: usize,
        size: usize,
    ) -> Self {
        let gates = size * if kind == CellKind::Lstm { 4 } else { 3 };
        Self {
            kind,
            size,
            input: Linear::new(store, &format!("{name}.input"), inputs, gates),
            recurrent: Linear::unbiased(store, &format!("{name}.recurrent"), size, gates),
        }
    }

    /// The next state, given the concatenation of the inputs.
    pub fn apply(&self, inputs: &[&Tensor], [hidden, cell]: [&Tensor; 2]) -> [Tensor; 2] {
        let (x, weight, this) = (Tensor::concat(inputs), self.input.weight.tensor(), self.clone());
        if weight.is_on_gpu() {
            return self.unfused(&x, hidden, cell);
        }
        let step = self.forward(x.values(), [hidden.values(), cell.values()]);
        let next = step.state.clone().map(|part| Tensor::new(part, self.size));
        let saved = [&x, hidden, cell].map(|input| input.matrix().clone());
        record(&[&x, cell, hidden, &weight], next, move |grad| {
            let [x, hidden, cell] = saved.each_ref().map(|input| &input.values[..]);
            let (dx, [dhidden, dcell]) = this.backward(x, [hidden, cell], &step, grad);
            vec![dx, dcell, dhidden]
        })
    }

    fn unfused(&self, x: &Tensor, hidden: &Tensor, cell: &Tensor) -> [Tensor; 2] {
        let (input, recurrent) = (self.input.apply(&[x]), self.recurrent.apply(&[hidden]));
        let part = |gates: &Tensor, at: usize| gates.columns(at * self.size..(at + 1) * self.size);
        let sums = input.add(&recurrent);
        let gate = |at| part(&sums, at).sigmoid();
        if self.kind == CellKind::Lstm {
            let kept = part(&sums, 1).affine(1.0, FORGET_BIAS).sigmoid().mul(cell);
            let cell = kept.add(&gate(0).mul(&part(&sums, 3).tanh()));
            return [gate(2).mul(&cell.tanh()), cell];
        }
        let new = part(&input, 2).add(&gate(0).mul(&part(&recurrent, 2))).tanh();
        let next = gate(1).mul(&cell.add(&new.affine(-1.0, 0.0))).add(&new);
        [next.clone(), next]
    }

    pub(super) fn forward(&self, x: &[f32], [hidden, cell]: [&[f32]; 2]) -> StepOutput {
        let (mut gates, recurrent) = (self.input.forward(x), self.recurrent.forward(hidden));
        let (size, width) = (self.size, self.input.weight.shape.1);
        let [mut next_hidden, mut next_cell] = [(); 2].map(|()| vec![0.0; cell.len()]);
        vectorized!({
            for at in 0..cell.len() / size {
                let (gates, recurrent) =
                    (row_mut(&mut gates, width, at), row(&recurrent, width, at));
                let (h, c) =
                    (row_mut(&mut next_hidden, size, at), row_mut(&mut next_cell, size, at));
                match self.kind {
                    CellKind::Lstm => {
                        add(gates, recurrent);
                        lstm::<Accurate>(gates, row(cell, size, at), h, c);
                    }
                    CellKind::Gru => gru::<Accurate>(gates, recurrent, row(cell, size, at), h, c),
                }
            }
        });
        let recurrent = if self.kind == CellKind::Gru { recurrent } else { Vec::new() };
        StepOutput { state: [next_hidden, next_cell], gates, recurrent }
    }

    /// Accumulates the parameters' gradients, and returns those of x and of the state before.
    pub(super) fn backward(
        &self,
        x: &[f32],
        [hidden, cell]: [&[f32]; 2],
        step: &StepOutput,
        [dh, dc]: [&[f32]; 2],
    ) -> (Vec<f32>, [Vec<f32>; 2]) {
        let (size, width) = (self.size, self.input.weight.shape.1);
        let (mut dgates, mut drecurrent) = (vec![0.0; step.gates.len()], step.recurrent.clone());
        let mut dcell = dc.to_vec();
        vectorized!({
            for at in 0..cell.len() / size {
                let (gates, dgates) =
                    (row(&step.gates, width, at), row_mut(&mut dgates, width, at));
                let (previous, after) = (row(cell, size, at), row(&step.state[1], size, at));
                let (dh, dc) = (row(dh, size, at), row_mut(&mut dcell, size, at));
                match self.kind {
                    CellKind::Lstm => {
                        lstm_backward::<Accurate>(gates, previous, after, dh, dc, dgates)
                    }
                    CellKind::Gru => {
                        gru_backward(
                            gates,
                            previous,
                            dh,
                            dc,
                            dgates,
                            row_mut(&mut drecurrent, width, at),
                        );
                    }
                }
            }
        });
        let drecurrent = if self.kind == CellKind::Gru { &drecurrent } else { &dgates };
        (self.input.backward(x, &dgates), [self.recurrent.backward(hidden, drecurrent), dcell])
    }
}

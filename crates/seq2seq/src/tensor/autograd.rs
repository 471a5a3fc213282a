//! Reverse-mode automatic differentiation on the CPU.
//!
//! An operation may have several outputs, so that a whole layer can be one node of the graph.

use std::sync::{Arc, Mutex};

use gistmill_nn::vector::add;

use super::{Tensor, locked};

type Backward = Box<dyn FnOnce(&[Vec<f32>]) -> Vec<Vec<f32>> + Send>;

/// A node, and the number of one of its outputs.
pub type Edge = (Arc<Node>, usize);

/// The default is a leaf.
#[derive(Default)]
pub struct Node {
    /// Taken by the backward pass, which so visits each node once.
    operation: Mutex<Option<Operation>>,
    /// Each output's gradient so far; empty for zeros.
    gradients: Mutex<Vec<Vec<f32>>>,
}

struct Operation {
    inputs: Vec<Option<Edge>>,
    output_sizes: Vec<usize>,
    backward: Backward,
}

/// Adds outputs that were computed from `inputs` to the graph, unless no input needs a gradient.
///
/// `backward` turns the outputs' gradients into the inputs'. It may omit the last inputs, if it
/// accumulates their gradients itself, as layers do for their parameters.
pub fn record<const N: usize>(
    inputs: &[&Tensor],
    mut outputs: [Tensor; N],
    backward: impl FnOnce([&[f32]; N]) -> Vec<Vec<f32>> + Send + 'static,
) -> [Tensor; N] {
    if inputs.iter().any(|input| input.edge.is_some()) {
        let operation = Operation {
            inputs: inputs.iter().map(|input| input.edge.clone()).collect(),
            output_sizes: outputs.iter().map(|output| output.values().len()).collect(),
            backward: Box::new(|grad| backward(std::array::from_fn(|at| &grad[at][..]))),
        };
        let node = Arc::new(Node {
            operation: Some(operation).into(),
            gradients: vec![Vec::new(); N].into(),
        });
        outputs.iter_mut().zip(0..).for_each(|(output, at)| output.edge = Some((node.clone(), at)));
    }
    outputs
}

/// Backpropagates from a scalar, which consumes its graph.
pub fn backward(loss: &Tensor) {
    let mut order = Vec::new();
    if let Some(edge) = &loss.edge {
        accumulate(edge, vec![1.0]);
        sort(&edge.0, &mut order);
    }
    for (node, Operation { inputs, output_sizes, backward }) in order.into_iter().rev() {
        let mut grad = std::mem::take(&mut *locked(&node.gradients));
        grad.iter_mut().zip(output_sizes).for_each(|(gradient, size)| gradient.resize(size, 0.0));
        for (input, gradient) in inputs.into_iter().zip(backward(&grad)) {
            input.inspect(|edge| accumulate(edge, gradient));
        }
    }
}

/// Lists the operations in topological order. That also fixes the order in which gradients are summed.
fn sort(node: &Arc<Node>, order: &mut Vec<(Arc<Node>, Operation)>) {
    let Some(operation) = locked(&node.operation).take() else { return };
    operation.inputs.iter().flatten().for_each(|(input, _)| sort(input, order));
    order.push((node.clone(), operation));
}

fn accumulate((node, output): &Edge, gradient: Vec<f32>) {
    match &mut locked(&node.gradients)[*output] {
        sum if sum.is_empty() => *sum = gradient,
        sum => add(sum, &gradient),
    }
}

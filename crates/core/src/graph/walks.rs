//! The fixed points that graph rankers iterate to.

use super::{Graph, Side, Weights, dense::dot};

/// Iteration stops when the vector's change, as a share of its size, falls below this.
const TOLERANCE: f64 = 1e-10;
/// A solved system's residual, as a share of its right side. Rounding can part tied nodes by this much.
const RESIDUAL: f64 = 1e-12;
const MOST_ROUNDS: usize = 500;

/// Applies `step(current, next)` until the vector settles.
fn iterate(mut current: Vec<f64>, mut step: impl FnMut(&[f64], &mut [f64])) -> Vec<f64> {
    let mut next = vec![0.0; current.len()];
    for _ in 0..MOST_ROUNDS {
        step(&current, &mut next);
        let (mut change, mut size) = (0.0, 0.0);
        for (old, new) in current.iter().zip(&next) {
            change += (new - old).abs();
            size += new.abs();
        }
        std::mem::swap(&mut current, &mut next);
        // A diverging vector has found its order long before it overflows.
        if change <= TOLERANCE * size || size > 1e100 {
            break;
        }
    }
    current
}

fn out_weights(graph: &dyn Graph) -> Vec<f64> {
    let mut weights = vec![0.0; graph.size()];
    graph.outgoing(&vec![1.0; graph.size()], &mut weights);
    weights
}

/// PageRank as TextRank has it: `R_i = (1 - d) + d Σ R_j w_ji / Σ_k w_jk`. A node with no edge out
/// passes nothing on.
pub fn pagerank(graph: &dyn Graph, damping: f64) -> Vec<f64> {
    biased_pagerank(graph, damping, &vec![1.0; graph.size()])
}

fn biased_pagerank(graph: &dyn Graph, damping: f64, jumps: &[f64]) -> Vec<f64> {
    if let Some(weights) = graph.undirected() {
        // With `R = D^(1/2) f`, this is the system that `spread` solves.
        let scales = scales(weights);
        let sources = jumps.iter().zip(&scales).map(|(jump, scale)| jump * scale).collect();
        let spread = solve(weights, &scales, damping, sources).into_iter().zip(scales);
        let rank =
            |((f, scale), jump)| if scale > 0.0 { f / scale } else { (1.0 - damping) * jump };
        return spread.zip(jumps).map(rank).collect();
    }
    let mut shares = out_weights(graph);
    shares
        .iter_mut()
        .for_each(|weight| *weight = if *weight > 0.0 { damping / *weight } else { 0.0 });
    let mut sent = vec![0.0; graph.size()];
    iterate(jumps.to_vec(), |rank, next| {
        sent.iter_mut()
            .zip(rank)
            .zip(&shares)
            .for_each(|((sent, rank), share)| *sent = rank * share);
        graph.incoming(&sent, next);
        next.iter_mut().zip(jumps).for_each(|(rank, jump)| *rank += (1.0 - damping) * jump);
    })
}

/// The stationary distribution of a walk that follows an edge with probability `damping`, and
/// otherwise, or where there is none, jumps to a node in proportion to `jumps`.
///
/// Jumps from dead ends only rescale [`pagerank`]'s linear system, so this is its solution scaled to
/// sum to 1.
pub fn stationary(graph: &dyn Graph, damping: f64, jumps: &[f64]) -> Vec<f64> {
    let mut rank = biased_pagerank(graph, damping, jumps);
    let total: f64 = rank.iter().sum();
    let uniform = 1.0 / rank.len() as f64;
    rank.iter_mut().for_each(|rank| *rank = if total > 0.0 { *rank / total } else { uniform });
    rank
}

/// HITS authority, at unit length. Hub scores are the authority of the reversed graph.
pub fn authority(graph: &dyn Graph) -> Vec<f64> {
    let mut hubs = vec![0.0; graph.size()];
    iterate(vec![1.0; graph.size()], |authority, next| {
        graph.outgoing(authority, &mut hubs);
        graph.incoming(&hubs, next);
        let length = next.iter().map(|value| value * value).sum::<f64>().sqrt();
        if length > 0.0 {
            next.iter_mut().for_each(|value| *value /= length);
        }
    })
}

/// Positional power: `P_i = (1/n) Σ (1 + w_ij P_j)` over the edges from `i`, which `edges` has with
/// weight 1. Weakness is the power of the reversed graph.
pub fn power(graph: &dyn Graph, edges: &dyn Graph) -> Vec<f64> {
    let (degrees, n) = (out_weights(edges), graph.size() as f64);
    iterate(vec![0.0; graph.size()], |power, next| {
        graph.outgoing(power, next);
        next.iter_mut().zip(&degrees).for_each(|(power, degree)| *power = (degree + *power) / n);
    })
}

/// A total weight under this is what rounding left of none.
pub(crate) const ISOLATED: f64 = 1e-12;

/// The limit of `f <- α S f + (1 - α) y`, where S is `D^(-1/2) W D^(-1/2)` and y is 1 at node 0 alone.
pub fn spread(weights: &dyn Weights, alpha: f64) -> Vec<f64> {
    let sources = (0..weights.size()).map(|node| f64::from(node == 0)).collect();
    solve(weights, &scales(weights), alpha, sources)
}

/// The diagonal of `D^(-1/2)`, with 0 for a node that has no edge.
fn scales(weights: &dyn Weights) -> Vec<f64> {
    let scale = |degree: f64| if degree > ISOLATED { degree.sqrt().recip() } else { 0.0 };
    weights.degrees(Side::Both).into_iter().map(scale).collect()
}

/// Solves `(I - α S) f = (1 - α) y`. The matrix is symmetric and positive definite, so conjugate gradients
/// take a fraction of the products that iterating would.
fn solve(weights: &dyn Weights, scales: &[f64], alpha: f64, y: Vec<f64>) -> Vec<f64> {
    let mut residual: Vec<_> = y.into_iter().map(|y| (1.0 - alpha) * y).collect();
    let (mut direction, mut square) = (residual.clone(), dot(&residual, &residual));
    let [mut f, mut sent, mut product] = [(); 3].map(|()| vec![0.0; scales.len()]);
    let goal = square * RESIDUAL * RESIDUAL;
    for _ in 0..MOST_ROUNDS {
        if square <= goal {
            break;
        }
        (0..f.len()).for_each(|i| sent[i] = direction[i] * scales[i]);
        weights.apply(Side::Both, &sent, &mut product);
        (0..f.len()).for_each(|i| product[i] = direction[i] - alpha * scales[i] * product[i]);
        let step = square / dot(&direction, &product);
        for i in 0..f.len() {
            (f[i], residual[i]) = (f[i] + step * direction[i], residual[i] - step * product[i]);
        }
        let before = std::mem::replace(&mut square, dot(&residual, &residual));
        (0..f.len()).for_each(|i| direction[i] = residual[i] + square / before * direction[i]);
    }
    f
}

//! What the models share: hashed features, tables of weights, a learner and a file format.

pub mod file;
mod perceptron;
mod table;

pub use perceptron::{Averaged, Perceptron};
pub use table::Table;

/// A hashed feature, or a hashed part of one. The hashes are part of the models' format.
pub type Key = u64;

/// A key of two keys.
#[inline(always)]
pub fn mix(key: Key, part: Key) -> Key {
    (key.rotate_left(26) ^ part).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

/// A key of some bytes.
pub fn hash(bytes: impl AsRef<[u8]>) -> Key {
    bytes.as_ref().iter().fold(0x243f_6a88_85a3_08d3, |key, &byte| mix(key, byte.into()))
}

/// An array with a key for each list of parts. Lists that stand in different places never share one.
macro_rules! features {
    ($group:literal: $([$($part:expr),*]),* $(,)?) => {{
        let mut template: u64 = $group << 8;
        [$({
            template += 1;
            let key = $crate::model::mix(0, template);
            $(let key = $crate::model::mix(key, $part as u64);)*
            key
        }),*]
    }};
}
pub(crate) use features;

/// The class with the highest score; of equals, the first.
pub fn best(scores: &[i32]) -> usize {
    let top = scores.iter().max();
    scores.iter().position(|score| Some(score) == top).unwrap_or(0)
}

/// The best class but this one, and its score.
pub fn best_but(scores: &mut [i32], class: usize) -> (usize, i32) {
    let own = std::mem::replace(&mut scores[class], i32::MIN / 2);
    let other = best(scores);
    let found = (other, scores[other]);
    scores[class] = own;
    found
}

/// A number that is 0, 1, 2, 3 or 4 exactly, and after that grows with the logarithm.
pub fn bucket(count: usize) -> u64 {
    if count < 5 { count as u64 } else { u64::from((count * count).ilog2()) + 1 }
}

/// The items, in a new order for each epoch.
pub fn shuffled<T>(items: &[T], epochs: usize, seed: u64) -> impl Iterator<Item = &T> {
    let mut random = fastrand::Rng::with_seed(seed);
    (0..epochs).flat_map(move |_| {
        let mut order: Vec<_> = items.iter().collect();
        // Drawn as 32 bits, so that the order does not depend on the machine's word.
        order.sort_by_cached_key(|_| random.u32(..));
        order
    })
}

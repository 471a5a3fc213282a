//! The averaged perceptron (Collins 2002), with a margin and with dropout of features.

use foldhash::HashMap;

use super::{Key, Table, best, best_but};

/// The features that each example goes without, in 256ths.
const DROPOUT: u8 = 40;

/// A weight, with what is needed to find its mean over all steps.
#[derive(Debug, Clone, Copy, Default)]
pub struct Averaged {
    pub now: i32,
    /// The sum of its changes, each times its step.
    timed: f32,
}

impl Averaged {
    pub fn add(&mut self, change: i32, step: usize) {
        self.now += change;
        self.timed += change as f32 * step as f32;
    }

    pub fn mean(self, steps: usize) -> f32 {
        self.now as f32 - self.timed / steps.max(1) as f32
    }
}

/// A classifier in training.
pub struct Perceptron {
    classes: usize,
    weights: HashMap<Key, Vec<(u8, Averaged)>>,
    steps: usize,
    random: fastrand::Rng,
}

impl Perceptron {
    pub fn new(classes: usize, seed: u64) -> Self {
        Self {
            classes,
            weights: HashMap::default(),
            steps: 0,
            random: fastrand::Rng::with_seed(seed),
        }
    }

    /// Learns from one example, and returns the class that it would have chosen.
    pub fn learn<const N: usize>(&mut self, keys: &[Key; N], truth: usize) -> usize {
        self.steps += 1;
        let keys = keys.map(|key| (self.random.u8(..) >= DROPOUT).then_some(key));
        let scores = &mut [0; 256][..self.classes];
        for row in keys.map(|key| self.weights.get(&key?)).into_iter().flatten() {
            row.iter().for_each(|(class, weight)| scores[usize::from(*class)] += weight.now);
        }
        let (rival, score) = best_but(scores, truth);
        if scores[truth] - score < N as i32 {
            for key in keys.into_iter().flatten() {
                let row = self.weights.entry(key).or_default();
                for (class, change) in [(truth as u8, 1), (rival as u8, -1)] {
                    let at = row.iter().position(|entry| entry.0 == class).unwrap_or_else(|| {
                        row.push((class, Averaged::default()));
                        row.len() - 1
                    });
                    row[at].1.add(change, self.steps);
                }
            }
        }
        best(scores)
    }

    /// The table of the `most` greatest mean weights, in thirds of an update.
    pub fn finish(self, most: usize) -> Table {
        let mut entries = Vec::new();
        for (&key, row) in &self.weights {
            entries.extend(
                row.iter().map(|&(class, weight)| (key, class, 3.0 * weight.mean(self.steps))),
            );
        }
        entries.retain(|entry| entry.2.abs() >= 0.5);
        entries.sort_unstable_by(|a, b| {
            b.2.abs().total_cmp(&a.2.abs()).then((a.0, a.1).cmp(&(b.0, b.1)))
        });
        let rounded = |&(key, class, weight): &(Key, u8, f32)| (key, class, weight.round() as i8);
        Table::new(entries.iter().take(most).map(rounded).collect())
    }
}

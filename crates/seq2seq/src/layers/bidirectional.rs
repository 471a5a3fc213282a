//! A bidirectional RNN. When fused, the whole pass is one operation, and the directions run in parallel.

use std::cmp::Reverse;
use std::ops::Range;

use gistmill_nn::Matrix;
use gistmill_nn::matrix::{row, row_mut};
use gistmill_nn::vector::add;

use super::cell::StepOutput;
use super::{Cell, CellKind, ParameterStore, Segments};
use crate::tensor::{Tensor, record};

pub struct Bidirectional([Cell; 2]);

/// The order of one direction's work. Texts go longest first, so those that have ended are always the last.
struct Schedule {
    /// The row of each word, step by step.
    words: Vec<usize>,
    /// Each step's part of `words`.
    steps: Vec<Range<usize>>,
    /// The texts, longest first.
    texts: Vec<usize>,
    /// For each text, its last step and its place in it.
    ends: Vec<(usize, usize)>,
}

impl Schedule {
    fn new(segments: &Segments, backwards: bool) -> Self {
        let mut texts: Vec<_> = (0..segments.count()).collect();
        texts.sort_by_key(|&text| Reverse(segments.of(text).len()));
        let (mut words, mut steps, mut ends) = (Vec::new(), Vec::new(), vec![(0, 0); texts.len()]);
        for step in 0..segments.longest() {
            let start = words.len();
            for (place, &text) in texts.iter().enumerate() {
                let mut span = segments.of(text);
                let word = if backwards { span.nth_back(step) } else { span.nth(step) };
                let Some(word) = word else { break };
                words.push(word);
                ends[text] = (step, place);
            }
            steps.push(start..words.len());
        }
        Self { words, steps, texts, ends }
    }
}

impl Bidirectional {
    pub fn new(
        store: &mut ParameterStore,
        name: &str,
        kind: CellKind,
        inputs: usize,
        size: usize,
    ) -> Self {
        let mut cell =
            |direction| Cell::new(store, &format!("{name}.{direction}"), kind, inputs, size);
        Self([cell("forward"), cell("backward")])
    }

    /// Each word's hidden state, then each text's last hidden state and last cell. A row of each has both
    /// directions side by side.
    pub fn apply(&self, x: &Tensor, segments: &Segments) -> [Tensor; 3] {
        let [one, other] = [0, 1].map(|direction| Direction {
            cell: self.0[direction].clone(),
            schedule: Schedule::new(segments, direction == 1),
            direction,
            steps: Vec::new(),
        });
        let weight = self.0[0].input.weight.tensor();
        if weight.is_on_gpu() {
            let (one, other) = (one.unfused(x), other.unfused(x));
            return std::array::from_fn(|at| Tensor::concat(&[&one[at], &other[at]]));
        }
        let (words, width) = (x.matrix(), 2 * self.0[0].size);
        let (one, other) = rayon::join(|| one.forward(words), || other.forward(words));
        let mut outputs =
            [x.height, segments.count(), segments.count()].map(|rows| vec![0.0; rows * width]);
        one.write(&mut outputs);
        other.write(&mut outputs);
        record(&[x, &weight], outputs.map(|output| Tensor::new(output, width)), move |grad| {
            let (mut dx, other) = rayon::join(|| one.backward(grad), || other.backward(grad));
            add(&mut dx, &other);
            vec![dx]
        })
    }
}

/// One direction.
struct Direction {
    cell: Cell,
    schedule: Schedule,
    /// Which half of an output's row is its own.
    direction: usize,
    /// Each step's input and result.
    steps: Vec<(Vec<f32>, StepOutput)>,
}

impl Direction {
    fn unfused(&self, x: &Tensor) -> [Tensor; 3] {
        let Schedule { words, steps, texts, ends } = &self.schedule;
        let zeros = Tensor::zeros(texts.len(), self.cell.size);
        let mut states = vec![[zeros.clone(), zeros]];
        for (at, step) in steps.iter().enumerate() {
            let x = x.select(words[step.clone()].iter().copied());
            let previous = states[at].each_ref().map(|part| part.truncate(step.len()));
            states.push(self.cell.apply(&[&x], previous.each_ref()));
        }
        let all =
            |part| Tensor::stack(&Vec::from_iter(states[1..].iter().map(|state| &state[part])));
        let (hiddens, cells, mut places) = (all(0), all(1), Vec::from_iter(0..words.len()));
        places.sort_by_key(|&place| words[place]);
        let last = || ends.iter().map(|&(step, place)| steps[step].start + place);
        [hiddens.select(places), hiddens.select(last()), cells.select(last())]
    }

    /// The state before a step, of the texts that it reads.
    fn previous_state<'a>(&'a self, step: usize, zeros: &'a [f32]) -> [&'a [f32]; 2] {
        let length = self.schedule.steps[step].len() * self.cell.size;
        [0, 1].map(|part| match step.checked_sub(1) {
            Some(last) => &self.steps[last].1.state[part][..length],
            None => zeros,
        })
    }

    fn zeros(&self) -> Vec<f32> {
        vec![0.0; self.schedule.texts.len() * self.cell.size]
    }

    fn forward(mut self, x: &Matrix) -> Self {
        let zeros = self.zeros();
        for (at, step) in self.schedule.steps.iter().enumerate() {
            let x = x.select_rows(self.schedule.words[step.clone()].iter().copied()).values;
            let result = self.cell.forward(&x, self.previous_state(at, &zeros));
            self.steps.push((x, result));
        }
        self
    }

    fn write(&self, [states, last @ ..]: &mut [Vec<f32>; 3]) {
        let size = self.cell.size;
        let hiddens = self.steps.iter().flat_map(|(_, step)| step.state[0].chunks(size));
        for (word, hidden) in self.schedule.words.iter().zip(hiddens) {
            row_mut(states, size, 2 * word + self.direction).copy_from_slice(hidden);
        }
        for (text, &(step, place)) in self.schedule.ends.iter().enumerate() {
            for (last, state) in last.iter_mut().zip(&self.steps[step].1.state) {
                row_mut(last, size, 2 * text + self.direction)
                    .copy_from_slice(row(state, size, place));
            }
        }
    }

    fn backward(self, [dstates, dlast @ ..]: [&[f32]; 3]) -> Vec<f32> {
        let (size, inputs) = (self.cell.size, self.cell.input.weight.shape.0);
        let Schedule { words, steps, texts, .. } = &self.schedule;
        let (zeros, mut dx) = (self.zeros(), vec![0.0; words.len() * inputs]);
        let mut carried = [Vec::new(), Vec::new()];
        for (at, (x, step)) in self.steps.iter().enumerate().rev() {
            let words = &words[steps[at].clone()];
            for (carried, dlast) in carried.iter_mut().zip(dlast) {
                for text in &texts[carried.len() / size..words.len()] {
                    carried.extend_from_slice(row(dlast, size, 2 * text + self.direction));
                }
            }
            for (dh, word) in carried[0].chunks_mut(size).zip(words) {
                add(dh, row(dstates, size, 2 * word + self.direction));
            }
            let (gradient, earlier) = self.cell.backward(
                x,
                self.previous_state(at, &zeros),
                step,
                [&carried[0], &carried[1]],
            );
            for (gradient, &word) in gradient.chunks(inputs).zip(words) {
                row_mut(&mut dx, inputs, word).copy_from_slice(gradient);
            }
            carried = earlier;
        }
        dx
    }
}

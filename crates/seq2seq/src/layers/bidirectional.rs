//! A recurrent network that reads each text both ways. Fused, the whole pass is one operation, and the two
//! directions run side by side.

use std::cmp::Reverse;
use std::ops::Range;

use candle_core::{DType, Result, Tensor};

use super::cell::Step;
use super::fused::{record, values};
use super::kernels::{add, gather, row, row_mut};
use super::{Cell, Gating, Spans, Weights, select};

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
    fn new(spans: &Spans, backwards: bool) -> Self {
        let mut texts: Vec<_> = (0..spans.count()).collect();
        texts.sort_by_key(|&text| Reverse(spans.of(text).len()));
        let (mut words, mut steps, mut ends) = (Vec::new(), Vec::new(), vec![(0, 0); texts.len()]);
        for step in 0..spans.longest() {
            let start = words.len();
            for (place, &text) in texts.iter().enumerate() {
                let mut span = spans.of(text);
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
        weights: &mut Weights,
        name: &str,
        gating: Gating,
        inputs: usize,
        size: usize,
    ) -> Result<Self> {
        let mut cell = |way| Cell::new(weights, &format!("{name}.{way}"), gating, inputs, size);
        Ok(Self([cell("forward")?, cell("backward")?]))
    }

    /// Each word's hidden state, then each text's last hidden state and last cell. A row of each has both
    /// directions side by side.
    pub fn apply(&self, x: &Tensor, spans: &Spans) -> Result<[Tensor; 3]> {
        let [one, other] = [0, 1].map(|way| Pass {
            cell: self.0[way].clone(),
            schedule: Schedule::new(spans, way == 1),
            way,
            steps: Vec::new(),
        });
        let weight = &self.0[0].input.weight;
        if !weight.fused {
            let (one, other) = (one.plainly(x)?, other.plainly(x)?);
            let both = |at: usize| Tensor::cat(&[&one[at], &other[at]], 1);
            return Ok([both(0)?, both(1)?, both(2)?]);
        }
        let (words, width) = (&*values(x)?, 2 * self.0[0].size);
        let (one, other) = rayon::join(|| one.forward(words), || other.forward(words));
        let (one, other) = (one?, other?);
        let mut outputs =
            [x.dim(0)?, spans.count(), spans.count()].map(|rows| vec![0.0; rows * width]);
        one.write(&mut outputs);
        other.write(&mut outputs);
        record(&[x, &weight.tensor], outputs.map(|output| (output, width)), move |given| {
            let (one, other) = rayon::join(|| one.backward(given), || other.backward(given));
            let mut dx = one?;
            add(&mut dx, &other?);
            Ok(vec![dx])
        })
    }
}

/// One direction.
struct Pass {
    cell: Cell,
    schedule: Schedule,
    /// Which half of an output's row is its own.
    way: usize,
    /// Each step's input and result.
    steps: Vec<(Vec<f32>, Step)>,
}

impl Pass {
    fn plainly(&self, x: &Tensor) -> Result<[Tensor; 3]> {
        let Schedule { words, steps, texts, ends } = &self.schedule;
        let zeros = Tensor::zeros((texts.len(), self.cell.size), DType::F32, x.device())?;
        let (mut hiddens, mut cells) = (vec![zeros.clone()], vec![zeros]);
        for (at, step) in steps.iter().enumerate() {
            let x = select(x, words[step.clone()].iter().copied())?;
            let live = |states: &[Tensor]| states[at].narrow(0, 0, step.len());
            let [hidden, cell] = self.cell.apply(&[&x], [&live(&hiddens)?, &live(&cells)?])?;
            hiddens.push(hidden);
            cells.push(cell);
        }
        let (hiddens, cells) = (Tensor::cat(&hiddens[1..], 0)?, Tensor::cat(&cells[1..], 0)?);
        let mut places: Vec<_> = (0..words.len()).collect();
        places.sort_by_key(|&place| words[place]);
        let last = |all| select(all, ends.iter().map(|&(step, place)| steps[step].start + place));
        Ok([select(&hiddens, places)?, last(&hiddens)?, last(&cells)?])
    }

    /// The state before a step, of the texts that it reads.
    fn before<'a>(&'a self, step: usize, zeros: &'a [f32]) -> [&'a [f32]; 2] {
        let length = self.schedule.steps[step].len() * self.cell.size;
        [0, 1].map(|part| match step.checked_sub(1) {
            Some(last) => &self.steps[last].1.state[part][..length],
            None => zeros,
        })
    }

    fn zeros(&self) -> Vec<f32> {
        vec![0.0; self.schedule.texts.len() * self.cell.size]
    }

    fn forward(mut self, x: &[f32]) -> Result<Self> {
        let (zeros, inputs) = (self.zeros(), self.cell.input.weight.shape.0);
        for (at, step) in self.schedule.steps.iter().enumerate() {
            let x = gather(x, inputs, self.schedule.words[step.clone()].iter().copied());
            let result = self.cell.forward(&x, self.before(at, &zeros))?;
            self.steps.push((x, result));
        }
        Ok(self)
    }

    fn write(&self, [states, last @ ..]: &mut [Vec<f32>; 3]) {
        let size = self.cell.size;
        let hiddens = self.steps.iter().flat_map(|(_, step)| step.state[0].chunks(size));
        for (word, hidden) in self.schedule.words.iter().zip(hiddens) {
            row_mut(states, size, 2 * word + self.way).copy_from_slice(hidden);
        }
        for (text, &(step, place)) in self.schedule.ends.iter().enumerate() {
            for (last, state) in last.iter_mut().zip(&self.steps[step].1.state) {
                row_mut(last, size, 2 * text + self.way).copy_from_slice(row(state, size, place));
            }
        }
    }

    fn backward(self, [dstates, dlast @ ..]: [&[f32]; 3]) -> Result<Vec<f32>> {
        let (size, inputs) = (self.cell.size, self.cell.input.weight.shape.0);
        let Schedule { words, steps, texts, .. } = &self.schedule;
        let (zeros, mut dx) = (self.zeros(), vec![0.0; words.len() * inputs]);
        let mut carried = [Vec::new(), Vec::new()];
        for (at, (x, step)) in self.steps.iter().enumerate().rev() {
            let words = &words[steps[at].clone()];
            for (carried, dlast) in carried.iter_mut().zip(dlast) {
                for text in &texts[carried.len() / size..words.len()] {
                    carried.extend_from_slice(row(dlast, size, 2 * text + self.way));
                }
            }
            for (dh, word) in carried[0].chunks_mut(size).zip(words) {
                add(dh, row(dstates, size, 2 * word + self.way));
            }
            let (found, earlier) =
                self.cell.backward(x, self.before(at, &zeros), step, [&carried[0], &carried[1]])?;
            for (found, &word) in found.chunks(inputs).zip(words) {
                row_mut(&mut dx, inputs, word).copy_from_slice(found);
            }
            carried = earlier;
        }
        Ok(dx)
    }
}

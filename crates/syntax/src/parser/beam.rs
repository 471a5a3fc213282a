//! Finding heads by beam search over moves (Zhang and Clark 2008), and learning to by the structured
//! perceptron with updates at the greatest violation (Huang, Fayong and Guo 2012).
//!
//! Linear in the sentence. Trees are projective: crossing arcs are lifted before they are learned.

use std::hint::select_unpredictable;

use foldhash::HashMap;

use super::state::{FEATURES, MOVES, Move, State, lookahead};
use super::token::Token;
use crate::model::file::Section;
use crate::model::{Averaged, Key};

/// The most states on the beam, and how far under the best their scores may be. Most moves are
/// obvious, so the second limit leaves few states on it.
const WIDTH: usize = 8;
const REACH: i64 = 400;
/// A stored weight is this many times the learner's.
const SCALE: f32 = 1.5;
/// The margin by which a right arc must win, in training.
const COST: i64 = 60;
/// The features that each training sentence goes without, in 256ths.
const DROPOUT: u8 = 25;

/// The states of a search, and those of them that are on the beam, the best first.
struct Search<'a> {
    tokens: &'a [Token],
    ahead: Vec<Key>,
    states: Vec<State>,
    beam: std::ops::Range<usize>,
    candidates: Vec<(i64, usize, Move)>,
}

impl<'a> Search<'a> {
    fn new(tokens: &'a [Token]) -> Self {
        let mut states = Vec::with_capacity(tokens.len() * WIDTH);
        states.push(State::START);
        Self { tokens, ahead: lookahead(tokens), states, beam: 0..1, candidates: Vec::new() }
    }

    fn features(&self, state: usize) -> [Key; FEATURES] {
        self.states[state].features(&self.states, self.tokens, &self.ahead)
    }

    /// Makes one move from each state on the beam, and keeps the best that are within reach of the first.
    fn advance(&mut self, reach: i64, mut scores: impl FnMut(&Self, usize) -> [i64; 3]) {
        self.candidates.clear();
        for index in self.beam.clone() {
            let (scores, state) = (scores(self, index), &self.states[index]);
            let allowed = MOVES.into_iter().filter(|&step| state.allows(step, self.tokens.len()));
            self.candidates
                .extend(allowed.map(|step| (state.score + scores[step as usize], index, step)));
        }
        self.candidates.sort_by_key(|candidate| -candidate.0);
        let (start, floor) = (self.states.len(), self.candidates[0].0 - reach);
        for &(score, from, step) in
            self.candidates.iter().take(WIDTH).take_while(|next| next.0 >= floor)
        {
            self.states.push(State::after(&self.states, from, step, score, self.tokens));
        }
        self.beam = start..self.states.len();
    }

    /// The moves that led to a state, the last first, each with the state that it was made from.
    fn path(&self, state: usize) -> impl Iterator<Item = (usize, Move)> {
        let states = std::iter::successors(Some(state), |&state| Some(self.states[state].previous));
        states
            .take_while(|&state| state != 0)
            .map(|state| (self.states[state].previous, self.states[state].by))
    }
}

/// The weights of the moves, read in place. A key picks a pair of slots; each has a byte of its own
/// key, and a weight for each move.
#[derive(Debug, Clone, Default)]
pub struct Moves(pub Section);

fn place(key: Key, pairs: usize) -> (usize, u8) {
    ((((key >> 32) * pairs as u64) >> 32) as usize, (key >> 24) as u8)
}

impl Moves {
    fn scores(&self, keys: &[Key]) -> [i64; 3] {
        let pairs = self.0.as_chunks::<8>().0;
        let mut sums = [0; 3];
        for &key in keys {
            let (pair, check) = place(key, pairs.len());
            let pair = pairs.get(pair).map_or(0, |&pair| u64::from_le_bytes(pair));
            // Half of all keys are absent, so a branch here would often be guessed wrong.
            let slot = select_unpredictable(pair as u8 == check, pair, pair >> 32) as u32;
            let [_, weights @ ..] =
                select_unpredictable(slot as u8 == check, slot, 0).to_le_bytes();
            (0..3).for_each(|step| sums[step] += i64::from(weights[step] as i8));
        }
        sums
    }

    /// Each token's head.
    pub fn heads(&self, tokens: &[Token]) -> Vec<Option<usize>> {
        let mut search = Search::new(tokens);
        for _ in 1..2 * tokens.len() {
            search.advance(REACH, |search, state| self.scores(&search.features(state)));
        }
        let mut heads = vec![None; tokens.len()];
        for (from, step) in search.path(search.beam.start) {
            if let Some((head, dependent)) = search.states[from].arc(&search.states, step) {
                heads[dependent] = Some(head);
            }
        }
        heads
    }
}

/// The weights of the moves, in training.
pub struct Learner {
    weights: HashMap<Key, [Averaged; 3]>,
    steps: usize,
    random: fastrand::Rng,
}

impl Learner {
    pub fn new(seed: u64) -> Self {
        Self { weights: HashMap::default(), steps: 0, random: fastrand::Rng::with_seed(seed) }
    }

    /// Learns from a sentence with one root and no crossing arcs.
    pub fn learn(&mut self, tokens: &[Token], heads: &[Option<usize>]) {
        self.steps += 1;
        let used: Vec<_> = (0..FEATURES).filter(|_| self.random.u8(..) >= DROPOUT).collect();
        let scores = |search: &Search, state: usize| {
            let keys = search.features(state);
            let rows = used.iter().filter_map(|&i| self.weights.get(&keys[i]));
            rows.fold([0; 3], |sums, row| std::array::from_fn(|i| sums[i] + i64::from(row[i].now)))
        };
        let mut waiting = vec![0; tokens.len()];
        heads.iter().flatten().for_each(|&head| waiting[head] += 1);
        let (mut right, mut search) = (Search::new(tokens), Search::new(tokens));
        let mut worst = None;
        for made in 1..2 * tokens.len() {
            let state = right.states[made - 1];
            let is_due = |&step: &Move| {
                let arc =
                    state.arc(&right.states, step).filter(|_| state.allows(step, tokens.len()));
                arc.is_some_and(|(head, word)| heads[word] == Some(head) && waiting[word] == 0)
            };
            let step = MOVES.into_iter().find(is_due).unwrap_or(Move::Shift);
            state.arc(&right.states, step).into_iter().for_each(|(head, _)| waiting[head] -= 1);
            let score = state.score + scores(&right, made - 1)[step as usize];
            right.states.push(State::after(&right.states, made - 1, step, score, tokens));
            // A wrong arc gets a head start, so that the right one must win by a margin.
            search.advance(REACH, |search, from| {
                let (state, scores) = (&search.states[from], scores(search, from));
                let is_wrong = |(head, word): (usize, usize)| heads.get(word) != Some(&Some(head));
                MOVES.map(|step| {
                    scores[step as usize]
                        + COST * i64::from(state.arc(&search.states, step).is_some_and(is_wrong))
                })
            });
            let violation = search.states[search.beam.start].score - score;
            if violation > 0 && worst.is_none_or(|(most, _, _)| violation >= most) {
                worst = Some((violation, made, search.beam.start));
            }
        }
        let Some((_, made, wrong)) = worst else { return };
        let pairs: Vec<_> = right.path(made).zip(search.path(wrong)).collect();
        for (good, bad) in pairs.into_iter().rev().skip_while(|(good, bad)| good.1 == bad.1) {
            for (search, (state, step), change) in [(&right, good, 1), (&search, bad, -1)] {
                let keys = search.features(state);
                for &i in &used {
                    self.weights.entry(keys[i]).or_default()[step as usize].add(change, self.steps);
                }
            }
        }
    }

    /// The greatest mean weights that find room in this many slots.
    pub fn finish(&self, slots: usize) -> Moves {
        let mean = |(&key, row): (&Key, &[Averaged; 3])| {
            (key, row.map(|weight| (SCALE * weight.mean(self.steps)).round() as i8))
        };
        let size = |row: &[i8; 3]| row.iter().map(|&weight| i32::from(weight).abs()).sum::<i32>();
        let mut rows: Vec<_> =
            self.weights.iter().map(mean).filter(|(_, row)| size(row) > 1).collect();
        rows.sort_unstable_by_key(|(key, row)| (-size(row), *key));
        let mut pairs = vec![[[0; 4]; 2]; slots.min(2 * rows.len()) / 2 + 1];
        for (key, row) in rows {
            let (pair, check) = place(key, pairs.len());
            if let Some(slot) = pairs[pair].iter_mut().find(|slot| **slot == [0; 4]) {
                let [shift, left, right] = row.map(|weight| weight as u8);
                *slot = [check, shift, left, right];
            }
        }
        Moves(pairs.into_flattened().into_flattened().into())
    }
}

/// The heads, with each arc that crosses another lifted to its head's head (Nivre and Nilsson 2005).
pub fn projective(mut heads: Vec<Option<usize>>) -> Vec<Option<usize>> {
    loop {
        let descends = |word: usize, head: usize| {
            std::iter::successors(Some(word), |&word| heads[word]).any(|above| above == head)
        };
        let crossing = (0..heads.len()).filter_map(|word| Some((word, heads[word]?))).filter(
            |&(word, head)| {
                (word.min(head) + 1..word.max(head)).any(|between| !descends(between, head))
            },
        );
        match crossing.min_by_key(|&(word, head)| word.abs_diff(head)) {
            Some((word, head)) => heads[word] = heads[head],
            None => return heads,
        }
    }
}

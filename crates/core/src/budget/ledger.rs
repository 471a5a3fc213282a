//! What is left of a limit while a summary is filled.

use std::fmt::Display;

use super::Limit;

/// The running account of a [`Limit`].
#[derive(Debug, Clone, Copy)]
pub struct Ledger {
    limit: Limit,
    room: usize,
    taken: usize,
}

impl Ledger {
    /// An account with nothing spent. Each line pays for a line break, which the last does not need.
    pub fn new(limit: Limit) -> Self {
        Self { limit, room: limit.length.saturating_add(limit.separator), taken: 0 }
    }

    /// The limit.
    pub fn limit(&self) -> &Limit {
        &self.limit
    }

    /// The length that is left.
    pub fn room(&self) -> usize {
        self.room
    }

    /// Whether nothing more can be taken.
    #[inline]
    pub fn is_spent(&self) -> bool {
        self.taken >= self.limit.sentences || self.room == 0 && self.taken > 0
    }

    /// Whether one more line of this cost may be taken.
    pub fn admits(&self, cost: impl FnOnce() -> usize) -> bool {
        self.limit.is_automatic() && self.taken == 0 || cost() <= self.room
    }

    /// Whether lines of these costs may all be taken.
    pub fn admits_all(&self, costs: impl ExactSizeIterator<Item = usize>) -> bool {
        self.taken + costs.len() <= self.limit.sentences && costs.sum::<usize>() <= self.room
    }

    /// Records a line.
    pub fn spend(&mut self, cost: usize) {
        (self.room, self.taken) = (self.room.saturating_sub(cost), self.taken + 1);
    }

    /// The limit for the next line, when `others` are to follow it. It may have more than an equal share,
    /// if that leaves each of them room for the `shortest` line.
    pub fn share(&self, others: usize, shortest: &str) -> Limit {
        let Limit { measure, separator, .. } = self.limit;
        let room = self.room.saturating_sub(separator);
        let kept = others * (measure(shortest).max(1) + separator);
        Limit { length: (room / (others + 1)).max(room.saturating_sub(kept)), ..self.limit }
    }
}

impl Limit {
    /// Those of the lines that there is room for, taken in turn.
    pub fn take<K, T: Display>(&self, lines: impl IntoIterator<Item = (K, T)>) -> Vec<(K, T)> {
        let mut ledger = Ledger::new(*self);
        let fits = |(_, line): &(K, T)| {
            let cost = self.cost(|| line.to_string());
            (cost <= ledger.room()).then(|| ledger.spend(cost)).is_some()
        };
        lines.into_iter().filter(fits).take(self.sentences).collect()
    }
}

//! Whether English words praise or blame, and what they are said of.

use std::ops::Range;

use crate::analysis::{Analysis, TermKey, WordList};
use crate::cues::NEGATIONS;

static PRAISE: WordList = WordList::new(
    "good great excellent amazing awesome fantastic wonderful superb outstanding terrific brilliant \
    fabulous exceptional incredible perfect ideal best better nice fine decent lovely love adore enjoy \
    recommend happy glad pleased satisfied delighted thrilled impressed pleasant beautiful gorgeous \
    stunning elegant stylish sleek cute attractive charming cozy cosy comfortable comfy spacious roomy \
    clean spotless immaculate tidy fresh tasty delicious yummy flavorful friendly helpful courteous \
    polite attentive welcoming accommodating knowledgeable efficient prompt quick fast speedy snappy \
    responsive smooth easy easier simple intuitive convenient handy reliable dependable durable sturdy \
    solid robust accurate precise clear crisp sharp bright vivid vibrant quiet peaceful affordable \
    inexpensive bargain worth reasonable generous powerful lightweight flawless seamless favorite \
    favourite fun superior safe secure soft plenty ample readable unbeatable phenomenal marvelous \
    splendid remarkable neat gem pleasure perfectly wonderfully nicely easily beautifully",
);
static BLAME: WordList = WordList::new(
    "bad worse worst poor terrible horrible awful dreadful atrocious lousy mediocre subpar inferior \
    pathetic useless worthless junk garbage rubbish crap hate dislike regret disappointed \
    disappointment annoying frustrating irritating unhappy upset dissatisfied unacceptable ridiculous \
    ugly dirty filthy disgusting gross nasty smelly stained moldy mouldy stale bland tasteless soggy \
    greasy overcooked undercooked rude unfriendly unhelpful unprofessional arrogant ignored incompetent \
    slow sluggish laggy lag buggy glitch crash freeze froze frozen fail failure broke broken break \
    cracked defective faulty flawed damaged leak died dies dead drain overheat flimsy fragile \
    unreliable inaccurate inconsistent wrong difficult confusing complicated awkward clunky cumbersome \
    bulky uncomfortable cramped tiny noisy noise blurry dim dull fuzzy grainy muffled tinny weak \
    expensive overpriced pricey waste problem issue trouble complaint drawback downside lack missing \
    shabby outdated worn painful hurt itchy scratchy sucks nightmare mess avoid unusable unresponsive \
    impossible inconvenient unpleasant unsafe delayed stuck poorly badly terribly insufficient",
);
/// What follows `too` is a fault, whatever the word.
static TOO: WordList = WordList::new("too overly");
/// `could be better` and `I wish it were fast` find fault.
static WISHES: WordList = WordList::new("wish could should hoped expected");
/// `not only fast`, `not to mention clean`,
/// `never been better` and `can't recommend it enough` deny nothing.
static UNDENIED: WordList = WordList::new("only mention enough better happier easier beat");
static TURNS: WordList =
    WordList::new("but however although though yet while whereas except despite");
static AND: WordList = WordList::new("and");
static MOST: WordList = WordList::new("more");
/// How many words back a negation reaches.
const REACH: usize = 4;

/// Whether the word is a verdict, and so no aspect.
pub fn is_sentiment_word(key: TermKey) -> bool {
    PRAISE.has(key) || BLAME.has(key)
}

/// The verdicts in one sentence.
pub struct Sentiments {
    /// Each word's: 1, -1 or 0.
    values: Vec<i8>,
    /// For each word, the number of its clause, and of its stretch between contrasts.
    clauses: Vec<(usize, usize)>,
}

impl Sentiments {
    pub fn of(analysis: &Analysis, sentence: usize) -> Self {
        let (keys, tokens): (Vec<_>, _) =
            (analysis.keys(sentence).collect(), analysis.tokens(sentence));
        let (mut clause, mut stretch, mut start) = (0, 0, 0);
        let (mut values, mut clauses) = (Vec::new(), Vec::new());
        for (at, &key) in keys.iter().enumerate() {
            if tokens[at].after_pause || TURNS.has(key) || AND.has(key) {
                (clause, start) = (clause + 1, at);
                stretch += usize::from(TURNS.has(key));
            }
            let before = &keys[start.max(at.saturating_sub(REACH))..at];
            let around = &keys[at - before.len()..keys.len().min(at + 4)];
            let denied = before.iter().any(|&key| NEGATIONS.has(key));
            let excess = before.last().is_some_and(|&key| TOO.has(key))
                && !analysis.is_stop(tokens[at].term);
            let value = match (PRAISE.has(key), BLAME.has(key)) {
                (true, _) if denied && around.iter().any(|&key| MOST.has(key)) => 1,
                (true, _) if denied && around.iter().any(|&key| UNDENIED.has(key)) => {
                    // `not good enough` is a fault after all.
                    if keys.get(at + 1).is_some_and(|&key| UNDENIED.has(key)) { -1 } else { 1 }
                }
                (true, _) if denied || excess || before.iter().any(|&key| WISHES.has(key)) => -1,
                (true, _) => 1,
                (_, blame) if blame || excess => {
                    if denied {
                        1
                    } else {
                        -1
                    }
                }
                _ => 0,
            };
            values.push(value);
            clauses.push((clause, stretch));
        }
        // A question passes no verdict.
        if analysis.text(sentence).ends_with('?') {
            values.fill(0);
        }
        Self { values, clauses }
    }

    /// The verdict on these words, from -1 to 1: that of their clause, with near words counting more, or
    /// else that of the clause after it, as in `the screen and the keys are great`.
    pub fn on(&self, words: &Range<usize>) -> f64 {
        let (clause, stretch) = self.clauses[words.start];
        let sum = |clause: usize| {
            let near = words.start.saturating_sub(12)..self.values.len().min(words.end + 12);
            let within = near.filter(|&at| self.clauses[at] == (clause, stretch));
            let distance =
                |at: usize| words.start.saturating_sub(at).max(at.saturating_sub(words.end));
            within
                .map(|at| f64::from(self.values[at]) / (1.0 + distance(at) as f64 / 4.0))
                .sum::<f64>()
        };
        Some(sum(clause))
            .filter(|&sum| sum != 0.0)
            .unwrap_or_else(|| sum(clause + 1) / 2.0)
            .clamp(-1.0, 1.0)
    }

    /// Whether it both praises and blames.
    pub fn is_mixed(&self) -> bool {
        self.values.contains(&1) && self.values.contains(&-1)
    }
}

//! The arc-standard transition system (Nivre 2004), and the features of its states.
//!
//! A state holds only the phrase on top of its stack, and links to the state under it. So a move costs
//! the same however long the sentence is.

use super::token::{Token, UPOS, at};
use crate::model::{Key, bucket, features};

/// No word, or no state.
const NONE: u32 = u32::MAX;

pub const FEATURES: usize = 88;

/// A step of the parser.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Move {
    /// The next word goes on the stack.
    Shift,
    /// The phrase on top takes the one under it as a dependent.
    Left,
    /// The phrase on top becomes a dependent of the one under it.
    Right,
}

pub const MOVES: [Move; 3] = [Move::Shift, Move::Left, Move::Right];

/// A word's dependents on one side.
#[derive(Debug, Clone, Copy)]
struct Side {
    /// The outermost, and the one before it.
    outer: [u32; 2],
    /// Their parts of speech, as a set. A dependent that has a preposition or conjunction counts apart.
    kinds: u32,
    /// The word that opens the outermost: its preposition or conjunction.
    opener: u32,
}

const BARE: Side = Side { outer: [NONE; 2], kinds: 0, opener: NONE };

/// A stack, with the words up to `next` read.
#[derive(Debug, Clone, Copy)]
pub struct State {
    /// The top phrase's head, and its first word.
    head: u32,
    start: u32,
    left: Side,
    right: Side,
    /// Its preposition or subordinator, and its coordinator.
    marker: u32,
    coordinator: u32,
    next: u32,
    /// The state whose top is under this one's.
    under: u32,
    /// The state that it came from, and how.
    pub previous: usize,
    pub by: Move,
    pub score: i64,
}

impl State {
    /// The empty stack. It must be the first of the states.
    pub const START: Self = Self {
        head: NONE,
        start: 0,
        left: BARE,
        right: BARE,
        marker: NONE,
        coordinator: NONE,
        next: 0,
        under: 0,
        previous: 0,
        by: Move::Shift,
        score: 0,
    };

    pub fn allows(&self, step: Move, words: usize) -> bool {
        if step == Move::Shift { (self.next as usize) < words } else { self.under != 0 }
    }

    /// The head and dependent that a move would join.
    pub fn arc(&self, states: &[Self], step: Move) -> Option<(usize, usize)> {
        let (top, under) = (self.head as usize, states[self.under as usize].head as usize);
        match step {
            Move::Shift => None,
            Move::Left => Some((top, under)),
            Move::Right => Some((under, top)),
        }
    }

    /// The state after a move from the state with this index.
    pub fn after(states: &[Self], previous: usize, by: Move, score: i64, tokens: &[Token]) -> Self {
        let top = &states[previous];
        let under = &states[top.under as usize];
        let upos = |phrase: &Self| tokens[phrase.head as usize].upos - 1;
        let with = |side: Side, phrase: &Self| {
            let kind = match (phrase.coordinator, phrase.marker) {
                (NONE, NONE) => upos(phrase),
                (NONE, _) => 20 + u8::from(UPOS[usize::from(upos(phrase))] == "VERB"),
                _ => 22,
            };
            let opener = phrase.coordinator.min(phrase.marker);
            Side { outer: [phrase.head, side.outer[0]], kinds: side.kinds | 1 << kind, opener }
        };
        let mut state = match by {
            Move::Shift => {
                Self { head: top.next, start: top.next, under: previous as u32, ..Self::START }
            }
            Move::Left => {
                Self { left: with(top.left, under), start: under.start, under: under.under, ..*top }
            }
            Move::Right => Self { right: with(under.right, top), ..*under },
        };
        if by == Move::Left {
            match UPOS[usize::from(upos(under))] {
                "ADP" | "SCONJ" | "PART" => state.marker = under.head,
                "CCONJ" => state.coordinator = under.head,
                _ => {}
            }
        }
        Self { next: top.next + u32::from(by == Move::Shift), previous, by, score, ..state }
    }

    /// Its features: `a` is the top phrase's head, `b` and `c` are those under it, and `n` is next.
    pub fn features(&self, states: &[Self], tokens: &[Token], ahead: &[Key]) -> [Key; FEATURES] {
        let token = |place: u32| at(tokens, place as usize);
        let (top, under) = (self, &states[self.under as usize]);
        let third = &states[under.under as usize];
        let (a, b, c, d) = (
            token(top.head),
            token(under.head),
            token(third.head),
            token(states[third.under as usize].head),
        );
        let [n, n2, n3] = [0, 1, 2].map(|step| token(top.next + step));
        let ([al, al2], [ar, ar2]) = (top.left.outer.map(token), top.right.outer.map(token));
        let ([bl, bl2], [br, br2]) = (under.left.outer.map(token), under.right.outer.map(token));
        let (am, bm, ac, bc) = (
            token(top.marker).word,
            token(under.marker).word,
            token(top.coordinator).word,
            token(under.coordinator).word,
        );
        let (a_first, a_last) = (token(top.start), token(top.next.wrapping_sub(1)));
        let (b_first, b_last) = (token(under.start), token(top.start.wrapping_sub(1)));
        let (ak, bk) = (top.left.kinds, under.left.kinds);
        let gap = bucket(top.head.wrapping_sub(under.head).min(40) as usize);
        let ahead = ahead[top.next as usize];
        features![2:
            [a.word], [a.tag, a.rival], [b.word], [b.tag, b.rival], [n.word], [n.tag, n.rival],
            [a.word, b.word], [a.tag, b.tag], [a.word, b.tag], [a.tag, b.word],
            [a.tag, a.rival, b.tag, b.rival], [a.classes, b.tag], [a.tag, b.classes],
            [a.suffixes[2], b.upos], [a.upos, b.suffixes[2]], [a.shape, b.shape, a.upos, b.upos],
            [a.word, n.word], [a.tag, n.tag], [a.word, n.tag], [a.tag, n.word], [a.tag, a.rival, n.tag, n.rival],
            [a.tag, b.tag, n.tag], [a.word, b.tag, n.tag], [a.tag, b.word, n.tag], [a.tag, b.tag, n.word],
            [a.tag, n.tag, n2.tag], [a.word, n.tag, n2.tag], [a.tag, n.word, n2.tag], [a.upos, n.tag, n2.word],
            [a.upos, b.upos, n.upos, n2.upos], [a.upos, n.upos, n2.upos, n3.upos], [a.shape, n.shape, a.upos],
            [a.tag, b.tag, c.tag], [a.upos, b.upos, c.word], [a.upos, b.word, c.upos], [a.word, b.upos, c.upos],
            [a.upos, b.upos, c.upos, d.upos], [a.upos, b.upos, c.upos, n.upos],
            [a.tag, b.tag, al.tag], [a.tag, b.tag, ar.tag], [a.tag, b.tag, bl.tag], [a.tag, b.tag, br.tag],
            [a.upos, b.upos, al.word], [a.upos, b.upos, ar.word], [a.upos, b.upos, bl.word], [a.upos, b.upos, br.word],
            [a.tag, al.tag, al2.tag], [a.tag, ar.tag, ar2.tag], [b.tag, bl.tag, bl2.tag], [b.tag, br.tag, br2.tag],
            [a.tag, b.tag, gap], [a.word, gap], [b.word, gap],
            [a.tag, b.upos, ak], [a.upos, b.tag, bk], [a.upos, b.upos, ak, bk], [a.word, ak], [b.word, under.right.kinds],
            [a.upos, b.upos, top.right.kinds], [a.upos, b.upos, under.right.kinds, am != 1], [b.word, ak, a.upos],
            [a.upos, ak, n.tag], [a.upos, top.right.kinds, n.word],
            [am, b.word], [am, a.word, b.upos], [am, a.tag, b.tag], [am, bm, a.upos, b.upos], [am, b.upos, c.word],
            [am, b.suffixes[2], a.upos], [am, token(under.right.opener).word, b.upos], [a.word, b.word, am],
            [bm, a.tag, b.upos, ak], [am, a.upos, n.word, b.upos],
            [ac, a.tag, b.tag, ak], [ac, bc, a.upos, b.upos, c.upos], [ac != 1, a.suffixes[1] == b.suffixes[1], a.shape == b.shape, a.tag == c.tag, am == bm, al.word == bl.word],
            [a_first.word, a.upos, b_last.tag, b.upos], [a_last.word, a.upos, n.upos], [a_first.tag, b_first.tag, a.upos, b.upos],
            [b_last.word, a.upos, b.upos], [a_last.tag, a.tag, n.tag], [a_first.tag, a_last.tag, b.upos, n.upos],
            [ahead, a.tag, n.tag], [ahead, a.upos, b.upos, ak], [ahead, n.word, a.upos, b.upos],
            [c.upos, third.left.kinds, b.upos, a.upos, am], [c.upos, token(third.marker).word, b.upos, n.tag],
            [bucket((top.next - top.start).min(40) as usize), a.upos, b.upos, n.upos],
        ]
    }
}

/// For each place, what lies ahead: the next verb, mark or conjunction after that place's word.
pub fn lookahead(tokens: &[Token]) -> Vec<Key> {
    let mut ahead = vec![0; tokens.len() + 1];
    for (i, token) in tokens.iter().enumerate().skip(1).rev() {
        ahead[i - 1] = match UPOS[usize::from(token.upos - 1)] {
            "VERB" | "AUX" | "SCONJ" | "CCONJ" => token.tag.into(),
            "PUNCT" => token.word,
            _ => ahead[i],
        };
    }
    ahead
}

//! The part-of-speech tagger: two greedy passes. The first goes from right to left, so that the second
//! has tags on both sides of each word.

use super::token::{Token, at};
use crate::model::{Key, Perceptron, Table, best, best_but, features};

/// A second choice that scores within this of the first is passed on to the parser.
const CLOSE: i32 = 60;

/// A pass over a sentence.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Pass {
    Backward,
    Forward,
}

fn keys(tokens: &[Token], i: usize, verb: &Token) -> [Key; 49] {
    let [p3, p2, p, t, n, n2] =
        [-3, -2, -1, 0, 1, 2].map(|step| at(tokens, i.wrapping_add_signed(step)));
    let first = i == 0;
    features![1:
        [], [t.word], [t.word, t.shape, first], [t.shape, t.casing, first], [t.classes],
        [t.usual, t.shape, first, t.casing], [t.classes, t.usual],
        [t.suffixes[0]], [t.suffixes[1]], [t.suffixes[2]], [t.suffixes[3]], [t.suffixes[4]],
        [t.prefixes[0], t.word == 0], [t.prefixes[1]], [t.prefixes[2]], [t.suffixes[1], t.shape, t.word == 0],
        [t.stem], [t.inflected, t.classes],
        [p.word], [n.word], [p2.word], [n2.word], [p.word, t.word], [t.word, n.word],
        [p.suffixes[2]], [n.suffixes[2]], [p.shape, t.shape, n.shape],
        [p.tag], [p2.tag, p.tag], [n.tag], [n.tag, n2.tag], [p.tag, n.tag], [p3.upos, p2.upos, p.upos, t.classes],
        [p.tag, t.word], [t.word, n.tag], [t.word, n.upos, n2.upos], [p.upos, t.word, n.upos],
        [p.tag, t.classes], [t.classes, n.tag], [p.tag, t.suffixes[1]], [p.word, t.classes], [t.classes, n.word],
        [p.classes, t.usual], [t.usual, n.classes], [p.usual, t.shape, n.usual],
        [t.tag, t.rival], [verb.tag, t.classes, p.upos], [verb.word, t.suffixes[1]], [verb.tag, t.word],
    ]
}

impl Pass {
    /// Tags each token with what `choose` makes of its place and features: a tag and a close second.
    fn run(
        self,
        tokens: &mut [Token],
        upos: &[u8],
        mut choose: impl FnMut(usize, &[Key; 49]) -> (usize, Option<usize>),
    ) {
        // The nearest verb that the pass has met tells a past tense from a participle, and more.
        let mut verb = usize::MAX;
        for step in 0..tokens.len() {
            let i = if self == Self::Forward { step } else { tokens.len() - 1 - step };
            let (tag, rival) = choose(i, &keys(tokens, i, at(tokens, verb)));
            let token = &mut tokens[i];
            (token.tag, token.upos) = (tag as u8 + 1, upos[tag] + 1);
            token.rival = rival.map_or(0, |rival| upos[rival] + 1);
            if matches!(super::token::UPOS[usize::from(upos[tag])], "VERB" | "AUX") {
                verb = i;
            }
        }
    }

    /// Tags a sentence. `upos` has each tag's part of speech.
    pub fn tag(self, weights: &Table, upos: &[u8], tokens: &mut [Token]) {
        self.run(tokens, upos, |_, keys| {
            let scores = &mut weights.scores(keys)[..upos.len()];
            let tag = best(scores);
            let (rival, score) = best_but(scores, tag);
            (tag, (scores[tag] - score < CLOSE).then_some(rival))
        });
    }

    /// Learns from a sentence, going on from its own mistakes as it will have to later.
    pub fn learn(self, perceptron: &mut Perceptron, upos: &[u8], tokens: &[Token], truth: &[u8]) {
        self.run(&mut tokens.to_vec(), upos, |i, keys| {
            (perceptron.learn(keys, truth[i].into()), None)
        });
    }
}

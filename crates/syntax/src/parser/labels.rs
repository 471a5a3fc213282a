//! Naming the relations, once the heads are known. Words are taken in order, so each sees what its
//! earlier siblings were called.

use super::token::{Token, UPOS, at};
use crate::model::{Key, bucket, features};
use crate::tree::Tree;

pub const FEATURES: usize = 33;

/// What a word's dependents are like.
#[derive(Clone, Copy, Default)]
struct Family {
    /// Their parts of speech, as sets.
    left: u32,
    right: u32,
    /// Its preposition or subordinator, its last auxiliary, and its first dependent.
    marker: Key,
    auxiliary: Key,
    first: Key,
    /// The relations given to them so far, as a set, and the last of those.
    named: u64,
    last: usize,
}

/// Calls `choose` with the place and features of each word that has a head. It returns the relation.
pub fn run(
    tree: &Tree,
    tokens: &[Token],
    mut choose: impl FnMut(usize, &[Key; FEATURES]) -> usize,
) {
    let mut families = vec![Family::default(); tokens.len()];
    let mut next_sibling = vec![usize::MAX; tokens.len()];
    for (head, family) in families.iter_mut().enumerate() {
        let dependents = tree.dependents(head);
        dependents.windows(2).for_each(|pair| next_sibling[pair[0]] = pair[1]);
        family.first = dependents.first().map_or(0, |&first| tokens[first].word);
        for &i in dependents {
            *(if i < head { &mut family.left } else { &mut family.right }) |= 1 << tokens[i].upos;
            match UPOS[usize::from(tokens[i].upos - 1)] {
                "ADP" | "SCONJ" | "PART" if family.marker == 0 => family.marker = tokens[i].word,
                "AUX" => family.auxiliary = tokens[i].word,
                _ => {}
            }
        }
    }
    let mut relations = vec![0; tokens.len()];
    for (i, d) in tokens.iter().enumerate() {
        let Some(head) = tree[i].head else { continue };
        let (h, g) = (&tokens[head], at(tokens, tree[head].head.unwrap_or(usize::MAX)));
        let (own, above, side) = (families[i], families[head], i < head);
        let (before, after, sibling) =
            (at(tokens, i.wrapping_sub(1)), at(tokens, i + 1), at(tokens, next_sibling[i]));
        let gap = bucket(i.abs_diff(head).min(20));
        let keys = features![3:
            [d.word, side], [d.tag, side], [d.tag, h.tag, side], [d.word, h.upos, side], [d.upos, h.word, side],
            [d.word, h.word], [d.upos, h.upos, side, gap], [d.suffixes[2], side, h.upos], [d.tag, d.rival, h.upos, h.rival, side],
            [d.classes, h.classes, side], [d.shape, h.shape, side, d.upos],
            [own.marker, d.upos, h.upos], [own.marker, h.word, d.upos], [own.marker, d.tag, h.tag, side], [own.marker, d.word],
            [own.left, d.upos, h.upos, side], [own.right, d.upos, h.upos], [own.first, d.upos, h.upos, side], [own.named, d.tag, side],
            [above.auxiliary, h.tag, d.upos, side], [above.left, h.upos, d.upos, side], [above.right, h.upos, d.upos, side],
            [above.named, d.upos, side], [above.last, d.upos, h.upos, side], [d.word, h.tag, above.auxiliary],
            [sibling.tag, d.upos, h.upos, side], [sibling.upos, d.upos, h.word], [g.upos, h.tag, d.tag, side], [relations[head], h.upos, d.upos, side],
            [before.tag, d.tag, after.tag], [before.word, d.upos], [after.word, d.upos], [d.word, after.upos, before.upos],
        ];
        let relation = choose(i, &keys) + 1;
        relations[i] = relation;
        families[head].named |= 1 << (relation % 64);
        families[head].last = relation;
    }
}

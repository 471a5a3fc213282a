//! What the network sees of each word: itself, its phrase, its family and its place in the sentence.
//! Letter case is left out, since training text may have none.

use crate::model::{Key, bucket, features, hash, mix};
use crate::tokenize::{UNKNOWN, normalize};
use crate::tree::{Tree, Word};

/// A word's features.
pub type Features = [Key; 62];

/// What a word is like. The default stands for no word.
#[derive(Clone, Copy, Default)]
struct WordFeatures {
    word: Key,
    tag: Key,
    relation: Key,
    /// Its preposition or conjunction, and the roles of its dependents as a set.
    marker: Key,
    family: Key,
    /// The relations from the root down to it, their number, and the word under the root on that path.
    path: Key,
    depth: usize,
    branch: usize,
    /// Its siblings on either side, marks aside.
    siblings: [Option<usize>; 2],
    /// How many words of its sentence are the same.
    uses: usize,
}

/// Each token's features.
pub fn of(tree: &Tree) -> Vec<Features> {
    let (order, extents) = (tree.top_down(), tree.extents());
    let Some(&root) = order.first() else { return Vec::new() };
    // Where a corpus has hidden a rare word, the network must know as little of it as of any rare word.
    let unique = tree.iter().fold(0, |key, word| mix(key, hash(word.form)));
    let key = |word: &Word| {
        if word.form == UNKNOWN {
            mix(unique, word.start as u64)
        } else {
            hash(normalize(word.form))
        }
    };
    let fact = |word: &Word| WordFeatures {
        word: key(word),
        tag: hash(word.xpos),
        relation: hash(word.relation),
        ..WordFeatures::default()
    };
    let mut facts: Vec<_> = tree.iter().map(fact).collect();
    let mut uses = foldhash::HashMap::<Key, usize>::default();
    for fact in &mut facts {
        let uses = uses.entry(fact.word).or_default();
        fact.uses = std::mem::replace(uses, *uses + 1);
    }
    for &i in &order {
        let mut previous: Option<usize> = None;
        for &dependent in tree.dependents(i).iter().filter(|&&dependent| !tree[dependent].is_mark())
        {
            let (above, own) = (facts[i], &mut facts[dependent]);
            (own.path, own.depth) = (mix(above.path, own.relation), above.depth + 1);
            own.branch = if i == root { dependent } else { above.branch };
            own.siblings[0] = previous;
            previous
                .replace(dependent)
                .into_iter()
                .for_each(|previous| facts[previous].siblings[1] = Some(dependent));
            facts[i].family |= 1 << (hash(tree[dependent].role()) >> 58);
        }
        facts[i].marker =
            tree.dependent(i, &["case", "mark", "cc"]).map_or(0, |marker| facts[marker].word);
    }
    let at = |place: Option<usize>| {
        place.and_then(|place| facts.get(place)).copied().unwrap_or_default()
    };
    let commas: Vec<_> = tree
        .iter()
        .scan(0, |seen, word| {
            Some(std::mem::replace(seen, *seen + usize::from(word.is_mark() && word.form != "-")))
        })
        .collect();
    let clause = at(tree.dependent(root, &["ccomp", "parataxis"]));
    let subject = tree.dependent(root, &["nsubj"]);
    let (subject_size, subject) =
        (subject.map_or(0, |subject| bucket(extents[subject].len())), at(subject));
    let features = |i: usize| {
        let (head, extent) = (tree[i].head, &extents[i]);
        let (w, h, g, r) =
            (facts[i], at(head), at(head.and_then(|head| tree[head].head)), facts[root]);
        let [p2, p, n, n2] = [-2, -1, 1, 2].map(|step| at(i.checked_add_signed(step)));
        let [before, first, last, after] =
            [extent.start.wrapping_sub(1), extent.start, extent.end - 1, extent.end]
                .map(|place| at(Some(place)));
        let ([elder, younger], branch) = (w.siblings.map(at), facts[w.branch]);
        let (side, gap) = (head > Some(i), bucket(head.map_or(0, |head| head.abs_diff(i))));
        let (size, past_root) = (bucket(extent.len()), (bucket(i.abs_diff(root)), i > root));
        let from_head = head.map_or(0, |head| {
            bucket(if side {
                head.saturating_sub(extent.end)
            } else {
                extent.start.saturating_sub(head)
            })
        });
        features![5:
            [], [w.word], [w.tag], [w.relation, side], [w.word, w.relation], [w.relation, w.tag, h.tag],
            [h.word], [h.word, w.relation], [h.relation, w.relation], [g.relation, h.relation, w.relation], [w.path], [w.depth.min(8)],
            [w.marker, w.relation], [w.marker, h.word, w.relation], [w.marker, h.relation], [h.marker, h.relation], [g.word, h.relation],
            [w.family], [h.family, w.relation], [w.relation, size], [w.relation, gap, side], [from_head, side],
            [head.map_or(0, |head| bucket(extents[head].len())), w.relation],
            [p.word], [n.word], [p.tag, w.tag], [w.tag, n.tag], [p2.tag, p.tag], [n.tag, n2.tag], [p.relation, n.relation],
            [before.word, w.relation], [first.word, w.relation], [last.tag, after.tag], [after.word, w.relation], [before.tag, first.tag],
            [elder.relation, w.relation, side], [younger.relation, w.relation, side], [elder.marker, elder.relation], [younger.marker, younger.relation],
            [w.siblings[0].map_or(0, |elder| bucket(extents[elder].len())), side], [w.siblings[1].map_or(0, |younger| bucket(extents[younger].len())), side],
            [i.min(40)], [bucket(extent.start)], [extent.end.min(50) / 2], [bucket(tree.len() - extent.end)], [bucket(tree.len())],
            [past_root.0, past_root.1], [bucket(root), past_root.1], [commas[i].min(4), commas[root].min(4)], [commas[i].abs_diff(commas[root]).min(3), past_root.1, w.relation],
            [r.word], [r.family, head.is_none()], [r.tag, clause.relation, clause.marker, w.depth.min(2)], [subject.tag, subject_size, w.depth.min(2)],
            [if w.depth < 2 { subject.word } else { 0 }], [branch.relation, branch.marker, w.depth.min(2)], [branch.tag, branch.relation, past_root.1],
            [w.uses.min(2), uses[&w.word].min(3), w.tag], [facts[0].tag, at(Some(1)).tag, at(Some(2)).tag, i < 6], [facts[0].word, commas[i].min(2)],
            [w.word, n.word], [at(tree.len().checked_sub(2)).word, w.depth.min(2), commas[tree.len() - 1] == commas[i]],
        ]
    };
    (0..tree.len()).map(features).collect()
}

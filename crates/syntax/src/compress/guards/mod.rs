//! Hard limits on what may be cut, whatever the network says.
//!
//! A word is *bound* if it must stay whenever its head does. Grammar binds subjects, objects and
//! function words; truth binds negations, conditions, hedges and attributions. Under a negation, a
//! condition or a word such as `all`, a shorter phrase claims more (`did not drop` against `did not
//! drop sharply`), so there everything is bound but asides.

mod clauses;
mod grammar;
mod truth;

use clauses::Clauses;

use super::Style;
use super::punctuation::Layout;
use crate::tree::Tree;

/// In a headline the network may overrule grammar, though not truth: where it is sure that a word and its
/// head part ways, the parser is usually wrong. It is sure under the first chance and over the second.
const UNLIKELY: f32 = 0.4;
const LIKELY: f32 = 0.45;

/// The limits for one sentence.
pub struct Guards {
    /// Whether each word must stay if its head does.
    pub bound: Vec<bool>,
    /// What may become of each word if its head goes.
    pub orphans: Vec<Orphan>,
}

/// What may become of a word whose head goes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Orphan {
    /// It may stay.
    Free,
    /// It goes, but words under it may stay.
    Goes,
    /// Its whole phrase goes.
    AllGo,
}

impl Guards {
    /// The limits for an English sentence.
    pub fn new(tree: &Tree, layout: &Layout, chances: &[f32], style: Style) -> Self {
        let (clauses, order, headline) =
            (Clauses::new(tree, layout), tree.top_down(), style == Style::Headline);
        let (mut bound, mut orphans) = (vec![true; tree.len()], vec![Orphan::AllGo; tree.len()]);
        let mut closed = vec![false; tree.len()];
        // A parse with no main verb, or with `although` before it, may have taken the real one for an aside.
        let misread = tree.roots().iter().any(|&root| {
            let verbless = tree[root].upos != "VERB"
                && tree.dependent(root, &["cop", "aux", "nsubj"]).is_none();
            verbless || tree.dependent(root, &["mark"]).is_some()
        });
        for &i in &order {
            let aside = clauses.is_aside(i);
            let inherited = tree[i].head.is_some_and(|head| closed[head])
                && !aside
                && !clauses.stands_alone(i, style);
            closed[i] =
                inherited && !(headline && clauses.is_definite(i)) || clauses.closes(i, style);
            let Some(head) = tree[i].head else { continue };
            let overruled = headline
                && chances[i] < UNLIKELY
                && chances[head] > LIKELY
                && !matches!(tree[i].role(), "ccomp" | "cop" | "aux");
            // `A, B and C` without its end is no list.
            let second = clauses.families[head]
                .conjunct
                .filter(|&second| second < i && tree[i].role() == "conj");
            bound[i] = clauses.qualifies(i, head, style)
                || second.is_some_and(|second| !headline || chances[second] > LIKELY)
                || inherited && (!headline || i > head)
                || clauses.restricts(i, head)
                || clauses.completes(i, head) && (inherited || !overruled)
                || !headline
                    && (misread
                        || clauses.runs_on(i)
                        || layout.is_quoted(i) && layout.is_quoted(head)
                        || !aside && !clauses.is_minor(i, head));
            if headline && !inherited && !clauses.is_nonfactual(i, head) {
                let free = clauses.families[i].subject.is_some()
                    || chances[i] > LIKELY && chances[head] < LIKELY;
                orphans[i] = if free { Orphan::Free } else { Orphan::Goes };
            }
        }
        // Some cues bind all that they hang on: a parser's slip, or a clause around one, must not take it.
        let mut vital: Vec<_> = (0..tree.len()).map(|i| clauses.is_essential(i, style)).collect();
        for &i in order.iter().rev() {
            if let Some(head) = tree[i].head.filter(|_| vital[i]) {
                (bound[i], vital[head]) = (true, true);
            }
        }
        Self { bound, orphans }
    }

    /// The limits for another language, whose negations and hedges we do not know: only asides go.
    pub fn asides_only(tree: &Tree, layout: &Layout) -> Self {
        let is_aside = |i: usize| {
            layout.is_bracketed(tree, i) || tree[i].role() == "appos" && layout.is_set_off(tree, i)
        };
        Self {
            bound: (0..tree.len()).map(|i| !is_aside(i)).collect(),
            orphans: vec![Orphan::AllGo; tree.len()],
        }
    }
}

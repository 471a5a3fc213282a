//! What a sentence cannot lose and still say the same.

use super::clauses::{Clauses, Family};
use crate::compress::Style;
use crate::compress::cues::Cue;

impl Clauses<'_> {
    /// Whether it is a clause that its head's negation or condition does not reach.
    pub fn stands_alone(&self, i: usize, style: Style) -> bool {
        let (tree, role) = (self.tree, self.tree[i].role());
        let main = tree[i].head.is_some_and(|head| tree[head].head.is_none());
        let joined = matches!(role, "conj" | "parataxis")
            && self.families[i].subject.is_some()
            && !self.is_marked(i, &["or", "nor"]);
        let background = self
            .is_marked(i, &["after", "as", "since", "although", "though", "despite"])
            || self.layout.is_set_off(tree, i);
        (main || style == Style::Headline && self.layout.is_set_off(tree, i)) && joined
            || style == Style::Headline && role == "advcl" && background
    }

    /// Whether it picks out one known thing, which stays the same thing without its modifiers.
    pub fn is_definite(&self, i: usize) -> bool {
        let points =
            |word: usize| self.tree[word].is(&["the"]) || self.tree[word].relation == "nmod:poss";
        self.tree[i].upos == "PROPN" || self.families[i].determiner.is_some_and(points)
    }

    /// Whether a shorter phrase under it would claim more.
    pub fn closes(&self, i: usize, style: Style) -> bool {
        let (word, family) = (&self.tree[i], self.families[i]);
        let generic = word.role() == "nsubj" && word.upos == "NOUN" && family.determiner.is_none();
        // A clause on a noun goes whole or not at all: `the council, which met,` says nothing.
        let restricts = word.role() == "acl";
        let strict = family.reversed
            || self.cues[i].has(Cue::Reversal)
            || generic
            || restricts
            || family.conditional;
        family.negated
            || self.is_condition(i)
            || style == Style::Sentence
                && (strict || self.is_rule(i, &["while", "after", "before"]))
    }

    pub fn is_condition(&self, i: usize) -> bool {
        let word = &self.tree[i];
        if !matches!(
            word.role(),
            "advcl" | "obl" | "nmod" | "acl" | "ccomp" | "parataxis" | "conj" | "advmod"
        ) {
            return false;
        }
        let worded = self.cues[i].has(Cue::Condition)
            && word.role() != "conj"
            && self.tree.dependent(i, &["ccomp"]).is_none()
            && (word.upos != "NOUN" || self.is_marked(i, &["in", "on"]) && !word.is(&["subject"]));
        worded
            || self.is_rule(i, &["when", "where"])
            || self.opens_with(i, &["had", "should", "were", "once", "whenever", "wherever"])
            || self.markers(i).any(|marker| {
                self.cues[marker].has(Cue::Condition) || self.cues[marker].has(Cue::Negation)
            })
    }

    pub fn opens_with(&self, clause: usize, words: &[&str]) -> bool {
        self.tree[clause].role() == "advcl" && self.tree[self.layout.start(clause)].is(words)
    }

    /// `It floods when it rains` is a rule, and `it flooded when it rained` only gives a date.
    pub fn is_rule(&self, clause: usize, openers: &[&str]) -> bool {
        self.opens_with(clause, openers)
            && self.tree[clause].head.is_some_and(|head| {
                !self.is_past(clause) && (self.families[head].unsure || !self.is_past(head))
            })
    }

    pub fn is_past(&self, verb: usize) -> bool {
        let first = self
            .tree
            .dependents(verb)
            .iter()
            .take(8)
            .find(|&&i| matches!(self.tree[i].role(), "aux" | "cop"));
        matches!(self.tree[verb].xpos, "VBD" | "VBN")
            && first.is_none_or(|&i| !self.tree[i].is(&["is", "are"]))
            || first.is_some_and(|&i| self.tree[i].xpos == "VBD")
    }

    /// Whether it says which of a kind are banned, stopped or opposed, or what something is the most of.
    pub fn restricts(&self, i: usize, head: usize) -> bool {
        let (tree, word) = (self.tree, &self.tree[i]);
        let forbids = |above: usize| {
            self.cues[above].has(Cue::Reversal) && matches!(tree[above].upos, "VERB" | "NOUN")
        };
        let governed = |noun: usize| {
            matches!(tree[noun].role(), "obj" | "obl" | "nmod")
                && tree[noun].head.is_some_and(|above| {
                    above < noun
                        && (forbids(above)
                            || tree[above].role() == "xcomp"
                                && tree[above].head.is_some_and(forbids))
                })
        };
        let kind = matches!(word.role(), "amod" | "compound" | "nmod" | "acl")
            && tree[head].upos == "NOUN"
            && governed(head);
        let degree = word.role() == "advmod"
            && tree[head].role() == "amod"
            && tree[head].head.is_some_and(governed);
        let superlative =
            word.role() == "amod" && (word.xpos == "JJS" || self.families[i].reversed);
        (kind || degree) && !self.is_aside(i) || superlative
    }

    /// Whether truth needs it.
    pub fn qualifies(&self, i: usize, head: usize, style: Style) -> bool {
        let (word, cues) = (&self.tree[i], self.cues[i]);
        let modifies = matches!(word.role(), "advmod" | "amod" | "compound" | "obl" | "advcl")
            || word.relation == "nmod:desc";
        cues.has(Cue::Negation) && word.upos != "INTJ"
            || modifies && cues.has(Cue::Hedge)
            || self.is_condition(i)
            || style == Style::Sentence && self.is_rule(i, &["while", "after", "before"])
            || word.role() == "conj" && self.is_marked(i, &["or", "nor"])
            || self.tree[head].upos == "NUM" && word.role() == "advmod"
            || self.is_attribution(i) && (style == Style::Sentence || !self.is_routine(i, head))
    }

    /// Whether it stays whatever it hangs on.
    pub fn is_essential(&self, i: usize, style: Style) -> bool {
        let word = &self.tree[i];
        let denies = self.cues[i].has(Cue::Dispute)
            && (word.upos != "NOUN"
                && word.is(&[
                    "deny",
                    "dispute",
                    "contradict",
                    "refute",
                    "debunk",
                    "retract",
                    "untrue",
                    "unfounded",
                    "baseless",
                ]));
        let contrasted = self.cues[i].has(Cue::Negation) && self.last_but > Some(i);
        let cited = word.is(&["according"])
            || word.upos == "VERB" && self.cues[i].has(Cue::Report) && !self.families[i].object;
        denies
            || style == Style::Sentence
                && (cited
                    || self.cues[i].has(Cue::Dispute)
                    || word.is(&["if", "unless", "except", "until"])
                    || contrasted)
    }

    /// Whether it says who claims its head, as `police said` and `according to police` do.
    pub fn is_attribution(&self, i: usize) -> bool {
        let word = &self.tree[i];
        let tagged = matches!(word.role(), "parataxis" | "advcl" | "conj" | "acl")
            && word.upos == "VERB"
            && !self.families[i].object;
        tagged && self.cues[i].has(Cue::Report) || self.is_marked(i, &["according"])
    }

    /// Whether a headline may give `clause` as a fact, without the `report` of who said it.
    pub fn is_routine(&self, report: usize, clause: usize) -> bool {
        let Family { negated, unsure, .. } = self.families[report];
        let speaks =
            |subject: usize| self.tree[subject].is(&["I", "we", "you", "he", "she", "they"]);
        let plain = self.cues[report].has(Cue::Routine) || self.is_marked(report, &["according"]);
        plain
            && !negated
            && !unsure
            && !self.disputed
            && !self.layout.is_quoted(clause)
            && !self.families[clause].subject.is_some_and(speaks)
    }

    /// Whether it is not asserted for itself, but only hoped, supposed or claimed under its head.
    pub fn is_nonfactual(&self, i: usize, head: usize) -> bool {
        let reports = self.cues[head].has(Cue::Report) && self.tree[head].upos == "VERB";
        let is_clause = self.families[i].subject.is_some();
        let attributed = self.families[head].attributed;
        self.is_condition(i)
            || is_clause && (attributed || self.is_marked(i, &["or", "nor"]))
            || match self.tree[i].role() {
                "ccomp" | "parataxis" | "conj" | "advcl" if reports && is_clause => {
                    !self.is_routine(head, i)
                }
                "ccomp" | "csubj" | "xcomp" => true,
                "acl" | "advcl" | "conj" => {
                    is_clause && (self.disputed || self.families[head].unsure)
                        || self.is_marked(i, &["that", "to"])
                }
                _ => false,
            }
    }
}

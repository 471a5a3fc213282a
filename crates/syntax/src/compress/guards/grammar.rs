//! What a sentence cannot lose and still be one, and what it can best spare.

use super::clauses::Clauses;
use crate::compress::cues::Cue;
use gistmill_core::language::lists;

/// Roles that a phrase is not whole without.
const CORE: [&str; 16] = [
    "nsubj", "csubj", "obj", "iobj", "ccomp", "xcomp", "cop", "aux", "mark", "case", "det",
    "fixed", "expl", "cc", "nummod", "goeswith",
];

impl Clauses<'_> {
    /// Whether grammar needs it.
    pub fn completes(&self, i: usize, head: usize) -> bool {
        let (word, above) = (&self.tree[i], &self.tree[head]);
        let opens_sentence = word.relation == "cc" && above.head.is_none()
            || word.is(&["that"]) && above.role() == "ccomp" && word.role() == "mark";
        let plural =
            matches!(above.role(), "nsubj") || self.is_marked(head, &["between", "both", "among"]);
        let asks = word.xpos.starts_with('W');
        let measured = above.upos == "NUM" || above.upos == "SYM" || above.upos == "DET";
        CORE.contains(&word.role()) && !opens_sentence
            || matches!(word.relation, "compound:prt" | "nmod:poss" | "flat")
            || word.xpos == "NNP"
                && above.xpos.starts_with("NNP")
                && i + 1 == head
                && word.relation != "nmod:desc"
            || asks
            || word.role() == "conj" && plural
            || word.role() == "compound" && word.upos == "NUM"
            || measured && !self.is_aside(i) && (i < head || self.is_marked(i, &["of", "to"]))
            || self.layout.is_joined(i, head)
    }

    /// Whether a phrase with no subject has a clause that has one joined to it, which belongs further up.
    pub fn runs_on(&self, i: usize) -> bool {
        let joined = |&word: &usize| {
            matches!(self.tree[word].role(), "conj" | "parataxis")
                && self.families[word].subject.is_some()
        };
        self.families[i].subject.is_none() && self.tree.dependents(i).iter().any(joined)
    }

    /// Whether it is a modifier of a kind that a sentence reads well and stays true without. The list is
    /// short, and each kind must look right on the surface too, since the parser is often wrong.
    pub fn is_minor(&self, i: usize, head: usize) -> bool {
        let (tree, word, above) = (self.tree, &self.tree[i], &self.tree[head]);
        let (family, set_off) = (self.families[head], self.layout.is_set_off(tree, i));
        let is_year = word.upos == "NUM" && word.form.len() == 4;
        let named = self.is_marked(i, &["in", "on", "at", "near", "outside"])
            && (word.upos == "PROPN"
                || is_year
                || word.is(lists::DATING_WORDS.english())
                || word.is(lists::OCCASIONS.english()));
        let circumstance =
            named || self.is_marked(i, &["during", "after", "despite", "amid", "following"]);
        // `Lives in Rome`: a verb without an object may need the first phrase after it.
        let needed = i > head && !set_off && !family.object && family.first_phrase == Some(i);
        if family.graded || self.cues[i].has(Cue::Degree) || above.xpos == "JJR" {
            return false;
        }
        match word.role() {
            "cc" => above.head.is_none(),
            "advmod" => {
                word.is(lists::EMPTY_ADVERBS.english())
                    || set_off && i < head && word.upos == "ADV" && above.head.is_none()
            }
            "obl" => {
                let dated = word.is(lists::DATING_WORDS.english())
                    && tree.dependents(i).len() <= 1
                    && (named || self.markers(i).next().is_none());
                let places = above.is(&["put", "place", "set", "keep", "spend", "leave"]);
                above.upos == "VERB" && (dated || circumstance && !needed && !places)
            }
            "nmod" => {
                named && above.upos == "NOUN"
                    || set_off && self.is_marked(i, &["including", "such", "like"])
            }
            "advcl" => {
                let marked =
                    self.is_marked(i, &["after", "when", "while", "because", "although", "though"]);
                set_off && (word.xpos == "VBG" || self.markers(i).next().is_some())
                    || marked && !needed && self.layout.ends_sentence(tree, i)
            }
            "conj" => {
                let both_verbs = above.upos == "VERB"
                    && word.upos == "VERB"
                    && !self.cues[head].has(Cue::Report);
                let parallel =
                    self.families[i].subject.is_some() && set_off || word.xpos == above.xpos;
                above.head.is_none()
                    && both_verbs
                    && parallel
                    && self.is_marked(i, &["and"])
                    && self.layout.ends_sentence(tree, i)
            }
            _ => false,
        }
    }
}

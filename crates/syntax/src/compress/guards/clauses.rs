//! What the guards need to know of a sentence, gathered once so that each test is quick.

use crate::compress::cues::{Cue, Cues};
use crate::compress::punctuation::Layout;
use crate::tree::{Tree, Word};

pub struct Clauses<'a> {
    pub tree: &'a Tree<'a>,
    pub layout: &'a Layout,
    pub cues: Vec<Cues>,
    /// For each word, what is known of its dependents.
    pub families: Vec<Family>,
    /// Whether the sentence says that something in it is contested.
    pub disputed: bool,
    /// Its last `but`, which may answer a negation before it.
    pub last_but: Option<usize>,
}

/// What a word's dependents say of it.
#[derive(Clone, Copy, Default)]
pub struct Family {
    pub subject: Option<usize>,
    pub determiner: Option<usize>,
    pub object: bool,
    /// The first word that is coordinated with it.
    pub conjunct: Option<usize>,
    /// The first prepositional phrase or adverbial clause after it.
    pub first_phrase: Option<usize>,
    pub negated: bool,
    /// It has a modal verb or a hedge.
    pub unsure: bool,
    pub reversed: bool,
    pub graded: bool,
    /// It is somebody's claim, which no headline may give as a fact.
    pub attributed: bool,
    pub conditional: bool,
}

impl<'a> Clauses<'a> {
    pub fn new(tree: &'a Tree<'a>, layout: &'a Layout) -> Self {
        let cues: Vec<_> = tree.iter().map(Cues::of).collect();
        let mut families = vec![Family::default(); tree.len()];
        for (i, word) in tree.iter().enumerate() {
            let Some(head) = word.head else { continue };
            let (family, role) = (&mut families[head], word.role());
            let small = matches!(role, "advmod" | "det" | "amod" | "case" | "mark" | "cc");
            match role {
                "nsubj" | "csubj" | "expl" => family.subject = Some(i),
                "det" | "nummod" => family.determiner = Some(i),
                "nmod" if word.relation == "nmod:poss" => family.determiner = Some(i),
                "obj" | "ccomp" | "xcomp" => family.object = true,
                "conj" => family.conjunct = family.conjunct.or(Some(i)),
                "obl" | "advcl" if i > head => {
                    family.first_phrase = family.first_phrase.or(Some(i))
                }
                _ => {}
            }
            let a_few = word.is(&["few", "little"])
                && (role == "amod" && word.is(&["little"])
                    || i > 0 && tree[i - 1].upos != "VERB" && tree[i - 1].upos != "ADV");
            let negates = cues[i].has(Cue::Negation) && !a_few && (small || word.upos == "PRON");
            family.negated |= negates;
            family.unsure |= word.xpos == "MD" || role == "advmod" && cues[i].has(Cue::Hedge);
            family.reversed |=
                small && (cues[i].has(Cue::Reversal) || word.xpos == "JJS" || word.xpos == "RBS");
            family.graded |= small && (cues[i].has(Cue::Degree) || word.xpos == "JJR");
            // `No one came` and `found no trace` negate their verbs.
            if let Some(verb) = tree[head].head.filter(|_| {
                negates && role != "case" && matches!(tree[head].role(), "nsubj" | "obj" | "advmod")
            }) {
                families[verb].negated = true;
            }
        }
        // `Claimed the title` and `a pay dispute` contest nothing, and `the alleged thief` hedges itself.
        let contests = |(i, word): (usize, &Word)| {
            let idle = word.role() == "amod"
                || word.upos == "NOUN" && word.is(&["dispute", "contest"])
                || word.is(&["claim"]) && tree.dependent(i, &["obj"]).is_some();
            cues[i].has(Cue::Dispute) && !idle
        };
        let disputed = tree.iter().enumerate().any(contests);
        let mut clauses = Self {
            tree,
            layout,
            cues,
            families,
            disputed,
            last_but: tree.iter().rposition(|word| word.is(&["but"])),
        };
        for (i, head) in tree.iter().enumerate().filter_map(|(i, word)| Some((i, word.head?))) {
            clauses.families[head].conditional |= clauses.is_condition(i);
            clauses.families[head].attributed |=
                clauses.is_attribution(i) && !clauses.is_routine(i, head);
        }
        clauses
    }

    /// The words that open a word's phrase: its prepositions and conjunctions.
    pub fn markers(&self, i: usize) -> impl Iterator<Item = usize> {
        let opens = |&&word: &&usize| matches!(self.tree[word].role(), "case" | "mark" | "cc");
        // They come early, and a head of a long list is asked about once for each item.
        self.tree.dependents(i).iter().take(16).filter(opens).copied()
    }

    pub fn is_marked(&self, i: usize, words: &[&str]) -> bool {
        self.markers(i).any(|marker| self.tree[marker].is(words))
    }

    /// Whether it is a remark beside the sentence, which restricts nothing.
    pub fn is_aside(&self, i: usize) -> bool {
        let (tree, word) = (self.tree, &self.tree[i]);
        let describes = matches!(word.role(), "appos" | "acl") || word.relation == "advcl:relcl";
        let after = word.head.is_some_and(|head| head < i);
        // An apposition that ends on `and` or `or` is more likely a list.
        let listed = word.role() == "appos"
            && tree.dependent(i, &["conj"]).is_some()
            && self.families[i].determiner.is_none();
        // One with a subject is a clause that was misread, and one that names a bare noun completes it.
        let names = word.upos == "PROPN"
            && word.head.is_some_and(|head| {
                tree[head].upos == "NOUN" && self.families[head].determiner.is_none()
            });
        let misread = word.role() == "appos" && (self.families[i].subject.is_some() || names)
            || word.relation == "acl" && !matches!(word.xpos, "VBG" | "VBN");
        let remark = matches!(word.role(), "discourse" | "vocative")
            && (word.upos == "INTJ" || self.layout.is_set_off(tree, i));
        self.layout.is_bracketed(tree, i)
            || remark
            || describes && after && !listed && !misread && self.layout.is_set_off(tree, i)
    }
}

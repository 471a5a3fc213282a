//! A sentence as its head-modifier-relation triples, the Basic Elements of Hovy, Lin and Zhou (2005).

use crate::tree::{Tree, Word};

/// A content word, the word that it modifies, and how. It displays as `head|modifier|relation`.
#[derive(Debug, Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Triple {
    /// The head's lemma, in lower case.
    pub head: String,
    /// The modifier's.
    pub modifier: String,
    /// Their relation; for a prepositional phrase, its preposition.
    pub relation: String,
}

impl std::fmt::Display for Triple {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}|{}|{}", self.head, self.modifier, self.relation)
    }
}

/// Roles of words that only hold a sentence together.
const FUNCTIONAL: [&str; 10] =
    ["punct", "det", "case", "mark", "cc", "aux", "cop", "expl", "fixed", "goeswith"];

impl Tree<'_> {
    /// A triple for every word that has a head, marks aside, with the relation that the tree gives.
    pub fn dependencies(&self) -> Vec<Triple> {
        let words = self.iter().enumerate().filter(|(_, word)| word.role() != "punct");
        words.filter_map(|(i, word)| Some(self.triple(word.head?, i, word.relation))).collect()
    }

    /// The triples between its content words, in the order of their modifiers.
    pub fn triples(&self) -> Vec<Triple> {
        self.links().map(|(head, i)| self.triple(head, i, &self.link(i))).collect()
    }

    /// The same, with one form for wordings that say the same: passive as active, a relative clause
    /// or participle as a main clause, a possessive or `of` as a compound, and a subject given to
    /// each verb that shares it.
    pub fn equivalent_triples(&self) -> Vec<Triple> {
        let mut subjects = vec![None; self.len()];
        for i in self.top_down() {
            let shares = matches!(self[i].role(), "conj" | "xcomp") && self[i].upos == "VERB";
            let shared = self[i].head.filter(|_| shares).and_then(|head| subjects[head]);
            subjects[i] = self.dependent(i, &["nsubj"]).or(shared);
        }
        let mut triples = Vec::new();
        for (head, i) in self.links() {
            let (word, link) = (&self[i], self.link(i));
            let relation = match (word.relation, &*link) {
                ("nsubj:pass", _) => "obj",
                ("obl:agent", _) => "nsubj",
                ("obl", "by") if self[head].xpos == "VBN" => "nsubj",
                ("obl", "to") => "iobj",
                ("nmod", "of") | ("nmod:poss" | "nmod:desc" | "flat" | "appos", _) => "compound",
                ("acl", _) if word.xpos == "VBN" || word.xpos == "VBG" => {
                    let role = if word.xpos == "VBN" { "obj" } else { "nsubj" };
                    triples.push(self.triple(i, head, role));
                    continue;
                }
                ("acl:relcl", _)
                    if self.dependents(i).first().is_some_and(|&first| self.is_relative(first)) =>
                {
                    continue;
                }
                _ => &link,
            };
            let antecedent = self[head].head.filter(|_| self.is_relative(i));
            triples.push(match relation {
                // `The pool is cold` and `the cold pool`.
                "nsubj" if self[head].upos == "ADJ" => {
                    self.triple(antecedent.unwrap_or(i), head, "amod")
                }
                _ => self.triple(head, antecedent.unwrap_or(i), relation),
            });
            if let Some(subject) = subjects[i].filter(|&subject| self[subject].head != Some(i)) {
                let role = if word.xpos == "VBN" && self[subject].relation == "nsubj:pass" {
                    "obj"
                } else {
                    "nsubj"
                };
                triples.push(self.triple(i, subject, role));
            }
        }
        triples
    }

    fn is_relative(&self, word: usize) -> bool {
        self[word].is(&["who", "whom", "which", "that"])
            && self[word].upos == "PRON"
            && self[word].head.is_some_and(|head| self[head].relation == "acl:relcl")
    }

    fn links(&self) -> impl Iterator<Item = (usize, usize)> {
        let content = |word: &Word| !FUNCTIONAL.contains(&word.role()) || word.is(&["no"]);
        (0..self.len()).filter(move |&i| content(&self[i])).filter_map(|i| Some((self[i].head?, i)))
    }

    fn link(&self, word: usize) -> String {
        let phrase = matches!(self[word].relation, "obl" | "nmod" | "obl:agent");
        match self.dependent(word, &["case"]).filter(|_| phrase) {
            Some(preposition) => self[preposition].key(),
            None => self[word].relation.into(),
        }
    }

    fn triple(&self, head: usize, modifier: usize, relation: &str) -> Triple {
        Triple { head: self[head].key(), modifier: self[modifier].key(), relation: relation.into() }
    }
}

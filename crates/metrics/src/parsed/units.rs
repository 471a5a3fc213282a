//! Content units from a parse, after Lite3Pyramid (Zhang and Bansal 2021): for each verb and each
//! argument after it, the subject, the verb and that argument.
//!
//! The paper takes arguments from semantic roles, and resolves pronouns. We take them from dependencies,
//! give a verb without a subject the one that it shares, and make a unit of each apposition too.

use gistmill_core::language::lists;
use gistmill_syntax::Tree;

/// What stands with the verb in each of its units.
const VERBAL: [&str; 4] = ["aux", "cop", "compound", "expl"];
/// What belongs to a noun, and not to the clause that it stands in.
const NOMINAL: [&str; 7] = ["det", "amod", "nmod", "nummod", "compound", "flat", "punct"];
const ARGUMENTS: [&str; 6] = ["iobj", "obl", "xcomp", "ccomp", "advcl", "advmod"];
/// What is said of a noun in a unit of its own.
const PARENTHETICALS: [&str; 3] = ["acl:relcl", "appos", "parataxis"];
/// A longer run of words is no sentence, and is left whole.
const MAX_WORDS: usize = 200;

/// A sentence's units. It is one itself where they leave out much of it, as those of a fragment do.
pub fn units(tree: &Tree) -> Vec<String> {
    let (mut units, mut subjects) = (Vec::new(), vec![None; tree.len()]);
    for i in tree.top_down().into_iter().filter(|_| tree.len() <= MAX_WORDS) {
        let word = &tree[i];
        subjects[i] = subject(tree, i, &subjects);
        if let (Some(head), "appos") = (word.head, word.role()) {
            units.push(format!(
                "{} is {}",
                write(tree, noun(tree, head)),
                write(tree, noun(tree, i))
            ));
        }
        let stands = !matches!(word.role(), "xcomp" | "amod" | "case" | "csubj");
        let is_predicate = word.upos == "VERB" || tree.dependent(i, &["cop"]).is_some();
        if let Some(subject) = subjects[i].filter(|_| stands && is_predicate || word.head.is_none())
        {
            units.extend(statements(tree, i, subject));
        }
    }
    let words = tree.iter().filter(|word| !word.is_mark());
    let kept = words.clone().filter(|word| units.iter().any(|unit| unit.contains(word.form)));
    if 3 * kept.count() < 2 * words.count() {
        units.push(write(tree, (0..tree.len()).collect()));
    }
    units.into_iter().map(|unit| unit + ".").collect()
}

/// A predicate's own subject, or the one that it takes from the word that it depends on.
fn subject(tree: &Tree, i: usize, subjects: &[Option<usize>]) -> Option<usize> {
    let (own, head) = (tree.dependent(i, &["nsubj", "csubj"]), tree[i].head);
    match (own, tree[i].role()) {
        (Some(own), "acl") if tree[own].is(&["who", "which", "that"]) => head,
        (None, "acl") if tree.dependent(i, &["mark"]).is_none() => head,
        (None, "conj") => subjects[head?],
        (None, "advcl") if tree[i].xpos == "VBG" => subjects[head?],
        _ => own,
    }
}

fn statements(tree: &Tree, i: usize, subject: usize) -> Vec<String> {
    let (mut verb, mut arguments) = (vec![i], Vec::new());
    let (is_nominal, object) = (tree[i].upos != "VERB", tree.dependent(i, &["obj"]));
    for &other in tree.dependents(i).iter().filter(|&&other| tree[other].xpos != "WRB") {
        let (role, denies) = (tree[other].role(), tree[other].is(lists::NEGATIONS.english()));
        let is_part = is_nominal && (NOMINAL.contains(&role) || role == "case") && role != "punct";
        if VERBAL.contains(&role) || denies || is_part || role == "advmod" && other < i {
            verb.extend(phrase(tree, other));
        } else if ARGUMENTS.contains(&role) && (other > i || role == "obl") {
            arguments.push(other);
        }
    }
    // A participle that shares its subject, as in `was held and charged` or `a man held in May`.
    let is_participle = tree[i].xpos == "VBG" || tree[i].xpos == "VBN" && object.is_none();
    let is_bare = tree.dependent(i, &["aux", "cop", "nsubj"]).is_none();
    let helper = match tree[i].head.filter(|_| is_bare) {
        Some(first) if tree[i].role() == "conj" && tree[first].xpos == tree[i].xpos => {
            verb.extend(tree.dependents(first).iter().filter(|&&at| tree[at].role() == "aux"));
            ""
        }
        Some(_) if is_participle && tree[subject].xpos.ends_with('S') => " were",
        Some(_) if is_participle => " was",
        _ => "",
    };
    let clause = if tree[i].head == Some(subject) { phrase(tree, i) } else { Vec::new() };
    let noun = noun(tree, subject).into_iter().filter(|at| !clause.contains(at));
    let mut opening = match tree.dependent(i, &["expl"]) {
        Some(_) => write(tree, noun.chain(verb).collect()),
        None => format!("{}{helper} {}", write(tree, noun.collect()), write(tree, verb)),
    };
    // Without its object, a verb says too little for a place or a time to be checked.
    if let Some(object) = object {
        opening = format!("{opening} {}", write(tree, phrase(tree, object)));
    }
    let is_whole = object.is_some() || is_nominal || arguments.is_empty();
    let longer = arguments.iter().map(|&at| format!("{opening} {}", write(tree, phrase(tree, at))));
    is_whole.then(|| opening.clone()).into_iter().chain(longer).collect()
}

/// A noun with what describes it, and without what ties it to its clause.
fn noun(tree: &Tree, top: usize) -> Vec<usize> {
    let is_own = |&&i: &&usize| {
        NOMINAL.contains(&tree[i].role()) || ["conj", "acl"].contains(&tree[i].relation)
    };
    tree.dependents(top).iter().filter(is_own).flat_map(|&i| phrase(tree, i)).chain([top]).collect()
}

/// A word with all that depends on it, but for parentheticals.
fn phrase(tree: &Tree, top: usize) -> Vec<usize> {
    let (mut words, mut next) = (vec![top], 0);
    while let Some(&word) = words.get(next) {
        words.extend(
            tree.dependents(word).iter().filter(|&&i| !PARENTHETICALS.contains(&tree[i].relation)),
        );
        next += 1;
    }
    words
}

/// The words in order, spaced as they were, without punctuation at the ends.
fn write(tree: &Tree, mut words: Vec<usize>) -> String {
    words.sort_unstable();
    let first = words.iter().position(|&i| !tree[i].is_mark()).unwrap_or(0);
    let end = words.iter().rposition(|&i| !tree[i].is_mark()).map_or(0, |last| last + 1);
    let (mut text, mut last) = (String::new(), None);
    for word in words[first..end].iter().map(|&i| &tree[i]) {
        if last.is_some_and(|last| last != word.start) {
            text.push(' ');
        }
        text += word.form;
        last = Some(word.span().end);
    }
    text
}

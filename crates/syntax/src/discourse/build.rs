//! A rhetorical tree from cue phrases and syntax: clauses within each sentence, sentences within each
//! paragraph, and paragraphs within each document. Without a cue, the earlier span is the nucleus.

use gistmill_core::language::{WordList, lists};
use gistmill_core::rank::Context;
use gistmill_core::{Cancel, Error, cues, document};

use super::promotion::Link;
use crate::parser::Parser;
use crate::tree::Tree;

/// How a sentence bears on the one before it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Relation {
    /// It explains or illustrates it.
    Supports,
    /// It goes on with a list, a story or a contrast.
    Joins,
    /// It draws the point of its paragraph so far.
    Concludes,
}

/// How many earlier paragraphs a new one may continue, and how alike their nuclei must be.
const REACH: usize = 8;
const ALIKE: f64 = 0.1;

const CUES: [(Relation, WordList); 3] = [
    (Relation::Concludes, lists::CONCLUDING_CUES),
    (Relation::Supports, lists::SUPPORTING_CUES),
    (Relation::Joins, lists::JOINING_CUES),
];

/// The cue that opens the sentence, or that modifies its main clause before the verb.
fn relation(tree: &Tree, root: usize) -> Option<Relation> {
    let extents = tree.extents();
    let modifiers = tree
        .dependents(root)
        .iter()
        .filter(|&&i| i < root && matches!(tree[i].role(), "advmod" | "cc" | "obl" | "mark"));
    let starts =
        modifiers.map(|&i| (extents[i].start..=i).find(|&word| !tree[word].is_mark()).unwrap_or(i));
    [0].into_iter().chain(starts).find_map(|start| {
        let stands = |cue: &&str| {
            let mut words = tree[start..].iter();
            cue.split(' ')
                .all(|part| words.next().is_some_and(|word| word.form.eq_ignore_ascii_case(part)))
        };
        CUES.iter()
            .find(|(_, cues)| cues.english().iter().any(stands))
            .map(|&(relation, _)| relation)
    })
}

/// Adds a unit for each of the sentence's clauses, and returns its nucleus.
fn add_clauses(tree: &Tree, links: &mut Vec<Link>) -> usize {
    let (mut units, mut nucleus) = (vec![links.len(); tree.len()], links.len());
    links.push(Link { head: None, nucleus: true });
    for i in tree.top_down() {
        let Some(head) = tree[i].head else { continue };
        let is_clause = tree[i].upos == "VERB" || tree.dependent(i, &["cop"]).is_some();
        let mut link = Link { head: Some(units[head]), nucleus: tree[i].role() == "conj" };
        match tree[i].role() {
            "advcl" | "acl" | "parataxis" | "conj" if is_clause => {}
            "ccomp"
                if tree[head].is(lists::ATTRIBUTION_VERBS.english()) && units[head] == nucleus =>
            {
                link = std::mem::replace(
                    &mut links[nucleus],
                    Link { head: Some(nucleus), nucleus: false },
                );
                links[nucleus].head = Some(links.len());
                nucleus = links.len();
            }
            _ => {
                units[i] = units[head];
                continue;
            }
        }
        units[i] = links.len();
        links.push(link);
    }
    nucleus
}

/// The links of all units, and each sentence's nucleus.
pub fn links(context: &Context, parser: &Parser) -> Result<(Vec<Link>, Vec<usize>), Error> {
    let analysis = context.analysis;
    let (mut links, mut nuclei) = (Vec::new(), Vec::new());
    // The sentences that are the nuclei of this document's paragraphs, and whether the last says anything.
    let (mut leaders, mut said) = (Vec::<usize>::new(), false);
    let mut vector = vec![0.0; analysis.term_count()];
    let trees = parser.parse_each((0..analysis.len()).map(|i| analysis.text(i)));
    for (i, (sentence, tree)) in analysis.sentences().iter().zip(trees).enumerate() {
        Cancel::check(context.cancel)?;
        let (own, root) = (add_clauses(&tree, &mut links), tree.roots().first().copied());
        nuclei.push(own);
        // A label, a greeting or a question only prepares for what follows.
        let has_subject =
            root.is_some_and(|root| tree.dependent(root, &["nsubj", "csubj", "expl"]).is_some());
        let says = has_subject
            && analysis.counts().columns(i).len() > 3
            && !analysis.text(i).ends_with('?');
        if sentence.position == 0 {
            (leaders, said) = (vec![i], says);
            continue;
        }
        let leans =
            cues::needs_context(analysis, i) || document::is_pure_quotation(analysis.text(i));
        let relation = root
            .and_then(|root| relation(&tree, root))
            .or((leans || !says).then_some(Relation::Supports));
        let opens = analysis.sentences()[i - 1].block != sentence.block;
        let leader = leaders.last_mut().expect("a document has a first paragraph");
        links[own] = match relation {
            _ if !said && says || relation == Some(Relation::Concludes) && !opens => {
                let old = nuclei[std::mem::replace(leader, i)];
                said = says;
                std::mem::replace(&mut links[old], Link { head: Some(own), nucleus: false })
            }
            Some(Relation::Supports) => Link { head: Some(nuclei[i - 1]), nucleus: false },
            Some(Relation::Joins) if !opens => Link { head: Some(nuclei[i - 1]), nucleus: true },
            _ if !opens => Link { head: Some(nuclei[*leader]), nucleus: false },
            _ => {
                // A new paragraph goes on from the one that it is most like, or else from the first.
                analysis.vectors().add_row(i, 1.0, &mut vector);
                let recent = leaders
                    .iter()
                    .rev()
                    .take(REACH)
                    .map(|&other| (analysis.vectors().dot(other, &vector), other));
                let nearest = recent
                    .filter(|&(cosine, _)| cosine >= ALIKE && relation.is_none())
                    .max_by(|a, b| a.0.total_cmp(&b.0));
                analysis.vectors().columns(i).for_each(|term| vector[term] = 0.0);
                let head = nuclei[nearest.map_or(leaders[0], |(_, other)| other)];
                leaders.push(i);
                said = says;
                Link { head: Some(head), nucleus: relation == Some(Relation::Concludes) }
            }
        };
    }
    Ok((links, nuclei))
}

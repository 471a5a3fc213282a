//! Making passages of claims, within the budget.

use super::claims::Claim;
use crate::analysis::Analysis;
use crate::compose::Draft;
use crate::revise::DisfluencyFilter;
use crate::summary::{Evidence, Passage, PassageKind, Replaced};

/// A passage, with its place in the summary.
type Placed = ((usize, usize), Passage);

/// A claim's right to a place, from the least.
#[derive(PartialEq, PartialOrd)]
enum Merit {
    Unsupported,
    Score(f64),
    OpensSection,
}

fn evidence(analysis: &Analysis, sentence: usize) -> Evidence {
    let sentence = &analysis.sentences()[sentence];
    Evidence { document: sentence.document, span: sentence.span }
}

fn quotation(draft: &Draft, order: usize, sentence: usize) -> Passage {
    let passage = draft.cite(order, sentence, DisfluencyFilter::of(draft.analysis()));
    Passage { support: Some(1.0), evidence: vec![evidence(draft.analysis(), sentence)], ..passage }
}

/// The claim as it was written, or else the source sentence in its place.
fn passage(draft: &Draft, order: usize, claim: &Claim, closest: usize) -> Passage {
    let (quoted, text) = (quotation(draft, order, closest), claim.written.text.clone());
    match claim.fault.clone() {
        Some(reason) => Passage { replaced: Some(Replaced { text, reason }), ..quoted },
        None => Passage {
            text,
            kind: PassageKind::Generated,
            label: None,
            spans: Vec::new(),
            support: Some(claim.support),
            evidence: claim
                .found
                .sentences
                .iter()
                .map(|&i| evidence(draft.analysis(), i))
                .collect(),
            ..quoted
        },
    }
}

/// Whether `passage` adds nothing to `other`: it is the same, or made only of the sentence that is quoted.
fn is_covered(passage: &Passage, other: &Passage) -> bool {
    passage.text == other.text
        || other.kind != PassageKind::Generated && passage.evidence == other.evidence
}

/// The passages that fit, the most wanted first. `read` has the sentences that the generator read,
/// best first. With `thins`, a claim that repeats another is left out.
pub fn choose(draft: &Draft, claims: &[Claim], read: &[usize], thins: bool) -> Vec<Placed> {
    let mut chosen = Vec::<Placed>::new();
    // A model that was not told the question may pass over its answer.
    if let Some((query, &best)) = draft.query().zip(read.first())
        && !claims
            .iter()
            .flat_map(|claim| &claim.found.sentences)
            .any(|&i| i == best || query.relevance[i] > 0.0)
    {
        chosen = draft.limit().take([((0, 0), quotation(draft, 0, best))]);
    }
    let is_free = |i: &&usize| claims.iter().all(|claim| !claim.found.sentences.contains(i));
    let mut spare = read.iter().filter(is_free).chain(read);
    let mut turns: Vec<_> = claims.iter().collect();
    if claims.iter().any(|claim| claim.place.0 > 0) {
        // Every section gets its first sentence. The rest of the room goes where the ranker sees most worth.
        let merit = |claim: &Claim| match (claim.place.1, claim.found.sentences.first()) {
            (1, _) => Merit::OpensSection,
            (_, closest) => {
                closest.map_or(Merit::Unsupported, |&i| Merit::Score(draft.ranking().scores[i]))
            }
        };
        turns.sort_by(|a, b| merit(b).partial_cmp(&merit(a)).expect("scores are finite"));
    }
    for claim in turns {
        let Some(&closest) = claim.found.sentences.first().or_else(|| spare.next()) else {
            continue;
        };
        let ((part, number), passage) = (claim.place, passage(draft, chosen.len(), claim, closest));
        let follows = |(place, _): &Placed| *place == (part, number - 1);
        let dangles = claim.written.leans && claim.fault.is_none() && !chosen.iter().any(follows);
        let repeats = chosen.iter().any(|(_, other)| is_covered(&passage, other));
        if dangles || thins && (repeats || !draft.allows(closest)) {
            continue;
        }
        let mut longer = chosen.clone();
        longer.retain(|(_, other)| !(thins && is_covered(other, &passage)));
        longer.push((claim.place, passage));
        let is_alone = chosen.is_empty() && draft.limit().is_automatic();
        if is_alone || draft.limit().take(longer.iter().cloned()).len() == longer.len() {
            chosen = longer;
        }
    }
    chosen
}

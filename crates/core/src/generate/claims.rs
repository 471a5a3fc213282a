//! Each generated sentence, with what the source says to it.

use super::sentences::{self, GeneratedSentence};
use super::{AbstractiveConfig, Completion, Entailment, EvidenceIndex, Support};
use crate::analysis::Analysis;
use crate::error::Error;
use crate::summary::Passage;

/// With a verifier, a sentence stands if it is likelier than not to follow.
const ENTAILED: f64 = 0.5;

pub struct Claim {
    /// The number of its completion, and its own there from 1.
    pub place: (usize, usize),
    pub written: GeneratedSentence,
    pub found: Support,
    /// A verifier's probability that it follows, or else the share of it that its evidence holds.
    pub support: f64,
    /// Why it may not stand.
    pub fault: Option<String>,
}

/// The completions' sentences, in order.
pub fn claims(
    settings: &AbstractiveConfig,
    verifier: Option<&dyn Entailment>,
    analysis: &Analysis,
    completions: &[Completion],
) -> Result<Vec<Claim>, Error> {
    let (index, mut claims) = (EvidenceIndex::new(analysis), Vec::new());
    for (part, completion) in completions.iter().enumerate() {
        for (written, number) in
            sentences::sentences(completion, analysis.language()).into_iter().zip(1..)
        {
            let found = index.find(&written.text);
            claims.push(Claim {
                place: (part, number),
                support: found.share,
                written,
                found,
                fault: None,
            });
        }
    }
    if let Some(verifier) = verifier {
        let premises: Vec<_> =
            claims.iter().map(|claim| index.premise(&claim.found.sentences)).collect();
        let pairs =
            premises.iter().zip(&claims).map(|(premise, claim)| (&**premise, &*claim.written.text));
        let entailed = verifier.entails(&pairs.collect::<Vec<_>>())?;
        claims.iter_mut().zip(entailed).for_each(|(claim, entailed)| claim.support = entailed);
    }
    for Claim { found, support, fault, .. } in claims.iter_mut().filter(|_| settings.grounding) {
        let is_thin = found.share < settings.least_support && verifier.is_none();
        *fault = match &found.mismatch {
            _ if found.sentences.is_empty() || is_thin => {
                Some("the source has too little evidence for it".into())
            }
            Some(mismatch) => Some(mismatch.to_string()),
            None => (verifier.is_some() && *support < ENTAILED)
                .then(|| "it does not follow from its evidence".into()),
        };
    }
    Ok(claims)
}

impl Claim {
    /// What the reader of these passages should know about it.
    pub fn warning(&self, passages: &[Passage]) -> Option<String> {
        let GeneratedSentence { text, is_cut, .. } = &self.written;
        let is_replaced =
            |passage: &Passage| passage.replaced.as_ref().is_some_and(|was| was.text == *text);
        let fate = if passages.iter().any(is_replaced) {
            "replaced by the closest source sentence"
        } else {
            "left out"
        };
        match &self.fault {
            Some(reason) => Some(format!("a generated sentence was {fate}, because {reason}")),
            None => (*is_cut && passages.iter().any(|passage| passage.text == *text)).then(|| {
                "the model ran out of room within its first sentence, so that was cut".into()
            }),
        }
    }
}

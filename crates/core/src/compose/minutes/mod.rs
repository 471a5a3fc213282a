//! Meetings and mail threads: the gist, with speakers and without filler, then what was decided and
//! who is to do what. The two lists are found by English wording, in time linear in the text.

mod actions;
mod decisions;
mod due;
mod pattern;
mod utterance;

use serde::{Deserialize, Serialize};
use utterance::Utterance;

use super::{Composer, Draft, Pipeline};
use crate::analysis::Analysis;
use crate::error::Error;
use crate::language::Language;
use crate::rank::{Priority, Reason};
use crate::revise::DisfluencyFilter;
use crate::summary::{Action, Summary};

/// Each list keeps at most this many items, the surest, and one more for each hundred sentences.
const ITEMS: usize = 12;

/// Minutes, of any text.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Minutes {}

/// Minutes of a conversation or a mail thread, and a plain extract of anything else.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Adaptive {}

impl Composer for Adaptive {
    fn compose(&self, analysis: &Analysis, pipeline: &Pipeline) -> Result<Summary, Error> {
        if analysis.mostly(|i| analysis.speaker(i).is_some()) {
            Minutes {}.compose(analysis, pipeline)
        } else {
            Draft::new(analysis, pipeline)?.extract(DisfluencyFilter::of(analysis))
        }
    }
}

/// The surest of the findings, without repeats, in source order.
fn shortlist<T>(draft: &Draft, mut found: Vec<(usize, f64, T)>) -> Vec<(usize, T)> {
    let counts = draft.analysis().counts();
    // With a query, only what stands near its subject is wanted.
    let near = draft.query().map(|query| query.proximity(draft.analysis(), [100.0]));
    found.retain(|&(i, ..)| draft.allows(i) && near.as_ref().is_none_or(|[near]| near[i] >= 0.4));
    found.sort_by(|a, b| b.1.total_cmp(&a.1));
    let (mut kept, most) =
        (Vec::<(usize, T)>::new(), (ITEMS + draft.analysis().len() / 100).min(500));
    for (i, _, item) in found {
        let repeats = |&(other, _): &(usize, T)| {
            let shared =
                counts.columns(i).filter(|&term| counts.columns(other).any(|held| held == term));
            shared.count() * 4 >= counts.columns(i).len() * 3
        };
        if kept.len() < most && !kept.iter().any(repeats) {
            kept.push((i, item));
        }
    }
    kept.sort_by_key(|&(i, _)| i);
    kept
}

impl Composer for Minutes {
    fn compose(&self, analysis: &Analysis, pipeline: &Pipeline) -> Result<Summary, Error> {
        let mut draft = Draft::new(analysis, pipeline)?;
        if analysis.language() != Language::ENGLISH {
            return draft.extract(Some(&DisfluencyFilter));
        }
        let (mut decisions, mut actions) = (Vec::new(), Vec::new());
        let people = actions::People::of(analysis);
        for utterance in (0..analysis.len()).filter_map(|i| Utterance::new(analysis, i)) {
            let i = utterance.sentence;
            let action = actions::find(&utterance, &people);
            let decision = decisions::confidence(&utterance);
            match (decision, action) {
                (Some(sure), action) if action.as_ref().is_none_or(|task| task.owner.is_none()) => {
                    decisions.push((i, sure, ()))
                }
                (_, action) => actions.extend(action.map(|task| (i, task.confidence, task))),
            }
        }
        // What a thread or a short talk comes to is its decision, which seldom has the topic's words.
        let surest = decisions.iter().max_by(|a, b| a.1.total_cmp(&b.1));
        if let Some(&(i, ..)) =
            surest.filter(|_| draft.query().is_none() && !utterance::is_long_talk(analysis))
        {
            draft = draft.prioritizing(i, Priority::First(Reason::Decision));
        }
        let (decisions, actions) = (shortlist(&draft, decisions), shortlist(&draft, actions));
        let sentences = decisions.iter().map(|(i, _)| i).chain(actions.iter().map(|(i, _)| i));
        let mut passages: Vec<_> =
            sentences.map(|&i| draft.cite(0, i, Some(&DisfluencyFilter))).collect();
        passages.iter_mut().for_each(|passage| passage.explanation = None);
        draft.locate(&mut passages);
        let tasks = passages.split_off(decisions.len()).into_iter().zip(actions);
        let mut summary = draft.extract(Some(&DisfluencyFilter))?;
        summary.actions = tasks
            .map(|(passage, (_, task))| Action { passage, owner: task.owner, due: task.due })
            .collect();
        summary.decisions = passages;
        Ok(summary)
    }
}

//! Meetings and mail threads: the gist, with speakers and without filler, then what was decided and
//! who is to do what. The two lists are found by English wording, in time linear in the text.

mod actions;
mod decisions;
mod due;
mod pattern;
mod utterance;

use serde::{Deserialize, Serialize};
use utterance::Utterance;

use super::{Composer, Draft, Recipe};
use crate::analysis::Analysis;
use crate::error::Error;
use crate::language::Language;
use crate::revise::Speech;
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
    fn compose(&self, analysis: &Analysis, recipe: &Recipe) -> Result<Summary, Error> {
        if analysis.mostly(|i| analysis.speaker(i).is_some()) {
            Minutes {}.compose(analysis, recipe)
        } else {
            Draft::new(analysis, recipe)?.extract(None)
        }
    }
}

/// The surest of the findings, without repeats, in source order.
fn shortlist<T>(draft: &Draft, mut found: Vec<(usize, f64, T)>) -> Vec<(usize, T)> {
    let counts = draft.analysis.counts();
    // With a query, only what stands near its subject is wanted.
    let near = draft.focused.query.as_ref().map(|query| query.nearness(draft.analysis, [100.0]));
    found
        .retain(|&(i, ..)| !draft.is_known(i) && near.as_ref().is_none_or(|[near]| near[i] >= 0.4));
    found.sort_by(|a, b| b.1.total_cmp(&a.1));
    let (mut kept, most) =
        (Vec::<(usize, T)>::new(), (ITEMS + draft.analysis.len() / 100).min(500));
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
    fn compose(&self, analysis: &Analysis, recipe: &Recipe) -> Result<Summary, Error> {
        let mut draft = Draft::new(analysis, recipe)?;
        if analysis.language() != Language::ENGLISH {
            return draft.extract(Some(&Speech));
        }
        let (mut decisions, mut actions) = (Vec::new(), Vec::new());
        let people = actions::People::of(analysis);
        for utterance in (0..analysis.len()).filter_map(|i| Utterance::new(analysis, i)) {
            let i = utterance.sentence;
            let action = actions::find(&utterance, &people);
            let decision = decisions::sureness(&utterance);
            match (decision, action) {
                (Some(sure), action) if action.as_ref().is_none_or(|task| task.owner.is_none()) => {
                    decisions.push((i, sure, ()))
                }
                (_, action) => actions.extend(action.map(|task| (i, task.sureness, task))),
            }
        }
        // What a thread or a short talk comes to is its decision, which seldom has the topic's words.
        let surest = decisions.iter().max_by(|a, b| a.1.total_cmp(&b.1));
        if let Some(&(i, ..)) =
            surest.filter(|_| draft.focused.query.is_none() && !utterance::is_long_talk(analysis))
        {
            let scores = &mut draft.focused.ranking.scores;
            scores[i] = 1.01 * scores.iter().copied().fold(0.0, f64::max);
        }
        let mut summary = draft.extract(Some(&Speech))?;
        let (decisions, actions) = (shortlist(&draft, decisions), shortlist(&draft, actions));
        let sentences = decisions.iter().map(|(i, _)| i).chain(actions.iter().map(|(i, _)| i));
        let mut passages: Vec<_> = sentences.map(|&i| draft.cite(0, i, Some(&Speech))).collect();
        passages.iter_mut().for_each(|passage| passage.explanation = None);
        draft.locate(&mut passages);
        let tasks = passages.split_off(decisions.len()).into_iter().zip(actions);
        summary.actions = tasks
            .map(|(passage, (_, task))| Action { passage, owner: task.owner, due: task.due })
            .collect();
        summary.decisions = passages;
        Ok(summary)
    }
}

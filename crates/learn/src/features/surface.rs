//! Surface features, which do not depend on the subject.

use gistmill_core::analysis::{Term, Token};

use super::{Topic, max_normalize};

fn share(topic: &Topic, test: impl Fn(&Token, &Term) -> bool) -> Vec<f32> {
    let (analysis, terms) = (topic.analysis(), topic.analysis().terms());
    topic.per_sentence(|i| {
        let tokens = analysis.tokens(i);
        let passed = tokens.iter().filter(|token| test(token, &terms[token.term.index()]));
        passed.count() as f32 / tokens.len().max(1) as f32
    })
}

pub fn length(topic: &Topic) -> Vec<f32> {
    topic.per_sentence(|i| (1.0 + topic.lengths()[i].min(100.0)).ln() / 4.6)
}

pub fn content_share(topic: &Topic) -> Vec<f32> {
    topic.per_sentence(|i| {
        topic.analysis().counts().columns(i).len() as f32 / topic.lengths()[i].max(1.0)
    })
}

pub fn filler_share(topic: &Topic) -> Vec<f32> {
    topic
        .per_sentence(|i| 1.0 - topic.lengths()[i] / topic.analysis().tokens(i).len().max(1) as f32)
}

pub fn numbers(topic: &Topic) -> Vec<f32> {
    share(topic, |_, term| term.numeric)
}

pub fn pauses(topic: &Topic) -> Vec<f32> {
    share(topic, |token, _| token.after_pause)
}

/// A name is a run of capitalized content words that does not open the sentence.
pub fn names(topic: &Topic) -> Vec<f32> {
    let analysis = topic.analysis();
    let is_name = |token: &Token| token.capitalized && !analysis.is_stop(token.term);
    let starts = |[last, next]: &&[Token; 2]| is_name(next) && (next.after_pause || !is_name(last));
    max_normalize(
        topic.per_sentence(|i| analysis.tokens(i).array_windows().filter(starts).count() as f32),
    )
}

pub fn cue_words(topic: &Topic) -> Vec<f32> {
    topic.flags(|i| topic.analysis().sentence_types()[i].states_purpose)
}

pub fn quotation(topic: &Topic) -> Vec<f32> {
    topic.flags(|i| topic.analysis().sentence_types()[i].is_quotation)
}

pub fn question(topic: &Topic) -> Vec<f32> {
    topic.flags(|i| topic.analysis().sentence_types()[i].is_question)
}

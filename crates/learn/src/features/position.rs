//! Position features.

use foldhash::HashMap;
use gistmill_core::BlockKind;

use super::{Topic, max_normalize};

/// A function of each sentence's index in its document, and that document's number of sentences.
fn by_position(topic: &Topic, value: impl Fn(f32, f32) -> f32) -> Vec<f32> {
    let mut values = Vec::with_capacity(topic.analysis().len());
    for count in topic.document_lengths() {
        values.extend((0..count).map(|place| value(place as f32, count as f32)));
    }
    values
}

pub fn position(topic: &Topic) -> Vec<f32> {
    topic.per_sentence(|i| 1.0 / (1.0 + topic.analysis().sentences()[i].depth as f32))
}

pub fn depth(topic: &Topic) -> Vec<f32> {
    topic.per_sentence(|i| (1.0 + topic.analysis().sentences()[i].depth.min(150) as f32).ln() / 5.0)
}

pub fn progress(topic: &Topic) -> Vec<f32> {
    by_position(topic, |place, count| place / count)
}

pub fn ending(topic: &Topic) -> Vec<f32> {
    by_position(topic, |place, count| 1.0 / (count - place))
}

pub fn opens_paragraph(topic: &Topic) -> Vec<f32> {
    let sentences = topic.analysis().sentences();
    topic.flags(|i| sentences[i].position == 0 || sentences[i - 1].block != sentences[i].block)
}

pub fn opens_section(topic: &Topic) -> Vec<f32> {
    let (analysis, opens) = (topic.analysis(), opens_paragraph(topic));
    topic.flags(|i| {
        let before = analysis.document(i).blocks()[..analysis.sentences()[i].block].last();
        opens[i] > 0.0 && before.is_some_and(|block| block.kind == BlockKind::Heading)
    })
}

pub fn in_abstract(topic: &Topic) -> Vec<f32> {
    topic.flags(|i| topic.analysis().kind(i) == BlockKind::Abstract)
}

pub fn in_list(topic: &Topic) -> Vec<f32> {
    topic.flags(|i| topic.analysis().kind(i) == BlockKind::ListItem)
}

pub fn speaker_share(topic: &Topic) -> Vec<f32> {
    let analysis = topic.analysis();
    if !analysis.is_spoken() {
        return topic.constant(0.0);
    }
    let speakers: Vec<_> = (0..analysis.len()).map(|i| analysis.speaker(i)).collect();
    let mut words = HashMap::<_, f32>::default();
    speakers
        .iter()
        .zip(topic.lengths())
        .for_each(|(speaker, length)| *words.entry(speaker).or_default() += length);
    max_normalize(topic.per_sentence(|i| words[&speakers[i]]))
}

pub fn size(topic: &Topic) -> Vec<f32> {
    let words = topic.analysis().token_count() / topic.analysis().documents().len();
    topic.constant((words.clamp(100, 15_000) as f32 / 100.0).ln() / 5.0)
}

pub fn spoken(topic: &Topic) -> Vec<f32> {
    topic.constant(topic.analysis().is_spoken().into())
}

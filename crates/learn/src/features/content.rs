//! Content features: how a sentence's words relate to the rest of the input.

use gistmill_core::Ranker;
use gistmill_core::graph::Direction;
use gistmill_core::rank::{Centroid, Context, LexRank, Lsa, TextRank, TextRankVariant};

use super::{Topic, max_normalize};

fn scores(scores: &[f64]) -> Vec<f32> {
    max_normalize(scores.iter().map(|&score| score as f32).collect())
}

/// None of the rankers that are passed here can fail.
fn ranked(topic: &Topic, ranker: &dyn Ranker) -> Vec<f32> {
    scores(&ranker.rank(&Context::of(topic.analysis())).unwrap_or_default().scores)
}

pub fn title(topic: &Topic) -> Vec<f32> {
    let analysis = topic.analysis();
    if analysis.title_terms().is_empty() {
        return topic.constant(0.0);
    }
    let mut in_title = vec![0.0; analysis.term_count()];
    analysis.title_terms().iter().for_each(|term| in_title[term.index()] = 1.0);
    max_normalize(
        topic.per_sentence(|i| analysis.counts().columns(i).map(|term| in_title[term]).sum()),
    )
}

pub fn titled(topic: &Topic) -> Vec<f32> {
    topic.constant((!topic.analysis().title_terms().is_empty()).into())
}

pub fn gist(topic: &Topic) -> Vec<f32> {
    scores(&topic.gist().scores)
}

pub fn centroid(topic: &Topic) -> Vec<f32> {
    let analysis = topic.analysis();
    let others = |i| {
        analysis
            .counts()
            .columns(i)
            .map(|term| u64::from(analysis.frequencies()[term] - 1))
            .sum::<u64>()
    };
    max_normalize(topic.per_sentence(|i| others(i) as f32 / (topic.lengths()[i] + 5.0)))
}

pub fn first_uses(topic: &Topic) -> Vec<f32> {
    let analysis = topic.analysis();
    let mut later: Vec<_> =
        analysis.frequencies().iter().map(|&frequency| frequency.clamp(1, 6) - 1).collect();
    max_normalize(topic.per_sentence(|i| {
        let uses: u32 =
            analysis.counts().columns(i).map(|term| std::mem::take(&mut later[term])).sum();
        uses as f32 / (topic.lengths()[i] + 5.0)
    }))
}

pub fn cohesion(topic: &Topic) -> Vec<f32> {
    let counts = topic.analysis().counts();
    let mut next_after = vec![usize::MAX; counts.width()];
    topic.per_sentence(|i| {
        let shared =
            counts.columns(i).filter(|&term| std::mem::replace(&mut next_after[term], i + 1) == i);
        shared.count() as f32 / (counts.columns(i).len() + 2) as f32
    })
}

pub fn tfidf_centroid(topic: &Topic) -> Vec<f32> {
    ranked(topic, &Centroid::default())
}

pub fn lexrank(topic: &Topic) -> Vec<f32> {
    ranked(topic, &LexRank::default())
}

pub fn hits(topic: &Topic) -> Vec<f32> {
    let (variant, direction) = (TextRankVariant::Authority, Direction::Backward);
    ranked(topic, &TextRank { variant, direction, ..TextRank::default() })
}

pub fn lsa(topic: &Topic) -> Vec<f32> {
    ranked(topic, &Lsa::default())
}

pub fn neighbour<const STEP: isize>(topic: &Topic) -> Vec<f32> {
    let (vectors, sentences) = (topic.analysis().vectors(), topic.analysis().sentences());
    let mut vector = vec![0.0; vectors.width()];
    topic.per_sentence(|i| {
        let near = |&j: &usize| {
            sentences.get(j).is_some_and(|other| other.document == sentences[i].document)
        };
        let Some(j) = i.checked_add_signed(STEP).filter(near) else { return 0.0 };
        vectors.add_row(j, 1.0, &mut vector);
        let cosine = vectors.dot(i, &vector);
        vectors.columns(j).for_each(|term| vector[term] = 0.0);
        cosine as f32
    })
}

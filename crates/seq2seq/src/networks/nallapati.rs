//! The attentional encoder-decoder of Nallapati et al. (2016), with their additions.
//!
//! The switch points by the attention itself, which has the paper's form for the pointer, with a tanh
//! inside. The large-vocabulary trick belongs to the softmax, and so is in `loss`.

use super::{Encoded, EncoderDecoder, Prediction, Prefixes, segments, words};
use crate::layers::{
    Attention, Bidirectional, Cell, CellKind, Dropout, Embedding, Linear, Memory, ParameterStore,
    Segments,
};
use crate::options::Architecture;
use crate::tensor::Tensor;
use crate::text::{FEATURE_VALUES, FEATURES, Source};

/// The size of the vector of a feature's value, or of a sentence's position.
const FEATURE_SIZE: usize = 16;
/// Later sentences share the last of these.
const POSITIONS: usize = 50;

pub struct Seq2seq {
    embedding: Embedding,
    features: Option<Embedding>,
    encoder: Bidirectional,
    hierarchy: Option<Hierarchy>,
    bridge: Linear,
    attention: Attention,
    decoder: Cell,
    readout: Linear,
    switch: Option<Linear>,
}

/// A second encoder, which reads sentences, and attention to them.
struct Hierarchy {
    encoder: Bidirectional,
    positions: Embedding,
    attention: Attention,
}

impl Seq2seq {
    pub fn new(store: &mut ParameterStore, architecture: &Architecture, words: usize) -> Self {
        let (word, size) = (architecture.embedding, architecture.hidden);
        let inputs = word + usize::from(architecture.feature_rich) * FEATURES * FEATURE_SIZE;
        let (states, query, all) = (2 * size, size + word, 3 * size + word);
        Self {
            embedding: Embedding::new(store, "embedding", words, word),
            features: (architecture.feature_rich)
                .then(|| Embedding::new(store, "features", FEATURE_VALUES, FEATURE_SIZE)),
            encoder: Bidirectional::new(store, "encoder", CellKind::Gru, inputs, size),
            hierarchy: architecture.hierarchical.then(|| Hierarchy::new(store, size, query)),
            bridge: Linear::new(store, "bridge", states, size),
            attention: Attention::new(store, "attention", states, query),
            decoder: Cell::new(store, "decoder", CellKind::Gru, word + states, size),
            readout: Linear::new(store, "readout", all, size),
            switch: architecture.switch.then(|| Linear::new(store, "switch", all, 1)),
        }
    }
}

impl EncoderDecoder for Seq2seq {
    fn encode<'a>(&self, sources: &'a [&'a Source], dropout: &mut Dropout) -> Encoded<'a> {
        let (mut x, segments) = (self.embedding.apply(words(sources), 1), segments(sources));
        if let Some(features) = &self.features {
            let values = sources.iter().flat_map(|source| &source.features).copied();
            x = Tensor::concat(&[&x, &features.apply(values, FEATURES)]);
        }
        let [states, last, _] = self.encoder.apply(&dropout.apply(x), &segments);
        let mut memories =
            vec![Memory::new(&states, &segments), self.attention.keys(&states, &segments)];
        if let Some(hierarchy) = &self.hierarchy {
            memories.push(hierarchy.keys(sources, &states));
        }
        let start = vec![self.bridge.apply(&[&last]).tanh()];
        Encoded { sources, memories, start, covered: false }
    }

    fn step(&self, encoded: &Encoded, state: &[Tensor], rows: &Prefixes) -> Vec<Tensor> {
        let (states, keys, source_ids) =
            (&encoded.memories[0], &encoded.memories[1], &rows.source_ids);
        let (before, word) = (&state[0], self.embedding.apply(rows.last_words(), 1));
        let mut scores = self.attention.scores(keys, &[before, &word], None, source_ids);
        if let Some(Hierarchy { attention, .. }) = &self.hierarchy {
            let sentences =
                attention.scores(&encoded.memories[2], &[before, &word], None, source_ids);
            scores = rescale(&scores, &sentences, encoded.sources, source_ids);
        }
        let attention = states.segments.softmax(&scores, source_ids);
        let context = states.weighted_sum(&attention, source_ids);
        // Through a node of its own, the decoder's gradient is added to the word's last, as seeded runs
        // expect.
        let [hidden, _] =
            self.decoder.apply(&[&word.reshape(word.width), &context], [before, before]);
        vec![hidden, word, context, attention]
    }

    fn predict(&self, _: &Encoded, step_outputs: &[Tensor], _: &Prefixes) -> Prediction {
        let [hidden, word, context, attention] = std::array::from_fn(|at| &step_outputs[at]);
        let all = [hidden, word, context];
        Prediction {
            // With a tanh here, it saturates while it learns the words' frequencies, and stays so.
            hidden: self.readout.apply(&all),
            attention: Some(attention.clone()),
            p_gen: self.switch.as_ref().map(|it| it.apply(&all).sigmoid()),
            coverage: None,
        }
    }
}

impl Hierarchy {
    fn new(store: &mut ParameterStore, size: usize, query: usize) -> Self {
        Self {
            encoder: Bidirectional::new(store, "sentences.encoder", CellKind::Gru, 2 * size, size),
            positions: Embedding::new(store, "sentences.positions", POSITIONS, FEATURE_SIZE),
            attention: Attention::new(store, "sentences.attention", 2 * size + FEATURE_SIZE, query),
        }
    }

    /// It reads a sentence as the state at its last word.
    fn keys(&self, sources: &[&Source], words: &Tensor) -> Memory {
        let segments = Segments::new(sources.iter().map(|source| source.sentences.len()));
        let sentences = Segments::new(sources.iter().flat_map(|source| &source.sentences).copied());
        let ends = words.select(sentences.iter().map(|sentence| sentence.end - 1));
        let [states, ..] = self.encoder.apply(&ends, &segments);
        let positions = segments.iter().flat_map(|span| 0..span.len());
        let positions = self.positions.apply(positions.map(|at| at.min(POSITIONS - 1) as u32), 1);
        self.attention.keys(&Tensor::concat(&[&states, &positions]), &segments)
    }
}

/// Adds each sentence's score to those of its words. The softmax of that is the paper's product of the two
/// attentions, renormalized.
fn rescale(
    words: &Tensor,
    sentences: &Tensor,
    sources: &[&Source],
    source_ids: &[usize],
) -> Tensor {
    let mut numbers = Vec::with_capacity(words.height * words.width);
    for (row, &source_id) in source_ids.iter().enumerate() {
        for (sentence, &length) in sources[source_id].sentences.iter().enumerate() {
            numbers.extend(std::iter::repeat_n(sentence, length));
        }
        // Padding is masked later, so any sentence will do for it.
        numbers.resize((row + 1) * words.width, 0);
    }
    words.add(&sentences.gather(numbers))
}

#[test]
fn hierarchical_attention_is_the_renormalized_product() {
    let row = |values: &[f32]| Tensor::new(values.to_vec(), values.len());
    let source =
        Source { words: vec![0; 3], output_ids: vec![], sentences: vec![2, 1], features: vec![] };
    // Words of 0.5, 0.25 and 0.25. Even sentences leave them so; 0.2 and 0.8 give 2, 1 and 4 sevenths.
    for (sentences, wanted) in
        [([0.5, 0.5], [0.5, 0.25, 0.25]), ([0.2, 0.8], [2., 1., 4.].map(|n| n / 7.))]
    {
        let [words, sentences] = [row(&[0.5, 0.25, 0.25]), row(&sentences)].map(|it| it.ln());
        let scores = rescale(&words, &sentences, &[&source], &[0]);
        let found = Segments::new([3]).softmax(&scores, &[0]).values().to_vec();
        assert!(found.iter().zip(wanted).all(|(a, b)| (a - b).abs() < 1e-6), "{found:?}");
    }
}

//! The pointer-generator (See, Liu and Manning 2017), as their code has it: the attention and p_gen see
//! the decoder's cell as well as its hidden state, and its input is a linear function of the last word
//! and the last context.

use super::{Encoded, EncoderDecoder, Prediction, Prefixes, segments, words};
use crate::layers::{
    Attention, Bidirectional, Cell, CellKind, Dropout, Embedding, Linear, Memory, ParameterStore,
};
use crate::options::Architecture;
use crate::tensor::Tensor;
use crate::text::Source;

pub struct PointerGenerator {
    embedding: Embedding,
    encoder: Bidirectional,
    /// From the encoder's last hidden states and cells to the decoder's first.
    bridges: [Linear; 2],
    input: Linear,
    decoder: Cell,
    attention: Attention,
    readout: Linear,
    switch: Linear,
}

impl PointerGenerator {
    pub fn new(store: &mut ParameterStore, architecture: &Architecture, words: usize) -> Self {
        let (word, size, states) =
            (architecture.embedding, architecture.hidden, 2 * architecture.hidden);
        Self {
            embedding: Embedding::new(store, "embedding", words, word),
            encoder: Bidirectional::new(store, "encoder", CellKind::Lstm, word, size),
            bridges: [
                Linear::new(store, "bridge.hidden", states, size),
                Linear::new(store, "bridge.cell", states, size),
            ],
            input: Linear::new(store, "input", word + states, word),
            decoder: Cell::new(store, "decoder", CellKind::Lstm, word, size),
            attention: Attention::new(store, "attention", states, 2 * size),
            readout: Linear::new(store, "readout", size + states, size),
            switch: Linear::new(store, "switch", states + 2 * size + word, 1),
        }
    }
}

impl EncoderDecoder for PointerGenerator {
    fn encode<'a>(&self, sources: &'a [&'a Source], dropout: &mut Dropout) -> Encoded<'a> {
        let (x, segments) =
            (dropout.apply(self.embedding.apply(words(sources), 1)), segments(sources));
        let [states, hidden, cell] = self.encoder.apply(&x, &segments);
        let zeros = |width| Tensor::zeros(sources.len(), width);
        let start = vec![
            self.bridges[0].apply(&[&hidden]).relu(),
            self.bridges[1].apply(&[&cell]).relu(),
            zeros(states.width),
            zeros(segments.longest()),
        ];
        let memories =
            vec![Memory::new(&states, &segments), self.attention.keys(&states, &segments)];
        Encoded { sources, memories, start, covered: false }
    }

    fn step(&self, encoded: &Encoded, state: &[Tensor], rows: &Prefixes) -> Vec<Tensor> {
        let (states, keys, source_ids) =
            (&encoded.memories[0], &encoded.memories[1], &rows.source_ids);
        let [hidden, cell, context, coverage] = std::array::from_fn(|at| &state[at]);
        let x = self.input.apply(&[&self.embedding.apply(rows.last_words(), 1), context]);
        let [hidden, cell] = self.decoder.apply(&[&x], [hidden, cell]);
        let used_coverage = encoded.covered.then_some(coverage);
        let scores = self.attention.scores(keys, &[&hidden, &cell], used_coverage, source_ids);
        let attention = states.segments.softmax(&scores, source_ids);
        let (context, after) =
            (states.weighted_sum(&attention, source_ids), coverage.add(&attention));
        vec![hidden, cell, context, after, x, attention, coverage.clone()]
    }

    fn predict(&self, encoded: &Encoded, step_outputs: &[Tensor], _: &Prefixes) -> Prediction {
        let [hidden, cell, context, _, x, attention, coverage] =
            std::array::from_fn(|at| &step_outputs[at]);
        Prediction {
            hidden: self.readout.apply(&[hidden, context]),
            attention: Some(attention.clone()),
            p_gen: Some(self.switch.apply(&[context, hidden, cell, x]).sigmoid()),
            coverage: encoded.covered.then(|| coverage.clone()),
        }
    }
}

//! The pointer-generator (See, Liu and Manning 2017), as their code has it: the attention and p_gen see the
//! decoder's cell as well as its hidden state, and its input is a map of the last word and the last context.

use super::{Encoded, Network, Prediction, Rows, spans, words};
use crate::error::Result;
use crate::layers::{
    Attention, Bidirectional, Cell, Dropout, Embedding, Gating, Linear, Memory, Weights,
};
use crate::options::Design;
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
    pub fn new(weights: &mut Weights, design: &Design, words: usize) -> Result<Self> {
        let (word, size, states) = (design.embedding, design.hidden, 2 * design.hidden);
        Ok(Self {
            embedding: Embedding::new(weights, "embedding", words, word)?,
            encoder: Bidirectional::new(weights, "encoder", Gating::Lstm, word, size)?,
            bridges: [
                Linear::new(weights, "bridge.hidden", states, size)?,
                Linear::new(weights, "bridge.cell", states, size)?,
            ],
            input: Linear::new(weights, "input", word + states, word)?,
            decoder: Cell::new(weights, "decoder", Gating::Lstm, word, size)?,
            attention: Attention::new(weights, "attention", states, 2 * size)?,
            readout: Linear::new(weights, "readout", size + states, size)?,
            switch: Linear::new(weights, "switch", states + 2 * size + word, 1)?,
        })
    }
}

impl Network for PointerGenerator {
    fn encode<'a>(&self, sources: &'a [&'a Source], dropout: &mut Dropout) -> Encoded<'a> {
        let (x, spans) = (dropout.apply(self.embedding.apply(words(sources), 1)), spans(sources));
        let [states, hidden, cell] = self.encoder.apply(&x, &spans);
        let zeros = |width| Tensor::zeros(sources.len(), width);
        let start = vec![
            self.bridges[0].apply(&[&hidden]).relu(),
            self.bridges[1].apply(&[&cell]).relu(),
            zeros(states.width),
            zeros(spans.longest()),
        ];
        let memories = vec![Memory::new(&states, &spans), self.attention.keys(&states, &spans)];
        Encoded { sources, memories, start, covered: false }
    }

    fn advance(&self, encoded: &Encoded, state: &[Tensor], rows: &Rows) -> Vec<Tensor> {
        let (states, keys, owners) = (&encoded.memories[0], &encoded.memories[1], &rows.owners);
        let [hidden, cell, context, coverage] = std::array::from_fn(|at| &state[at]);
        let x = self.input.apply(&[&self.embedding.apply(rows.last_words(), 1), context]);
        let [hidden, cell] = self.decoder.apply(&[&x], [hidden, cell]);
        let heeded = encoded.covered.then_some(coverage);
        let scores = self.attention.scores(keys, &[&hidden, &cell], heeded, owners);
        let attention = states.spans.softmax(&scores, owners);
        let (context, after) = (states.weighted_sum(&attention, owners), coverage.add(&attention));
        vec![hidden, cell, context, after, x, attention, coverage.clone()]
    }

    fn predict(&self, encoded: &Encoded, advanced: &[Tensor], _: &Rows) -> Prediction {
        let [hidden, cell, context, _, x, attention, coverage] =
            std::array::from_fn(|at| &advanced[at]);
        Prediction {
            hidden: self.readout.apply(&[hidden, context]),
            attention: Some(attention.clone()),
            generate: Some(self.switch.apply(&[context, hidden, cell, x]).sigmoid()),
            coverage: encoded.covered.then(|| coverage.clone()),
        }
    }
}

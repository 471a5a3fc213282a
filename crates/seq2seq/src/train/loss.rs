//! The loss of a batch, for any network.

use std::cmp::Reverse;

use crate::layers::Dropout;
use crate::model::Model;
use crate::networks::{Encoded, Prediction, Prefixes, shortlist};
use crate::tensor::Tensor;
use crate::text::{Example, UNKNOWN};

/// Keeps the logarithm of a vanishing probability finite.
const EPSILON: f32 = 1e-20;

impl Model {
    /// The negative log-likelihood of the targets with any coverage loss, averaged over each summary's words
    /// and then over the examples.
    pub(crate) fn loss(&self, examples: &[&Example], dropout: &mut Dropout) -> Tensor {
        // Longest first, so that the summaries which have ended are always the last rows.
        let mut examples = examples.to_vec();
        examples.sort_by_key(|example| Reverse(example.targets.len()));
        let sources: Vec<_> = examples.iter().map(|example| &example.source).collect();
        let encoded =
            Encoded { covered: self.config.covered, ..self.network.body.encode(&sources, dropout) };

        let (mut steps, mut all) = (Vec::<Vec<Tensor>>::new(), Prefixes::default());
        for step in 0..examples[0].targets.len() {
            let live = &examples[..examples.partition_point(|it| it.targets.len() > step)];
            let rows = Prefixes {
                source_ids: (0..live.len()).collect(),
                histories: live.iter().map(|example| &example.history[..=step]).collect(),
            };
            let state = steps.last().unwrap_or(&encoded.start).iter().take(encoded.start.len());
            let state: Vec<_> = state.map(|part| part.truncate(live.len())).collect();
            steps.push(self.network.body.step(&encoded, &state, &rows));
            all.source_ids.extend(rows.source_ids);
            all.histories.extend(rows.histories);
        }
        let whole = |part| Tensor::stack(&Vec::from_iter(steps.iter().map(|step| &step[part])));
        let step_outputs = Vec::from_fn(steps[0].len(), whole);
        let mut prediction = self.network.body.predict(&encoded, &step_outputs, &all);
        prediction.hidden = dropout.apply(prediction.hidden);

        let rows = all.source_ids.iter().zip(&all.histories);
        let targets: Vec<_> = rows
            .map(|(&source_id, history)| {
                (examples[source_id], examples[source_id].targets[history.len() - 1])
            })
            .collect();
        let mut losses = self.log_likelihoods(&prediction, &targets, &examples).affine(-1.0, 0.0);
        if let (Some(attention), Some(coverage)) = (&prediction.attention, &prediction.coverage) {
            losses = losses.add(&attention.minimum(coverage).sum_rows());
        }
        let shares = Tensor::from_fn(losses.shape(), |row, _| {
            1.0 / (examples.len() * targets[row].0.targets.len()) as f32
        });
        losses.mul(&shares).reshape(losses.height).sum_rows()
    }

    fn log_likelihoods(
        &self,
        prediction: &Prediction,
        targets: &[(&Example, u32)],
        batch: &[&Example],
    ) -> Tensor {
        let (architecture, outputs) = (&self.config.architecture, self.config.vocabulary.outputs());
        let can_generate = |row: usize| (targets[row].1 as usize) < outputs;
        let generated: Vec<_> = (0..targets.len())
            .map(|row| if can_generate(row) { targets[row].1 } else { UNKNOWN } as usize)
            .collect();
        let needed = batch.iter().flat_map(|it| it.source.output_ids.iter().chain(&it.targets));
        let words = shortlist(architecture.shortlist, outputs, needed);
        let from_vocabulary =
            self.network.output.log_probability(&prediction.hidden, &generated, &words);
        let (Some(p_gen), Some(attention)) = (&prediction.p_gen, &prediction.attention) else {
            return from_vocabulary;
        };

        // See's model may copy a target from any place that has it. Nallapati's switch is told to point
        // only at a word that it cannot generate, and at its first place.
        let places = Tensor::from_fn(attention.shape(), |row, place| {
            let (example, target) = targets[row];
            f32::from(match architecture.switch {
                true => target as usize == outputs + place,
                false => example.source.output_ids.get(place) == Some(&target),
            })
        });
        let allowed = Tensor::from_fn(p_gen.shape(), |row, _| f32::from(can_generate(row)));
        let generated = from_vocabulary.exp().mul(&allowed).mul(p_gen);
        let copied = attention.mul(&places).sum_rows().mul(&p_gen.affine(-1.0, 1.0));
        generated.add(&copied).affine(1.0, EPSILON).ln()
    }
}

//! The loss of a batch, for any network.

use std::cmp::Reverse;

use candle_core::{Result, Tensor};

use super::{Encoded, Prediction, Rows};
use crate::layers::{Dropout, tabulate};
use crate::model::Model;
use crate::text::{END, Example, UNKNOWN};

/// Keeps the logarithm of a vanishing probability finite.
const LEAST: f64 = 1e-20;

impl Model {
    /// The negative log-likelihood of the targets with any coverage loss, averaged over each summary's words
    /// and then over the examples.
    pub(crate) fn loss(&self, examples: &[&Example], dropout: &mut Dropout) -> Result<Tensor> {
        // Longest first, so that the summaries which have ended are always the last rows.
        let mut examples = examples.to_vec();
        examples.sort_by_key(|example| Reverse(example.targets.len()));
        let sources: Vec<_> = examples.iter().map(|example| &example.source).collect();
        let encoded =
            Encoded { covered: self.card.covered, ..self.net.body.encode(&sources, dropout)? };

        let (mut steps, mut all) = (Vec::<Vec<Tensor>>::new(), Rows::default());
        for step in 0..examples[0].targets.len() {
            let live = &examples[..examples.partition_point(|it| it.targets.len() > step)];
            let rows = Rows {
                owners: (0..live.len()).collect(),
                histories: live.iter().map(|example| &example.history[..=step]).collect(),
            };
            let state = steps.last().unwrap_or(&encoded.start).iter().take(encoded.start.len());
            let state =
                state.map(|part| part.narrow(0, 0, live.len())).collect::<Result<Vec<_>>>()?;
            steps.push(self.net.body.advance(&encoded, &state, &rows)?);
            all.owners.extend(rows.owners);
            all.histories.extend(rows.histories);
        }
        let whole = |part| Tensor::cat(&Vec::from_iter(steps.iter().map(|step| &step[part])), 0);
        let advanced = (0..steps[0].len()).map(whole).collect::<Result<Vec<_>>>()?;
        let mut prediction = self.net.body.predict(&encoded, &advanced, &all)?;
        prediction.hidden = dropout.apply(prediction.hidden)?;

        let rows = all.owners.iter().zip(&all.histories);
        let targets: Vec<_> = rows
            .map(|(&owner, history)| (examples[owner], examples[owner].targets[history.len() - 1]))
            .collect();
        let mut losses = self.log_likelihoods(&prediction, &targets, &examples)?.neg()?;
        if let (Some(attention), Some(coverage)) = (&prediction.attention, &prediction.coverage) {
            losses = (losses + attention.minimum(coverage)?.sum_keepdim(1)?)?;
        }
        let shares = tabulate(losses.dims2()?, losses.device(), |row, _| {
            1.0 / (examples.len() * targets[row].0.targets.len()) as f32
        })?;
        (losses * shares)?.sum_all()
    }

    fn log_likelihoods(
        &self,
        prediction: &Prediction,
        targets: &[(&Example, u32)],
        batch: &[&Example],
    ) -> Result<Tensor> {
        let (design, outputs) = (&self.card.design, self.card.vocabulary.outputs());
        let can_generate = |row: usize| (targets[row].1 as usize) < outputs;
        let generated: Vec<_> = (0..targets.len())
            .map(|row| if can_generate(row) { targets[row].1 } else { UNKNOWN } as usize)
            .collect();
        let needed = batch.iter().flat_map(|it| it.source.copies.iter().chain(&it.targets));
        let words = shortlist(design.shortlist, outputs, needed);
        let from_vocabulary =
            self.net.output.log_probability(&prediction.hidden, &generated, &words)?;
        let (Some(generate), Some(attention)) = (&prediction.generate, &prediction.attention)
        else {
            return Ok(from_vocabulary);
        };

        // See's model may copy a target from any place that has it. Nallapati's switch is told to point
        // only at a word that it cannot generate, and at its first place.
        let places = tabulate(attention.dims2()?, attention.device(), |row, place| {
            let (example, target) = targets[row];
            f32::from(match design.switch {
                true => target as usize == outputs + place,
                false => example.source.copies.get(place) == Some(&target),
            })
        })?;
        let allowed =
            tabulate(generate.dims2()?, generate.device(), |row, _| f32::from(can_generate(row)))?;
        let generated = ((from_vocabulary.exp()? * allowed)? * generate)?;
        let copied = ((attention * places)?.sum_keepdim(1)? * generate.affine(-1.0, 1.0)?)?;
        ((generated + copied)? + LEAST)?.log()
    }
}

/// The words of a softmax, in order. Under the large-vocabulary trick they are those that are needed, topped
/// up to `size` with the commonest.
pub fn shortlist<'a>(
    size: Option<usize>,
    outputs: usize,
    needed: impl Iterator<Item = &'a u32>,
) -> Vec<usize> {
    let Some(size) = size else { return (0..outputs).collect() };
    let mut chosen = vec![false; outputs];
    for id in needed.chain(&[UNKNOWN, END]).map(|&id| id as usize).filter(|&id| id < outputs) {
        chosen[id] = true;
    }
    let room = size.saturating_sub(chosen.iter().filter(|&&chosen| chosen).count());
    chosen.iter_mut().filter(|chosen| !**chosen).take(room).for_each(|chosen| *chosen = true);
    (0..outputs).filter(|&word| chosen[word]).collect()
}

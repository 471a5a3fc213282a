//! Saving and resuming a run. The state is self-contained: it has the best weights as well as the
//! last, so that it never has to agree with another file.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use super::{Progress, Trainer};
use crate::checkpoint::{self, StateDict, damaged};
use crate::error::Error;
use crate::layers::Parameter;

const MOMENTS: [&str; 2] = ["first", "second"];

#[derive(Serialize, Deserialize)]
struct TrainerState {
    /// The settings that must be the same to resume.
    identity: Map<String, Value>,
    progress: Progress,
}

impl Trainer {
    fn identity(&self) -> Map<String, Value> {
        let settings = &self.settings;
        let parts = [
            json!(settings.architecture),
            json!({ "optimizer": settings.optimizer, "batch": settings.batch }),
            json!({ "seed": settings.options.seed, "data": self.data.checksum }),
        ];
        parts
            .iter()
            .filter_map(Value::as_object)
            .flatten()
            .map(|(a, b)| (a.clone(), b.clone()))
            .collect()
    }

    /// The state from which the run resumes exactly.
    pub fn to_bytes(&self) -> Result<Vec<u8>, Error> {
        let mut state_dict = StateDict::new();
        for (part, weights) in [("best", self.best.clone()), ("last", self.model.state_dict())] {
            state_dict
                .extend(weights.into_iter().map(|(name, array)| (format!("{part}/{name}"), array)));
        }
        for (parameter, moments) in self.optimizer.parameters.iter().zip(&self.optimizer.moments) {
            for (part, moment) in MOMENTS.iter().zip(moments) {
                state_dict.insert(format!("{part}/{}", parameter.name), moment.clone());
            }
        }
        if state_dict.values().any(|array| array.values.iter().any(|value| !value.is_finite())) {
            return Err(Error::NotFinite(self.progress.steps));
        }
        checkpoint::write(
            &TrainerState { identity: self.identity(), progress: self.progress.clone() },
            state_dict,
        )
    }

    /// Resumes a saved run, which must have had the same examples, network, optimizer, batch and seed.
    pub fn resume(&mut self, file: &[u8]) -> Result<(), Error> {
        let (TrainerState { identity, progress }, mut state_dict) = checkpoint::read(file)?;
        if let Some((name, _)) =
            self.identity().iter().find(|&(name, it)| identity.get(name) != Some(it))
        {
            return Err(Error::OtherRun(match identity.get(name) {
                _ if name == "data" => "other examples".into(),
                None | Some(Value::Null) => format!("no `{}`", name.replace('_', "-")),
                Some(value) => format!("`{}` set to {value}", name.replace('_', "-")),
            }));
        }
        let mut take = |part: &str, parameter: &Parameter| {
            let name = format!("{part}/{}", parameter.name);
            let array = state_dict
                .remove(&name)
                .filter(|array| (array.height(), array.width) == parameter.shape);
            array.ok_or_else(|| damaged(format!("it has no `{name}` of the right shape")))
        };
        let mut last = StateDict::new();
        for (parameter, moments) in
            self.optimizer.parameters.iter().zip(&mut self.optimizer.moments)
        {
            self.best.insert(parameter.name.clone(), take("best", parameter)?);
            last.insert(parameter.name.clone(), take("last", parameter)?);
            for (part, moment) in MOMENTS.iter().zip(moments) {
                *moment = take(part, parameter)?;
            }
        }
        self.load_weights(&last);
        self.model.config.covered = progress.covered_from.is_some();
        self.progress = progress;
        // With a lower limit than before, the run may be over already.
        if self.stop_reason().is_some() && !self.is_validated() {
            self.validate()?;
        }
        Ok(())
    }

    pub(super) fn load_weights(&self, state_dict: &StateDict) {
        for parameter in &self.optimizer.parameters {
            parameter.update(|values| values.copy_from_slice(&state_dict[&parameter.name].values));
        }
    }
}

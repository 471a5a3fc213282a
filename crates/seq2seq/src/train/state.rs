//! Saving a run, and going on from it. The state is whole in itself: it has the best weights as well as the
//! last, so that it never has to agree with another file.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use super::{Progress, Trainer};
use crate::checkpoint::{self, Arrays, damaged};
use crate::error::Error;
use crate::layers::Parameter;

const MOMENTS: [&str; 2] = ["first", "second"];

#[derive(Serialize, Deserialize)]
struct About {
    /// What must be the same to go on.
    identity: Map<String, Value>,
    progress: Progress,
}

impl Trainer {
    fn identity(&self) -> Map<String, Value> {
        let settings = &self.settings;
        let parts = [
            json!(settings.design),
            json!({ "optimizer": settings.optimizer, "batch": settings.batch }),
            json!({ "seed": settings.given.seed, "data": self.data.checksum }),
        ];
        parts
            .iter()
            .filter_map(Value::as_object)
            .flatten()
            .map(|(a, b)| (a.clone(), b.clone()))
            .collect()
    }

    /// All that it takes to go on exactly from here.
    pub fn to_bytes(&self) -> Result<Vec<u8>, Error> {
        let mut arrays = Arrays::new();
        for (part, weights) in [("best", self.best.clone()), ("last", self.model.arrays())] {
            arrays
                .extend(weights.into_iter().map(|(name, array)| (format!("{part}/{name}"), array)));
        }
        for (parameter, moments) in self.descent.parameters.iter().zip(&self.descent.moments) {
            for (part, moment) in MOMENTS.iter().zip(moments) {
                arrays.insert(format!("{part}/{}", parameter.name), moment.clone());
            }
        }
        if arrays.values().any(|array| array.values.iter().any(|value| !value.is_finite())) {
            return Err(Error::NotFinite(self.progress.steps));
        }
        checkpoint::write(
            &About { identity: self.identity(), progress: self.progress.clone() },
            arrays,
        )
    }

    /// Goes on from a saved run, which must have had the same examples, network, optimizer, batch and seed.
    pub fn resume(&mut self, file: &[u8]) -> Result<(), Error> {
        let (About { identity, progress }, mut arrays) = checkpoint::read(file)?;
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
            let array = arrays
                .remove(&name)
                .filter(|array| (array.height(), array.width) == parameter.shape);
            array.ok_or_else(|| damaged(format!("it has no `{name}` of the right shape")))
        };
        let mut last = Arrays::new();
        for (parameter, moments) in self.descent.parameters.iter().zip(&mut self.descent.moments) {
            self.best.insert(parameter.name.clone(), take("best", parameter)?);
            last.insert(parameter.name.clone(), take("last", parameter)?);
            for (part, moment) in MOMENTS.iter().zip(moments) {
                *moment = take(part, parameter)?;
            }
        }
        self.load_weights(&last);
        self.model.card.covered = progress.covered_from.is_some();
        self.progress = progress;
        // A lower bound may end the run where it stands.
        if self.stop_reason().is_some() && !self.is_validated() {
            self.validate()?;
        }
        Ok(())
    }

    pub(super) fn load_weights(&self, arrays: &Arrays) {
        for parameter in &self.descent.parameters {
            parameter.update(|values| values.copy_from_slice(&arrays[&parameter.name].values));
        }
    }
}

//! The Pyramid method (Nenkova and Passonneau 2004), from people's content units and labels.
//!
//! A summary earns the weights of the units that it has, as a share of the most that so many units
//! could earn. The modified score (Passonneau et al. 2005) counts as many as a reference has on average.

use crate::error::Error;
use crate::metric::{Cache, Item, Metric, Needs};
use crate::study::Unit;

/// One of the two scores.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Pyramid {
    /// Against the best summary with as many units as this one. It acts as precision.
    Original,
    /// Against the best summary with as many units as the mean reference, rounded up. It acts as recall,
    /// and can exceed 1.
    Modified,
}

/// The item's units, of which there must be some.
pub(crate) fn units<'a>(item: &Item<'a>) -> Result<&'a [Unit], Error> {
    let units = &item.study.units;
    if units.is_empty() {
        return Err(Error::missing(
            "scus",
            "list the references' content units, or use pyramid-parsed",
        ));
    }
    Ok(units)
}

fn units_per_reference(item: &Item, weights: &[usize]) -> Result<usize, Error> {
    let references = match (item.study.reference_count, item.references.len(), weights[0]) {
        (Some(count), ..) => count,
        (None, 0, 1) => 1,
        (None, count, _) => count,
    };
    if references < weights[0] {
        return Err(Error::Item(format!(
            "a unit has the weight {}, but it has {references} references; give them all, or their \
             number as `reference_count`",
            weights[0]
        ).into()));
    }
    Ok(weights.iter().sum::<usize>().div_ceil(references.max(1)))
}

impl Metric for Pyramid {
    fn measure(&self, item: &Item, _: &mut Cache, out: &mut [f64]) -> Result<(), Error> {
        let (units, study) = (units(item)?, item.study);
        if study.present.is_empty() {
            let remedy = "give a 0 or 1 for each of its `scus`, or use pyramid-auto";
            return Err(Error::missing("scus_present", remedy));
        }
        if study.present.len() != units.len() {
            let (units, labels) = (units.len(), study.present.len());
            return Err(Error::Item(
                format!("it has {units} `scus` but {labels} `scus_present`; give a label for each")
                    .into(),
            ));
        }
        let mut weights: Vec<_> = units.iter().map(|unit| unit.weight).collect();
        let earned = weights.iter().zip(&study.present).filter(|(_, present)| **present);
        let earned: Vec<_> = earned.map(|(&weight, _)| weight).collect();
        weights.sort_unstable_by(|a, b| b.cmp(a));
        let size = match self {
            Self::Original => earned.len().saturating_add(study.outside),
            Self::Modified => units_per_reference(item, &weights)?,
        };
        let most: usize = weights.iter().take(size).sum();
        out[0] = earned.iter().sum::<usize>() as f64 / most.max(1) as f64;
        Ok(())
    }

    fn signature(&self) -> String {
        "units:given|labels:given".into()
    }

    fn needs(&self) -> Needs {
        Needs::Responses
    }
}

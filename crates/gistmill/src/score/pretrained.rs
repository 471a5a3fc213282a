//! Building the metrics that run a pretrained model, from their names in the table.

use gistmill_metrics::pretrained::{
    AutomaticPyramid, BertScore, EntailmentScorer, LoadOptions, NliModel, Precision, Support,
};

use super::options::{Built, Options};
use crate::error::Error;

fn loading(options: &Options, usual: Precision) -> Result<LoadOptions, Error> {
    let named = |name: &String| {
        serde_json::from_value(name.to_lowercase().into())
            .map_err(|_| Error::unknown("precision", name, ["int8", "f32"]))
    };
    Ok(LoadOptions {
        precision: options.metric_precision.as_ref().map_or(Ok(usual), named)?,
        threads: crate::parallel::thread_count(options.threads),
    })
}

fn judging(options: &Options, usual: &str) -> Result<EntailmentScorer, Error> {
    let (language, loading) = (options.language()?, loading(options, Precision::Int8)?);
    let mut judging = EntailmentScorer::load(options.judge.as_deref().unwrap_or(usual), loading)?;
    judging.language = language;
    Ok(judging)
}

pub fn support(_: &str, options: &Options) -> Built {
    Ok(Box::new(Support(judging(options, NliModel::DEFAULT)?)))
}

pub fn given_pyramid(_: &str, options: &Options) -> Built {
    Ok(Box::new(AutomaticPyramid::Given(judging(options, AutomaticPyramid::JUDGE)?)))
}

#[cfg(feature = "syntax")]
pub fn parsed_pyramid(_: &str, options: &Options) -> Built {
    let parsing = super::parsed::parsing(options)?;
    Ok(Box::new(AutomaticPyramid::Parsed(judging(options, AutomaticPyramid::JUDGE)?, parsing)))
}

pub fn bertscore(_: &str, options: &Options) -> Built {
    let baseline = match options.baseline[..] {
        [] => None,
        [p, r, f] if [p, r, f].iter().all(|value| (-1.0..1.0).contains(value)) => Some([p, r, f]),
        _ => {
            let message =
                "the baseline is a precision, a recall and an F1; give three numbers under 1";
            return Err(Error::options(message));
        }
    };
    let language = options.language()?;
    let name = options.encoder.as_deref().unwrap_or(BertScore::default_model(language));
    let mut metric = BertScore::load(name, options.layer, loading(options, Precision::F32)?)?;
    (metric.baseline, metric.prefix_space, metric.language) =
        (baseline, options.prefix_space, language);
    Ok(Box::new(metric))
}

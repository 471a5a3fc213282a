//! The methods to compare, each with its own settings, and sweeps over one setting.

use std::str::FromStr;

use gistmill_core::Message;
use serde_json::Value;

use crate::error::Error;
use crate::model::ModelSource;
use crate::options::Options;
use crate::summarizer::Summarizer;
use crate::{fields, methods};

const BUDGETS: [&str; 5] = ["sentences", "words", "chars", "tokens", "ratio"];
const MOST_VALUES: usize = 200;

/// A method with its settings, as one row of a comparison.
#[derive(Debug, Clone, PartialEq)]
pub struct Variant {
    /// Its name, with the swept setting.
    pub name: String,
    /// Its name without that.
    pub series: String,
    /// The index of its value in the sweep, unless it has no such parameter.
    pub step: Option<usize>,
    /// Its options.
    pub options: Options,
    /// Whether it is the greedy oracle.
    pub oracle: bool,
}

/// Values to try for one option or parameter: `words=50,100,200`, or `damping=0.1..0.9:0.2`.
#[derive(Debug, Clone, PartialEq)]
pub struct Sweep {
    /// The option or parameter.
    pub name: String,
    /// Its values, as they are written.
    pub values: Vec<String>,
}

impl FromStr for Sweep {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let wrong = || {
            format!(
                "write it as words=50,100,200 or damping=0.1..0.9:0.2, with at most {MOST_VALUES} values"
            )
        };
        let (name, values) = text.split_once('=').ok_or_else(wrong)?;
        let values: Vec<_> = match values.split_once("..") {
            None => values.split(',').map(|value| value.trim().to_owned()).collect(),
            Some((from, rest)) => {
                let (to, step) = rest.split_once(':').unwrap_or((rest, "1"));
                let [from, to, step] =
                    [from, to, step].map(|number| number.trim().parse().unwrap_or(f64::NAN));
                // Rounding keeps three steps of 0.1 from passing 0.3.
                let points =
                    (0..=MOST_VALUES).map(|i| ((from + i as f64 * step) * 1e9).round() / 1e9);
                points.take_while(|&point| point <= to).map(|point| point.to_string()).collect()
            }
        };
        let fits = (1..=MOST_VALUES).contains(&values.len())
            && values.iter().all(|value| !value.is_empty());
        fits.then(|| Self { name: name.trim().into(), values }).ok_or_else(wrong)
    }
}

impl Variant {
    /// The variants that `options.method` lists, as in `lead,textrank:direction=backward:words=50`; by
    /// default `lead,auto`. The shared model, parameters and the sweep go to the methods that have them.
    pub fn list(options: &Options, sweep: Option<&Sweep>) -> Result<Vec<Self>, Error> {
        let mut unused: Vec<_> = options.set.keys().chain(sweep.map(|sweep| &sweep.name)).collect();
        let mut variants = Vec::new();
        let own = options.method_and_model().0;
        let usual = &own.map_or("lead,auto".into(), |own| format!("lead,auto,{own}"));
        for spec in options.method.as_deref().unwrap_or(usual).split(',').map(str::trim) {
            let mut variant = Self::parse(spec, options)?;
            for (name, value) in &options.set {
                if variant.takes(name) {
                    unused.retain(|&other| other != name);
                    variant.options.set.entry(name.clone()).or_insert_with(|| value.clone());
                }
            }
            let Some(Sweep { name, values }) = sweep.filter(|sweep| variant.takes(&sweep.name))
            else {
                variants.push(variant);
                continue;
            };
            unused.retain(|&other| other != name);
            for (step, value) in values.iter().enumerate() {
                let options = with_setting(&variant.options, name, value)?;
                let name = format!("{spec}:{name}={value}");
                variants.push(Self { name, step: Some(step), options, ..variant.clone() });
            }
        }
        if options.model.is_some() && variants.iter().all(|it| it.options.model != options.model) {
            let problem =
                "none of these methods uses the model; add its method, or name no methods";
            return Err(Error::options(Message::new(problem).option("method")));
        }
        match unused.first() {
            Some(name) => Err(Error::options(format!(
                "none of these methods has a parameter `{name}`; `gistmill methods` lists them"
            ))),
            None => Ok(variants),
        }
    }

    fn parse(spec: &str, shared: &Options) -> Result<Self, Error> {
        let mut parts = spec.split(':').map(str::trim);
        let method = parts.next().unwrap_or_default();
        let oracle = method.eq_ignore_ascii_case("oracle");
        let needs = methods::find(method).ok().map(|method| method.needs);
        let generates = needs.is_some_and(|needs| needs.generator);
        let model = shared.model.clone().filter(|model| {
            match ModelSource::parse(model, shared.endpoint.is_some()) {
                ModelSource::Parser(_) => true,
                ModelSource::Compressor(_) => {
                    shared.compress || needs.is_some_and(|needs| needs.compressor)
                }
                ModelSource::Served(_) if shared.to.is_some() => true,
                _ => generates || methods::is_trained(method),
            }
        });
        let method = Some(if oracle { "lead" } else { method }.into());
        let mut options = Options { method, model, set: Default::default(), ..shared.clone() };
        options.select = options.select.filter(|_| !oracle);
        options.verify &= generates;
        options.verifier = options.verifier.filter(|_| generates);
        options.endpoint = options
            .endpoint
            .filter(|_| shared.to.is_some() || needs.is_some_and(|needs| needs.network));
        for setting in parts {
            let wrong = || {
                Error::options(format!(
                    "`{setting}` is no setting; write it as in textrank:damping=0.9"
                ))
            };
            let (name, value) = setting.split_once('=').ok_or_else(wrong)?;
            options = with_setting(&options, name.trim(), value.trim())?;
        }
        Summarizer::new(&options)?;
        Ok(Self { name: spec.into(), series: spec.into(), step: None, options, oracle })
    }

    /// Whether this is an option, or a parameter of its method.
    fn takes(&self, name: &str) -> bool {
        fields::names::<Options>().iter().any(|option| option == name)
            || self.options.resolve().is_ok_and(|plan| plan.has_parameter(name))
    }
}

/// The options with one of their own fields set, or else one parameter. A budget replaces the last.
fn with_setting(options: &Options, name: &str, text: &str) -> Result<Options, Error> {
    let wrong =
        |error: serde_json::Error| Error::options(format!("`{name}` cannot be {text}: {error}"));
    let mut fields = serde_json::to_value(options).map_err(wrong)?;
    if BUDGETS.contains(&name) {
        BUDGETS.iter().for_each(|budget| fields[budget] = Value::Null);
    }
    let holder = if fields.get(name).is_some() { &mut fields } else { &mut fields["set"] };
    holder[name] = if ["model", "query", "verifier", "embedder", "translator"].contains(&name) {
        text.into()
    } else {
        crate::setting(text)
    };
    serde_json::from_value(fields).map_err(wrong)
}

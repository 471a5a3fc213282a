//! Range checks for methods' parameters, applied as they are deserialized.

use serde::de::{Deserialize, Deserializer, Error};

fn checked<'de, D: Deserializer<'de>>(
    from: D,
    allowed: fn(f64) -> bool,
    range: &str,
) -> Result<f64, D::Error> {
    let value = f64::deserialize(from)?;
    if allowed(value) {
        Ok(value)
    } else {
        Err(D::Error::custom(format!("expected a number {range}")))
    }
}

pub fn fraction<'de, D: Deserializer<'de>>(from: D) -> Result<f64, D::Error> {
    checked(from, |value| (0.0..=1.0).contains(&value), "from 0 to 1")
}

pub fn damping<'de, D: Deserializer<'de>>(from: D) -> Result<f64, D::Error> {
    checked(from, |value| (0.0..1.0).contains(&value), "from 0 to just under 1")
}

pub fn probability<'de, D: Deserializer<'de>>(from: D) -> Result<f64, D::Error> {
    checked(from, |value| value > 0.0 && value <= 1.0, "above 0, up to 1")
}

pub fn weight<'de, D: Deserializer<'de>>(from: D) -> Result<f64, D::Error> {
    checked(from, |value| (0.0..=100.0).contains(&value), "from 0 to 100")
}

pub fn positive<'de, D: Deserializer<'de>>(from: D) -> Result<f64, D::Error> {
    checked(from, |value| value > 0.0 && value <= 1e6, "above 0, up to a million")
}

pub fn between<'de, D: Deserializer<'de>, const LEAST: usize, const MOST: usize>(
    from: D,
) -> Result<usize, D::Error> {
    let value = usize::deserialize(from)?;
    let refusal = || D::Error::custom(format!("expected a whole number from {LEAST} to {MOST}"));
    (LEAST..=MOST).contains(&value).then_some(value).ok_or_else(refusal)
}

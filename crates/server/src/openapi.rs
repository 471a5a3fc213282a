//! The API's description, which is also the list of what a request may set.
//!
//! An option that the library gains is refused until `openapi.json` declares it. Declare none that names a
//! path or an address, or that makes gistmill download anything: those are the operator's.

use std::collections::HashMap;
use std::sync::LazyLock;

use gistmill::fields::Fields;
use serde_json::Value;

pub static DESCRIPTION: LazyLock<Value> = LazyLock::new(|| {
    let mut description: Value =
        serde_json::from_str(include_str!("../openapi.json")).expect("the description is JSON");
    description["info"]["version"] = env!("CARGO_PKG_VERSION").into();
    description
});

/// The schema of each field that a request to this path may have.
pub fn declared(path: &str) -> &'static Fields {
    static PATHS: LazyLock<HashMap<&str, Fields>> = LazyLock::new(|| {
        let fields = |path| {
            properties(
                &DESCRIPTION["paths"][path]["post"]["requestBody"]["content"]["application/json"]["schema"],
            )
        };
        crate::api::ENDPOINTS
            .iter()
            .map(|endpoint| (endpoint.path, fields(endpoint.path)))
            .collect()
    });
    &PATHS[path]
}

fn properties(schema: &Value) -> Fields {
    let referred = schema["$ref"].as_str().and_then(|pointer| DESCRIPTION.pointer(&pointer[1..]));
    let inherited = referred.into_iter().chain(schema["allOf"].as_array().into_iter().flatten());
    inherited
        .flat_map(properties)
        .chain(schema["properties"].as_object().cloned().unwrap_or_default())
        .collect()
}

#[cfg(test)]
mod tests {
    use gistmill::fields::{Named, Reading, names};

    use super::*;

    /// The options that only the operator may set.
    const WITHHELD: &[&str] = &[
        "wordnet",
        "rouge_data",
        "parser",
        "endpoint",
        "verifier",
        "translator",
        "embedder",
        "precision",
        "threads",
        "judge",
        "encoder",
        "layer",
        "metric_precision",
    ];

    fn check<T: Named>(path: &str) {
        for name in names::<T>() {
            assert_ne!(
                declared(path).contains_key(&name),
                WITHHELD.contains(&&*name),
                "give `{name}` a line in crates/server/openapi.json if a stranger may set it, or else in WITHHELD"
            );
        }
    }

    #[test]
    fn every_option_is_declared_or_withheld() {
        check::<gistmill::Options>("/v1/summarize");
        check::<Reading>("/v1/summarize");
        check::<gistmill::score::Options>("/v1/score");
    }
}

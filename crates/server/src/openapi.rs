//! The API's description, derived from the types of its requests and responses. It is also the list of what a
//! request may set.

use std::collections::HashMap;
use std::sync::LazyLock;

use gistmill::fields::{Fields, names};
use schemars::SchemaGenerator;
use schemars::generate::SchemaSettings;
use serde_json::{Value, json};

use crate::api::{ENDPOINTS, Endpoint, Methods};
use crate::error::ErrorJson;
use crate::response::Health;

/// The library's options that a request may set. One that the library gains is refused until it is listed. List
/// none that names a path or an address, or that causes a download: those are the operator's.
#[rustfmt::skip]
const PUBLIC: &[&str] = &[
    "method", "select", "set", "model", "compress", "verify", "to", "embeddings", "tree", "query", "known", "interests",
    "liked", "sentences", "words", "chars", "tokens", "ratio", "tokenizer", "language", "genre", "explain",
    "input_format", "encoding", "pages", "sections",
    "metrics", "against", "compat", "stem", "remove_stop_words", "limit_words", "limit_bytes", "multi_ref", "jackknife",
    "tokenize", "lowercase", "prefix_space", "baseline", "relevance_threshold", "resamples", "confidence", "seed",
];

/// The library's options that are the operator's.
fn withheld() -> Vec<String> {
    let all = [
        names::<gistmill::Options>(),
        names::<gistmill::fields::ReadOptions>(),
        names::<gistmill::score::Options>(),
    ];
    all.into_iter().flatten().filter(|name| !PUBLIC.contains(&&**name)).collect()
}

/// The schema of each field that a request to this path may have.
pub fn declared(path: &str) -> &'static Fields {
    static PATHS: LazyLock<HashMap<&str, Fields>> = LazyLock::new(|| {
        ENDPOINTS.iter().map(|endpoint| (endpoint.path, request_fields(endpoint))).collect()
    });
    &PATHS[path]
}

fn request_fields(endpoint: &Endpoint) -> Fields {
    let mut generator = SchemaSettings::draft2020_12()
        .with(|settings| settings.inline_subschemas = true)
        .into_generator();
    let schemas = endpoint.request.iter().map(|schema| schema(&mut generator));
    let mut fields: Fields = schemas
        .filter_map(|schema| schema.get("properties")?.as_object().cloned())
        .flatten()
        .collect();
    withheld().iter().for_each(|name| drop(fields.shift_remove(name)));
    if let Some(model) = fields.get_mut("model") {
        model["description"] = "The name of a model that the server was started with.".into();
    }
    fields
}

fn operation(path: &str, summary: &str, content: Value) -> Value {
    let done = json!({ "description": "Done.", "content": content });
    let responses = json!({ "200": done, "default": { "$ref": "#/components/responses/Error" } });
    json!({ "operationId": path.rsplit('/').next(), "summary": summary, "responses": responses })
}

fn json_content(schema: impl serde::Serialize) -> Value {
    json!({ "application/json": { "schema": schema } })
}

fn post(endpoint: &Endpoint, generator: &mut SchemaGenerator) -> Value {
    let mut post =
        operation(endpoint.path, endpoint.about, json_content((endpoint.response)(generator)));
    let mut content =
        json_content(json!({ "type": "object", "properties": declared(endpoint.path) }));
    let file = json!({ "type": "array", "items": { "type": "string", "contentMediaType": "application/octet-stream" } });
    let about = "Files, with any of the JSON body's fields beside them.";
    content["multipart/form-data"] = json!({ "schema": { "type": "object", "description": about, "properties": { "file": file } } });
    content["*/*"] = json!({});
    post["requestBody"] = json!({ "required": true, "content": content });
    post
}

pub static DESCRIPTION: LazyLock<Value> = LazyLock::new(|| {
    let settings = SchemaSettings::draft2020_12().for_serialize();
    let generator = &mut settings
        .with(|settings| settings.definitions_path = "/components/schemas".into())
        .into_generator();
    let mut paths = Value::Null;
    for endpoint in ENDPOINTS {
        paths[endpoint.path]["post"] = post(endpoint, generator);
    }
    for media_type in ["text/plain", "text/markdown", "text/html"] {
        paths["/v1/summarize"]["post"]["responses"]["200"]["content"][media_type] = json!({});
    }
    for (path, summary, content) in [
        (
            "/v1/methods",
            "The methods, selectors, metrics and models",
            json_content(generator.subschema_for::<Methods>()),
        ),
        (
            "/health",
            "Whether the server answers",
            json_content(generator.subschema_for::<Health>()),
        ),
        ("/metrics", "Counts for Prometheus", json!({ "text/plain": {} })),
    ] {
        paths[path]["get"] = operation(path, summary, content);
    }
    paths["/health"]["get"]["security"] = json!([]);
    let error = json!({
        "description": "400 malformed; 401 no token; 403 another site; 408 too slow; 413 too large; 415 of no known type; \
                        422 wrong options, bad input or too much work; 503 busy.",
        "content": json_content(generator.subschema_for::<ErrorJson>()),
    });
    let about = "Short, faithful summaries that point back to their sources. A body is JSON, a form with files, or one \
                 file. Any field may also stand in the query string.";
    json!({
        "openapi": "3.1.0",
        "info": { "title": "gistmill", "version": env!("CARGO_PKG_VERSION"), "description": about },
        "security": [{}, { "token": [] }],
        "paths": paths,
        "components": {
            "securitySchemes": { "token": { "type": "http", "scheme": "bearer" } },
            "responses": { "Error": error },
            "schemas": generator.definitions(),
        },
    })
});

#[cfg(test)]
mod tests {
    use super::*;

    /// A new option fails here until someone has decided whether a stranger may set it.
    #[test]
    fn paths_addresses_and_downloads_are_withheld() {
        let expected = "wordnet parser endpoint verifier translator embedder precision threads \
                        rouge_data wordnet parser judge encoder layer metric_precision threads";
        assert_eq!(withheld().join(" "), expected);
        for (endpoint, name) in
            ENDPOINTS.iter().flat_map(|it| expected.split(' ').map(move |name| (it, name)))
        {
            assert!(!declared(endpoint.path).contains_key(name), "{} takes {name}", endpoint.path);
        }
    }
}

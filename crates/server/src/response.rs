//! The body of a response.

use axum::http::header;
use axum::response::{IntoResponse, Response};
use schemars::JsonSchema;
use serde::Serialize;

/// A body, after its media type.
pub struct ApiResponse(pub &'static str, pub Vec<u8>);

#[derive(Clone, Copy, Serialize, JsonSchema)]
pub struct Health {
    pub status: &'static str,
    pub version: &'static str,
}

impl ApiResponse {
    pub fn json(value: &impl Serialize) -> Self {
        Self("application/json", serde_json::to_vec(value).unwrap_or_default())
    }
}

impl IntoResponse for ApiResponse {
    fn into_response(self) -> Response {
        ([(header::CONTENT_TYPE, self.0), (header::CACHE_CONTROL, "no-store")], self.1)
            .into_response()
    }
}

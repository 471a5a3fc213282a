//! What can go wrong: at the start, and with a request.

use std::net::SocketAddr;

use axum::http::{HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use gistmill::{Diagnostic, Message, Remedy};
use schemars::JsonSchema;
use serde::Serialize;

use crate::response::ApiResponse;

/// Why the server did not start.
#[derive(Debug, thiserror::Error)]
pub enum StartError {
    /// It would have been open to a network without a token.
    #[error(
        "other machines can reach {0}, so it needs a token; set GISTMILL_TOKEN, or give --token-file"
    )]
    NoToken(SocketAddr),
    /// No header could carry the token.
    #[error(
        "the token is empty, or is not one word of ASCII; make one with `openssl rand -hex 24`"
    )]
    BadToken,
    /// The address could not be had.
    #[error("cannot listen on {0} ({1}); choose another --port or --host")]
    Listen(SocketAddr, std::io::Error),
    /// The system refused a thread or a signal handler.
    #[error("cannot start the server: {0}")]
    System(#[from] std::io::Error),
    /// A setting is wrong, or a model cannot be read.
    #[error(transparent)]
    Library(#[from] gistmill::Error),
}

/// Why a request has no answer.
#[derive(Debug)]
pub struct ApiError {
    status: StatusCode,
    code: &'static str,
    message: Message,
}

/// The one shape of every error.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Error")]
pub struct ErrorJson {
    error: ErrorFields,
}

#[derive(Serialize, JsonSchema)]
#[schemars(inline)]
struct ErrorFields {
    code: &'static str,
    /// The cause and the remedy.
    message: String,
    /// The fields of a request that carry out the remedy.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    remedies: Vec<Remedy>,
}

impl ApiError {
    pub fn new(status: StatusCode, code: &'static str, message: impl Into<Message>) -> Self {
        Self { status, code, message: message.into() }
    }

    pub fn malformed(message: impl Into<Message>) -> Self {
        Self::new(StatusCode::BAD_REQUEST, "malformed", message)
    }

    pub fn options(message: impl Into<Message>) -> Self {
        Self::new(StatusCode::UNPROCESSABLE_ENTITY, "bad_options", message)
    }

    pub fn input(message: impl Into<Message>) -> Self {
        Self::new(StatusCode::UNPROCESSABLE_ENTITY, "bad_input", message)
    }

    pub fn too_much_work(message: impl Into<Message>) -> Self {
        Self::new(StatusCode::UNPROCESSABLE_ENTITY, "too_much_work", message)
    }

    pub fn busy() -> Self {
        Self::new(
            StatusCode::SERVICE_UNAVAILABLE,
            "busy",
            "the queue is full; try again in a second",
        )
    }
}

impl From<gistmill::Error> for ApiError {
    fn from(error: gistmill::Error) -> Self {
        match error {
            gistmill::Error::Options(message) => Self::options(message),
            other => Self::input(other.message()),
        }
    }
}

impl From<gistmill::read::Error> for ApiError {
    fn from(error: gistmill::read::Error) -> Self {
        Self::input(error.message())
    }
}

impl IntoResponse for ApiError {
    fn into_response(self) -> Response {
        let body = ErrorJson {
            error: ErrorFields {
                code: self.code,
                message: self.message.to_string(),
                remedies: self.message.remedies(),
            },
        };
        let mut response = (self.status, ApiResponse::json(&body)).into_response();
        let remedy = match self.status {
            StatusCode::SERVICE_UNAVAILABLE => Some((header::RETRY_AFTER, "1")),
            StatusCode::UNAUTHORIZED => Some((header::WWW_AUTHENTICATE, "Bearer")),
            _ => None,
        };
        response
            .headers_mut()
            .extend(remedy.map(|(name, value)| (name, HeaderValue::from_static(value))));
        response
    }
}

/// A size as people say it.
pub fn mebibytes(bytes: usize) -> String {
    format!("{} MiB", (bytes as f64 / f64::from(1 << 20) * 1e3).round() / 1e3)
}

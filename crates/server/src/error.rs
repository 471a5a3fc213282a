//! What can go wrong: at the start, and with a request.

use std::net::SocketAddr;

use axum::http::{HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use serde_json::json;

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

/// Why a request has no answer. Every error is sent in the one shape, `{"error": {"code", "message"}}`.
#[derive(Debug)]
pub struct Refusal {
    status: StatusCode,
    code: &'static str,
    message: String,
}

impl Refusal {
    pub fn new(status: StatusCode, code: &'static str, message: impl Into<String>) -> Self {
        Self { status, code, message: message.into() }
    }

    pub fn malformed(message: impl Into<String>) -> Self {
        Self::new(StatusCode::BAD_REQUEST, "malformed", message)
    }

    pub fn options(message: impl Into<String>) -> Self {
        Self::new(StatusCode::UNPROCESSABLE_ENTITY, "bad_options", message)
    }

    pub fn input(message: impl Into<String>) -> Self {
        Self::new(StatusCode::UNPROCESSABLE_ENTITY, "bad_input", message)
    }

    pub fn too_much_work(message: impl Into<String>) -> Self {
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

impl From<gistmill::Error> for Refusal {
    fn from(error: gistmill::Error) -> Self {
        match error {
            gistmill::Error::Options(message) => Self::options(message),
            other => Self::input(other.to_string()),
        }
    }
}

impl From<gistmill::read::Error> for Refusal {
    fn from(error: gistmill::read::Error) -> Self {
        Self::input(error.to_string())
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        let body = json!({ "error": { "code": self.code, "message": self.message } });
        let mut response = (self.status, crate::api::Answer::json(&body)).into_response();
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

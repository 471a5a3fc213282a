//! Receiving a body, within the limits on its size and on all bodies together.

use std::future::poll_fn;
use std::pin::Pin;
use std::sync::Arc;

use axum::body::{Body, Bytes, HttpBody};
use axum::extract::{FromRequest, Multipart, Request};
use axum::http::request::Parts;
use axum::http::{StatusCode, header};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use crate::error::{ApiError, mebibytes};
use crate::guard;

/// The room is for this many bodies of the greatest size.
const ROOM: usize = 8;
/// A body takes no room up to this size, so that large ones cannot crowd out the small.
const SMALL: usize = crate::lanes::SIZES[0];

/// The memory that bodies may take while they arrive, wait and are worked on.
pub struct BodyQuota {
    free: Arc<Semaphore>,
    most: usize,
}

/// A whole body, which holds its share of the room.
#[derive(Default)]
pub struct Received {
    pub bytes: Vec<u8>,
    pub share: Option<OwnedSemaphorePermit>,
}

/// A field of a form.
#[derive(Clone)]
pub struct Part {
    pub name: String,
    /// Its file's name, if it is an upload.
    pub file: Option<String>,
    pub bytes: Bytes,
}

impl BodyQuota {
    pub fn new(most: usize) -> Self {
        let all = most.saturating_mul(ROOM).min(Semaphore::MAX_PERMITS);
        Self { free: Arc::new(Semaphore::new(all)), most }
    }

    pub async fn receive(&self, head: &Parts, mut body: Body) -> Result<Received, ApiError> {
        let declared = usize::try_from(body.size_hint().lower()).unwrap_or(usize::MAX);
        let mut outcome =
            if declared > self.most { Err(self.too_large()) } else { Ok(Received::default()) };
        // Many clients send all before they read, and would see a broken pipe in place of our refusal.
        let mut unwanted = self.most.saturating_mul(ROOM).max(64 << 20);
        if outcome.is_err() && (declared > unwanted || head.headers.contains_key(header::EXPECT)) {
            return outcome;
        }
        while let Some(frame) = poll_fn(|context| Pin::new(&mut body).poll_frame(context)).await {
            let frame =
                frame.map_err(|_| ApiError::malformed("the body ended early; send it again"))?;
            let data = frame.into_data().unwrap_or_default();
            outcome = outcome.and_then(|received| self.add(received, &data));
            if outcome.is_err() {
                let Some(left) = unwanted.checked_sub(data.len()) else { break };
                unwanted = left;
            }
        }
        outcome
    }

    fn add(&self, mut received: Received, data: &[u8]) -> Result<Received, ApiError> {
        let size = received.bytes.len() + data.len();
        if size > self.most {
            return Err(self.too_large());
        }
        if size > SMALL {
            let share = self.free.clone().try_acquire_many_owned(data.len() as u32);
            let share = share.map_err(|_| ApiError::busy())?;
            match &mut received.share {
                Some(held) => held.merge(share),
                None => received.share = Some(share),
            }
        }
        received.bytes.extend_from_slice(data);
        Ok(received)
    }

    fn too_large(&self) -> ApiError {
        let message = format!(
            "the body is larger than {}; send less at a time, or start the server with a greater --max-body",
            mebibytes(self.most)
        );
        ApiError::new(StatusCode::PAYLOAD_TOO_LARGE, "too_large", message)
    }
}

/// The request's media type in lower case, and its charset if it names one.
pub fn media_type(head: &Parts) -> (String, Option<String>) {
    let value =
        guard::text(&head.headers, header::CONTENT_TYPE).unwrap_or_default().to_ascii_lowercase();
    let mut parts = value.split(';').map(str::trim);
    let media_type = parts.next().unwrap_or_default().into();
    let charset = parts.find_map(|part| part.strip_prefix("charset="));
    (media_type, charset.map(|charset| charset.trim_matches('"').into()))
}

/// The fields of a `multipart/form-data` body.
pub async fn parts(head: Parts, bytes: Vec<u8>) -> Result<Vec<Part>, ApiError> {
    let wrong = |cause: String| {
        ApiError::malformed(format!("the form cannot be read ({cause}); send it again"))
    };
    let request = Request::from_parts(head, bytes.into());
    let mut form =
        Multipart::from_request(request, &()).await.map_err(|error| wrong(error.body_text()))?;
    let mut parts = Vec::new();
    while let Some(field) = form.next_field().await.map_err(|error| wrong(error.body_text()))? {
        let (name, file) =
            (field.name().unwrap_or_default().into(), field.file_name().map(String::from));
        parts.push(Part {
            name,
            file,
            bytes: field.bytes().await.map_err(|error| wrong(error.body_text()))?,
        });
        // A form may have a great many fields.
        tokio::task::consume_budget().await;
    }
    Ok(parts)
}

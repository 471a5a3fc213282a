//! The paths, and the way of a request to its handler.

use std::ops::ControlFlow::{Break, Continue};
use std::sync::Arc;
use std::time::Instant;

use axum::Router;
use axum::extract::{DefaultBodyLimit, MatchedPath, Request, State};
use axum::http::{HeaderValue, StatusCode, header};
use axum::middleware::{Next, from_fn_with_state};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use serde_json::json;
use tokio::time::timeout;

use crate::api::{self, Answer, Api, Endpoint};
use crate::body::{self, Received, Room};
use crate::error::{Refusal, StartError};
use crate::lanes::{self, Lanes};
use crate::meters::Meters;
use crate::request::{Content, Request as Asked};
use crate::work::Work;
use crate::{Settings, guard, openapi};

const SCRIPT: &str = "text/javascript; charset=utf-8";

/// The page's files. Like `/health`, they need no token.
const PAGE: &[(&str, &str, &str)] = &[
    ("/", "text/html; charset=utf-8", include_str!("../page/index.html")),
    ("/style.css", "text/css; charset=utf-8", include_str!("../page/style.css")),
    ("/icon.svg", "image/svg+xml", include_str!("../page/icon.svg")),
    ("/api.js", SCRIPT, include_str!("../page/api.js")),
    ("/dom.js", SCRIPT, include_str!("../page/dom.js")),
    ("/graph.js", SCRIPT, include_str!("../page/graph.js")),
    ("/main.js", SCRIPT, include_str!("../page/main.js")),
    ("/source.js", SCRIPT, include_str!("../page/source.js")),
    ("/summary.js", SCRIPT, include_str!("../page/summary.js")),
];

/// The page may load and call nothing but this server.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
                      connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

struct Service {
    api: Api,
    room: Room,
    lanes: Lanes,
    meters: Meters,
}

type Shared = State<Arc<Service>>;

pub fn router(settings: Settings) -> Result<Router, StartError> {
    let service = Arc::new(Service {
        room: Room::new(settings.max_body),
        lanes: Lanes::start(settings.threads, settings.queue)?,
        meters: Meters::default(),
        api: Api::new(settings)?,
    });
    let health = json!({ "status": "ok", "version": env!("CARGO_PKG_VERSION") });
    let mut router = Router::new()
        .route("/v1/methods", get(methods))
        .route("/metrics", get(meters))
        .route("/health", get(async move || Answer::json(&health)))
        .route("/openapi.json", get(async || Answer::json(&*openapi::DESCRIPTION)));
    for endpoint in api::ENDPOINTS {
        router = router.route(
            endpoint.path,
            post(async |State(service): Shared, request| answer(service, endpoint, request).await),
        );
    }
    for &(path, media_type, text) in PAGE {
        let headers = [
            (header::CONTENT_TYPE, media_type),
            (header::CONTENT_SECURITY_POLICY, POLICY),
            (header::CACHE_CONTROL, "no-cache"),
        ];
        router = router.route(path, get(async move || (headers, text)));
    }
    let lost = |status, code, what| {
        async move || Refusal::new(status, code, format!("{what}; see /openapi.json"))
    };
    Ok(router
        .fallback(lost(StatusCode::NOT_FOUND, "not_found", "there is no such path"))
        .method_not_allowed_fallback(lost(
            StatusCode::METHOD_NOT_ALLOWED,
            "wrong_method",
            "this path takes another HTTP method",
        ))
        .layer(from_fn_with_state(service.clone(), admit))
        .with_state(service))
}

/// Guards and counts every request.
async fn admit(State(service): Shared, request: Request, next: Next) -> Response {
    let (start, matched) = (Instant::now(), request.extensions().get::<MatchedPath>().cloned());
    let route = matched.as_ref().map_or("other", MatchedPath::as_str);
    let is_open =
        ["/health", "/openapi.json"].contains(&route) || PAGE.iter().any(|file| file.0 == route);
    let (settings, headers) = (&service.api.settings, request.headers());
    let admitted = guard::check_site(settings, headers)
        .and_then(|()| if is_open { Ok(()) } else { guard::check_token(settings, headers) });
    let mut response = match admitted {
        Ok(()) => next.run(request).await,
        Err(refusal) => refusal.into_response(),
    };
    response
        .headers_mut()
        .insert(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    service.meters.record(route, response.status().as_u16(), start.elapsed());
    response
}

async fn methods(State(service): Shared) -> Answer {
    Answer::json(&service.api.methods())
}

async fn meters(State(service): Shared) -> Answer {
    Answer(
        "text/plain; version=0.0.4; charset=utf-8",
        service.meters.text(service.lanes.loads()).into(),
    )
}

async fn answer(
    service: Arc<Service>,
    endpoint: &'static Endpoint,
    mut request: Request,
) -> Result<Answer, Refusal> {
    // The room has a limit of its own.
    DefaultBodyLimit::disable().apply(&mut request);
    let ((head, body), patience) = (request.into_parts(), service.api.settings.timeout);
    let Received { bytes, share } =
        timeout(patience, service.room.receive(&head, body)).await.map_err(|_| {
            Refusal::new(
                StatusCode::REQUEST_TIMEOUT,
                "timeout",
                "the body came too slowly; send it again",
            )
        })??;
    let (size, uri) = (bytes.len(), head.uri.clone());
    let content = match body::media_type(&head) {
        (media_type, _) if media_type == "multipart/form-data" => {
            Content::Form(body::parts(head, bytes).await?)
        }
        (media_type, charset) => Content::Whole { media_type, charset, bytes: bytes.into() },
    };
    let asked = Arc::new((uri, content, share));
    let job = async {
        // The body's size is a first guess at the work, which is known only once the body is read.
        let mut lane = lanes::of_size(size);
        loop {
            let (shared, asked) = (service.clone(), asked.clone());
            let attempt = service.lanes.run(lane, move |cancel| {
                let (api, (uri, content, _share)) = (&shared.api, &*asked);
                let request =
                    Asked::new(endpoint.path, uri.query().unwrap_or_default(), content.clone())?;
                let mut work = Work::new(&api.settings, lane, cancel);
                let answer = (endpoint.answer)(api, request, &mut work);
                work.moved().map_or_else(|| answer.map(Break), |lane| Ok(Continue(lane)))
            });
            match attempt.await? {
                Break(answer) => return Ok(answer),
                Continue(slower) => lane = slower,
            }
        }
    };
    timeout(patience, job).await.unwrap_or_else(|_| {
        Err(Refusal::too_much_work(format!(
            "there was no answer within {} s; send less, choose a quicker method, or start the server with a greater --timeout",
            patience.as_secs()
        )))
    })
}

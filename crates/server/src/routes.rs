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
use tokio::time::timeout;

use crate::admission::Admission;
use crate::api::{self, Api, Endpoint};
use crate::body::{self, BodyQuota, Received};
use crate::error::{ApiError, StartError};
use crate::lanes::{self, Lanes};
use crate::metrics::Metrics;
use crate::request::{Content, Request as ApiRequest};
use crate::response::{ApiResponse, Health};
use crate::settings::Settings;
use crate::{guard, openapi};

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
    quota: BodyQuota,
    lanes: Lanes,
    metrics: Metrics,
}

type Shared = State<Arc<Service>>;

pub fn router(settings: Settings) -> Result<Router, StartError> {
    let service = Arc::new(Service {
        quota: BodyQuota::new(settings.max_body),
        lanes: Lanes::start(settings.threads, settings.queue)?,
        metrics: Metrics::default(),
        api: Api::new(settings)?,
    });
    let health = Health { status: "ok", version: env!("CARGO_PKG_VERSION") };
    let mut router = Router::new()
        .route("/v1/methods", get(methods))
        .route("/metrics", get(metrics))
        .route("/health", get(async move || ApiResponse::json(&health)))
        .route("/openapi.json", get(async || ApiResponse::json(&*openapi::DESCRIPTION)));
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
        async move || ApiError::new(status, code, format!("{what}; see /openapi.json"))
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
    service.metrics.record(route, response.status().as_u16(), start.elapsed());
    response
}

async fn methods(State(service): Shared) -> ApiResponse {
    ApiResponse::json(&service.api.methods())
}

async fn metrics(State(service): Shared) -> ApiResponse {
    ApiResponse(
        "text/plain; version=0.0.4; charset=utf-8",
        service.metrics.text(service.lanes.loads()).into(),
    )
}

async fn answer(
    service: Arc<Service>,
    endpoint: &'static Endpoint,
    mut request: Request,
) -> Result<ApiResponse, ApiError> {
    // The room has a limit of its own.
    DefaultBodyLimit::disable().apply(&mut request);
    let ((head, body), limit) = (request.into_parts(), service.api.settings.timeout);
    let Received { bytes, share } =
        timeout(limit, service.quota.receive(&head, body)).await.map_err(|_| {
            ApiError::new(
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
                let request = ApiRequest::new(
                    openapi::declared(endpoint.path),
                    uri.query().unwrap_or_default(),
                    content.clone(),
                )?;
                let mut admission = Admission::new(&api.settings, lane, cancel);
                let answer = (endpoint.handler)(api, request, &mut admission);
                admission.moved().map_or_else(|| answer.map(Break), |lane| Ok(Continue(lane)))
            });
            match attempt.await? {
                Break(answer) => return Ok(answer),
                Continue(slower) => lane = slower,
            }
        }
    };
    timeout(limit, job).await.unwrap_or_else(|_| {
        Err(ApiError::too_much_work(format!(
            "there was no answer within {} s; send less, choose a quicker method, or start the server with a greater --timeout",
            limit.as_secs()
        )))
    })
}

//! Who may ask.
//!
//! Any web page can make a browser call loopback, directly or by pointing its own name at 127.0.0.1. The
//! first shows in `Origin` and the second in `Host`. Elsewhere the token does this job.

use std::net::IpAddr;

use axum::http::uri::Authority;
use axum::http::{HeaderMap, HeaderName, StatusCode, header};
use subtle::ConstantTimeEq;

use crate::error::ApiError;
use crate::settings::Settings;

/// A header's text, which is empty if it is not ASCII.
pub fn text(headers: &HeaderMap, name: HeaderName) -> Option<&str> {
    headers.get(name).map(|value| value.to_str().unwrap_or_default())
}

/// On loopback, checks that the request is for this machine and from none but our own page.
pub fn check_site(settings: &Settings, headers: &HeaderMap) -> Result<(), ApiError> {
    if !settings.address.ip().is_loopback() {
        return Ok(());
    }
    let forbidden = |message| Err(ApiError::new(StatusCode::FORBIDDEN, "forbidden", message));
    let name =
        |site: &str| site.parse::<Authority>().ok().map(|site| site.host().to_ascii_lowercase());
    let is_allowed = |name: &str| settings.hosts.iter().any(|host| host.eq_ignore_ascii_case(name));
    let is_local = |name: &str| {
        name == "localhost"
            || name.trim_matches(['[', ']']).parse::<IpAddr>().is_ok_and(|ip| ip.is_loopback())
    };
    let host = text(headers, header::HOST).unwrap_or_default();
    if !name(host).is_some_and(|name| is_local(&name) || is_allowed(&name)) {
        return forbidden(
            "this server answers only to localhost; call it so, or start it with --allow-host",
        );
    }
    let is_ours = |(_, site): (&str, &str)| {
        site.eq_ignore_ascii_case(host) || name(site).is_some_and(|name| is_allowed(&name))
    };
    match text(headers, header::ORIGIN) {
        Some(origin) if !origin.split_once("://").is_some_and(is_ours) => {
            forbidden("a page of another site may not call this server; use its own page")
        }
        _ => Ok(()),
    }
}

/// Checks the token, if there is one.
pub fn check_token(settings: &Settings, headers: &HeaderMap) -> Result<(), ApiError> {
    let Some(token) = &settings.token else { return Ok(()) };
    match text(headers, header::AUTHORIZATION).and_then(|value| value.split_once(' ')) {
        Some((scheme, given))
            if scheme.eq_ignore_ascii_case("bearer")
                && bool::from(given.trim().as_bytes().ct_eq(token.as_bytes())) =>
        {
            Ok(())
        }
        _ => Err(ApiError::new(
            StatusCode::UNAUTHORIZED,
            "unauthorized",
            "the token is missing or wrong; send the header `Authorization: Bearer TOKEN`",
        )),
    }
}

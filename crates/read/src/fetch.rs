//! Reading a web address.

use std::sync::Arc;
use std::time::Duration;

use gistmill_core::Document;
use ureq::config::ConfigBuilder;
use ureq::tls::{RootCerts, TlsConfig};
use ureq::typestate::AgentScope;

use crate::error::{Error, ErrorKind};
use crate::{Encoding, Format, Reader, stream};

/// How much a fetch may take.
#[derive(Debug, Clone, Copy)]
pub struct FetchLimits {
    /// The time from the first look-up to the last byte; 30 seconds by default.
    pub time: Duration,
    /// The size of the body once it is decompressed; 64 MiB by default.
    pub bytes: usize,
}

impl Default for FetchLimits {
    fn default() -> Self {
        Self { time: Duration::from_secs(30), bytes: 64 << 20 }
    }
}

impl Reader {
    /// The documents at an `http` or `https` address. It follows up to five redirects, and fetches
    /// nothing that the page refers to.
    pub fn fetch(&self, url: &str, limits: FetchLimits) -> Result<Vec<Document>, Error> {
        let (bytes, media_type, charset) = get(url, limits).map_err(|kind| kind.with_name(url))?;
        // Servers call whatever they do not know plain text.
        let served = Format::from_media_type(&media_type).filter(|&format| format != Format::Text);
        let path = url.split(['?', '#']).next().and_then(|url| url.splitn(4, '/').nth(3));
        let named = served.or_else(|| Format::from_path(path?));
        // A binary format is known by its bytes, and what is not one may be a page that asks for a login.
        let label = self.format.or(named.filter(|format| !format.is_binary()));
        let encoding = charset.filter(|_| self.encoding == Encoding::default());
        Self { encoding: encoding.unwrap_or(self.encoding), ..self.clone() }
            .read_as(url, bytes, label)
    }
}

/// The settings that every request starts from. It trusts the system's certificates.
pub fn http_client() -> ConfigBuilder<AgentScope> {
    #[allow(deprecated, reason = "it lacks only post-quantum key exchange, and builds far sooner")]
    let provider = rustls::crypto::ring::default_provider();
    let tls = TlsConfig::builder()
        .root_certs(RootCerts::PlatformVerifier)
        .unversioned_rustls_crypto_provider(Arc::new(provider));
    ureq::Agent::config_builder()
        .tls_config(tls.build())
        .user_agent(concat!("gistmill/", env!("CARGO_PKG_VERSION")))
}

fn get(url: &str, limits: FetchLimits) -> Result<(Vec<u8>, String, Option<Encoding>), ErrorKind> {
    let failed = |error| {
        ErrorKind::Unreachable(match error {
            ureq::Error::Timeout(_) => format!("no whole answer came within {:?}", limits.time),
            ureq::Error::StatusCode(status) => format!("the server answered with status {status}"),
            other => other.to_string(),
        })
    };
    let config = http_client().timeout_global(Some(limits.time)).max_redirects(5);
    let body = config.build().new_agent().get(url).call().map_err(failed)?.into_body();
    let media_type = body.mime_type().unwrap_or_default().to_owned();
    let charset = body.charset().and_then(|label| label.trim_matches('"').parse().ok());
    match stream::read_at_most(body.into_reader(), limits.bytes) {
        Err(ErrorKind::Io(error)) => Err(failed(error.into())),
        bytes => Ok((bytes?, media_type, charset)),
    }
}

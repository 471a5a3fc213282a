//! Downloads from the Hugging Face hub. Its own client would double our dependencies, and checks no digest.

use std::io::Read;
use std::path::Path;
use std::sync::OnceLock;
use std::time::Duration;

use ring::digest::{Context, SHA256};
use ureq::config::RedirectAuthHeaders;
use ureq::http::{HeaderMap, Request, Response};

use super::atomic::{Failure, write_atomically};
use super::cache::{env_var, hex, home, is_safe_name};
use crate::error::Error;

const READ_TIMEOUT: Duration = Duration::from_secs(120);

/// How far a download has come.
#[derive(Debug, Clone, Copy)]
pub struct Progress<'a> {
    /// The model's name.
    pub model: &'a str,
    /// The file's name.
    pub file: &'a str,
    /// How many bytes have come.
    pub done: u64,
    /// How many there are.
    pub total: u64,
}

static REPORTER: OnceLock<fn(Progress)> = OnceLock::new();

/// Sets the callback for every download of this process. As with a logger, the first call is the one
/// that counts.
pub fn report_downloads(reporter: fn(Progress)) {
    let _ = REPORTER.set(reporter);
}

/// A model on the hub, at the head of its main branch.
pub struct Remote<'a> {
    name: &'a str,
    hub: String,
    pub commit: String,
}

fn header<'a>(headers: &'a HeaderMap, names: &[&str]) -> Option<&'a str> {
    names.iter().find_map(|name| headers.get(*name)?.to_str().ok())
}

impl<'a> Remote<'a> {
    pub fn open(name: &'a str) -> Result<Self, Error> {
        let offline = env_var("HF_HUB_OFFLINE").unwrap_or_default().to_lowercase();
        if ["1", "on", "yes", "true"].contains(&&*offline) {
            let problem = "it is no folder and is not in the cache, and HF_HUB_OFFLINE is set; \
                           run once without that, or give a model's folder";
            return Err(Error::new(name, problem));
        }
        let hub = env_var("HF_ENDPOINT").unwrap_or_else(|| "https://huggingface.co".into());
        let remote = Self { name, hub: hub.trim_end_matches('/').into(), commit: "main".into() };
        let headers = remote.metadata("config.json")?.unwrap_or_default();
        match header(&headers, &["x-repo-commit"]).filter(|commit| is_safe_name(commit)) {
            Some(commit) => Ok(Self { commit: commit.into(), ..remote }),
            None => Err(remote.unknown()),
        }
    }

    fn unknown(&self) -> Error {
        let problem = "there is no such folder, and no such model on the hub; check the name, or \
                       set HF_TOKEN if the model is private";
        Error::new(self.name, problem)
    }

    fn failed(&self, file: &str, cause: impl std::fmt::Display) -> Error {
        let problem = format!(
            "{file} could not be downloaded ({cause}); check the connection and try again, or give \
             a model's folder"
        );
        Error::new(self.name, problem)
    }

    fn path(&self, file: &str) -> String {
        format!("/{}/resolve/{}/{file}", self.name, self.commit)
    }

    fn request(&self, method: &str, path: &str) -> Result<Response<ureq::Body>, ureq::Error> {
        let client = gistmill_read::http_client()
            .timeout_connect(Some(READ_TIMEOUT / 4))
            .timeout_per_read(Some(READ_TIMEOUT))
            .accept_encoding("identity")
            .max_redirects(if method == "GET" { 5 } else { 0 })
            .redirect_auth_headers(RedirectAuthHeaders::SameHost);
        let mut request = Request::builder().method(method).uri(format!("{}{path}", self.hub));
        let token =
            env_var("HF_TOKEN").or_else(|| std::fs::read_to_string(home().join("token")).ok());
        if let Some(token) = token {
            request = request.header("authorization", format!("Bearer {}", token.trim()));
        }
        client.build().new_agent().run(request.body(())?)
    }

    /// A file's metadata, if the hub has the file. It is in the hub's last response, which for a large
    /// file is a redirect to where it is stored.
    fn metadata(&self, file: &str) -> Result<Option<HeaderMap>, Error> {
        let mut path = self.path(file);
        for _ in 0..5 {
            let headers = match self.request("HEAD", &path) {
                Ok(response) => response.into_parts().0.headers,
                Err(ureq::Error::StatusCode(404)) => return Ok(None),
                Err(ureq::Error::StatusCode(401 | 403)) => return Err(self.unknown()),
                Err(error) => return Err(self.failed(file, error)),
            };
            match header(&headers, &["location"]).filter(|next| next.starts_with('/')) {
                Some(next) => path = next.into(),
                None => return Ok(Some(headers)),
            }
        }
        Err(self.failed(file, "too many redirects"))
    }

    /// Puts a file at `target`, unless it is there already; false if the model has no such file.
    pub fn fetch(&self, file: &str, target: &Path, staging: &Path) -> Result<bool, Error> {
        if target.is_file() {
            return Ok(true);
        }
        let Some(headers) = self.metadata(file)? else { return Ok(false) };
        let size = header(&headers, &["x-linked-size", "content-length"]);
        let size = size.and_then(|size| size.parse::<u64>().ok());
        // Only a large file's tag is its SHA-256.
        let tag = header(&headers, &["x-linked-etag", "etag"]).map(|tag| tag.trim_matches('"'));
        let failed = |cause: String| Failure::Content(self.failed(file, cause));
        write_atomically(target, staging, Path::is_file, |out| {
            let response = self.request("GET", &self.path(file));
            let mut body =
                response.map_err(|error| failed(error.to_string()))?.into_body().into_reader();
            let (mut digest, mut done, mut buffer) = (Context::new(&SHA256), 0, vec![0; 1 << 18]);
            while let count @ 1.. =
                body.read(&mut buffer).map_err(|error| failed(error.to_string()))?
            {
                digest.update(&buffer[..count]);
                out.write_all(&buffer[..count])?;
                done += count as u64;
                if let Some((report, total)) = REPORTER.get().zip(size) {
                    report(Progress { model: self.name, file, done, total });
                }
            }
            let digest = hex(digest.finish().as_ref());
            if size.is_some_and(|size| size != done)
                || tag.is_some_and(|tag| tag.len() == 64 && tag != digest)
            {
                return Err(failed("what came is not what the hub announced".into()));
            }
            Ok(())
        })?;
        Ok(true)
    }
}

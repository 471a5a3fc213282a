//! What the operator decides.

use std::net::SocketAddr;
use std::path::PathBuf;
use std::time::Duration;

/// What the operator decides.
#[derive(Clone)]
pub struct Settings {
    /// Where to listen. Any address but loopback needs a token.
    pub address: SocketAddr,
    /// What a request must give as its bearer token.
    pub token: Option<String>,
    /// Names besides `localhost` by which a server on loopback may be called, as through a proxy.
    pub hosts: Vec<String>,
    /// Trained models and generators. A request names one by its file's stem or its last name, and the
    /// first is the default.
    pub models: Vec<PathBuf>,
    /// The methods, options and metrics that requests may use with their default pretrained models.
    pub pretrained: Vec<String>,
    /// The `endpoint`, `verifier`, `translator`, `embedder` and `precision` for all requests.
    pub loading: gistmill::Options,
    /// The folder of WordNet's database, for METEOR and for models that need it.
    pub wordnet: Option<PathBuf>,
    /// The `data` folder of ROUGE-1.5.5.
    pub rouge_data: Option<PathBuf>,
    /// How many requests of one size are worked on at once.
    pub threads: usize,
    /// How many more may wait.
    pub queue: usize,
    /// The most bytes in a request's body.
    pub max_body: usize,
    /// The most bytes of text that a request may hold, once its files are read.
    pub max_text: usize,
    /// The most rows in a request.
    pub max_rows: usize,
    /// How long a body may take to arrive, and then its answer to be made.
    pub timeout: Duration,
}

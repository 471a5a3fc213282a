//! gistmill over HTTP: an API, and a page for readers.
//!
//! ```text
//! listen -> guard -> body -> lanes -> request -> api
//! ```
//!
//! A few threads do the network's work and never wait for a summary; the summaries are made in `lanes`,
//! by their work, so that a slow one holds up no quick one. A request may set only the options that
//! `openapi` declares, so it never names a path or an address. Nothing here writes a log.

mod admission;
mod api;
mod body;
mod error;
mod guard;
mod lanes;
mod listen;
mod metrics;
mod models;
mod openapi;
mod request;
mod response;
mod routes;
mod rows;
mod settings;

pub use error::StartError;
pub use listen::Server;
pub use settings::Settings;

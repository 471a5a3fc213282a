//! Readers: from a file to a [`Document`](gistmill_core::Document), and from a table to rows.
//!
//! There is a module for each format. A reader extracts the text and marks its boilerplate, so no later
//! stage knows formats. [`Reader::read`] looks at nothing but the bytes that it is given: no link,
//! entity or attachment in them opens a path or an address. [`walk`] and `Reader::fetch` do that, for
//! callers who ask. The only program that it starts is Tesseract, for the pixels of a scanned page.

#![cfg_attr(
    not(feature = "documents"),
    expect(dead_code, unused_imports, reason = "shared with those readers")
)]

mod captions;
mod css;
mod decode;
mod detect;
mod error;
#[cfg(feature = "fetch")]
mod fetch;
mod filter;
mod flow;
mod folder;
mod format;
mod guard;
pub mod limits;
pub mod markdown;
mod progress;
mod reader;
pub mod rows;
mod rst;
mod stream;
mod structure;
pub mod text;
mod time;

#[cfg(feature = "documents")]
mod compound;
#[cfg(feature = "documents")]
mod epub;
#[cfg(feature = "documents")]
mod html;
#[cfg(feature = "documents")]
mod mail;
#[cfg(feature = "documents")]
mod math;
#[cfg(feature = "documents")]
mod nesting;
#[cfg(feature = "documents")]
mod ocr;
#[cfg(feature = "documents")]
mod office;
#[cfg(feature = "documents")]
mod package;
#[cfg(feature = "documents")]
mod pdf;
#[cfg(feature = "documents")]
mod xml;

pub use decode::Encoding;
pub use error::{Error, ErrorKind};
#[cfg(feature = "fetch")]
pub use fetch::{FetchLimits, http_client};
pub use filter::Pages;
pub use folder::{Listing, walk};
pub use format::Format;
pub use guard::is_guarded;
pub use progress::Progress;
pub use reader::Reader;
pub use stream::{read_at_most, unpack};

//! Tests of the readers, on files that the tests write. They share one program, which keeps the build short.

mod captions;
#[cfg(feature = "documents")]
mod files;
mod harness;
mod markdown;
mod structure;
mod tables;

#[cfg(feature = "fetch")]
mod fetch;
#[cfg(feature = "documents")]
mod formats;
#[cfg(feature = "documents")]
mod grids;
#[cfg(feature = "documents")]
mod html;
#[cfg(feature = "documents")]
mod looks;
#[cfg(feature = "documents")]
mod mail;
#[cfg(feature = "documents")]
mod packages;
#[cfg(feature = "documents")]
mod pdf;

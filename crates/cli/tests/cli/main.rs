//! Tests that drive the real binary. They share one test program, which keeps the build short.

mod documented;
#[path = "../../../read/tests/read/files.rs"]
mod files;
mod harness;
mod hostile;
#[cfg(target_os = "linux")]
mod interrupted;
mod kinds;
#[cfg(target_os = "linux")]
mod linking;
mod train;

mod eval;
mod inputs;
mod llm;
mod manuals;
mod mock;
#[path = "../../../gistmill/tests/library/fuzz/mutator.rs"]
mod mutator;
mod pretrained;
mod pretrained_metrics;
mod score;
mod seq2seq;
mod streaming;
mod studies;
mod summarize;
mod syntax;
mod tables;

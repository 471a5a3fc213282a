//! Tests that drive the real binary. They share one test program, which keeps the build short.

mod documented;
mod harness;
mod kinds;
mod train;

mod eval;
mod inputs;
mod llm;
mod manuals;
mod mock;
mod pretrained;
mod pretrained_metrics;
mod score;
mod seq2seq;
mod streaming;
mod studies;
mod summarize;
mod syntax;
mod tables;

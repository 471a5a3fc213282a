//! Tests of the readers, on files that the tests write. They share one program, which keeps the build short.

mod aside;
mod harness;

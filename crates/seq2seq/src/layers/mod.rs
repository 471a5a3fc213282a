//! The layers that the networks are made of.
//!
//! Each costly layer has two forms that give the same numbers. The fused one, for the CPU, is a single
//! operation with its derivative written out. The other, for GPUs, is a few general operations.
//!
//! Every tensor is a matrix. A batch's sequences are packed end to end, a row for each word, so that no
//! work is spent on padding.

mod attention;
mod bidirectional;
mod cell;
mod dropout;
mod linear;
mod memory;
mod output;
mod parameter;

pub use attention::Attention;
pub use bidirectional::Bidirectional;
pub use cell::{Cell, CellKind};
pub use dropout::Dropout;
pub use linear::{Embedding, Linear};
pub use memory::{Memory, Segments};
pub use output::OutputLayer;
pub use parameter::{Init, Parameter, ParameterStore};

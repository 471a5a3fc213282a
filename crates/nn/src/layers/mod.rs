//! Layers. The small ones have their sizes in their types, and can be trained.

pub mod dense;
pub mod mlp;
pub mod recurrent;
#[cfg(feature = "gemm")]
pub mod transformer;

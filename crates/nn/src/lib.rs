//! The numerical kernels and neural network layers that all of gistmill's models are built from.
//!
//! A trained model must keep giving the same bytes, so the rounding of each function here is part of its
//! contract. Where two functions compute the same quantity with different rounding, each says which
//! models depend on it. Nothing here knows about text.

#[macro_use]
pub mod vector;

pub mod activation;
#[cfg(feature = "gemm")]
pub mod gemm;
pub mod layers;
pub mod matrix;
pub mod optimizer;
pub mod reduce;
#[cfg(feature = "gemm")]
pub mod softmax;

pub use matrix::Matrix;

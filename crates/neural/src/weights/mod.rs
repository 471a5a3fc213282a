//! A model's weights, in f32 or int8.

mod int8_cache;
mod linear;
mod loader;
mod table;
mod tensors;

pub use int8_cache::load_int8;
pub use loader::{Loader, Mode};
pub use table::EmbeddingTable;
pub use tensors::Tensors;

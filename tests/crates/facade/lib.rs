//! A crate that passes `ast-core` on to its users.

pub use ast_core as trees;

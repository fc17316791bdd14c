//! The macros other than `#[grammar]`.

pub mod ast_match;
pub mod lowering;
pub mod prune;

//! The macros other than `#[grammar]`.

pub mod ast_match;
pub mod in_place;
pub mod lowering;
pub mod prune;
pub mod template;
pub mod walk_field;

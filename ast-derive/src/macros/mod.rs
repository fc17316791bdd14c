//! The macros that know no grammar.

pub mod ast_match;
pub mod prune;

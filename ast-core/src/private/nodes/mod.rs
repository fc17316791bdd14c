//! What every grammar generates for its nodes, whichever APIs it asks for.
//!
//! Generated code implements `Held` for each node, `Member` for each choice that a node can stand in,
//! and `Shares` for metadata. Patterns, `ast_match!` and `with_meta_of` are written over those traits,
//! so they need not know the grammar. `Reach` tells a pass which fields it can skip.

pub(super) mod conversions;
pub mod list_macro;
pub(super) mod membership;
pub(super) mod metadata;
pub(super) mod reach;

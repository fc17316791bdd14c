//! Sizes past which a grammar is refused. The grammar reference lists them.

/// The most nodes and hooks in one grammar. `Reach` in `ast-core` has a bit for each.
pub const MAX_NODES: usize = 8192;
/// The most fields in one production.
pub const MAX_FIELDS: usize = 256;
/// How deep a field's type may nest, and how deep choices may nest in choices.
pub const MAX_NESTING: usize = 32;
/// The most types inside one field's type, with its aliases expanded.
pub const MAX_TYPE_PARTS: usize = 256;
/// The most distinct types of fields and uses of wrappers. Only a wrapper that holds itself with
/// ever larger arguments comes near it.
pub const MAX_SLOTS: usize = 65_536;
/// The most pairs of a choice and a node under it. Each pair has conversions in generated code.
pub const MAX_PAIRS: usize = 65_536;

pub fn too_deep() -> String {
    format!("this type is nested more than {MAX_NESTING} deep; move part of it into a struct")
}

//! The walks by value: `Transform`, `TryTransform` and `rewrite`.
//!
//! What a hook returns depends on where its node can stand: a statement that is only ever in lists may
//! become any number of statements. Generated code records the answer for each node in `Resolved`, runs
//! the hooks in `Step`, and calls `Arity` to chain hooks that return none, one or many nodes.

pub(super) mod arity;
pub(crate) mod boxing;
pub(crate) mod node_hooks;
pub(super) mod rewrite;

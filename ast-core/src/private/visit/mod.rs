//! The walks by reference: `Visit`, `VisitMut`, `Fold` and `for_each_mut`.
//!
//! For each node, generated code implements `Walk`, which runs its hooks, and `Children`, which enters
//! its fields. It calls `walk_list` and `walk_option` for the commonest fields, so that users do not
//! compile a loop for each. Observers use the same traits.

pub(super) mod flow;
pub(super) mod fold;
pub(super) mod for_each_mut;
pub(super) mod lists;
pub(super) mod walk;

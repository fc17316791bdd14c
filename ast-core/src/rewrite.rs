//! The types that `rewrite_to_fixed_point` takes from its rule and returns to its caller.

use core::fmt;

/// What a rule of [`rewrite_to_fixed_point`](crate::Transformable::rewrite_to_fixed_point) did.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Rewrite<N, Out = N> {
    /// The rule applied. It holds the replacement, of the type that the node's `post` hook returns.
    Changed(Out),
    /// The rule did not apply, and gives the node back.
    Unchanged(N),
}

/// The rules of [`rewrite_to_fixed_point`](crate::Transformable::rewrite_to_fixed_point) made
/// more changes than allowed.
#[non_exhaustive]
pub struct Unsettled<T> {
    /// The tree, after the change that passed the limit.
    pub tree: T,
    /// The number of changes that was allowed.
    pub limit: usize,
}

impl<T> fmt::Display for Unsettled<T> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "the rules did not settle within {} changes", self.limit)
    }
}

/// Leaves the tree out, since `unwrap` would print all of it.
impl<T> fmt::Debug for Unsettled<T> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Unsettled").field("limit", &self.limit).finish_non_exhaustive()
    }
}

impl<T> core::error::Error for Unsettled<T> {}

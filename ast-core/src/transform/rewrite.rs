//! Transforms written as one closure.

use core::fmt;

use super::step::{Out, Resolved, Unboxed};
use crate::__private::reach::{Grammar, Reach, Seeker};

#[diagnostic::on_unimplemented(
    message = "a `rewrite` closure cannot take `{Self}`",
    note = "take the choice that it stands in, and pick it out with `ast_match!`",
    note = "`rewrite` needs `transform` and `reflect` in `#[grammar(api(..))]`"
)]
#[doc(hidden)]
pub trait Rewritable<G, T, F>: Resolved<T, Form = Unboxed> {
    type Action;

    fn action(call: fn(&mut F, Self) -> Out<Self, T>) -> Self::Action;
}

pub fn seeker<G: Grammar, T, F, N: Rewritable<G, T, F>>(
    closure: F,
    call: fn(&mut F, N) -> Out<N, T>,
    top_down: bool,
) -> Seeker<F, N::Action> {
    let reach = const { &Reach::of_node(G::GRAPH, N::ID) };
    Seeker { closure, action: N::action(call), reach, top_down }
}

/// What a rule of [`rewrite_to_fixed_point`](crate::Transformable::rewrite_to_fixed_point) did.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Rewrite<N, Out = N> {
    /// The rule applied. This holds what the node's `post` hook would return.
    Changed(Out),
    /// No rule applied, and this is the node again.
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

/// A rule, and how often it has applied.
pub struct Counted<F> {
    pub rule: F,
    pub changes: usize,
    pub limit: usize,
}

//! Running the closure of a `rewrite` as a `Transform`.

use super::boxing::Unboxed;
use super::node_hooks::{Out, Resolved};
use crate::__private::{Grammar, Reach};

/// The closure of a `rewrite`, as a `Transform`. `Action` is a generated enum that says at which
/// node, and holds the function that calls the closure with such a node.
pub struct Rewriter<F, Action> {
    pub closure: F,
    pub action: Action,
    pub reach: &'static Reach,
    /// Whether the closure is called before the children rather than after.
    pub top_down: bool,
}

#[diagnostic::on_unimplemented(
    message = "a `rewrite` closure cannot take `{Self}`",
    note = "take the choice that it stands in, and pick it out with `ast_match!`",
    note = "to change a type of `hooks(..)`, use `for_each_mut`",
    note = "`rewrite` needs `transform` and `reflect` in `#[grammar(api(..))]`"
)]
#[doc(hidden)]
pub trait Rewritable<G, T, F>: Resolved<T, Passing = Unboxed> {
    const ID: usize;
    type Action;

    fn action(call: fn(&mut F, Self) -> Out<Self, T>) -> Self::Action;
}

pub fn rewriter<G: Grammar, T, F, N: Rewritable<G, T, F>>(
    closure: F,
    call: fn(&mut F, N) -> Out<N, T>,
    top_down: bool,
) -> Rewriter<F, N::Action> {
    let reach = const { &Reach::of_node(G::GRAPH, N::ID) };
    Rewriter { closure, action: N::action(call), reach, top_down }
}

/// A rule, and how often it has applied.
pub struct Counted<F> {
    pub rule: F,
    pub changes: usize,
    pub limit: usize,
}

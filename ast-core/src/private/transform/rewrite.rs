//! Running the closure of a `rewrite` as a `Transform`.

use super::boxing::Unboxed;
use super::node_hooks::{Out, Resolved};
use crate::__private::{Grammar, Reach};

/// The closure of a `rewrite`. Each grammar implements its `Transform` for this type.
pub struct Rewriter<F, Action> {
    pub closure: F,
    /// A generated enum. Its variant says which type of node the closure takes, and holds a
    /// function that calls the closure with such a node.
    pub action: Action,
    /// The nodes that can contain the closure's type of node. No other is entered.
    pub reach: &'static Reach,
    /// Whether the closure is called before the children rather than after.
    pub top_down: bool,
}

/// A node of the grammar `G` that the closure `F` of a `rewrite` can take. `T` is the type that
/// replaces it.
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

/// Makes the transform that runs `call(&mut closure, node)` on every `N`.
pub fn rewriter<G: Grammar, T, F, N: Rewritable<G, T, F>>(
    closure: F,
    call: fn(&mut F, N) -> Out<N, T>,
    top_down: bool,
) -> Rewriter<F, N::Action> {
    let reach = const { &Reach::of_node(G::GRAPH, N::ID) };
    Rewriter { closure, action: N::action(call), reach, top_down }
}

/// The rule of a `rewrite_to_fixed_point`, with the number of changes that it has made and may
/// make.
pub struct Counted<F> {
    pub rule: F,
    pub changes: usize,
    pub limit: usize,
}

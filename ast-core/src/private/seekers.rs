//! Closures run as passes: `for_each_mut` and `rewrite`.

use core::marker::PhantomData;

use super::reach::{Grammar, Reach};
use super::step::{Out, Resolved, Unboxed};

/// A grammar whose `VisitMut` offers each node to the closure of a `for_each_mut`.
#[doc(hidden)]
pub trait Offers: Grammar {
    /// An enum with a `&mut` to any node, or to any type of `hooks(..)`.
    type AnyMut<'a>
    where
        Self: 'a;
}

/// A type that `for_each_mut` can look for in the grammar `G`: a node, or a type of `hooks(..)`.
#[diagnostic::on_unimplemented(
    message = "`for_each_mut` cannot look for `{Self}`",
    note = "it looks for a node or a type of `hooks(..)`, in a grammar whose `api(..)` includes `visit_mut` and `reflect`"
)]
#[doc(hidden)]
pub trait Changeable<G: Offers> {
    /// Its place in the grammar's `Graph`.
    const ID: usize;

    /// The reference in `any`, if it is to a `Self`.
    fn from_any<'a>(any: G::AnyMut<'a>) -> Option<&'a mut Self>
    where
        G: 'a;
}

/// The closure of `for_each_mut`, as a `VisitMut`.
pub struct Changer<F, N>(F, PhantomData<fn(&mut N)>);

impl<F: FnMut(&mut N), N> Changer<F, N> {
    pub(crate) fn new(change: F) -> Self {
        Changer(change, PhantomData)
    }

    #[inline(always)]
    pub fn offer<'a, G: Offers + 'a>(&mut self, any: G::AnyMut<'a>)
    where
        N: Changeable<G> + 'a,
    {
        if let Some(node) = N::from_any(any) {
            (self.0)(node);
        }
    }

    #[inline(always)]
    pub fn enters<G: Offers>(id: usize) -> bool
    where
        N: Changeable<G>,
    {
        const { &Reach::of_node(G::GRAPH, N::ID) }.contains(id)
    }
}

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

//! Running the closure of a `for_each_mut` as a `VisitMut`.

use core::marker::PhantomData;

use crate::__private::{Grammar, Reach};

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
    /// The type's id in the grammar's `Graph`.
    const ID: usize;

    /// The reference in `any`, if it is to a `Self`.
    fn from_any<'a>(any: G::AnyMut<'a>) -> Option<&'a mut Self>
    where
        G: 'a;
}

/// The closure `F` of a `for_each_mut::<N>`. Each grammar implements its `VisitMut` for this type.
pub struct Changer<F, N>(F, PhantomData<fn(&mut N)>);

impl<F: FnMut(&mut N), N> Changer<F, N> {
    pub(crate) fn new(change: F) -> Self {
        Changer(change, PhantomData)
    }

    /// Calls the closure if `any` refers to an `N`.
    #[inline(always)]
    pub fn offer<'a, G: Offers + 'a>(&mut self, any: G::AnyMut<'a>)
    where
        N: Changeable<G> + 'a,
    {
        if let Some(node) = N::from_any(any) {
            (self.0)(node);
        }
    }

    /// Whether the node `id` is or can contain an `N`.
    #[inline(always)]
    pub fn enters<G: Offers>(id: usize) -> bool
    where
        N: Changeable<G>,
    {
        const { &Reach::of_node(G::GRAPH, N::ID) }.contains(id)
    }
}

//! Starting a visit, and stopping it early.

use crate::__private::roots::{MutableRoots, Roots, SharedRoots};
use crate::__private::{Changeable, Changer, Changing, Offers, Proceed, Visiting, Walk, WalkMut};
use crate::ensure_stack;

/// What a hook of `Visit` or `VisitMut` may return: `()`, `ControlFlow<B>` or `Result<(), E>`.
///
/// The first break or error ends the walk, and no further hook runs.
#[diagnostic::on_unimplemented(
    message = "a visitor's hooks cannot return `{Self}`",
    note = "they return `()`, `ControlFlow<B>` or `Result<(), E>`; to compute a value, keep it in the visitor or use `Fold`"
)]
pub trait Flow: Proceed {}

/// Starts a visit on a node, or on [containers](crate::Container) of nodes.
///
/// The type parameters are always inferred.
#[diagnostic::on_unimplemented(message = "`{Self}` is neither a node nor a container of nodes")]
pub trait Visitable<G, Via>: Roots<Via> {
    /// Walks the tree with an implementation of the grammar's `Visit`. `'ast` is `'this`, or the
    /// lifetime of the references in a container such as `Option<&N>`.
    #[inline]
    fn visit<'this, 'ast, V: ?Sized, R: Flow>(&'this self, visitor: &mut V) -> R
    where
        Self: SharedRoots<'this, 'ast, Via>,
        Self::Root: Walk<'ast, Visiting<G>, V, R>,
    {
        ensure_stack(move || first_stop(self.roots().map(|root| root.walk(visitor))))
    }

    /// Walks the tree with an implementation of the grammar's `VisitMut`.
    #[inline]
    fn visit_mut<V: ?Sized, R: Flow>(&mut self, visitor: &mut V) -> R
    where
        Self: MutableRoots<Via>,
        Self::Root: WalkMut<Changing<G>, V, R>,
    {
        ensure_stack(move || first_stop(self.roots_mut().map(|root| root.walk_mut(visitor))))
    }
}

impl<G, Via, T: Roots<Via> + ?Sized> Visitable<G, Via> for T {}

/// The mutable counterpart of [`Queryable::find_all`](crate::Queryable::find_all), on a node or on
/// containers of nodes. The trait's type parameters are always inferred.
pub trait QueryableMut<G, Via, F>: Roots<Via> {
    /// Calls `change` on every `N` in the tree, parents first, entering no field that cannot
    /// contain one.
    fn for_each_mut<N>(&mut self, change: F)
    where
        F: FnMut(&mut N),
        Self: MutableRoots<Via>,
        Self::Root: WalkMut<Changing<G>, Changer<F, N>, ()>,
        G: Offers,
        N: Changeable<G>,
    {
        self.visit_mut(&mut Changer::new(change));
    }
}

impl<G, Via, F, T: Roots<Via> + ?Sized> QueryableMut<G, Via, F> for T {}

#[inline]
fn first_stop<R: Flow>(mut results: impl Iterator<Item = R>) -> R {
    results.find(R::stops).unwrap_or(R::PROCEED)
}

//! Starting a visit, and stopping it early.

use core::any::{Any, type_name};

use crate::__private::in_place::{Change, Read, Seeks};
use crate::__private::metadata::Seeker;
use crate::__private::path::at_root;
use crate::__private::roots::{Rooted, Roots, Whole};
use crate::__private::{
    Changeable, Changer, Changing, Driver, Marker, Offers, Proceed, Visiting, guarded,
};

/// What a hook of `Visit` or `VisitMut` may return: `()`, `ControlFlow<B>` or `Result<(), E>`.
///
/// The first break or error ends the walk, and no further hook runs.
#[diagnostic::on_unimplemented(
    message = "a visitor's hooks cannot return `{Self}`",
    note = "they return `()`, `ControlFlow<B>` or `Result<(), E>`; to compute a value, keep it in the visitor or use `Fold`"
)]
pub trait Flow: Proceed {}

/// Starts a visit on a node, or on anything else that a field can be, such as a list of nodes.
///
/// The type parameters are always inferred.
#[diagnostic::on_unimplemented(message = "`{Self}` is neither a node nor a container of nodes")]
pub trait Visitable<G, Via>: Roots<Via> {
    /// Walks the tree with an implementation of the grammar's `Visit`.
    ///
    /// The visitor may keep references to nodes for as long as `self` is borrowed. If `self` holds
    /// references, as an `Option<&'a Expr>` does, it may keep them for `'a`.
    #[inline]
    fn visit<'this, V: ?Sized, R: Flow>(&'this self, visitor: &mut V) -> R
    where
        G: Marker<Grammar = Self::Grammar>,
        Whole<Self, Via>: Read<'this, Self, Visiting<G>, V, R>,
        Visiting<G>: Driver<V, R>,
    {
        Self::Grammar::check();
        guarded(Whole::<Self, Via>::READ, self, at_root(visitor, Visiting::<G>::trail).pass())
    }

    /// Walks the tree with an implementation of the grammar's `VisitMut`.
    #[inline]
    fn visit_mut<V: ?Sized, R: Flow>(&mut self, visitor: &mut V) -> R
    where
        Self: Roots<Via, Grammar = G>,
        G: Rooted,
        Whole<Self, Via>: Change<Self, Changing<G>, V, R>,
        Changing<G>: Driver<V, R>,
    {
        Self::Grammar::check();
        guarded(Whole::<Self, Via>::CHANGE, self, at_root(visitor, Changing::<G>::trail).pass())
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
        Self: Roots<Via, Grammar = G>,
        Whole<Self, Via>: Change<Self, Changing<G>, Changer<F, N>, ()>,
        Changing<G>: Driver<Changer<F, N>, ()>,
        G: Offers + Rooted,
        N: Changeable<G>,
    {
        Visitable::<G, Via>::visit_mut(self, &mut Changer::new(change));
    }

    /// Calls `change` on all metadata of the type `M`, in a grammar with `api(reflect_mut)`.
    ///
    /// It reaches the metadata of nodes and of wrappers, in the order of the fields. It also goes into
    /// metadata that is a container or a tuple, such as an `Option<M>`.
    ///
    /// # Panics
    ///
    /// If no tree of this type could hold such metadata.
    #[track_caller]
    fn for_each_meta<M: Any>(&mut self, change: F)
    where
        F: FnMut(&mut M),
        Self: Roots<Via, Grammar = G>,
        Whole<Self, Via>: Seeks<G, Self>,
    {
        assert!(
            Seeker::run(self, Whole::<Self, Via>::SEEK, change),
            "`for_each_meta` can never find a `{}` in a `{}`; give the closure the type of a field \
             of `meta(..)` or of one marked `#[ast(meta)]`",
            type_name::<M>(),
            type_name::<Self>(),
        );
    }
}

impl<G, Via, F, T: Roots<Via> + ?Sized> QueryableMut<G, Via, F> for T {}

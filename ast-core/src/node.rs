//! What every node can do.

use core::convert::Infallible;

use crate::__private::in_place::{Mapping, Rebuilding};
use crate::__private::path::at_root;
use crate::__private::transform::boxing::MaybeBoxed;
use crate::__private::transform::node_hooks::{Fallible, Out, Plain, Step, argument, children_of};
use crate::__private::{
    ALL_FIELDS, Changing, ChildrenMutOf, ChildrenOf, Folds, Held, Shares, Visiting, Walk, WalkMut,
    guarded,
};
use crate::{Flow, Pattern};

/// A production or a choice of some grammar. The macros implement it; do not implement it by hand.
///
/// The type parameters of these methods are always inferred.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a node of a grammar",
    note = "nodes are the structs of a `#[grammar]` module, and the enums that mention a node"
)]
pub trait Node: Held + Sized {
    /// Whether the node fits `pattern`. A pattern for `Add` also matches an `Expr` that holds an
    /// `Add`.
    ///
    /// The pattern's captures are cleared first, and stay empty if it does not match.
    #[inline]
    fn matches<'t>(&'t self, pattern: impl Pattern<'t, Self>) -> bool {
        pattern.clear();
        pattern.test(self, &mut || true)
    }

    /// Returns this node with a copy of the metadata of `other`. Only the fields that
    /// `#[grammar(meta(..))]` gives to every production are copied.
    #[inline]
    #[must_use]
    fn with_meta_of<M>(mut self, other: &impl Shares<M>) -> Self
    where
        Self: Shares<M>,
    {
        self.set_shared(other.shared());
        self
    }

    /// Visits the children: the default body of a `children_*` method of `Visit`.
    #[inline]
    fn visit_children<'ast, G, V: ?Sized, R: Flow>(&'ast self, visitor: &mut V) -> R
    where
        Self: Walk<'ast, Visiting<G>, V, R>,
        Self::Origin: ChildrenOf<'ast, Self, Visiting<G>, V, R>,
    {
        guarded(Self::Origin::WALK, self, visitor)
    }

    /// Visits the children: the default body of a `children_*` method of `VisitMut`.
    #[inline]
    fn visit_children_mut<G, V: ?Sized, R: Flow>(&mut self, visitor: &mut V) -> R
    where
        Self: WalkMut<Changing<G>, V, R>,
        Self::Origin: ChildrenMutOf<Self, Changing<G>, V, R>,
    {
        guarded(Self::Origin::WALK, self, visitor)
    }

    /// Computes a result from the results of the children, with an implementation of `Fold`.
    #[inline]
    fn fold<'ast, G, F>(&'ast self, folder: &mut F) -> <Self as Folds<'ast, G, F>>::Output
    where
        Self: Folds<'ast, G, F>,
    {
        self.fold_node(folder)
    }
}

/// The steps of a transform, to run by hand in a hook. They take a node, boxed or not.
///
/// The type parameters are always inferred.
pub trait Steps<Via>: MaybeBoxed<Via> {
    /// Transforms the children: the default body of a `children_*` method of `Transform`.
    #[inline]
    #[must_use]
    fn transform_children<G, T, V: ?Sized>(self, transformer: &mut V) -> Self
    where
        Self::Node: Step<G, T, V, Plain>,
    {
        let Ok(node) = children_of::<ALL_FIELDS, _, Via, G, T, V, Plain>(self, transformer);
        node
    }

    /// Transforms the children: the default body of a `children_*` method of `TryTransform`.
    ///
    /// # Errors
    ///
    /// The first error of a hook.
    #[inline]
    fn try_transform_children<G, T, V: ?Sized, E>(self, transformer: &mut V) -> Result<Self, E>
    where
        Self::Node: Step<G, T, V, Fallible<E>>,
    {
        children_of::<ALL_FIELDS, _, Via, G, T, V, Fallible<E>>(self, transformer)
    }

    /// Runs the node's `pre` hooks. A transform does not run them again on what a `pre` hook
    /// returns, so call this on a replacement that they should see too.
    #[inline]
    #[must_use]
    fn pre_transform<G, T, V: ?Sized>(self, transformer: &mut V) -> Out<Self::Node, T>
    where
        Self::Node: Step<G, T, V, Plain>,
        Rebuilding<G, Plain>: Mapping<V, Infallible>,
    {
        let mut scope = at_root(transformer, Rebuilding::<G, Plain>::trail);
        crate::ensure_stack(|| {
            <Self::Node>::hooks::<false>(argument::<Self, Via, T>(self), scope.pass())
        })
    }

    /// Runs the node's `pre` hooks of a `TryTransform`.
    ///
    /// # Errors
    ///
    /// The first error of a hook.
    #[inline]
    fn try_pre_transform<G, T, V: ?Sized, E>(
        self,
        transformer: &mut V,
    ) -> Result<Out<Self::Node, T>, E>
    where
        Self::Node: Step<G, T, V, Fallible<E>>,
        Rebuilding<G, Fallible<E>>: Mapping<V, E>,
    {
        let mut scope = at_root(transformer, Rebuilding::<G, Fallible<E>>::trail);
        crate::ensure_stack(|| {
            <Self::Node>::hooks::<false>(argument::<Self, Via, T>(self), scope.pass())
        })
    }
}

impl<Via, H: MaybeBoxed<Via>> Steps<Via> for H {}

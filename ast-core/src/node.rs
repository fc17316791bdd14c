//! What every node can do.

use alloc::boxed::Box;

use crate::Subtree;
use crate::pattern::Pattern;
use crate::transform::step::{Fallible, Holder, Out, Plain, Step, argument, children_of};
use crate::visit::{Flow, Walk, WalkMut};

/// A production or a choice of some grammar. Only [`grammar`](crate::grammar) implements it.
///
/// The type parameters of these methods are always inferred.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a node of a grammar",
    note = "nodes are the structs of a `#[grammar]` module, and the enums that mention a node"
)]
pub trait Node: Held + Sized {
    /// The node's place in its grammar's `Graph`.
    #[doc(hidden)]
    const ID: usize;

    /// Whether the node fits `pattern`, seen through any choices. Captures are cleared first, and
    /// stay empty if it does not.
    #[inline]
    fn matches<'t>(&'t self, pattern: impl Pattern<'t, Self>) -> bool {
        pattern.clear();
        pattern.test(self, &mut || true)
    }

    /// This node with the metadata of `other`, for the fields of `#[grammar(meta(..))]`.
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
        Self: Walk<'ast, G, V, R>,
    {
        crate::ensure_stack(move || self.walk_children(visitor))
    }

    /// Visits the children: the default body of a `children_*` method of `VisitMut`.
    #[inline]
    fn visit_children_mut<G, V: ?Sized, R: Flow>(&mut self, visitor: &mut V) -> R
    where
        Self: WalkMut<G, V, R>,
    {
        crate::ensure_stack(move || self.walk_children_mut(visitor))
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
pub trait Steps<Via>: Holder<Via> {
    /// Transforms the children: the default body of a `children_*` method of `Transform`.
    #[inline]
    #[must_use]
    fn transform_children<G, T, V: ?Sized>(self, transformer: &mut V) -> Self
    where
        Self::Node: Step<G, T, V, Plain>,
    {
        let Ok(node) = children_of::<_, Via, G, T, V, Plain>(self, transformer);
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
        children_of::<_, Via, G, T, V, Fallible<E>>(self, transformer)
    }

    /// Runs the node's `pre` hooks, for a `pre` hook that wants its result seen.
    #[inline]
    #[must_use]
    fn pre_transform<G, T, V: ?Sized>(self, transformer: &mut V) -> Out<Self::Node, T>
    where
        Self::Node: Step<G, T, V, Plain>,
    {
        crate::ensure_stack(|| {
            <Self::Node>::hooks::<false>(argument::<Self, Via, T>(self), transformer)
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
    {
        crate::ensure_stack(|| {
            <Self::Node>::hooks::<false>(argument::<Self, Via, T>(self), transformer)
        })
    }
}

impl<Via, H: Holder<Via>> Steps<Via> for H {}

/// A node, boxed or not. It has no parameter, so that blanket impls over it are coherent.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a node of a grammar",
    note = "a list becomes a `Splice` only if it holds exactly the splice's type: convert each item with `.into()`"
)]
#[doc(hidden)]
pub trait Held {
    type Content;
}

impl<N: Node> Held for Box<N> {
    type Content = N;
}

impl<N: Node> Held for Subtree<N> {
    type Content = N;
}

/// A node, boxed or not, of a grammar whose shared metadata is the tuple `M`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no metadata to carry over",
    note = "`with_meta_of` takes two nodes of one grammar, and clones the fields of `#[grammar(meta(..))]`"
)]
#[doc(hidden)]
pub trait Shares<M> {
    fn shared(&self) -> M;
    fn set_shared(&mut self, shared: M);
}

macro_rules! shares_through {
    ($($pointer:ident)*) => {$(
        impl<M, N: Shares<M>> Shares<M> for $pointer<N> {
            #[inline]
            fn shared(&self) -> M {
                N::shared(self)
            }

            #[inline]
            fn set_shared(&mut self, shared: M) {
                N::set_shared(self, shared);
            }
        }
    )*};
}
shares_through!(Box Subtree);

/// `Self` is `C`, or can stand in it through choices.
#[diagnostic::on_unimplemented(
    message = "`{Self}` can never stand where the grammar has `{C}`",
    label = "expected `{C}`, or a node under it"
)]
#[doc(hidden)]
pub trait Member<C> {
    /// `get(choice).map_or(other, found)`, without the test for null that an `Option` leaves in
    /// generic code, where it doubles the cost of a pattern.
    fn narrow<'a, R>(choice: &'a C, other: R, found: impl FnOnce(&'a Self) -> R) -> R
    where
        Self: 'a;

    /// This and `narrow` are always inlined, so that rustc removes that test from other callers.
    #[inline(always)]
    fn get(choice: &C) -> Option<&Self> {
        Self::narrow(choice, None, Some)
    }

    #[inline(always)]
    fn is(choice: &C) -> bool {
        Self::get(choice).is_some()
    }

    fn get_mut(choice: &mut C) -> Option<&mut Self>;
}

#[diagnostic::do_not_recommend]
impl<T> Member<T> for T {
    #[inline]
    fn narrow<'a, R>(this: &'a T, _: R, found: impl FnOnce(&'a T) -> R) -> R
    where
        T: 'a,
    {
        found(this)
    }

    #[inline]
    fn get_mut(this: &mut T) -> Option<&mut T> {
        Some(this)
    }
}

#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be folded",
    note = "`Fold` is generated on request: add `fold` to `#[grammar(api(..))]`"
)]
#[doc(hidden)]
pub trait Folds<'ast, G, F> {
    type Output;

    fn fold_node(&'ast self, folder: &mut F) -> Self::Output;
}

/// A choice that `Held` can stand in by several routes. `Held` is a choice, or the `Subtree` of a
/// production.
#[doc(hidden)]
pub trait Narrow<Held>: Sized {
    fn narrow(self) -> Result<Held, Self>;
}

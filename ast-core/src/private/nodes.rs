//! How the nodes of a grammar relate to their boxes, choices and metadata.

use alloc::boxed::Box;

use crate::{Node, Splice, Subtree};

/// A node, boxed or not. It has no parameter, so that blanket impls over it are coherent.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a node of a grammar",
    note = "a list becomes a `Splice` only if it holds exactly the splice's type: convert each item with `.into()`"
)]
#[doc(hidden)]
pub trait Held {
    type Content;
    /// Whether the node is declared in a module or in place.
    type Origin;
}

impl<N: Node> Held for Box<N> {
    type Content = N;
    type Origin = N::Origin;
}

impl<N: Node> Held for Subtree<N> {
    type Content = N;
    type Origin = N::Origin;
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

/// `Subtree::from`, without a choice of impls for the user's compiler to make.
#[inline]
pub fn subtree<T>(boxed: Box<T>) -> Subtree<T> {
    Subtree::from(boxed)
}

/// `Subtree::into_box`. For a method, or a path through a type, rustc searches every trait in scope,
/// and those of a large grammar have thousands of hooks.
#[inline]
pub fn unsubtree<T>(subtree: Subtree<T>) -> Box<T> {
    subtree.into_box()
}

/// `Subtree::new`, for the same reason.
#[inline]
pub fn new_subtree<T>(node: T) -> Subtree<T> {
    Subtree::new(node)
}

/// The end of a `try_from` to a production.
#[inline]
pub fn opened<T, C>(found: Result<Subtree<T>, C>) -> Result<T, C> {
    found.map(Subtree::into_inner)
}

/// A splice of one element.
#[inline]
pub fn one<T>(item: T) -> Splice<T> {
    Splice::one(item)
}

//! Which types are nodes, and which nodes can stand in which choices.

use alloc::boxed::Box;

use crate::{Node, Subtree};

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

/// A choice that `Held` can stand in by several routes. `Held` is a choice, or the `Subtree` of a
/// production.
#[doc(hidden)]
pub trait Narrow<Target>: Sized {
    fn narrow(self) -> Result<Target, Self>;
}

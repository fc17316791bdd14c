//! Which types are nodes, and which nodes can stand in which choices.

use alloc::boxed::Box;

use crate::{Node, Subtree};

/// A node, or a `Box` or `Subtree` of one.
///
/// The trait has no type parameter, so no other crate can implement it for a `Vec`. Splices rely on
/// that: their `From<N: Held>` would otherwise overlap with their `From<Vec<T>>`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a node of a grammar",
    note = "a list becomes a `Splice` only if it holds exactly the splice's type: convert each item with `.into()`"
)]
#[doc(hidden)]
pub trait Held {
    /// The node without its box.
    type Content;
    /// Says how to reach the node's children: `Declared` if a grammar's module declares the node,
    /// and another type if it has `#[derive(Node)]`.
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

/// `Self` can stand where the grammar has a `C`. `Add` is a `Member<Expr>` if `Expr` has it as a
/// variant, directly or through other choices. Every type is also a member of itself.
#[diagnostic::on_unimplemented(
    message = "`{Self}` can never stand where the grammar has `{C}`",
    label = "expected `{C}`, or a node under it"
)]
#[doc(hidden)]
pub trait Member<C> {
    /// Calls `found` if `choice` holds a `Self`, and otherwise returns `other`.
    ///
    /// `get(choice).map_or(other, found)` would do the same, but in generic code the `Option`
    /// leaves a test for null behind, which doubles the cost of a pattern.
    fn narrow<'a, R>(choice: &'a C, other: R, found: impl FnOnce(&'a Self) -> R) -> R
    where
        Self: 'a;

    /// The `Self` that `choice` holds, if any. It is always inlined, so that rustc can remove the
    /// `Option`'s test for null in the caller.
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

/// Takes a `Target` out of an owned choice, or gives the choice back. `Target` is a choice, or the
/// `Subtree` of a production.
///
/// It is generated where several routes lead to one node, such as `Expr::Var` and
/// `Expr::Place(Place::Var)`. Each impl takes one step, so the code does not grow with the number
/// of routes.
#[doc(hidden)]
pub trait Narrow<Target>: Sized {
    fn narrow(self) -> Result<Target, Self>;
}

//! Methods of `Subtree` and `Splice` as free functions, which are cheaper for the user to compile.
//!
//! To resolve a method, or a path through a type, rustc searches every trait in scope, and the traits
//! of a large grammar have thousands of hooks. A free function needs no search.

use alloc::boxed::Box;

use crate::{Splice, Subtree};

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

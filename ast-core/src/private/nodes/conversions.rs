//! Methods of `Subtree` and `Splice` as free functions, which are cheaper for the user to compile.
//!
//! To resolve a method, or a path through a type, rustc searches every trait in scope, and the traits
//! of a large grammar have thousands of hooks. A free function needs no search.

use alloc::boxed::Box;

use crate::{Splice, Subtree};

/// Calls `Subtree::from` on a box.
#[inline]
pub fn subtree<T>(boxed: Box<T>) -> Subtree<T> {
    Subtree::from(boxed)
}

/// Calls `Subtree::into_box`.
#[inline]
pub fn unsubtree<T>(subtree: Subtree<T>) -> Box<T> {
    subtree.into_box()
}

/// Calls `Subtree::new`.
#[inline]
pub fn new_subtree<T>(node: T) -> Subtree<T> {
    Subtree::new(node)
}

/// Unboxes the production that a generated `TryFrom`, such as `Add::try_from(expr)`, has found.
#[inline]
pub fn opened<T, C>(found: Result<Subtree<T>, C>) -> Result<T, C> {
    found.map(Subtree::into_inner)
}

/// A splice of one element.
#[inline]
pub fn one<T>(item: T) -> Splice<T> {
    Splice::one(item)
}

//! Equality that ignores metadata.

use crate::__private::SameContent;
use crate::__private::roots::{Behind, Inside, Itself, Roots};
use crate::Node;

/// Compares two nodes, or two lists or options of nodes. `Via` is always inferred.
pub trait Comparable<Via>: Roots<Via> {
    /// Like `==`, but ignores metadata and compares floats by their bits.
    ///
    /// A node that has a `content_eq` of its own is compared by that. So is one with a `PartialEq`
    /// of its own, if no metadata lies in or under it.
    #[inline]
    fn content_eq(&self, other: &Self) -> bool
    where
        Self: SameContent<Via>,
    {
        self.same_content(other)
    }
}

// Not for every container: a `Box<N>` has to deref, so that it can be compared with a plain `N`.
impl<N: Node> Comparable<Itself> for N {}
impl<Via, T: Roots<Via>> Comparable<Inside<Via>> for [T] {}
impl<Via, T: Roots<Via>> Comparable<Inside<Via>> for Option<T> {}
impl<Via, T> Comparable<Behind<Via>> for [T] where Self: Roots<Behind<Via>> {}
impl<Via, T> Comparable<Behind<Via>> for Option<T> where Self: Roots<Behind<Via>> {}

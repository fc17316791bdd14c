//! Equality that ignores metadata.

use core::hash::{Hash, Hasher};

use crate::__private::{
    AsNode, ContentEq, ContentHash, Digest, InItems, InReferences, SameContent,
};
use crate::Node;

/// Compares two nodes, or two lists or options of nodes. `Via` is always inferred.
pub trait Comparable<Via> {
    /// Like `==`, but ignores metadata and compares floats by their bits.
    ///
    /// If you write an inherent `content_eq` for a node, that node is compared with it. If you
    /// write a `PartialEq` for a node, that is used too, unless the node or a node under it has
    /// metadata.
    #[inline]
    fn content_eq(&self, other: &Self) -> bool
    where
        Self: SameContent<Via>,
    {
        self.same_content(other)
    }
}

// `Comparable` is not implemented for every container. If `Box<N>` had it,
// `boxed.content_eq(&node)` would demand a second box, instead of dereferencing to compare two
// `N`s.
impl<N: Node> Comparable<AsNode> for N {}
impl<Via, T> Comparable<InItems<Via>> for [T] where Self: SameContent<InItems<Via>> {}
impl<Via, T> Comparable<InItems<Via>> for Option<T> where Self: SameContent<InItems<Via>> {}
impl<Via, T> Comparable<InReferences<Via>> for [T] where Self: SameContent<InReferences<Via>> {}
impl<Via, T> Comparable<InReferences<Via>> for Option<T> where Self: SameContent<InReferences<Via>> {}

/// A node, or a `&` to one, that is `Eq` and `Hash` by [`content_eq`](Comparable::content_eq). The
/// grammar needs `content_hash` in `api(..)`.
///
/// ```
/// use std::collections::HashSet;
/// use ast_core::ByContent;
///
/// #[ast_core::grammar(api(default, content_hash), meta(line: u32))]
/// mod calc {
///     pub enum Expr { Add(Expr, Expr), Num(f64) }
/// }
/// use calc::*;
///
/// let roots = [Num::new(0.5).with_line(1), Num::new(0.5).with_line(2)];
/// assert_eq!(HashSet::from(roots.map(ByContent)).len(), 1);
/// ```
///
/// Each hash walks the whole subtree. To find what is repeated inside one tree, use
/// [`repeats`](crate::Queryable::repeats), which walks it once.
///
/// Every value in the tree needs `Hash`, though floats are hashed by their bits. A node for which
/// you wrote a `PartialEq` needs a `Hash` to match. If you wrote a `content_eq` for a node, only
/// its kind is hashed. The order of the items in your own container counts only if it sets
/// [`IS_ORDERED`](crate::Container::IS_ORDERED).
#[derive(Clone, Copy, Debug)]
pub struct ByContent<N>(pub N);

impl<N: ContentHash<Node: ContentEq>> PartialEq for ByContent<N> {
    fn eq(&self, other: &Self) -> bool {
        self.0.node().same(other.0.node())
    }
}

impl<N: ContentHash<Node: ContentEq>> Eq for ByContent<N> {}

impl<N: ContentHash> Hash for ByContent<N> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.hash_content(&mut Digest::new(state));
    }
}

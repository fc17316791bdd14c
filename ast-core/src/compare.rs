//! Equality that ignores metadata.

use crate::pattern::marker::{Boxed, Custom, Items, OnNode, OnText, OnValue};
use crate::visit::{Inside, Itself, Roots};
use crate::{Container, Node, Subtree};

/// Compares two nodes, or two lists or options of nodes. `Via` is always inferred.
pub trait Comparable<Via>: Roots<Via> {
    /// Like `==`, but ignores metadata.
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

pub trait SameContent<Via> {
    fn same_content(&self, other: &Self) -> bool;
}

impl<N: Node + ContentEq> SameContent<Itself> for N {
    #[inline]
    fn same_content(&self, other: &Self) -> bool {
        self.same(other)
    }
}

impl<Via, C: Container<Item: SameContent<Via>> + ?Sized> SameContent<Inside<Via>> for C {
    fn same_content(&self, other: &Self) -> bool {
        self.eq_by(other, SameContent::same_content)
    }
}

/// `M` says which parts of the type are nodes; the impls for `OnNode` are generated.
#[diagnostic::on_unimplemented(
    message = "the content of `{Self}` cannot be compared",
    note = "`content_eq` needs a grammar that keeps `PartialEq`, and has `patterns` or `reflect` in `api(..)`"
)]
#[doc(hidden)]
pub trait ContentEq<M = OnNode> {
    fn same(&self, other: &Self) -> bool;
}

#[inline]
pub fn same_subtrees<N: ContentEq>(left: &Subtree<N>, right: &Subtree<N>) -> bool {
    N::same(left, right)
}

#[inline]
pub fn same_items<C: Container<Item: ContentEq>>(left: &C, right: &C) -> bool {
    left.eq_by(right, |left, right| left.same(right))
}

macro_rules! by_equality {
    ($($marker:ident)*) => {$(
        impl<T: PartialEq> ContentEq<$marker> for T {
            #[inline]
            fn same(&self, other: &Self) -> bool {
                self == other
            }
        }
    )*};
}
by_equality!(OnValue OnText);

macro_rules! by_items {
    ($($marker:ident)*) => {$(
        impl<M, C: Container<Item: ContentEq<M>>> ContentEq<$marker<M>> for C {
            fn same(&self, other: &Self) -> bool {
                self.eq_by(other, ContentEq::same)
            }
        }
    )*};
}
by_items!(Items Custom);

impl<M, P: core::ops::Deref<Target: ContentEq<M>>> ContentEq<Boxed<M>> for P {
    fn same(&self, other: &Self) -> bool {
        (**self).same(other)
    }
}

macro_rules! by_elements {
    ($($index:tt $pattern:ident $element:ident $marker:ident)*) => {
        impl<$($marker, $element: ContentEq<$marker>),*> ContentEq<($($marker,)*)> for ($($element,)*) {
            fn same(&self, other: &Self) -> bool {
                $(self.$index.same(&other.$index))&&*
            }
        }
    };
}
crate::pattern::for_each_tuple!(by_elements);

//! Equality that ignores metadata.

use alloc::vec::Vec;

use crate::pattern::marker::{Boxed, Custom, Items, OnNode, OnText, OnValue};
use crate::{Container, Subtree};

/// `M` says which parts of the type are nodes; the impls for `OnNode` are generated.
#[diagnostic::on_unimplemented(
    message = "the content of `{Self}` cannot be compared",
    note = "`content_eq` needs a grammar that keeps `PartialEq`"
)]
pub trait ContentEq<M> {
    fn same(&self, other: &Self) -> bool;
}

#[inline]
pub fn same_subtrees<N: ContentEq<OnNode>>(left: &Subtree<N>, right: &Subtree<N>) -> bool {
    N::same(left, right)
}

#[inline]
pub fn same_options<N: ContentEq<OnNode>>(left: &Option<N>, right: &Option<N>) -> bool {
    match (left, right) {
        (Some(left), Some(right)) => left.same(right),
        _ => left.is_none() && right.is_none(),
    }
}

#[inline]
#[allow(clippy::ptr_arg, reason = "a coercion would be compiled at every field")]
pub fn same_lists<N: ContentEq<OnNode>>(left: &Vec<N>, right: &Vec<N>) -> bool {
    if left.len() != right.len() {
        return false;
    }
    for (left, right) in left.iter().zip(right) {
        if !left.same(right) {
            return false;
        }
    }
    true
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

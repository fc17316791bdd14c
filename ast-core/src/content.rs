//! Equality that ignores metadata.

use crate::Container;
use crate::pattern::marker::{Boxed, Custom, Items, OnText, OnValue};

/// `M` says which parts of the type are nodes; the impls for `OnNode` are generated.
#[diagnostic::on_unimplemented(
    message = "the content of `{Self}` cannot be compared",
    note = "`content_eq` needs a grammar that keeps `PartialEq`"
)]
pub trait ContentEq<M> {
    fn same(&self, other: &Self) -> bool;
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

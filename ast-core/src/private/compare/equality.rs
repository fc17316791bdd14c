//! Comparing content: nodes, containers of them, and values.

use core::ops::Deref;
use core::ptr;

use crate::__private::roots::Reference;
use crate::__private::{
    Boxed, ByContainer, ByEq, BySlot, Custom, Items, OnNode, OnText, OnValue, Sliced,
};
use crate::raw::float_bits;
use crate::{Container, Node, Subtree};

/// The `Via` of [`SameContent`] for a node.
pub struct AsNode;
/// The `Via` for a container, such as `Vec<Expr>`.
pub struct InItems<Via>(Via);
/// The `Via` for a container of references, such as `Option<&Expr>`.
pub struct InReferences<Via>(Via);

/// What a user can call `content_eq` on: a node, or containers of nodes or of references to them.
pub trait SameContent<Via> {
    fn same_content(&self, other: &Self) -> bool;
}

impl<N: Node + ContentEq> SameContent<AsNode> for N {
    #[inline]
    fn same_content(&self, other: &Self) -> bool {
        self.same(other)
    }
}

impl<Via, C: Container<Item: SameContent<Via>> + ?Sized> SameContent<InItems<Via>> for C {
    fn same_content(&self, other: &Self) -> bool {
        self.eq_by(other, SameContent::same_content)
    }
}

impl<Via, C> SameContent<InReferences<Via>> for C
where
    C: Container<Item: Reference<Target: SameContent<Via>>> + ?Sized,
{
    fn same_content(&self, other: &Self) -> bool {
        self.eq_by(other, |left, right| (**left).same_content(right))
    }
}

/// Implemented by a slot, to compare the content of two fields of type `T`.
pub trait Same<T: ?Sized> {
    fn same(left: &T, right: &T) -> bool;
}

/// Compares content: like `==`, but without metadata, and with floats by their bits.
///
/// The marker `M` says which parts of the type are nodes. The impls for `OnNode` are generated, and
/// the others are in this file.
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

#[inline]
pub fn same_slices<P: Deref<Target = [T]>, T>(
    left: &P,
    right: &P,
    same: impl FnMut(&T, &T) -> bool,
) -> bool {
    is_shared(left, right) || (**left).eq_by(right, same)
}

#[inline]
pub fn same_primitives<T: PartialEq>(left: &T, right: &T) -> bool {
    ContentEq::<ByEq>::same(left, right)
}

/// Whether two pointers lead to one place, so that what is there need not be compared.
#[inline]
pub fn is_shared<P: Deref>(left: &P, right: &P) -> bool {
    ptr::eq(&**left, &**right)
}

/// Runs `own`, which compares two nodes with the user's `==` or `content_eq`. Returns `None` if the
/// caller has to compare their fields instead.
///
/// Users often write `==` as a call to the generated `content_eq`, which would call `==` again,
/// forever. So a thread-local notes the pair being compared, and a nested call for the same pair
/// returns `None`. Without `std` there is no thread-local, and `own` always runs.
#[inline]
pub fn by_user<N>(
    id: usize,
    left: &N,
    right: &N,
    own: impl FnOnce() -> Option<bool>,
) -> Option<bool> {
    #[cfg(feature = "std")]
    {
        use core::cell::Cell;

        /// The id of a type of node, and the addresses of two such nodes, lowest first.
        type Pair = (usize, usize, usize);
        std::thread_local!(static COMPARING: Cell<Option<Pair>> = const { Cell::new(None) });

        struct Restore(Option<Pair>);
        impl Drop for Restore {
            fn drop(&mut self) {
                COMPARING.set(self.0);
            }
        }

        let (left, right) = (ptr::from_ref(left).addr(), ptr::from_ref(right).addr());
        let pair = Some((id, left.min(right), left.max(right)));
        let outer = Restore(COMPARING.replace(pair));
        if outer.0 == pair { None } else { own() }
    }
    #[cfg(not(feature = "std"))]
    {
        let _ = (id, left, right);
        own()
    }
}

impl<T: PartialEq + ?Sized> ContentEq<ByEq> for T {
    #[inline]
    fn same(&self, other: &Self) -> bool {
        float_bits(self).map_or_else(|| self == other, |bits| Some(bits) == float_bits(other))
    }
}

impl<T: PartialEq> ContentEq<OnText> for T {
    #[inline]
    fn same(&self, other: &Self) -> bool {
        self == other
    }
}

impl<M, T: ContentEq<M> + ?Sized> ContentEq<OnValue<M>> for T {
    #[inline]
    fn same(&self, other: &Self) -> bool {
        ContentEq::<M>::same(self, other)
    }
}

impl<M, C: Container<Item: ContentEq<M>> + ?Sized> ContentEq<Items<M>> for C {
    fn same(&self, other: &Self) -> bool {
        self.eq_by(other, ContentEq::same)
    }
}

impl<M, P: Deref<Target = [T]>, T: ContentEq<M>> ContentEq<Sliced<M>> for P {
    fn same(&self, other: &Self) -> bool {
        same_slices(self, other, ContentEq::same)
    }
}

impl<M, C: ContentEq<Items<M>>> ContentEq<Custom<M, ByContainer>> for C {
    fn same(&self, other: &Self) -> bool {
        ContentEq::<Items<M>>::same(self, other)
    }
}

impl<M, S: Same<T>, Item, T> ContentEq<Custom<M, BySlot<S, Item>>> for T {
    fn same(&self, other: &Self) -> bool {
        S::same(self, other)
    }
}

impl<M, P: Deref<Target: ContentEq<M>>> ContentEq<Boxed<M>> for P {
    fn same(&self, other: &Self) -> bool {
        is_shared(self, other) || (**self).same(other)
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
crate::__private::for_each_tuple!(by_elements);

//! Types that describe a field to `Pattern` and `ContentEq`.
//!
//! One impl for all values and one for all node references would overlap. The macro knows which
//! is which, and says so with a marker that mirrors the field's type.

use core::ops::Deref;

use crate::Container;

pub struct OnNode;
/// A value, whose content is compared as `M` says.
pub struct OnValue<M = ByEq>(M);
/// By `==`, or by its bits if it is a float.
pub struct ByEq;
/// A string of any owner.
pub struct OnText;
/// A standard container of `M`.
pub struct Items<M>(M);
/// A pointer to a slice of `M`.
pub struct Sliced<M>(M);
/// A user's container or wrapper of `M`. If it holds exactly one item, node patterns see through it.
pub struct Custom<M, By = ByContainer>(M, By);
pub struct ByContainer;
/// By the code of the slot `S`.
pub struct BySlot<S, Item>(S, Item);
/// A pointer to `M`. Patterns never meet it: whatever holds the pointer [peels](Peel) it first.
pub struct Boxed<M>(M);

/// A marker whose patterns apply to the target itself.
pub trait Direct {}

impl Direct for OnNode {}
impl<M> Direct for OnValue<M> {}
impl Direct for OnText {}
impl<M> Direct for Items<M> {}
impl<M> Direct for Sliced<M> {}

/// The marker of a container, and that of its items.
#[diagnostic::on_unimplemented(
    message = "this pattern needs a list or an option, and the field is neither"
)]
pub trait OfItems {
    type Item;
}

macro_rules! of_items {
    ($([$($parameter:ident)*] $marker:ty => $item:ty;)*) => {$(
        impl<$($parameter),*> OfItems for $marker {
            type Item = $item;
        }
    )*};
}
of_items! {
    [M] Items<M> => M;
    [M] Sliced<M> => M;
    [M By] Custom<M, By> => M;
    [] OnValue<ByEq> => OnValue;
    [M] OnValue<Items<M>> => M;
    [M] OnValue<Boxed<M>> => M;
    [M By] OnValue<Custom<M, By>> => OnValue;
}

/// The marker of a `C`, which reaches its items.
#[diagnostic::on_unimplemented(message = "this pattern needs a container, and `{C}` is none")]
pub trait ItemsOf<C> {
    type Item;

    fn items<'a>(container: &'a C) -> impl Iterator<Item = &'a Self::Item> + Clone
    where
        Self::Item: 'a;
}

/// The slot of a wrapper, which finds what stands for its first parameter.
pub trait Gather<C, Item> {
    fn gather<'a>(wrapper: &'a C) -> impl Iterator<Item = &'a Item> + Clone
    where
        Item: 'a;
}

macro_rules! items_of {
    ($([$($generics:tt)*] $marker:ty => $item:ty, $items:expr;)*) => {$(
        impl<M, $($generics)*> ItemsOf<C> for $marker {
            type Item = $item;

            #[inline]
            fn items<'a>(container: &'a C) -> impl Iterator<Item = &'a $item> + Clone
            where
                $item: 'a,
            {
                $items(container)
            }
        }
    )*};
}
items_of! {
    [C: Container] OnValue<M> => C::Item, C::items;
    [C: Container] Items<M> => C::Item, C::items;
    [C: Deref<Target = [T]>, T] Sliced<M> => T, <[T]>::iter;
    [C: Container] Custom<M, ByContainer> => C::Item, C::items;
    [C, S: Gather<C, T>, T] Custom<M, BySlot<S, T>> => T, S::gather;
}

/// Looks through the pointers that a marker starts with.
pub trait Peel<S> {
    type Target;
    type Marker;

    fn peel(source: &S) -> &Self::Target;
}

impl<S: Deref<Target: Sized>, M: Peel<S::Target>> Peel<S> for Boxed<M> {
    type Target = M::Target;
    type Marker = M::Marker;

    #[inline]
    fn peel(source: &S) -> &M::Target {
        M::peel(source)
    }
}

macro_rules! unpeeled {
    ([$($parameter:ident)*] $marker:ty) => {
        impl<S, $($parameter),*> Peel<S> for $marker {
            type Target = S;
            type Marker = Self;

            #[inline]
            fn peel(source: &S) -> &S {
                source
            }
        }
    };
}

unpeeled!([] OnNode);
unpeeled!([M] OnValue<M>);
unpeeled!([] OnText);
unpeeled!([M] Items<M>);
unpeeled!([M] Sliced<M>);
unpeeled!([M By] Custom<M, By>);

macro_rules! tuple_marker {
    ($($index:tt $pattern:ident $element:ident $marker:ident)*) => {
        impl<$($marker),*> Direct for ($($marker,)*) {}
        unpeeled!([$($marker)*] ($($marker,)*));
    };
}
crate::__private::for_each_tuple!(tuple_marker);

//! Types that describe a field to `Pattern` and `ContentEq`.
//!
//! A pattern compares a value with `==` and a node by its content. One impl for all values and one
//! for all nodes would overlap, so both traits take a *marker*, which the macro writes to mirror
//! the field's type:
//!
//! | Field | Marker |
//! |---|---|
//! | `Expr` | `OnNode` |
//! | `i64` | `OnValue` |
//! | `String` | `OnText` |
//! | `Vec<Box<Expr>>` | `Items<Boxed<OnNode>>` |
//! | `(Expr, i64)` | `(OnNode, OnValue)` |

use core::ops::Deref;

use crate::Container;

/// A production or a choice.
pub struct OnNode;
/// A value: a type that holds no node. `M` says how to compare two of them, either whole or part by
/// part.
pub struct OnValue<M = ByEq>(M);
/// Compares a value whole: with `==`, or by its bits if it is a float.
pub struct ByEq;
/// A string, whether it is a `String`, a `&str` or another owner. Any of those is a pattern for it.
pub struct OnText;
/// A standard container, such as `Vec` or `Option`, whose items have the marker `M`.
pub struct Items<M>(M);
/// A pointer to a slice, such as `Box<[Expr]>`, whose items have the marker `M`.
pub struct Sliced<M>(M);
/// A user's container or wrapper, whose items have the marker `M`. `By` says how to reach the
/// items. If there is exactly one, as in `Spanned<Expr>`, a pattern for a node is tested on that
/// item.
pub struct Custom<M, By = ByContainer>(M, By);
/// Reaches the items of a [`Custom`] through its `Container` impl.
pub struct ByContainer;
/// Reaches the items of a [`Custom`] wrapper through the code generated on the slot `S`.
pub struct BySlot<S, Item>(S, Item);
/// A pointer, such as `Box` or `Rc`, whose target has the marker `M`. Patterns have no impls for
/// it, because [`Peel`] removes it first.
pub struct Boxed<M>(M);

/// A marker under which a capture takes the field itself. [`Custom`] is left out, since there a
/// capture takes the one item inside.
pub trait Direct {}

impl Direct for OnNode {}
impl<M> Direct for OnValue<M> {}
impl Direct for OnText {}
impl<M> Direct for Items<M> {}
impl<M> Direct for Sliced<M> {}

/// Gives the marker of a container's items: `OnNode` for `Items<OnNode>`.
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

/// Implemented by the marker of a container `C`, to iterate over its items for `pat::list` and
/// `pat::each`.
#[diagnostic::on_unimplemented(message = "this pattern needs a container, and `{C}` is none")]
pub trait ItemsOf<C> {
    type Item;

    fn items<'a>(container: &'a C) -> impl Iterator<Item = &'a Self::Item> + Clone
    where
        Self::Item: 'a;
}

/// Implemented by the slot of a wrapper `C`, to iterate over the items of its first type argument
/// that holds nodes: the `Expr` in a `Spanned<Expr>`.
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

/// Follows the pointers at the outside of a type `S`, so that a pattern for `Expr` also fits a
/// `Box<Expr>`. For the marker `Boxed<OnNode>`, `Target` is the node and `Marker` is `OnNode`.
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

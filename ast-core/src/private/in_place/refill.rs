//! Putting the results of a transform back into a container or a pointer.

use alloc::borrow::Cow;
use alloc::boxed::Box;
use alloc::rc::Rc;
use alloc::sync::Arc;
use alloc::vec::Vec;

use super::holder::for_each_map;
use super::map::Mapped;
use crate::__private::{Arity, Both, ListEdit, Many, One, Optional, SharedSlice};
use crate::{Container, Splice, Subtree};

/// A container in which each item may become as many as the arity `A` allows. A module's generated
/// code does the same for its fields; these impls serve the root of a walk.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot hold what the hooks of its nodes may return",
    note = "those hooks can delete or splice, so put the nodes in a `Vec`"
)]
pub trait Refill<A: Arity>: Container + Sized {
    /// How many containers this one becomes. A `Box` of a statement that is spliced becomes several.
    type Arity: Arity;

    fn refill<E>(
        self,
        map: impl FnMut(Self::Item) -> Mapped<A, Self::Item, E>,
    ) -> Mapped<Self::Arity, Self, E>;
}

impl<C: Container> Refill<One> for C {
    type Arity = One;

    #[inline(always)]
    fn refill<E>(self, map: impl FnMut(C::Item) -> Result<C::Item, E>) -> Result<C, E> {
        self.try_map_items(map)
    }
}

impl<T> Refill<Optional> for Option<T> {
    type Arity = One;

    fn refill<E>(self, map: impl FnMut(T) -> Result<Option<T>, E>) -> Result<Self, E> {
        self.map_or(Ok(None), map)
    }
}

macro_rules! several_options {
    ($($arity:ty)*) => {$(
        impl<T> Refill<$arity> for Option<T> {
            type Arity = Many;

            fn refill<E>(
                self,
                mut map: impl FnMut(T) -> Mapped<$arity, T, E>,
            ) -> Result<Splice<Self>, E> {
                self.map_or(Ok(Splice::one(None)), |item| map(item).map(<$arity>::widen))
            }
        }
    )*};
}
several_options!(Many Both);

macro_rules! lists_and_boxes {
    ($($arity:ty)*) => {$(
        impl<T> Refill<$arity> for Vec<T> {
            type Arity = One;

            fn refill<E>(self, mut map: impl FnMut(T) -> Mapped<$arity, T, E>) -> Result<Self, E> {
                let mut edit = ListEdit::new(self);
                while let Some(item) = edit.take() {
                    let present = |one: Option<T>| one.map_or_else(Splice::empty, Splice::one);
                    edit.splice(Many::bind(<$arity>::widen(map(item)?), present));
                }
                Ok(edit.finish())
            }
        }

        impl<T> Refill<$arity> for Box<T> {
            type Arity = $arity;

            fn refill<E>(
                self,
                map: impl FnMut(T) -> Mapped<$arity, T, E>,
            ) -> Mapped<$arity, Self, E> {
                <$arity>::try_in_box(self, map)
            }
        }

        impl<T> Refill<$arity> for Subtree<T> {
            type Arity = $arity;

            fn refill<E>(
                self,
                map: impl FnMut(T) -> Mapped<$arity, T, E>,
            ) -> Mapped<$arity, Self, E> {
                Ok(<$arity>::map(Refill::<$arity>::refill(self.into_box(), map)?, Subtree::from))
            }
        }
    )*};
}
lists_and_boxes!(Optional Many Both);

/// A map or a shared pointer, whose items are replaced one for one.
#[diagnostic::on_unimplemented(
    message = "a transform takes each node by value, and cannot take it out of `{Self}`",
    label = "this holds a node or a type with hooks",
    note = "leave the transforms out of `api(..)` and change the tree with `VisitMut`, or own the node"
)]
pub trait Rebuild: Sized {
    /// One item, or a `Vec` of all the items of a slice.
    type Owned;

    fn rebuild<E>(self, map: impl FnMut(Self::Owned) -> Result<Self::Owned, E>) -> Result<Self, E>;
}

macro_rules! map {
    ([$($generics:tt)*] $map:ty) => {
        #[diagnostic::do_not_recommend]
        impl<$($generics)*> Rebuild for $map
        where
            Self: Container<Item = I>,
        {
            type Owned = I;

            fn rebuild<E>(self, map: impl FnMut(I) -> Result<I, E>) -> Result<Self, E> {
                self.try_map_items(map)
            }
        }
    };
}
for_each_map!(map);

macro_rules! pointers {
    ($($pointer:ty, $owned:ty, $open:expr, $close:expr;)*) => {$(
        #[diagnostic::do_not_recommend]
        impl<T: Clone> Rebuild for $pointer {
            type Owned = $owned;

            fn rebuild<E>(self, mut map: impl FnMut($owned) -> Result<$owned, E>) -> Result<Self, E> {
                map($open(self)).map($close)
            }
        }
    )*};
}

pointers! {
    Rc<T>, T, Rc::unwrap_or_clone, Rc::new;
    Rc<[T]>, Vec<T>, SharedSlice::into_items, Rc::from;
    Arc<T>, T, Arc::unwrap_or_clone, Arc::new;
    Arc<[T]>, Vec<T>, SharedSlice::into_items, Arc::from;
    Cow<'_, T>, T, Cow::into_owned, Cow::Owned;
    Cow<'_, [T]>, Vec<T>, Cow::into_owned, Cow::Owned;
}

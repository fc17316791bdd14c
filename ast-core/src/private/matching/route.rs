//! The way from a value, through pointers and choices, to what a pattern is for.
//!
//! Only [`View`] searches. The route that it finds implements [`ViewMut`] and [`Take`], so a
//! pattern that cannot fit is one error, however its arm binds.

use alloc::boxed::Box;
use alloc::collections::VecDeque;
use alloc::rc::Rc;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::marker::PhantomData;

use crate::__private::Member;
use crate::{Node, Subtree};

/// A pattern written for `Notation` that takes a `T` apart.
pub struct Sought<Notation, T: ?Sized>(PhantomData<fn(&Notation, &T)>);

/// The forms of pattern that do not name their type.
pub struct Slice;
pub struct Tuple;

#[inline]
#[must_use]
pub fn named<T>() -> Sought<T, T> {
    Sought(PhantomData)
}

#[inline]
#[must_use]
pub fn slice<T: ?Sized>() -> Sought<Slice, T> {
    Sought(PhantomData)
}

#[inline]
#[must_use]
pub fn tuple<T>() -> Sought<Tuple, T> {
    Sought(PhantomData)
}

pub trait HasNotation<Notation> {}

impl<T> HasNotation<Slice> for [T] {}
impl<T, const N: usize> HasNotation<Slice> for [T; N] {}
impl<T> HasNotation<Slice> for Box<[T]> {}
impl<T> HasNotation<Slice> for Vec<T> {}
impl<T> HasNotation<Slice> for VecDeque<T> {}
#[cfg(feature = "smallvec")]
impl<A: smallvec::Array> HasNotation<Slice> for smallvec::SmallVec<A> {}
#[cfg(feature = "thin-vec")]
impl<T> HasNotation<Slice> for thin_vec::ThinVec<T> {}
impl HasNotation<Tuple> for () {}

macro_rules! tuple_notation {
    ($($index:tt $pattern:ident $element:ident $marker:ident)*) => {
        impl<$($element),*> HasNotation<Tuple> for ($($element,)*) {}
    };
}
crate::__private::for_each_tuple!(tuple_notation);

/// The value is of the type that the pattern names.
pub struct SameType;
/// The value fits the pattern's notation.
pub struct Fitting;
/// The value is a choice above the node that the pattern names.
pub struct Under;
/// The value is a pointer, and `Route` goes on from its target.
pub struct ViaPointer<Route>(Route);

/// `Self` can be, or hold, a `T`. The result outlives `'this` if the route passes a reference.
#[diagnostic::on_unimplemented(
    message = "a pattern for `{Notation}` can never match a value of type `{Self}`",
    label = "`{Self}` stands here"
)]
pub trait View<'this, 'found, Notation, T: ?Sized, Route> {
    fn view(&'this self) -> Option<&'found T>;
}

#[diagnostic::on_unimplemented(
    message = "this pattern cannot bind mutably through `{S}`",
    note = "match by `&`, or bind the pointer itself"
)]
pub trait ViewMut<S: ?Sized, T: ?Sized> {
    fn view_mut(source: &mut S) -> Option<&mut T>;
}

#[diagnostic::on_unimplemented(
    message = "this pattern cannot move out of `{S}`",
    note = "match by `&`, or bind the pointer itself"
)]
pub trait Take<S, T> {
    fn take(source: S) -> Option<T>;
}

macro_rules! arrived {
    ($route:ident, [$($generics:tt)*], $form:ty) => {
        #[diagnostic::do_not_recommend]
        impl<'this, $($generics)*> View<'this, 'this, $form, T, $route> for T {
            #[inline]
            fn view(&'this self) -> Option<&'this T> {
                Some(self)
            }
        }

        impl<T: ?Sized> ViewMut<T, T> for $route {
            #[inline]
            fn view_mut(source: &mut T) -> Option<&mut T> {
                Some(source)
            }
        }

        impl<T> Take<T, T> for $route {
            #[inline]
            fn take(source: T) -> Option<T> {
                Some(source)
            }
        }
    };
}
arrived!(SameType, [T], T);
arrived!(Fitting, [Notation, T: HasNotation<Notation> + ?Sized], Notation);

/// A member that is not the choice itself: the blanket `TryFrom<T> for T` has another error.
pub trait Below<C>: Member<C> + TryFrom<C, Error = C> {}

impl<C, T: Member<C> + TryFrom<C, Error = C>> Below<C> for T {}

#[diagnostic::do_not_recommend]
impl<'this, C: Node, T: Below<C>> View<'this, 'this, T, T, Under> for C {
    #[inline]
    fn view(&'this self) -> Option<&'this T> {
        T::get(self)
    }
}

impl<C, T: Below<C>> ViewMut<C, T> for Under {
    #[inline]
    fn view_mut(source: &mut C) -> Option<&mut T> {
        T::get_mut(source)
    }
}

impl<C, T: Below<C>> Take<C, T> for Under {
    #[inline]
    fn take(source: C) -> Option<T> {
        T::try_from(source).ok()
    }
}

#[diagnostic::do_not_recommend]
impl<'this, 'inner, 'found, S, Notation, T: ?Sized, Route>
    View<'this, 'found, Notation, T, ViaPointer<Route>> for &'inner S
where
    S: View<'inner, 'found, Notation, T, Route> + ?Sized,
{
    #[inline]
    fn view(&'this self) -> Option<&'found T> {
        S::view(*self)
    }
}

macro_rules! behind {
    ($($pointer:ty $(: ?$unsized:ident)?, $borrow:expr $(, $clone:ident)?;)*) => {$(
        #[diagnostic::do_not_recommend]
        impl<'this, 'found, S, Notation, T: ?Sized, Route> View<'this, 'found, Notation, T, ViaPointer<Route>>
            for $pointer
        where
            S: View<'this, 'found, Notation, T, Route> + 'this $(+ ?$unsized)?,
        {
            #[inline]
            fn view(&'this self) -> Option<&'found T> {
                S::view(self)
            }
        }

        #[diagnostic::do_not_recommend]
        impl<S $(: $clone)?, T: ?Sized, Route: ViewMut<S, T>> ViewMut<$pointer, T>
            for ViaPointer<Route>
        {
            #[inline]
            fn view_mut(source: &mut $pointer) -> Option<&mut T> {
                Route::view_mut($borrow(source))
            }
        }
    )*};
}
// A `Box<[T]>` is a list in its own right, so that it can be taken by value.
behind! {
    Box<S>, Box::as_mut;
    Subtree<S>, Subtree::as_mut;
    Rc<S>: ?Sized, Rc::make_mut, Clone;
    Arc<S>: ?Sized, Arc::make_mut, Clone;
}

#[diagnostic::do_not_recommend]
impl<'this, 'found, S, Notation, T: ?Sized, Route>
    View<'this, 'found, Notation, T, ViaPointer<Route>> for &mut S
where
    S: View<'this, 'found, Notation, T, Route> + 'this + ?Sized,
{
    #[inline]
    fn view(&'this self) -> Option<&'found T> {
        S::view(self)
    }
}

#[diagnostic::do_not_recommend]
impl<'inner, S: ?Sized, T: ?Sized, Route: ViewMut<S, T>> ViewMut<&'inner mut S, T>
    for ViaPointer<Route>
{
    #[inline]
    fn view_mut<'this>(source: &'this mut &'inner mut S) -> Option<&'this mut T> {
        Route::view_mut(source)
    }
}

macro_rules! take_behind {
    ($($pointer:ty, $open:expr $(, $clone:ident)?;)*) => {$(
        #[diagnostic::do_not_recommend]
        impl<S $(: $clone)?, T, Route: Take<S, T>> Take<$pointer, T> for ViaPointer<Route> {
            #[inline]
            fn take(source: $pointer) -> Option<T> {
                Route::take($open(source))
            }
        }
    )*};
}
take_behind! {
    Box<S>, |boxed: Box<S>| *boxed;
    Subtree<S>, Subtree::into_inner;
    Rc<S>, Rc::unwrap_or_clone, Clone;
    Arc<S>, Arc::unwrap_or_clone, Clone;
}

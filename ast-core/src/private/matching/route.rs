//! Finds the route from a value to what a pattern asks for, such as from a `Box<Expr>` to a `Neg`.
//!
//! A route is a type, here `ViaPointer<Under>`, and rustc infers it when it proves [`View`].
//! [`ViewMut`] and [`Take`] are implemented on the route and infer nothing more. So a pattern that
//! cannot fit gives one error, whether its arm binds by `&`, by `&mut` or by value.

use alloc::boxed::Box;
use alloc::collections::VecDeque;
use alloc::rc::Rc;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::marker::PhantomData;

use crate::__private::Member;
use crate::{Node, Subtree};

/// Tells `Subject::open` what a pattern asks for. `T` is the type to find. `Notation` is `T` again
/// if the pattern names its type, as `Neg(..)` does, and otherwise [`Slice`] or [`Tuple`].
pub struct Sought<Notation, T: ?Sized>(PhantomData<fn(&Notation, &T)>);

/// The notation `[a, b]`, which fits several types of list.
pub struct Slice;
/// The notation `(a, b)`.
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

/// A type that a pattern written in this notation can take apart.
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

/// The route when the value has the type that the pattern names.
pub struct SameType;
/// The route when the value is a list or a tuple, and the pattern is written as one.
pub struct Fitting;
/// The route when the value is a choice, and the pattern names a node that can stand in it.
pub struct Under;
/// The route when the value is a pointer. `Route` goes on from its target.
pub struct ViaPointer<Route>(Route);

/// Borrows the `T` that `Self` is or holds, if it does. `'found` is `'this`, unless the route
/// passes a shared reference: the result then lives as long as that reference.
#[diagnostic::on_unimplemented(
    message = "a pattern for `{Notation}` can never match a value of type `{Self}`",
    label = "`{Self}` stands here"
)]
pub trait View<'this, 'found, Notation, T: ?Sized, Route> {
    fn view(&'this self) -> Option<&'found T>;
}

/// Implemented by a route, to follow it from a `&mut S` to a `&mut T`.
#[diagnostic::on_unimplemented(
    message = "this pattern cannot bind mutably through `{S}`",
    note = "match by `&`, or bind the pointer itself"
)]
pub trait ViewMut<S: ?Sized, T: ?Sized> {
    fn view_mut(source: &mut S) -> Option<&mut T>;
}

/// Implemented by a route, to follow it from an owned `S` to an owned `T`.
#[diagnostic::on_unimplemented(
    message = "this pattern cannot move out of `{S}`",
    note = "match by `&`, or bind the pointer itself"
)]
pub trait Take<S, T> {
    fn take(source: S) -> Option<T>;
}

/// Implements a route that ends here: the value is already the `T` sought.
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

/// A member of the choice `C`, other than `C` itself. Every type is a `Member` of itself, which
/// would make the route ambiguous. The `TryFrom` bound rules that out, since the error of
/// `TryFrom<C> for C` is `Infallible` and not `C`.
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
// No route looks through a `Box` of an unsized type. A `Box<[T]>` counts as a list itself, so that
// a pattern can move its items out.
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

//! `Subject(value).open(..)`: one expression that takes a value apart by `&`, by `&mut` or by
//! value. The macro cannot see which of them it is given, so method resolution decides.

use super::route::{Sought, Take, View, ViewMut};

/// A value to take apart. Its inherent methods serve references, and [`Owned`] serves the rest.
pub struct Subject<S>(pub S);

impl<'this, S: ?Sized> Subject<&'this S> {
    #[inline]
    pub fn open<'found, Notation, T: ?Sized, Route>(
        self,
        _: Sought<Notation, T>,
    ) -> Option<&'found T>
    where
        S: View<'this, 'found, Notation, T, Route>,
    {
        self.0.view()
    }
}

impl<'this, S: ?Sized> Subject<&'this mut S> {
    #[inline]
    pub fn open<'found, Notation, T: ?Sized, Route>(
        self,
        _: Sought<Notation, T>,
    ) -> Option<&'this mut T>
    where
        S: View<'this, 'found, Notation, T, Route>,
        Route: ViewMut<S, T>,
    {
        Route::view_mut(self.0)
    }
}

/// The fallback of [`Subject`], for a value that is not a reference.
pub trait Owned<S> {
    fn open<'this, 'found, Notation, T, Route>(self, _: Sought<Notation, T>) -> Option<T>
    where
        S: View<'this, 'found, Notation, T, Route>,
        Route: Take<S, T>;
}

impl<S> Owned<S> for Subject<S> {
    #[inline]
    fn open<'this, 'found, Notation, T, Route>(self, _: Sought<Notation, T>) -> Option<T>
    where
        S: View<'this, 'found, Notation, T, Route>,
        Route: Take<S, T>,
    {
        Route::take(self.0)
    }
}

/// Lets `ast_match!` take a `&mut` without using it up, as `match` does. A method call reborrows
/// its receiver, whereas `Subject(value)` would move it.
pub trait Scrutinee: Sized {
    #[doc(hidden)]
    #[inline]
    #[must_use]
    fn __scrutinee(self) -> Self {
        self
    }
}

impl<T> Scrutinee for T {}

/// Called if a value passed an arm's test, but no longer matches when the arm takes it apart.
#[cold]
#[track_caller]
pub fn mismatch() -> ! {
    unreachable!("the value changed after `ast_match!` chose its arm")
}

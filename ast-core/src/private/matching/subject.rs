//! Taking a value apart by `&`, by `&mut` or by value, with the same tokens.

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

/// Calling a method reborrows a `&mut` scrutinee, as `match` does, where an argument would move it.
pub trait Scrutinee: Sized {
    #[doc(hidden)]
    #[inline]
    #[must_use]
    fn __scrutinee(self) -> Self {
        self
    }
}

impl<T> Scrutinee for T {}

#[cold]
#[track_caller]
pub fn mismatch() -> ! {
    unreachable!("the value changed after `ast_match!` chose its arm")
}

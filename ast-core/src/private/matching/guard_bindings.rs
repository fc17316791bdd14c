//! Gives the bindings in an arm's guard the types that they have in the arm's body.
//!
//! In `Num(n) if n > 0`, the guard runs while the value is only borrowed, so `n` is really a
//! `&i64`. If the value is matched by value, the body sees an `i64`, and the guard has to as well.
//! As in Rust's own `match`, bindings are by value until the pattern passes a reference. [`Peek`]
//! tracks that mode as a type, and `*mode.place(&n)` is the binding as the guard sees it.

/// The mode in which the body gets the value, so `place` removes the reference that the test added.
#[derive(Clone, Copy)]
pub struct ByValue;
/// The mode in which the body gets a reference, so `place` leaves the binding as it is.
#[derive(Clone, Copy)]
pub struct ByReference;

impl ByValue {
    #[inline]
    #[must_use]
    pub fn place<'a, T: ?Sized>(self, bound: &&'a T) -> &'a T {
        bound
    }
}

impl ByReference {
    #[inline]
    pub fn place<T>(self, bound: &T) -> &T {
        bound
    }
}

/// A probe for the mode inside a value that is about to be taken apart: [`ByReference`] if the
/// value is a reference.
pub struct Peek<Borrowed>(pub Borrowed);

impl<S: ?Sized> Peek<&&S> {
    #[inline]
    pub fn mode<M>(self, _: M) -> ByReference {
        ByReference
    }
}

impl<S: ?Sized> Peek<&&mut S> {
    #[inline]
    pub fn mode<M>(self, _: M) -> ByReference {
        ByReference
    }
}

/// The fallback of [`Peek`]: inside a value that is no reference, the mode stays as it was outside.
pub trait KeepMode: Sized {
    #[inline]
    fn mode<M>(self, outer: M) -> M {
        outer
    }
}

impl<S: ?Sized> KeepMode for Peek<&S> {}

/// Called after a guard, to keep the matched value borrowed throughout. A guard that changed the
/// value is then a borrow error. Otherwise the arm could go on to take apart a value that no longer
/// matches.
#[inline]
pub fn keep_borrowed<S: ?Sized>(_: &S) {}

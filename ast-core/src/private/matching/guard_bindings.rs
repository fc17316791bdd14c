//! Giving a guard's bindings the types that the arm's body will see, while the value is only
//! borrowed: a binding is the value itself until the pattern passes a reference.

#[derive(Clone, Copy)]
pub struct ByValue;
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

/// Tells whether a place that is about to be taken apart holds a reference.
pub struct Peek<'a, S: ?Sized>(pub &'a S);

impl<S: ?Sized> Peek<'_, &S> {
    #[inline]
    pub fn mode<M>(self, _: M) -> ByReference {
        ByReference
    }
}

impl<S: ?Sized> Peek<'_, &mut S> {
    #[inline]
    pub fn mode<M>(self, _: M) -> ByReference {
        ByReference
    }
}

pub trait KeepMode: Sized {
    #[inline]
    fn mode<M>(self, outer: M) -> M {
        outer
    }
}

impl<S: ?Sized> KeepMode for Peek<'_, S> {}

/// Makes it a borrow error for a guard to change the value that its arm goes on to take apart.
#[inline]
pub fn keep_borrowed<S: ?Sized>(_: &S) {}

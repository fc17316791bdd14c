//! Uses of a value field whose type the macro cannot see.
//!
//! A missing trait is reported once, by the derive that needs it. These wrappers keep other
//! generated code from reporting it again: an inherent item wins where the trait holds, and a
//! trait's item stands in where it does not.

use core::fmt::{self, Debug};
use core::marker::PhantomData;

use crate::__private::{ContentEq, OnValue};

pub struct Value<'a, T>(pub &'a T);

impl<'a, T: Debug> Value<'a, T> {
    #[inline]
    pub fn debug(self) -> &'a dyn Debug {
        self.0
    }
}

impl<T: PartialEq> Value<'_, T> {
    #[inline]
    pub fn equals(self, other: &T) -> bool {
        ContentEq::<OnValue>::same(self.0, other)
    }

    #[inline]
    pub fn by_partial_eq(self, other: &T) -> Option<bool> {
        Some(self.0 == other)
    }

    /// Never calls `by_fields`, so the fields need no `==` of their own.
    #[inline]
    pub fn equals_or(self, other: &T, _by_fields: impl FnOnce() -> bool) -> bool {
        self.0 == other
    }
}

/// A value to compare by its parts, as the marker `M` describes them, if the type has those.
pub struct Parts<'a, T, M>(pub &'a T, pub PhantomData<M>);

impl<T: ContentEq<M>, M> Parts<'_, T, M> {
    #[inline]
    pub fn by_parts(self, other: &T) -> Option<bool> {
        Some(self.0.same(other))
    }
}

/// A node's inherent `content_eq`, which counts only if it has the usual signature.
pub struct Own<F, N>(pub F, pub PhantomData<N>);

impl<N, F: Fn(&N, &N) -> bool> Own<F, N> {
    #[inline]
    pub fn by_own(self, left: &N, right: &N) -> Option<bool> {
        Some((self.0)(left, right))
    }
}

pub trait NotOwn<T>: Sized {
    fn by_partial_eq(self, _: &T) -> Option<bool> {
        None
    }

    fn equals_or(self, _: &T, by_fields: impl FnOnce() -> bool) -> bool {
        by_fields()
    }

    fn by_own_hash<H>(self, _: &mut H) -> bool {
        false
    }

    fn by_parts(self, _: &T) -> Option<bool> {
        None
    }

    fn by_own(self, _: &T, _: &T) -> Option<bool> {
        None
    }
}

impl<T> NotOwn<T> for Value<'_, T> {}
impl<T, M> NotOwn<T> for Parts<'_, T, M> {}
impl<F, N> NotOwn<N> for Own<F, N> {}

pub struct Opaque;

impl Debug for Opaque {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("_")
    }
}

pub trait Lacking<T>: Sized {
    fn debug(self) -> &'static dyn Debug {
        &Opaque
    }

    /// The constant fails the build of a program that compares such a value, and of no other.
    fn equals(self, _: &T) -> bool {
        const {
            panic!(
                "this compares a value that has no `PartialEq`; implement that for it, or mark its field `#[ast(meta)]`"
            )
        }
    }
}

impl<T> Lacking<T> for Value<'_, T> {}

//! Printing and comparing a value that may lack `Debug` or `PartialEq`.
//!
//! If a field's type lacks `Debug`, the node's `derive(Debug)` reports that. Reflection and
//! `content_eq` use the field through these probes, so that they do not report it again.

use core::fmt::{self, Debug};
use core::marker::PhantomData;

use crate::__private::{ContentEq, OnValue};

/// A probe for `Debug` and `PartialEq`. Its fallbacks are [`Lacking`] and [`NotOwn`].
pub struct Value<'a, T>(pub &'a T);

impl<'a, T: Debug> Value<'a, T> {
    #[inline]
    pub fn debug(self) -> &'a dyn Debug {
        self.0
    }
}

impl<T: PartialEq> Value<'_, T> {
    /// Compares two values as `content_eq` does: floats by their bits, and all else with `==`.
    #[inline]
    pub fn equals(self, other: &T) -> bool {
        ContentEq::<OnValue>::same(self.0, other)
    }

    /// Compares two nodes with the `==` that the user wrote for them.
    #[inline]
    pub fn by_partial_eq(self, other: &T) -> Option<bool> {
        Some(self.0 == other)
    }

    /// Compares two wrappers with their `==`. Only the fallback, for a wrapper without `==`, calls
    /// `by_fields`.
    #[inline]
    pub fn equals_or(self, other: &T, _by_fields: impl FnOnce() -> bool) -> bool {
        self.0 == other
    }
}

/// A probe that compares a value such as `Vec<f64>` item by item, so that the floats inside are
/// compared by their bits. `M` is the marker that the macro chose from the type's name. If the type
/// does not fit it, the fallback returns `None`.
pub struct Parts<'a, T, M>(pub &'a T, pub PhantomData<M>);

impl<T: ContentEq<M>, M> Parts<'_, T, M> {
    #[inline]
    pub fn by_parts(self, other: &T) -> Option<bool> {
        Some(self.0.same(other))
    }
}

/// A probe for a `content_eq` that the user wrote on the node `N`. `F` is that function, and it is
/// used only if it is an `Fn(&N, &N) -> bool`.
pub struct Own<F, N>(pub F, pub PhantomData<N>);

impl<N, F: Fn(&N, &N) -> bool> Own<F, N> {
    #[inline]
    pub fn by_own(self, left: &N, right: &N) -> Option<bool> {
        Some((self.0)(left, right))
    }
}

/// The fallbacks for a type that has no comparison or hash of the kind asked for. `None` and
/// `false` tell generated code to use its default.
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

/// Prints as `_`, in place of a value that has no `Debug`.
pub struct Opaque;

impl Debug for Opaque {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("_")
    }
}

/// The fallback of [`Value`], for a type without `Debug` or without `PartialEq`.
pub trait Lacking<T>: Sized {
    fn debug(self) -> &'static dyn Debug {
        &Opaque
    }

    /// Fails the build, but only of a program that calls it: rustc evaluates a `const` block only
    /// in the functions that it instantiates.
    fn equals(self, _: &T) -> bool {
        // The optimiser evaluates a constant whose size it knows even if nothing calls the function,
        // so this one is a `T` and not the `bool`.
        let _never: T = const {
            panic!(
                "this compares a value that has no `PartialEq`; implement that for it, or mark its field `#[ast(meta)]`"
            )
        };
        false
    }
}

impl<T> Lacking<T> for Value<'_, T> {}

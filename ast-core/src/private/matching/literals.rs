//! Preparing a value for a string literal or a constant.

use core::ops::Deref;

use super::route::View;

/// Coerces any owner of a string.
#[inline]
#[must_use]
pub fn text(text: &str) -> &str {
    text
}

/// Coerces any owner of bytes.
#[inline]
#[must_use]
pub fn bytes(bytes: &[u8]) -> &[u8] {
    bytes
}

/// A constant in a pattern. `compared` gives what dereferences to a value of the constant's type.
pub struct Constant<'a, T>(pub &'a T);

impl Constant<'_, &str> {
    #[inline]
    #[must_use]
    pub fn compared(self, text: &str) -> Option<Text<'_>> {
        Some(Text(text))
    }
}

pub struct Text<'a>(&'a str);

impl<'a> Deref for Text<'a> {
    type Target = &'a str;

    #[inline]
    fn deref(&self) -> &&'a str {
        &self.0
    }
}

pub trait OtherConstant<T>: Sized {
    #[inline]
    fn compared<'this, 'found, S, Route>(self, source: &'this S) -> Option<&'found T>
    where
        S: View<'this, 'found, T, T, Route> + ?Sized,
    {
        source.view()
    }
}

impl<T> OtherConstant<T> for Constant<'_, T> {}

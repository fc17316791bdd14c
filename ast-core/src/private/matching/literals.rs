//! Converts a value so that a string literal or a constant can match it.

use core::ops::Deref;

use super::route::View;

/// Coerces a `&String`, a `&Box<str>` or the like to the `&str` that a literal such as `"x"`
/// matches.
#[inline]
#[must_use]
pub fn text(text: &str) -> &str {
    text
}

/// Coerces a `&Vec<u8>` or the like to the `&[u8]` that a literal such as `b"x"` matches.
#[inline]
#[must_use]
pub fn bytes(bytes: &[u8]) -> &[u8] {
    bytes
}

/// A probe for the type of a constant in a pattern. `compared` converts the matched value into
/// something that derefs to that type. A `&str` constant matches any owner of a string, as a
/// literal does.
pub struct Constant<'a, T>(pub &'a T);

impl Constant<'_, &str> {
    #[inline]
    #[must_use]
    pub fn compared(self, text: &str) -> Option<Text<'_>> {
        Some(Text(text))
    }
}

/// A string that derefs to `&str`, the type of the constant that it is matched against.
pub struct Text<'a>(&'a str);

impl<'a> Deref for Text<'a> {
    type Target = &'a str;

    #[inline]
    fn deref(&self) -> &&'a str {
        &self.0
    }
}

/// The fallback of [`Constant`], for any type but `&str`. It looks through pointers and choices for
/// a `T`.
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

//! `Print` for strings, numbers and pointers.

use alloc::borrow::{Cow, ToOwned};
use alloc::boxed::Box;
use alloc::rc::Rc;
use alloc::string::String;
use alloc::sync::Arc;
use core::fmt;
use core::ops::Range;

use super::printer::Context;
use super::{Print, Printer, Style};
use crate::Subtree;

macro_rules! tokens {
    ($write:ident: $($value:ty),*) => {$(
        /// One token, as `Display` writes it.
        impl<S: Style> Print<S> for $value {
            #[inline]
            fn print(&self, out: &mut Printer<'_, S>) {
                out.$write(self);
            }

            #[inline]
            fn print_in(&self, out: &mut Printer<'_, S>, _: Context) {
                out.$write(self);
            }
        }
    )*};
}
tokens!(write_token: str, String);
tokens!(token: bool, char, f32, f64, fmt::Arguments<'_>);
tokens!(token: i8, i16, i32, i64, i128, isize, u8, u16, u32, u64, u128, usize);

macro_rules! pointers {
    ($($pointer:ty: [$($bound:tt)*]),*) => {$(
        impl<S: Style, T: Print<S> + $($bound)*> Print<S> for $pointer {
            #[inline]
            fn print(&self, out: &mut Printer<'_, S>) {
                out.print::<T>(self);
            }

            fn span(&self, style: &S) -> Option<Range<usize>> {
                T::span(self, style)
            }

            #[inline]
            fn print_in(&self, out: &mut Printer<'_, S>, context: Context) {
                T::print_in(self, out, context);
            }
        }
    )*};
}
pointers!(&T: [?Sized], &mut T: [?Sized], Box<T>: [?Sized], Rc<T>: [?Sized], Arc<T>: [?Sized]);
pointers!(Cow<'_, T>: [ToOwned + ?Sized], Subtree<T>: [Sized]);

//! The values that a template's groups take: lists for `$(..)*`, and options for `$(..)?`.

use alloc::borrow::{Cow, ToOwned};
use alloc::rc::Rc;
use alloc::sync::Arc;
use core::marker::PhantomData;
use core::mem;

/// A value with items. `Via` is inferred, and says which of the impls below finds them.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a list, so it cannot fill a hole in `$(..)*`",
    label = "every hole in a `*` group has to be a list, or an iterator that is `Clone`",
    note = "move the hole out of the group, or into its separator, as in `$($items) $op *`"
)]
pub trait List<'a, Via> {
    type Items: Iterator;

    fn items(&'a self) -> Self::Items;
}

pub struct ByReference;
pub struct ByCloning;
pub struct ByPointer<Via>(PhantomData<Via>);

impl<'a, T: ?Sized + 'a> List<'a, ByReference> for T
where
    &'a T: IntoIterator,
{
    type Items = <&'a T as IntoIterator>::IntoIter;

    #[inline]
    fn items(&'a self) -> Self::Items {
        self.into_iter()
    }
}

impl<T: Iterator + Clone> List<'_, ByCloning> for T {
    type Items = T;

    #[inline]
    fn items(&self) -> T {
        self.clone()
    }
}

macro_rules! through_pointers {
    ($($pointer:ty $(where $bound:path)?),*) => {$(
        impl<'a, Via, T: List<'a, Via> + ?Sized $(+ $bound)?> List<'a, ByPointer<Via>> for $pointer {
            type Items = T::Items;

            #[inline]
            fn items(&'a self) -> T::Items {
                T::items(self)
            }
        }
    )*};
}
through_pointers!(&T, &mut T, Rc<T>, Arc<T>, Cow<'_, T> where ToOwned);

#[inline]
pub fn items<'a, Via, L: List<'a, Via> + ?Sized>(list: &'a L) -> L::Items {
    list.items()
}

#[inline]
pub fn has_items<'a, Via, L: List<'a, Via> + ?Sized>(list: &'a L) -> bool {
    list.items().next().is_some()
}

/// Returns the item in `ahead`, and puts the next one there. So a hole can tell if it is the last.
#[inline]
pub fn advance<I: Iterator>(ahead: &mut Option<I::Item>, items: &mut I) -> Option<I::Item> {
    let item = ahead.take()?;
    *ahead = items.next();
    Some(item)
}

/// Whether a separator is due, which it is before each item but the first.
#[inline]
pub fn separates(has_started: &mut bool) -> bool {
    mem::replace(has_started, true)
}

/// A value that may be absent.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be absent, so it cannot fill a hole in `$(..)?`",
    label = "every hole in a `?` group has to be an `Option` or a `bool`",
    note = "a list goes in a `*` group inside it, as in `$(<$($items), *>)?`",
    note = "for another value, pass `name = condition.then_some(value)` after the text"
)]
pub trait Optional {
    type Value: ?Sized;

    fn value(&self) -> Option<&Self::Value>;
}

impl<T> Optional for Option<T> {
    type Value = T;

    #[inline]
    fn value(&self) -> Option<&T> {
        self.as_ref()
    }
}

/// `true` turns its group on, and prints nothing itself.
impl Optional for bool {
    type Value = str;

    #[inline]
    fn value(&self) -> Option<&str> {
        self.then_some("")
    }
}

impl<T: Optional> Optional for &T {
    type Value = T::Value;

    #[inline]
    fn value(&self) -> Option<&T::Value> {
        T::value(self)
    }
}

#[inline]
pub fn present<T: Optional>(optional: &T) -> Option<&T::Value> {
    optional.value()
}

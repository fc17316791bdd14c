//! Goes one level into a type, for `for_each_meta` and `reduce_while`: to the items of a container, or
//! to one element of a tuple.
//!
//! Where the macro has only a type's spelling to go by, it takes the step through the probe [`Layer`],
//! which does nothing if the type turns out to have no such inside.

use alloc::borrow::Cow;
use core::iter;
use core::marker::PhantomData;

use super::metadata::{Seek, Seeker};
use super::reduce::{Reduce, Site, by_copying};
use crate::Container;

/// The `POSITION` of the items of a `Container`.
pub const ITEMS: usize = usize::MAX;
/// The `POSITION` of what a `&mut` or a `Cow` points to.
pub const TARGET: usize = usize::MAX - 1;

/// A type with `I`s at `POSITION`, which is [`ITEMS`], [`TARGET`], the index in a tuple, or 0 and 1
/// for the two sides of a `Result`.
#[diagnostic::on_unimplemented(
    message = "`reflect_mut` and `reduce` cannot change what a `{Self}` holds",
    note = "what a shared pointer holds needs `Clone`; or mark the field `#[ast(skip)]`"
)]
pub trait Inside<I: ?Sized, const POSITION: usize> {
    fn inside<'a>(&'a mut self) -> impl Iterator<Item = &'a mut I>
    where
        I: 'a;

    /// Tries to delete some of the `I`s.
    fn shorten(_: Site<'_, Self>) {}
}

macro_rules! insides {
    ($([$($generics:tt)*] $outer:ty, $inner:ty, $position:expr, $open:expr $(, $shorten:expr)?;)*) => {$(
        impl<$($generics)*> Inside<$inner, $position> for $outer {
            #[inline]
            fn inside<'a>(&'a mut self) -> impl Iterator<Item = &'a mut $inner>
            where
                $inner: 'a,
            {
                $open(self)
            }

            $(fn shorten(site: Site<'_, Self>) {
                $shorten(site);
            })?
        }
    )*};
}

insides! {
    [C: Container<Item = I> + ?Sized, I] C, I, ITEMS, Container::items_mut, C::shorten;
    [T: ?Sized] &mut T, T, TARGET, |this: &'a mut Self| iter::once(&mut **this);
    [T: Clone] Cow<'_, T>, T, TARGET, |this| iter::once(Cow::to_mut(this));
    [T: Clone] Cow<'_, [T]>, [T], TARGET, |this| iter::once(&mut Cow::<[T]>::to_mut(this)[..]), by_copying;
    [T, E] Result<T, E>, T, 0, Result::iter_mut;
    [T, E] Result<T, E>, E, 1, |this| Result::as_mut(this).err().into_iter();
}

macro_rules! tuple {
    ($($index:tt $ty:ident $_field:ident $_category:ident)*) => {
        tuple!(@elements [$($ty,)*] $($index $ty)*);
    };
    (@elements [$($all:tt)*]) => {};
    (@elements [$($all:tt)*] $index:tt $ty:ident $($rest:tt)*) => {
        insides!([$($all)*] ($($all)*), $ty, $index, |this: &'a mut Self| iter::once(&mut this.$index););
        tuple!(@elements [$($all)*] $($rest)*);
    };
}
crate::__private::for_each_tuple!(tuple);

/// Runs `inner` on the `I`s at `POSITION` in `outer`.
#[inline]
pub fn seek_inside<T: Inside<I, POSITION> + ?Sized, I: ?Sized, const POSITION: usize>(
    outer: Option<&mut T>,
    seeker: &mut Seeker<'_>,
    inner: Seek<I>,
) {
    match outer {
        Some(outer) => outer.inside().for_each(|item| inner(Some(item), seeker)),
        None => inner(None, seeker),
    }
}

/// Tries to delete some of the `I`s at `POSITION`, and runs `inner` on the rest.
pub fn reduce_inside<T: Inside<I, POSITION> + ?Sized, I: ?Sized, const POSITION: usize>(
    site: Site<'_, T>,
    inner: Reduce<I>,
) {
    T::shorten(site);
    site.each_item(
        |outer| T::inside(outer).count(),
        |outer, index| T::inside(outer).nth(index),
        inner,
    );
}

/// The probe for the `I`s at `POSITION` in a `T`.
pub struct Layer<T: ?Sized, I: ?Sized, const POSITION: usize>(PhantomData<fn(&T, &I)>);

impl<T: Inside<I, POSITION> + ?Sized, I: ?Sized, const POSITION: usize> Layer<T, I, POSITION> {
    #[inline]
    pub fn seek(outer: Option<&mut T>, seeker: &mut Seeker<'_>, inner: Seek<I>) {
        seek_inside::<T, I, POSITION>(outer, seeker, inner);
    }

    pub fn reduce(site: Site<'_, T>, inner: Reduce<I>) {
        reduce_inside::<T, I, POSITION>(site, inner);
    }
}

pub trait NoLayer<T: ?Sized, I: ?Sized> {
    #[inline]
    fn seek(_: Option<&mut T>, _: &mut Seeker<'_>, _: Seek<I>) {}

    fn reduce(_: Site<'_, T>, _: Reduce<I>) {}
}

impl<T: ?Sized, I: ?Sized, const POSITION: usize> NoLayer<T, I> for Layer<T, I, POSITION> {}

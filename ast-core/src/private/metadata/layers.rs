//! Goes one level into a type: to the items of a container, or to one element of a tuple.
//!
//! Metadata may have any type, and the macro sees only its spelling. So a step there is a probe, which
//! does nothing if the type turns out to have no such inside.

use alloc::borrow::Cow;
use core::any::Any;
use core::iter;
use core::marker::PhantomData;

use super::{Seek, Seeker};
use crate::Container;

/// The `POSITION` of the items of a `Container`.
pub const ITEMS: usize = usize::MAX;
/// The `POSITION` of what a `&mut` or a `Cow` points to.
pub const TARGET: usize = usize::MAX - 1;

/// A type with `I`s at `POSITION`, which is [`ITEMS`], [`TARGET`], the index in a tuple, or 0 and 1
/// for the two sides of a `Result`.
#[diagnostic::on_unimplemented(
    message = "`for_each_meta` cannot change the metadata in a `{Self}`",
    note = "what a shared pointer holds needs `Clone`; or mark the field `#[ast(skip)]`"
)]
pub trait Inside<I: ?Sized, const POSITION: usize> {
    fn inside<'a>(&'a mut self) -> impl Iterator<Item = &'a mut I>
    where
        I: 'a;
}

macro_rules! insides {
    ($([$($generics:tt)*] $outer:ty, $inner:ty, $position:expr, $open:expr;)*) => {$(
        impl<$($generics)*> Inside<$inner, $position> for $outer {
            #[inline]
            fn inside<'a>(&'a mut self) -> impl Iterator<Item = &'a mut $inner>
            where
                $inner: 'a,
            {
                $open(self)
            }
        }
    )*};
}

insides! {
    [C: Container<Item = I> + ?Sized, I] C, I, ITEMS, Container::items_mut;
    [T: ?Sized] &mut T, T, TARGET, |this: &'a mut Self| iter::once(&mut **this);
    [T: Clone] Cow<'_, T>, T, TARGET, |this| iter::once(Cow::to_mut(this));
    [T: Clone] Cow<'_, [T]>, [T], TARGET, |this| iter::once(&mut Cow::<[T]>::to_mut(this)[..]);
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

/// The probe for the `I`s at `POSITION` in a `T`.
pub struct Layer<T: ?Sized, I: ?Sized, const POSITION: usize>(PhantomData<fn(&T, &I)>);

impl<T: Inside<I, POSITION> + ?Sized, I: ?Sized, const POSITION: usize> Layer<T, I, POSITION> {
    #[inline]
    pub fn seek(outer: Option<&mut T>, seeker: &mut Seeker<'_>, inner: Seek<I>) {
        seek_inside::<T, I, POSITION>(outer, seeker, inner);
    }
}

pub trait NoLayer<T: ?Sized, I: ?Sized> {
    #[inline]
    fn seek(_: Option<&mut T>, _: &mut Seeker<'_>, _: Seek<I>) {}
}

impl<T: ?Sized, I: ?Sized, const POSITION: usize> NoLayer<T, I> for Layer<T, I, POSITION> {}

/// The probe for a piece of metadata of the type `T`.
pub struct Piece<T: ?Sized>(PhantomData<T>);

impl<T: Any> Piece<T> {
    #[inline]
    pub fn offer(piece: Option<&mut T>, seeker: &mut Seeker<'_>) {
        seeker.offer(piece);
    }
}

impl<C: Container<Item: Any>> Piece<C> {
    /// Offers the items of a container whose spelling hides them, as `type Spans = Vec<Span>` does.
    pub fn offer_items(container: Option<&mut C>, seeker: &mut Seeker<'_>) {
        if seeker.could_find(Piece::<C::Item>::offer) {
            Layer::<C, C::Item, ITEMS>::seek(container, seeker, Piece::offer);
        }
    }
}

/// Stands in for a type without a size, such as the `str` of a `Box<str>`, and for one without items.
pub trait NoPiece<T: ?Sized> {
    #[inline]
    fn offer(_: Option<&mut T>, _: &mut Seeker<'_>) {}

    #[inline]
    fn offer_items(_: Option<&mut T>, _: &mut Seeker<'_>) {}
}

impl<T: ?Sized> NoPiece<T> for Piece<T> {}

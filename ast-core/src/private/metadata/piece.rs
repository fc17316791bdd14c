//! Offers one piece of metadata, if its type allows that.

use core::any::Any;
use core::marker::PhantomData;

use super::Seeker;
use crate::__private::layers::{ITEMS, seek_inside};
use crate::Container;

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
            seek_inside::<C, C::Item, ITEMS>(container, seeker, Piece::offer);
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

//! Reaching the items of a container without copying any that are shared.

use alloc::rc::Rc;
use alloc::sync::Arc;
use core::marker::PhantomData;
use core::ops::Deref;

use crate::Container;

/// A probe: `Unshared::of(list).items(list)` gives no items for an `Rc<[T]>` that has other owners,
/// where `Container::items_mut` would copy it. For any other container it derefs to [`Unique`].
pub struct Unshared<C: ?Sized>(PhantomData<C>);

/// The fallback of [`Unshared`].
pub struct Unique;

impl<C: ?Sized> Unshared<C> {
    #[inline]
    pub fn of(_: &C) -> Self {
        Unshared(PhantomData)
    }
}

impl<C: ?Sized> Deref for Unshared<C> {
    type Target = Unique;

    #[inline]
    fn deref(&self) -> &Unique {
        &Unique
    }
}

macro_rules! shared_slices {
    ($($pointer:ident)*) => {$(
        impl<T> Unshared<$pointer<[T]>> {
            #[inline]
            pub fn items<'a>(&self, list: &'a mut $pointer<[T]>) -> &'a mut [T] {
                $pointer::get_mut(list).unwrap_or_default()
            }
        }
    )*};
}
shared_slices!(Rc Arc);

impl Unique {
    #[inline]
    pub fn items<'a, C: Container + ?Sized>(
        &self,
        container: &'a mut C,
    ) -> impl Iterator<Item = &'a mut C::Item> + use<'a, C> {
        container.items_mut()
    }
}

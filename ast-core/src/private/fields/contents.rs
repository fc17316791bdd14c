//! Walking a type through its `Container`, if it has one.
//!
//! The macro cannot tell whether a field's type implements `Container`, so [`Contents`] is a probe.
//! Its inherent items exist where the impl does, and those of [`NoContents`] stand in elsewhere. A
//! missing impl is then one error, from the check of `EXIST`, rather than one for each kind of
//! walk.

use core::convert::Infallible;
use core::fmt::Debug;
use core::iter;
use core::marker::PhantomData;

use crate::__private::{Keyed, Layout, No, Yes};
use crate::Container;

/// The methods of `Container`, for a `C` that should hold items of type `T`.
pub struct Contents<C: ?Sized, T>(PhantomData<(T, C)>);

impl<C: Keyed + ?Sized, T> Contents<C, T> {
    #[inline]
    pub fn map_keys(map: &C) -> impl Iterator<Item = &C::Key> {
        map.keys()
    }
}

impl<C: Container<Item = T> + ?Sized, T> Contents<C, T> {
    pub const EXIST: Yes = Yes;
    pub const IS_ORDERED: bool = C::IS_ORDERED;
    pub const LAYOUT: Layout = C::LAYOUT;

    #[inline]
    pub fn items<'a>(container: &'a C) -> impl Iterator<Item = &'a T> + Clone
    where
        T: 'a,
    {
        container.items()
    }

    #[inline]
    pub fn count(container: &C) -> usize {
        container.items().count()
    }

    #[inline]
    pub fn items_mut<'a>(container: &'a mut C) -> impl Iterator<Item = &'a mut T>
    where
        T: 'a,
    {
        container.items_mut()
    }

    #[inline]
    pub fn try_map<E>(container: C, map: impl FnMut(T) -> Result<T, E>) -> Result<C, E>
    where
        C: Sized,
    {
        container.try_map_items(map)
    }

    #[inline]
    pub fn map(container: C, mut map: impl FnMut(T) -> T) -> C
    where
        C: Sized,
    {
        let Ok(mapped) = container.try_map_items::<Infallible>(|item| Ok(map(item)));
        mapped
    }

    #[inline]
    pub fn eq_by(left: &C, right: &C, equal: impl FnMut(&T, &T) -> bool) -> bool {
        left.eq_by(right, equal)
    }

    #[inline]
    pub fn keys(container: &C) -> impl Iterator<Item = &dyn Debug> {
        container.item_keys()
    }
}

/// The fallback of [`Contents`].
///
/// Only `map_keys` ever runs. The other functions stand in for a missing `Container` impl, and the
/// check of `EXIST` refuses such a grammar.
pub trait NoContents<C: ?Sized, T> {
    const EXIST: No = No;
    const IS_ORDERED: bool = false;
    const LAYOUT: Layout = Layout::List;

    /// Gives each item the key `()` if the container is not a map, so that hashing can always zip
    /// keys with items.
    fn map_keys(_: &C) -> iter::Repeat<&'static ()> {
        iter::repeat(&())
    }

    fn items(_: &C) -> iter::Empty<&T> {
        iter::empty()
    }

    fn count(_: &C) -> usize {
        0
    }

    fn items_mut(_: &mut C) -> iter::Empty<&mut T> {
        iter::empty()
    }

    fn try_map<E>(container: C, _: impl FnMut(T) -> Result<T, E>) -> Result<C, E>
    where
        C: Sized,
    {
        Ok(container)
    }

    fn map(container: C, _: impl FnMut(T) -> T) -> C
    where
        C: Sized,
    {
        container
    }

    fn eq_by(_: &C, _: &C, _: impl FnMut(&T, &T) -> bool) -> bool {
        false
    }

    fn keys(_: &C) -> iter::Empty<&dyn Debug> {
        iter::empty()
    }
}

impl<C: ?Sized, T> NoContents<C, T> for Contents<C, T> {}

/// Fails the build of a program whose transform `V` would have to move a node out of a `&mut`.
pub fn rebuild_borrowed<T, V: ?Sized>(_: T) -> T {
    const {
        panic!(
            "a transform cannot rebuild what is behind `&mut`; own it, or change the tree with `VisitMut`"
        )
    }
}

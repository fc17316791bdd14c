//! Walking a type through its `Container`, if it has one.
//!
//! An inherent item wins where the impl exists, and a trait's item stands in where it does not. So
//! a wrapper can be walked by its fields instead, and a missing impl is one error rather than one
//! for each traversal.

use core::convert::Infallible;
use core::fmt::Debug;
use core::iter;
use core::marker::PhantomData;

use crate::__private::Layout;
use crate::Container;

/// The items of type `T` in a `C`. Without `T`, it tells only whether `C` is a container.
pub struct Contents<C, T = ()>(PhantomData<(C, T)>);

pub struct Found;
pub struct Missing<C, T>(PhantomData<(C, T)>);

impl<C: Container, T> Contents<C, T> {
    pub const OF_ANY_ITEM: bool = true;
}

impl<C: Container<Item = T>, T> Contents<C, T> {
    pub const EXIST: bool = true;
    pub const PROOF: Found = Found;
    pub const LAYOUT: Layout = C::LAYOUT;

    #[inline]
    pub fn items<'a>(container: &'a C) -> impl Iterator<Item = &'a T> + Clone
    where
        T: 'a,
    {
        container.items()
    }

    #[inline]
    pub fn items_mut<'a>(container: &'a mut C) -> impl Iterator<Item = &'a mut T>
    where
        T: 'a,
    {
        container.items_mut()
    }

    #[inline]
    pub fn try_map<E>(container: C, map: impl FnMut(T) -> Result<T, E>) -> Result<C, E> {
        container.try_map_items(map)
    }

    #[inline]
    pub fn map(container: C, mut map: impl FnMut(T) -> T) -> C {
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

/// None of these functions is ever called: the grammar fails to build, or asks `EXIST` first.
pub trait NoContents<C, T> {
    const OF_ANY_ITEM: bool = false;
    const EXIST: bool = false;
    const PROOF: Missing<C, T> = Missing(PhantomData);
    const LAYOUT: Layout = Layout::List;

    fn items(_: &C) -> iter::Empty<&T> {
        iter::empty()
    }

    fn items_mut(_: &mut C) -> iter::Empty<&mut T> {
        iter::empty()
    }

    fn try_map<E>(container: C, _: impl FnMut(T) -> Result<T, E>) -> Result<C, E> {
        Ok(container)
    }

    fn map(container: C, _: impl FnMut(T) -> T) -> C {
        container
    }

    fn eq_by(_: &C, _: &C, _: impl FnMut(&T, &T) -> bool) -> bool {
        false
    }

    fn keys(_: &C) -> iter::Empty<&dyn Debug> {
        iter::empty()
    }
}

impl<C, T> NoContents<C, T> for Contents<C, T> {}

/// Nested pairs of proofs, for the wrappers around a container and last for the container itself.
/// The first wrapper that is a `Container` makes the rest needless.
pub trait Walkable {}

impl Walkable for Found {}
impl<C: Container<Item = T>, T> Walkable for Missing<C, T> {}
impl<Rest> Walkable for (Found, Rest) {}
impl<C, T, Rest: Walkable> Walkable for (Missing<C, T>, Rest) {}

pub fn is_walkable(_: impl Walkable) {}

//! The walk by value, for both transforms. `E` is `Infallible` for one that cannot fail.

use super::{AsValue, Candidate, Composite, Field, Place, Role};

pub type MapLeaf<T, P, V, E> = fn(T, &mut V, Place<P>) -> Result<T, E>;

/// As [`Read`](super::Read).
pub trait Map<Key, K, V: ?Sized, E>: Sized {
    const ENTER: MapLeaf<Self, (Key, K), V, E> = Self::__map;

    fn __map(self, pass: &mut V, place: Place<(Key, K)>) -> Result<Self, E>;
}

/// As [`ReadHooks`](super::ReadHooks).
pub trait MapHooks<K, V: ?Sized, E>: Sized {
    const HAS_HOOKS: bool = false;

    fn hooked<T>(_: Candidate<Self, &mut Option<T>>, _: &mut V, _: Role) -> Option<Result<(), E>> {
        None
    }
}

/// Replaces the item of a candidate.
#[inline(always)]
pub fn replace<T, E>(place: &mut Option<T>, map: impl FnOnce(T) -> Result<T, E>) -> Result<(), E> {
    *place = place.take().map(map).transpose()?;
    Ok(())
}

#[inline(always)]
pub fn certain<T>(result: Result<T, core::convert::Infallible>) -> T {
    let Ok(item) = result;
    item
}

impl<T, G, By, K, V: ?Sized, E> Map<AsValue<G, By>, K, V, E> for T {
    #[inline(always)]
    fn __map(self, _: &mut V, _: Place<(AsValue<G, By>, K)>) -> Result<T, E> {
        Ok(self)
    }
}

macro_rules! tuple {
    ($($index:tt $element:ident $leaf:ident $key:ident $via:ident)*) => {
        impl<G: MapHooks<K, V, E>, S, K, V: ?Sized, E, $($element, $leaf, $key, $via),*>
            Map<Composite<G, S, ($(($leaf, $key, $via),)*)>, K, V, E> for ($($element,)*)
        where
            $($element: Field<G, S, $leaf, $key, $via>, $leaf: Map<$key, K, V, E>,)*
        {
            #[inline]
            fn __map(self, pass: &mut V, place: Place<(Composite<G, S, ($(($leaf, $key, $via),)*)>, K)>) -> Result<Self, E> {
                Ok(($(self.$index.map_hooked(pass, place.role, Map::ENTER)?,)*))
            }
        }
    };
}
for_each_composite!(tuple);

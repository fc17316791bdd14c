//! The walk by mutable reference.

use super::{AsValue, Candidate, Composite, Field, Place, Role};
use crate::__private::Driver;

pub type ChangeLeaf<T, P, V, R> = fn(&mut T, &mut V, Place<P>) -> R;

/// As [`Read`](super::Read).
pub trait Change<Key, K, V: ?Sized, R> {
    const ENTER: ChangeLeaf<Self, (Key, K), V, R> = Self::__change;

    fn __change(&mut self, pass: &mut V, place: Place<(Key, K)>) -> R;
}

/// As [`ReadHooks`](super::ReadHooks).
pub trait ChangeHooks<K, V: ?Sized, R>: Sized {
    const HAS_HOOKS: bool = false;

    fn hooked<T>(_: Candidate<Self, &mut T>, _: &mut V, _: Role) -> Option<R> {
        None
    }
}

impl<T, G, By, K: Driver<V, R>, V: ?Sized, R> Change<AsValue<G, By>, K, V, R> for T {
    #[inline(always)]
    fn __change(&mut self, _: &mut V, _: Place<(AsValue<G, By>, K)>) -> R {
        K::PROCEED
    }
}

macro_rules! tuple {
    ($($index:tt $element:ident $leaf:ident $key:ident $via:ident)*) => {
        impl<G: ChangeHooks<K, V, R>, S, K: Driver<V, R>, V: ?Sized, R, $($element, $leaf, $key, $via),*>
            Change<Composite<G, S, ($(($leaf, $key, $via),)*)>, K, V, R> for ($($element,)*)
        where
            $($element: Field<G, S, $leaf, $key, $via>, $leaf: Change<$key, K, V, R>,)*
        {
            #[inline]
            fn __change(&mut self, pass: &mut V, place: Place<(Composite<G, S, ($(($leaf, $key, $via),)*)>, K)>) -> R {
                $(let flow = self.$index.change_hooked(pass, place.role, Change::ENTER);
                if K::stops(&flow) {
                    return flow;
                })*
                K::PROCEED
            }
        }
    };
}
for_each_composite!(tuple);

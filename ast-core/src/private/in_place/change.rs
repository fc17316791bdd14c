//! The walk by mutable reference.

use super::{AsValue, Candidate, Composite, Field, Place, Role};
use crate::__private::Driver;

pub type ChangeLeaf<T, P, V, R> = fn(&mut T, &mut V, Place<P>) -> R;

/// As [`Read`](super::Read).
pub trait Change<Key, K, V: ?Sized, R> {
    fn enter(&mut self, pass: &mut V, place: Place<(Key, K)>) -> R;

    fn fields(&mut self, pass: &mut V, place: Place<(Key, K)>) -> R {
        self.enter(pass, place)
    }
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
    fn enter(&mut self, _: &mut V, _: Place<(AsValue<G, By>, K)>) -> R {
        K::PROCEED
    }
}

macro_rules! tuple {
    ($($index:tt $_pattern:ident $element:ident $via:ident)*) => {
        impl<G: ChangeHooks<K, V, R>, S, K: Driver<V, R>, V: ?Sized, R, $($via, $element),*>
            Change<Composite<G, S, ($($via,)*)>, K, V, R> for ($($element,)*)
        where
            $($element: Field<G, S, $via>, $element::Leaf: Change<$element::Key, K, V, R>,)*
        {
            #[inline]
            fn enter(&mut self, pass: &mut V, place: Place<(Composite<G, S, ($($via,)*)>, K)>) -> R {
                $(let flow = self.$index.change_hooked(pass, place.role, Change::enter);
                if K::stops(&flow) {
                    return flow;
                })*
                K::PROCEED
            }
        }
    };
}
crate::__private::for_each_tuple!(tuple);

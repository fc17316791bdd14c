//! The hash of `ByContent`, which takes in what [`compare`](super::compare) looks at.

use alloc::borrow::{Cow, ToOwned};
use alloc::rc::Rc;
use alloc::sync::Arc;
use core::hash::{Hash, Hasher};

use super::compare::Complains;
use super::found::Given;
use super::holder::{Borrowed, Plain, Slice, Special, for_each_map};
use super::via::{At, Behind, Derived, Either, Items, Sealed, Value, Wrapped};
use crate::__private::{Digest, Hashable, hash_items};
use crate::{Container, ensure_stack};

/// A via that hashes a `T`. It has this trait only if each value in it has `Hash`, or is a float.
pub trait Digests<T: ?Sized> {
    fn hash<H: Hasher>(item: &T, state: &mut Digest<H>);
}

/// What a derive implements.
pub trait HashFields<G, F, Parts> {
    fn hash_fields<H: Hasher>(&self, state: &mut Digest<H>);
}

impl<T: ?Sized, Hooks, V: Digests<T>> At<T, Hooks, V> {
    #[inline(always)]
    pub fn hash_field<G, H: Hasher>(self, field: &T, state: &mut Digest<H>) {
        V::hash(field, state);
    }
}

/// Stands in for `hash_field`, and is an error only if it is compiled into a program.
pub trait Unhashable<T: ?Sized>: Sized {
    fn hash_field<G: Complains<T>, H: Hasher>(self, _: &T, _: &mut Digest<H>) {
        let () = G::OF_HASH;
    }
}

impl<T: ?Sized, Hooks, V> Unhashable<T> for At<T, Hooks, V> {}

pub fn hash_variant<T, H: Hasher>(item: &T, state: &mut Digest<H>) {
    core::mem::discriminant(item).hash(state);
}

impl<G, T: HashFields<G, Given, ()>> Digests<T> for Derived<G> {
    fn hash<H: Hasher>(item: &T, state: &mut Digest<H>) {
        if state.logs(item) {
            return state.log(item, Self::hash);
        }
        ensure_stack(|| item.hash_fields(state));
    }
}

impl<G, Parts, T: HashFields<G, Given, Parts>> Digests<T> for Wrapped<G, Parts> {
    fn hash<H: Hasher>(item: &T, state: &mut Digest<H>) {
        ensure_stack(|| item.hash_fields(state));
    }
}

/// Implements [`Digests`] from a body that has `$item` and `$state`.
macro_rules! digests {
    ($([$($generics:tt)*] $via:ty, |$item:ident: $ty:ty, $state:ident| $body:expr;)*) => {$(
        impl<$($generics)*> Digests<$ty> for $via {
            #[inline]
            fn hash<H: Hasher>($item: &$ty, $state: &mut Digest<H>) {
                $body
            }
        }
    )*};
}

digests! {
    [T: Hashable<By> + ?Sized, Owner, const N: usize, By] Value<Owner, N, By>,
        |value: T, state| value.hash_into(state);
    [T: Hashable<By>, Inner, By] Sealed<Inner, By>, |value: T, state| value.hash_into(state);
    [C: Container, Hooks, V: Digests<C::Item>] Items<Plain, (), At<C::Item, Hooks, V>>,
        |container: C, state| hash_container::<C, V, H>(container, state);
    [I, Hooks, V: Digests<I>] Items<Slice, (), At<I, Hooks, V>>,
        |slice: [I], state| hash_container::<[I], V, H>(slice, state);
    [I: ?Sized, Hooks, V: Digests<I>] Items<Special, (), At<I, Hooks, V>>,
        |pointer: Rc<I>, state| V::hash(pointer, state);
    [I: ?Sized, Hooks, V: Digests<I>] Items<Special, (), At<I, Hooks, V>>,
        |pointer: Arc<I>, state| V::hash(pointer, state);
    [I: ?Sized, Hooks, V: Digests<I>] Items<Borrowed, (), At<I, Hooks, V>>,
        |pointer: &mut I, state| V::hash(pointer, state);
    [I: ToOwned + ?Sized, Hooks, V: Digests<I>] Items<Borrowed, (), At<I, Hooks, V>>,
        |pointer: Cow<'_, I>, state| V::hash(pointer, state);
    [I: ?Sized, Hooks, V: Digests<I>] Behind<At<I, Hooks, V>>,
        |pointer: &I, state| V::hash(pointer, state);
    [T0, T1, H0, H1, V0: Digests<T0>, V1: Digests<T1>] Either<At<T0, H0, V0>, At<T1, H1, V1>>,
        |result: Result<T0, T1>, state| {
            result.is_ok().hash(state);
            match result {
                Ok(item) => V0::hash(item, state),
                Err(item) => V1::hash(item, state),
            }
        };
}

fn hash_container<C: Container + ?Sized, V: Digests<C::Item>, H: Hasher>(
    container: &C,
    state: &mut Digest<H>,
) {
    hash_items(container.items(), C::IS_ORDERED, state, V::hash);
}

macro_rules! map {
    ([$($generics:tt)*] $map:ty) => {
        impl<Keys, Hooks, V: Digests<I>, $($generics)*> Digests<$map>
            for Items<Special, Keys, At<I, Hooks, V>>
        where
            K: Hash,
        {
            fn hash<H: Hasher>(map: &$map, state: &mut Digest<H>) {
                hash_items(map.iter(), false, state, |(key, item), state| {
                    key.hash(state);
                    V::hash(item, state);
                });
            }
        }
    };
}
for_each_map!(map);

macro_rules! tuple {
    ($($index:tt $ty:ident $_item:ident $hooks:ident $via:ident)*) => {
        digests! {
            [$($ty, $hooks, $via: Digests<$ty>),*] ($(At<$ty, $hooks, $via>,)*),
                |tuple: ($($ty,)*), state| { $($via::hash(&tuple.$index, state);)* };
        }
    };
}
for_each_composite!(tuple);

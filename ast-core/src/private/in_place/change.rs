//! The walk by `&mut`. Each item here has a counterpart in [`read`](super::read).

use core::marker::PhantomData;

use super::explore::{Explore, Explorer, Inert};
use super::found::Given;
use super::holder::{Borrowed, Holder, HolderMut, Plain, Slice, Special};
use super::via::{
    At, Behind, Both, Derived, Either, Entry, Flag, Items, No, Sealed, Value, Via, Wrapped, Yes,
};
use crate::__private::path::Trail;
use crate::__private::{ALL_FIELDS, AroundMut, Counter, Driver, grow_and_call};

/// A via that changes a `T` where it is.
pub trait Change<T: ?Sized, K, P: ?Sized, R> {
    const CHANGE: fn(&mut T, &mut P) -> R;
}

/// The hooks of an [`At`], which run around the via `Inner`.
pub trait ChangeHooks<T: ?Sized, K, P: ?Sized, R> {
    fn around<Inner: Change<T, K, P, R>>(item: &mut T, pass: &mut P) -> R;
}

/// A kind of pass that can run the hooks of `Key` on a `T`.
pub trait RunsMut<T, Key, P: ?Sized, R> {
    fn around(item: &mut T, pass: &mut P, inner: fn(&mut T, &mut P) -> R) -> R;
}

impl<K, T, Key: AroundMut<T, K, P, R>, P: ?Sized, R> RunsMut<T, Key, P, R> for K {
    #[inline(always)]
    fn around(item: &mut T, pass: &mut P, inner: fn(&mut T, &mut P) -> R) -> R {
        Key::around(item, pass, inner)
    }
}

/// What a derive implements.
pub trait ChangeFields<G, F, Parts, K, P: ?Sized, R> {
    fn change_fields<const ONLY: u64>(&mut self, pass: &mut P) -> R;

    /// Runs the type's hooks if it is listed, and otherwise changes its fields.
    #[inline(always)]
    fn change(&mut self, pass: &mut P) -> R {
        self.change_fields::<ALL_FIELDS>(pass)
    }
}

/// Changes the fields of one derived type in turn, until a hook stops it.
pub struct Changer<'pass, K, P: ?Sized, R> {
    pass: &'pass mut P,
    pub flow: R,
    kind: PhantomData<K>,
}

#[inline(always)]
pub fn changer<K: Driver<P, R>, P: ?Sized, R>(pass: &mut P) -> Changer<'_, K, P, R> {
    Changer { pass, flow: K::PROCEED, kind: PhantomData }
}

impl<K: Driver<P, R>, P: ?Sized, R> Changer<'_, K, P, R> {
    #[inline(always)]
    pub fn trail(&mut self) -> Option<&mut Trail> {
        K::trail(self.pass)
    }

    #[inline(always)]
    pub(super) fn child<T: ?Sized>(&mut self, field: &mut T, change: fn(&mut T, &mut P) -> R) {
        if !K::stops(&self.flow) {
            self.flow = change(field, self.pass);
        }
    }
}

impl<T: ?Sized, H, V, K, P: ?Sized, R> Change<T, K, P, R> for At<T, H, V>
where
    H: ChangeHooks<T, K, P, R> + Via,
    V: Change<T, K, P, R>,
{
    const CHANGE: fn(&mut T, &mut P) -> R =
        if H::Walked::IS_SET { H::around::<V> } else { V::CHANGE };
}

impl<T: ?Sized, K, P: ?Sized, R> ChangeHooks<T, K, P, R> for () {
    #[inline(always)]
    fn around<Inner: Change<T, K, P, R>>(item: &mut T, pass: &mut P) -> R {
        Inner::CHANGE(item, pass)
    }
}

impl<T, Key, K: RunsMut<T, Key, P, R>, P: ?Sized, R> ChangeHooks<T, K, P, R> for Entry<Key> {
    #[inline(always)]
    fn around<Inner: Change<T, K, P, R>>(item: &mut T, pass: &mut P) -> R {
        K::around(item, pass, Inner::CHANGE)
    }
}

impl<T: ?Sized, Outer, Next, K, P: ?Sized, R> ChangeHooks<T, K, P, R> for Both<Outer, Next>
where
    Outer: ChangeHooks<T, K, P, R>,
    Next: ChangeHooks<T, K, P, R> + Via,
{
    #[inline(always)]
    fn around<Inner: Change<T, K, P, R>>(item: &mut T, pass: &mut P) -> R {
        Outer::around::<At<T, Next, Inner>>(item, pass)
    }
}

impl<G, T: ChangeFields<G, Given, (), K, P, R>, K, P: ?Sized, R> Change<T, K, P, R> for Derived<G> {
    const CHANGE: fn(&mut T, &mut P) -> R = T::change;
}

impl<G, Parts, T: ChangeFields<G, Given, Parts, K, P, R>, K, P: ?Sized, R> Change<T, K, P, R>
    for Wrapped<G, Parts>
{
    const CHANGE: fn(&mut T, &mut P) -> R = T::change_fields::<ALL_FIELDS>;
}

macro_rules! owned {
    ($($kind:ty)*) => {$(
        impl<C, Keys, I, H, V, K: Driver<P, R>, P: ?Sized, R> Change<C, K, P, R>
            for Items<$kind, Keys, At<I, H, V>>
        where
            C: Holder<$kind, I> + HolderMut<$kind, I> + ?Sized,
            At<I, H, V>: Change<I, K, P, R> + Via,
        {
            const CHANGE: fn(&mut C, &mut P) -> R = match <At<I, H, V> as Via>::Walked::IS_SET {
                true => change_items::<C, $kind, I, At<I, H, V>, K, P, R>,
                false => |_, _| K::PROCEED,
            };
        }
    )*};
}
owned!(Plain Slice);

#[inline(always)]
fn change_items<C, Kind, I: ?Sized, Item, K: Driver<P, R>, P: ?Sized, R>(
    holder: &mut C,
    pass: &mut P,
) -> R
where
    C: Holder<Kind, I> + HolderMut<Kind, I> + ?Sized,
    Item: Change<I, K, P, R>,
{
    if C::needs_room(holder) {
        return grow_and_call(change_items::<C, Kind, I, Item, K, P, R>, holder, pass);
    }
    let mut counter = Counter::<K>::start(pass, C::LAYOUT, || C::items(holder).count());
    for item in holder.items_mut() {
        counter.next(pass);
        let flow = Item::CHANGE(item, pass);
        if K::stops(&flow) {
            return flow;
        }
    }
    counter.end(pass);
    K::PROCEED
}

/// The flag `Walked` of what a pointer `C` holds. With `No`, the pointer is left alone, so what it
/// points to needs no `Clone`.
pub trait ChangeShared<C: ?Sized, Kind, I: ?Sized, Item, K, P: ?Sized, R> {
    const CHANGE: fn(&mut C, &mut P) -> R;
}

impl<C: ?Sized, Kind, I: ?Sized, Item, K: Driver<P, R>, P: ?Sized, R>
    ChangeShared<C, Kind, I, Item, K, P, R> for No
{
    const CHANGE: fn(&mut C, &mut P) -> R = |_, _| K::PROCEED;
}

impl<C, Kind, I: ?Sized, Item, K: Driver<P, R>, P: ?Sized, R>
    ChangeShared<C, Kind, I, Item, K, P, R> for Yes
where
    C: Holder<Kind, I> + HolderMut<Kind, I> + ?Sized,
    Item: Change<I, K, P, R> + Explore<I>,
{
    const CHANGE: fn(&mut C, &mut P) -> R = |holder, pass| {
        if holder.is_shared() && !Explorer::finds(Item::explore, &|id| K::enters(pass, id)) {
            return K::PROCEED;
        }
        change_items::<C, Kind, I, Item, K, P, R>(holder, pass)
    };
}

macro_rules! shared {
    ($($kind:ty)*) => {$(
        impl<C: ?Sized, Keys, I: ?Sized, H, V, K, P: ?Sized, R> Change<C, K, P, R>
            for Items<$kind, Keys, At<I, H, V>>
        where
            At<I, H, V>: Via<Walked: ChangeShared<C, $kind, I, At<I, H, V>, K, P, R>>,
        {
            const CHANGE: fn(&mut C, &mut P) -> R = <At<I, H, V> as Via>::Walked::CHANGE;
        }
    )*};
}
shared!(Special Borrowed);

impl<T0, T1, Success, Failure, K, P: ?Sized, R> Change<Result<T0, T1>, K, P, R>
    for Either<Success, Failure>
where
    Success: Change<T0, K, P, R>,
    Failure: Change<T1, K, P, R>,
{
    const CHANGE: fn(&mut Result<T0, T1>, &mut P) -> R = |result, pass| match result {
        Ok(item) => Success::CHANGE(item, pass),
        Err(item) => Failure::CHANGE(item, pass),
    };
}

macro_rules! unchanged {
    ($([$($generics:tt)*] $via:ty, $ty:ty;)*) => {$(
        impl<T: ?Sized, $($generics)*, K: Driver<P, R>, P: ?Sized, R> Change<$ty, K, P, R> for $via {
            const CHANGE: fn(&mut $ty, &mut P) -> R = |_, _| K::PROCEED;
        }
    )*};
}

unchanged! {
    [Owner, const N: usize, By] Value<Owner, N, By>, T;
    [Inner, By] Sealed<Inner, By>, T;
    [Target: Inert<T>] Behind<Target>, &T;
}

macro_rules! tuple {
    ($($index:tt $ty:ident $_item:ident $_hooks:ident $via:ident)*) => {
        impl<$($ty, $via: Change<$ty, K, P, R>,)* K: Driver<P, R>, P: ?Sized, R>
            Change<($($ty,)*), K, P, R> for ($($via,)*)
        {
            const CHANGE: fn(&mut ($($ty,)*), &mut P) -> R = |tuple, pass| {
                $(
                    let flow = $via::CHANGE(&mut tuple.$index, pass);
                    if K::stops(&flow) {
                        return flow;
                    }
                )*
                K::PROCEED
            };
        }
    };
}
for_each_composite!(tuple);

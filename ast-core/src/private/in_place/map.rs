//! The walk by value, for both transforms. `E` is `Infallible` for one that cannot fail.

use alloc::vec::Vec;
use core::convert::Infallible;
use core::marker::PhantomData;

use super::explore::{Explore, Explorer, Inert};
use super::found::Given;
use super::holder::{Borrowed, Holder, HolderMut, Plain, Slice, Special};
use super::refill::{Rebuild, Refill};
use super::via::{
    At, Behind, Both, Derived, Either, Entry, Flag, Items, No, Sealed, Value, Via, Wrapped, Yes,
};
use crate::__private::path::{Indices, Trail};
use crate::__private::{
    ALL_FIELDS, Arity, Enters, Mode, One, Resolved, Step, Unboxed, grow_and_call, guarded,
};
use crate::Container;

/// The kind of a transform of the grammar `G`, in the [`Mode`] `M`.
pub struct Rebuilding<G, M>(PhantomData<(G, M)>);

/// A kind of pass that rebuilds.
pub trait Mapping<P: ?Sized, E> {
    /// Whether the pass has a hook at or under the node or hook `id`.
    fn enters(pass: &P, id: usize) -> bool;

    /// The path that the pass wants kept up to date.
    fn trail(pass: &mut P) -> Option<&mut Trail>;
}

impl<G: Enters<Self, P, E>, M, P: ?Sized, E> Mapping<P, E> for Rebuilding<G, M> {
    #[inline(always)]
    fn enters(pass: &P, id: usize) -> bool {
        G::enters(pass, id)
    }

    #[inline(always)]
    fn trail(pass: &mut P) -> Option<&mut Trail> {
        G::trail(pass)
    }
}

impl<G, M: Mode> Rebuilding<G, M> {
    /// Transforms the listed type `id`, unless the pass has no hook at or under it.
    #[inline(always)]
    pub fn run_hooks<N, P: ?Sized>(id: usize, node: N, pass: &mut P) -> Result<N, M::Error>
    where
        Self: Mapping<P, M::Error>,
        N: Step<G, N, P, M> + Resolved<N, Passing = Unboxed, Arity = One>,
    {
        if Self::enters(pass, id) { M::into_result(N::hooks::<true>(node, pass)) } else { Ok(node) }
    }
}

/// The result of a transform that cannot fail.
#[inline(always)]
pub fn certain<T>(result: Result<T, Infallible>) -> T {
    let Ok(item) = result;
    item
}

/// A kind of pass that can run the hooks of `Key` on a `T`.
pub trait RunsOwned<T, Key, P: ?Sized, E> {
    fn pre(item: T, pass: &mut P) -> Result<T, E>;
    fn post(item: T, pass: &mut P) -> Result<T, E>;
}

impl<K, T, Key: MapHooks<T, K, P, E>, P: ?Sized, E> RunsOwned<T, Key, P, E> for K {
    #[inline(always)]
    fn pre(item: T, pass: &mut P) -> Result<T, E> {
        Key::pre(item, pass)
    }

    #[inline(always)]
    fn post(item: T, pass: &mut P) -> Result<T, E> {
        Key::post(item, pass)
    }
}

/// What a via with the arity `A` makes of a `T`.
pub type Mapped<A, T, E> = Result<<A as Arity>::Of<T>, E>;

/// A via that rebuilds a `T`.
pub trait Map<T, K, P: ?Sized, E> {
    /// `One`, unless the root of a walk holds a module's nodes, whose hooks may delete and splice.
    type Arity: Arity;

    const MAP: fn(T, &mut P) -> Mapped<Self::Arity, T, E>;
}

/// The hooks of an [`At`]. A module implements it for the key of each of its hooks.
pub trait MapHooks<T, K, P: ?Sized, E> {
    fn pre(item: T, pass: &mut P) -> Result<T, E>;
    fn post(item: T, pass: &mut P) -> Result<T, E>;
}

/// What a derive implements.
pub trait MapFields<G, F, Parts, K, P: ?Sized, E>: Sized {
    fn map_fields<const ONLY: u64>(self, pass: &mut P) -> Result<Self, E>;

    /// Runs the type's hooks if it is listed, and otherwise rebuilds its fields.
    #[inline(always)]
    fn map(self, pass: &mut P) -> Result<Self, E> {
        self.map_fields::<ALL_FIELDS>(pass)
    }
}

/// `T` is `I`, or the `Vec` that stands in for a slice.
impl<T, I: ?Sized, H, V, K, P: ?Sized, E> Map<T, K, P, E> for At<I, H, V>
where
    H: MapHooks<T, K, P, E> + Via,
    V: Map<T, K, P, E>,
{
    type Arity = V::Arity;

    const MAP: fn(T, &mut P) -> Mapped<V::Arity, T, E> = match H::Walked::IS_SET {
        true => |item, pass| {
            let results = V::MAP(H::pre(item, pass)?, pass)?;
            V::Arity::try_bind::<T, T, E>(results, |item| H::post(item, pass).map(V::Arity::unit))
        },
        false => V::MAP,
    };
}

impl<T, K, P: ?Sized, E> MapHooks<T, K, P, E> for () {
    #[inline(always)]
    fn pre(item: T, _: &mut P) -> Result<T, E> {
        Ok(item)
    }

    #[inline(always)]
    fn post(item: T, _: &mut P) -> Result<T, E> {
        Ok(item)
    }
}

impl<T, Key, K: RunsOwned<T, Key, P, E>, P: ?Sized, E> MapHooks<T, K, P, E> for Entry<Key> {
    #[inline(always)]
    fn pre(item: T, pass: &mut P) -> Result<T, E> {
        K::pre(item, pass)
    }

    #[inline(always)]
    fn post(item: T, pass: &mut P) -> Result<T, E> {
        K::post(item, pass)
    }
}

impl<T, Outer, Next, K, P: ?Sized, E> MapHooks<T, K, P, E> for Both<Outer, Next>
where
    Outer: MapHooks<T, K, P, E>,
    Next: MapHooks<T, K, P, E>,
{
    #[inline(always)]
    fn pre(item: T, pass: &mut P) -> Result<T, E> {
        Next::pre(Outer::pre(item, pass)?, pass)
    }

    #[inline(always)]
    fn post(item: T, pass: &mut P) -> Result<T, E> {
        Outer::post(Next::post(item, pass)?, pass)
    }
}

impl<G, T: MapFields<G, Given, (), K, P, E>, K, P: ?Sized, E> Map<T, K, P, E> for Derived<G> {
    type Arity = One;
    const MAP: fn(T, &mut P) -> Result<T, E> = T::map;
}

impl<G, Parts, T: MapFields<G, Given, Parts, K, P, E>, K, P: ?Sized, E> Map<T, K, P, E>
    for Wrapped<G, Parts>
{
    type Arity = One;
    const MAP: fn(T, &mut P) -> Result<T, E> = T::map_fields::<ALL_FIELDS>;
}

impl<C, Keys, Item, A: Arity, K: Mapping<P, E>, P: ?Sized, E> Map<C, K, P, E>
    for Items<Plain, Keys, Item>
where
    C: Container + Refill<A>,
    Item: Map<C::Item, K, P, E, Arity = A> + Via,
{
    type Arity = C::Arity;

    const MAP: fn(C, &mut P) -> Mapped<C::Arity, C, E> = match Item::Walked::IS_SET {
        true => map_items::<C, Item, A, K, P, E>,
        false => |container, _| Ok(C::Arity::unit(container)),
    };
}

/// The items of a slice are rebuilt as a `Vec`.
impl<T, Item, K, P: ?Sized, E> Map<Vec<T>, K, P, E> for Items<Slice, (), Item>
where
    Items<Plain, (), Item>: Map<Vec<T>, K, P, E, Arity = One>,
{
    type Arity = One;
    const MAP: fn(Vec<T>, &mut P) -> Result<Vec<T>, E> = Items::<Plain, (), Item>::MAP;
}

#[inline]
fn map_items<C, Item, A: Arity, K: Mapping<P, E>, P: ?Sized, E>(
    container: C,
    pass: &mut P,
) -> Mapped<C::Arity, C, E>
where
    C: Container + Refill<A>,
    Item: Map<C::Item, K, P, E, Arity = A> + Via,
{
    if Holder::<Plain, _>::needs_room(&container) {
        return grow_and_call(map_items::<C, Item, A, K, P, E>, container, pass);
    }
    let length = || Container::items(&container).count();
    let mut indices = Indices::start(K::trail(pass), <C as Container>::LAYOUT, length);
    let results = container.refill(|item| {
        indices.next(K::trail(pass));
        Item::MAP(item, pass)
    });
    indices.end(K::trail(pass));
    results
}

/// The flag `Walked` of what a pointer `C` holds. With `No`, the pointer is left alone.
pub trait MapShared<C, Kind, I: ?Sized, Item, K, P: ?Sized, E> {
    const MAP: fn(C, &mut P) -> Result<C, E>;
}

impl<C, Kind, I: ?Sized, Item, K, P: ?Sized, E> MapShared<C, Kind, I, Item, K, P, E> for No {
    const MAP: fn(C, &mut P) -> Result<C, E> = |holder, _| Ok(holder);
}

impl<C, Kind, I: ?Sized, Item, K: Mapping<P, E>, P: ?Sized, E> MapShared<C, Kind, I, Item, K, P, E>
    for Yes
where
    C: Holder<Kind, I> + HolderMut<Kind, I> + Rebuild,
    Item: Map<C::Owned, K, P, E, Arity = One> + Explore<I>,
{
    const MAP: fn(C, &mut P) -> Result<C, E> = |mut holder, pass| {
        if holder.is_shared() && !Explorer::finds(Item::explore, &|id| K::enters(pass, id)) {
            return Ok(holder);
        }
        let rebuild = |holder: C, pass: &mut P| {
            let mut indices = Indices::start(K::trail(pass), C::LAYOUT, || holder.items().count());
            let result = holder.rebuild(|item| {
                indices.next(K::trail(pass));
                Item::MAP(item, pass)
            });
            indices.end(K::trail(pass));
            result
        };
        guarded(rebuild, holder, pass)
    };
}

macro_rules! shared {
    ($($kind:ty)*) => {$(
        impl<C, Keys, I: ?Sized, H, V, K, P: ?Sized, E> Map<C, K, P, E>
            for Items<$kind, Keys, At<I, H, V>>
        where
            At<I, H, V>: Via<Walked: MapShared<C, $kind, I, At<I, H, V>, K, P, E>>,
        {
            type Arity = One;
            const MAP: fn(C, &mut P) -> Result<C, E> = <At<I, H, V> as Via>::Walked::MAP;
        }
    )*};
}
shared!(Special Borrowed);

impl<T0, T1, Success, Failure, K, P: ?Sized, E> Map<Result<T0, T1>, K, P, E>
    for Either<Success, Failure>
where
    Success: Map<T0, K, P, E, Arity = One>,
    Failure: Map<T1, K, P, E, Arity = One>,
{
    type Arity = One;

    const MAP: fn(Result<T0, T1>, &mut P) -> Mapped<One, Result<T0, T1>, E> =
        |result, pass| match result {
            Ok(item) => Success::MAP(item, pass).map(Ok),
            Err(item) => Failure::MAP(item, pass).map(Err),
        };
}

macro_rules! unchanged {
    ($([$($generics:tt)*] $via:ty, $ty:ty;)*) => {$(
        impl<$($generics)*, K, P: ?Sized, E> Map<$ty, K, P, E> for $via {
            type Arity = One;
            const MAP: fn($ty, &mut P) -> Result<$ty, E> = |value, _| Ok(value);
        }
    )*};
}

unchanged! {
    [T, Owner, const N: usize, By] Value<Owner, N, By>, T;
    [T, Inner, By] Sealed<Inner, By>, T;
    ['own, T: ?Sized, Target: Inert<T>] Behind<Target>, &'own T;
}

macro_rules! tuple {
    ($($index:tt $ty:ident $_item:ident $_hooks:ident $via:ident)*) => {
        impl<$($ty, $via: Map<$ty, K, P, E, Arity = One>,)* K, P: ?Sized, E> Map<($($ty,)*), K, P, E>
            for ($($via,)*)
        {
            type Arity = One;

            const MAP: fn(($($ty,)*), &mut P) -> Result<($($ty,)*), E> =
                |tuple, pass| Ok(($($via::MAP(tuple.$index, pass)?,)*));
        }
    };
}
for_each_composite!(tuple);

//! The way to each list, option and listed type that `reduce_while` may edit.

use super::found::Given;
use super::holder::{Holder, HolderMut};
use super::via::{At, Behind, Derived, Either, Items, No, Sealed, Value, Via, Wrapped, Yes};
use crate::__private::reduce::{Reduce, Site, reduce_inside};

/// A via that reduces a `T`, in the grammar `G`.
pub trait Reduces<G, T: ?Sized> {
    const REDUCE: Reduce<T>;
}

/// What a derive implements.
#[diagnostic::on_unimplemented(
    message = "`reduce_while` cannot start on `{Self}`",
    note = "`#[grammar(api(..))]` has to include `reduce`"
)]
pub trait ReduceFields<G, F, Parts> {
    fn reduce_fields(site: Site<'_, Self>);
}

impl<G, T: ?Sized, H, V: Reduces<G, T>> Reduces<G, T> for At<T, H, V> {
    const REDUCE: Reduce<T> = V::REDUCE;
}

impl<G, T: ReduceFields<G, Given, ()>> Reduces<G, T> for Derived<G> {
    const REDUCE: Reduce<T> = T::reduce_fields;
}

impl<G, Parts, T: ReduceFields<G, Given, Parts>> Reduces<G, T> for Wrapped<G, Parts> {
    const REDUCE: Reduce<T> = T::reduce_fields;
}

impl<G, C: ?Sized, Kind, Keys, I: ?Sized, H, V> Reduces<G, C> for Items<Kind, Keys, At<I, H, V>>
where
    V: Via<Walked: ReducesItems<G, C, Kind, I, V>>,
{
    const REDUCE: Reduce<C> = V::Walked::REDUCE;
}

/// The flag `Walked` of what a holder `C` holds. With `No`, a shared pointer is left alone, so what it
/// points to needs no `Clone`.
pub trait ReducesItems<G, C: ?Sized, Kind, I: ?Sized, Item> {
    const REDUCE: Reduce<C>;
}

impl<G, C: Holder<Kind, I> + ?Sized, Kind, I: ?Sized, Item: Reduces<G, I>>
    ReducesItems<G, C, Kind, I, Item> for No
{
    const REDUCE: Reduce<C> = |site| C::reduce_unshared(site, Item::REDUCE);
}

impl<G, C: HolderMut<Kind, I> + ?Sized, Kind, I: ?Sized, Item: Reduces<G, I>>
    ReducesItems<G, C, Kind, I, Item> for Yes
{
    const REDUCE: Reduce<C> = |site| {
        C::shorten(site);
        site.each_item(
            |holder| C::items_mut(holder).count(),
            |holder, index| C::items_mut(holder).nth(index),
            Item::REDUCE,
        );
    };
}

impl<G, T0, T1, Success: Reduces<G, T0>, Failure: Reduces<G, T1>> Reduces<G, Result<T0, T1>>
    for Either<Success, Failure>
{
    const REDUCE: Reduce<Result<T0, T1>> = |site| {
        reduce_inside::<_, T0, 0>(site, Success::REDUCE);
        reduce_inside::<_, T1, 1>(site, Failure::REDUCE);
    };
}

macro_rules! unchanged {
    ($([$($generics:tt)*] $via:ty;)*) => {$(
        impl<G, T: ?Sized, $($generics)*> Reduces<G, T> for $via {
            const REDUCE: Reduce<T> = |_| {};
        }
    )*};
}

unchanged! {
    [Owner, const N: usize, By] Value<Owner, N, By>;
    [Inner, By] Sealed<Inner, By>;
    [Target] Behind<Target>;
}

macro_rules! tuple {
    ($($index:tt $ty:ident $_item:ident $_hooks:ident $via:ident)*) => {
        impl<G, $($ty, $via: Reduces<G, $ty>),*> Reduces<G, ($($ty,)*)> for ($($via,)*) {
            const REDUCE: Reduce<($($ty,)*)> = |site| {
                $(site.enter($via::REDUCE, |tuple| Some(&mut tuple.$index));)*
            };
        }
    };
}
for_each_composite!(tuple);

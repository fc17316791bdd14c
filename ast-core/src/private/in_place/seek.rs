//! The search for metadata, in the fields that hold derived types.

use super::found::Given;
use super::holder::HolderMut;
use super::via::{At, Behind, Derived, Either, Items, No, Sealed, Value, Via, Wrapped, Yes};
use crate::__private::metadata::{Layer, Seek, Seeker};

/// A via that leads to the metadata in a `T`, in the grammar `G`.
pub trait Seeks<G, T: ?Sized> {
    const SEEK: Seek<T>;
}

/// What a derive implements.
#[diagnostic::on_unimplemented(
    message = "`for_each_meta` cannot start on `{Self}`",
    note = "`#[grammar(api(..))]` has to include `reflect_mut`"
)]
pub trait SeekFields<G, F, Parts> {
    fn seek_fields(this: Option<&mut Self>, seeker: &mut Seeker<'_>);
}

impl<G, T: ?Sized, H, V: Seeks<G, T>> Seeks<G, T> for At<T, H, V> {
    const SEEK: Seek<T> = V::SEEK;
}

impl<G, T: SeekFields<G, Given, ()>> Seeks<G, T> for Derived<G> {
    const SEEK: Seek<T> = T::seek_fields;
}

impl<G, Parts, T: SeekFields<G, Given, Parts>> Seeks<G, T> for Wrapped<G, Parts> {
    const SEEK: Seek<T> = T::seek_fields;
}

impl<G, C: ?Sized, Kind, Keys, I: ?Sized, H, V> Seeks<G, C> for Items<Kind, Keys, At<I, H, V>>
where
    V: Via<Walked: SeeksItems<G, C, Kind, I, V>>,
{
    const SEEK: Seek<C> = V::Walked::SEEK;
}

/// The flag `Walked` of what a holder `C` holds. With `No`, the holder is left alone, so what it shares
/// needs no `Clone`.
pub trait SeeksItems<G, C: ?Sized, Kind, I: ?Sized, Item> {
    const SEEK: Seek<C>;
}

impl<G, C: ?Sized, Kind, I: ?Sized, Item> SeeksItems<G, C, Kind, I, Item> for No {
    const SEEK: Seek<C> = |_, _| {};
}

impl<G, C: HolderMut<Kind, I> + ?Sized, Kind, I: ?Sized, Item: Seeks<G, I>>
    SeeksItems<G, C, Kind, I, Item> for Yes
{
    const SEEK: Seek<C> = |holder, seeker| {
        let Some(holder) = holder else { return Item::SEEK(None, seeker) };
        if !holder.is_shared() || seeker.could_find(Item::SEEK) {
            for item in holder.items_mut() {
                Item::SEEK(Some(item), seeker);
            }
        }
    };
}

impl<G, T0, T1, Success: Seeks<G, T0>, Failure: Seeks<G, T1>> Seeks<G, Result<T0, T1>>
    for Either<Success, Failure>
{
    const SEEK: Seek<Result<T0, T1>> = |mut result, seeker| {
        Layer::<_, T0, 0>::seek(result.as_deref_mut(), seeker, Success::SEEK);
        Layer::<_, T1, 1>::seek(result, seeker, Failure::SEEK);
    };
}

macro_rules! without_metadata {
    ($([$($generics:tt)*] $via:ty;)*) => {$(
        impl<G, T: ?Sized, $($generics)*> Seeks<G, T> for $via {
            const SEEK: Seek<T> = |_, _| {};
        }
    )*};
}

without_metadata! {
    [Owner, const N: usize, By] Value<Owner, N, By>;
    [Inner, By] Sealed<Inner, By>;
    [Target] Behind<Target>;
}

macro_rules! tuple {
    ($($index:tt $ty:ident $_item:ident $_hooks:ident $via:ident)*) => {
        impl<G, $($ty, $via: Seeks<G, $ty>),*> Seeks<G, ($($ty,)*)> for ($($via,)*) {
            const SEEK: Seek<($($ty,)*)> = |mut tuple, seeker| {
                $($via::SEEK(tuple.as_mut().map(|tuple| &mut tuple.$index), seeker);)*
            };
        }
    };
}
for_each_composite!(tuple);

//! `content_eq`, which ignores metadata and compares floats by their bits.

use super::found::Given;
use super::holder::Holder;
use super::via::{At, Behind, Derived, Either, Items, Sealed, Value, Wrapped};
use crate::__private::{ByEq as Whole, ContentEq};
use crate::ensure_stack;

/// A via that compares two `T`s. It has this trait only if each value in it has `PartialEq`.
pub trait Compare<T: ?Sized> {
    const SAME: fn(&T, &T) -> bool;
}

/// What a derive implements.
pub trait CompareFields<G, F, Parts> {
    fn same_fields(&self, other: &Self) -> bool;
}

/// A grammar, whose constants fail if they are evaluated. They are generated, so that rustc shows the
/// error in the user's file. `T` is the type of the field at fault.
pub trait Complains<T: ?Sized> {
    const OF_PARTIAL_EQ: ();
    const OF_HASH: ();
}

impl<T: ?Sized, H, V: Compare<T>> At<T, H, V> {
    /// The function that compares a field of the grammar `G`.
    #[inline(always)]
    pub fn comparer<G>(self) -> fn(&T, &T) -> bool {
        V::SAME
    }
}

/// Stands in for `comparer`. A value needs no trait until a program compares it, so this is an error
/// only if it is compiled into one.
pub trait Incomparable<T: ?Sized>: Sized {
    fn comparer<G: Complains<T>>(self) -> fn(&T, &T) -> bool {
        let () = G::OF_PARTIAL_EQ;
        unreachable!()
    }
}

impl<T: ?Sized, H, V> Incomparable<T> for At<T, H, V> {}

/// `true` for any two values of a struct.
#[inline]
pub fn is_same_variant<T>(left: &T, right: &T) -> bool {
    core::mem::discriminant(left) == core::mem::discriminant(right)
}

/// A listed type, which may have a `content_eq` of its own.
pub trait OwnEq {
    fn has_own_eq() -> bool;

    /// What that method says. `None` if there is none, or if it is what asks.
    fn compare_by_own(&self, other: &Self) -> Option<bool>;
}

/// The probe by which a derive reaches [`OwnEq`]. [`ByFields`] stands in for a type that is not listed.
pub struct Equality<T>(T);

impl<T: OwnEq> Equality<T> {
    #[inline(always)]
    pub fn has_own_eq() -> bool {
        T::has_own_eq()
    }

    #[inline(always)]
    pub fn compare_by_own(left: &T, right: &T) -> Option<bool> {
        left.compare_by_own(right)
    }
}

pub trait ByFields<T> {
    #[inline(always)]
    fn has_own_eq() -> bool {
        false
    }

    #[inline(always)]
    fn compare_by_own(_: &T, _: &T) -> Option<bool> {
        None
    }
}

impl<T> ByFields<T> for Equality<T> {}

/// Whether two paths name different functions. A module tells by it whether `Node::content_eq` is the
/// type's own method, or that of `Comparable`.
#[inline(always)]
pub fn is_other_function<A, B>(_: A, _: B) -> bool {
    typeid::of::<A>() != typeid::of::<B>()
}

impl<T: ?Sized, H, V: Compare<T>> Compare<T> for At<T, H, V> {
    const SAME: fn(&T, &T) -> bool = V::SAME;
}

impl<G, T: CompareFields<G, Given, ()>> Compare<T> for Derived<G> {
    const SAME: fn(&T, &T) -> bool = T::same_fields;
}

impl<G, Parts, T: CompareFields<G, Given, Parts>> Compare<T> for Wrapped<G, Parts> {
    const SAME: fn(&T, &T) -> bool = T::same_fields;
}

impl<T: PartialEq + ?Sized, Owner, const N: usize, By> Compare<T> for Value<Owner, N, By> {
    const SAME: fn(&T, &T) -> bool = <T as ContentEq<Whole>>::same;
}

impl<T: PartialEq, Inner, By> Compare<T> for Sealed<Inner, By> {
    const SAME: fn(&T, &T) -> bool = T::eq;
}

impl<C: Holder<Kind, I> + ?Sized, Kind, Keys, I: ?Sized, H, V: Compare<I>> Compare<C>
    for Items<Kind, Keys, At<I, H, V>>
{
    const SAME: fn(&C, &C) -> bool = |left, right| ensure_stack(|| left.eq_by(right, V::SAME));
}

impl<'own, T: ?Sized, Target: Compare<T>> Compare<&'own T> for Behind<Target> {
    const SAME: fn(&&'own T, &&'own T) -> bool =
        |left, right| core::ptr::eq(*left, *right) || ensure_stack(|| Target::SAME(left, right));
}

impl<T0, T1, Success: Compare<T0>, Failure: Compare<T1>> Compare<Result<T0, T1>>
    for Either<Success, Failure>
{
    const SAME: fn(&Result<T0, T1>, &Result<T0, T1>) -> bool = |left, right| match (left, right) {
        (Ok(left), Ok(right)) => Success::SAME(left, right),
        (Err(left), Err(right)) => Failure::SAME(left, right),
        _ => false,
    };
}

macro_rules! tuple {
    ($($index:tt $ty:ident $_item:ident $_hooks:ident $via:ident)*) => {
        impl<$($ty, $via: Compare<$ty>),*> Compare<($($ty,)*)> for ($($via,)*) {
            const SAME: fn(&($($ty,)*), &($($ty,)*)) -> bool =
                |left, right| $($via::SAME(&left.$index, &right.$index))&&*;
        }
    };
}
for_each_composite!(tuple);

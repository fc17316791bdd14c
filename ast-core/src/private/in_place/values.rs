//! The values of std, and how a view shows any value.

use alloc::boxed::Box;
use alloc::collections::{BTreeSet, BinaryHeap};
use core::cell::{Cell, OnceCell, RefCell};
use core::fmt::Debug;
use core::marker::PhantomData;
use core::num;
use core::ops::{Range, RangeInclusive};

use super::found::{Found, Holds, In, Is, Vouches};
use super::via::{At, No, Sealed, Value, Yes, facts};
use crate::__private::{Blind, ByContents, ByHash, Opaque, Sees, Sighted};

/// Entry `N` of `Self` gives the text of a `T`, in a walk of the kind `K`.
pub trait Shows<T: ?Sized, const N: usize, K> {
    fn show(value: &T, to: impl FnOnce(&dyn Debug));
}

/// The owner of the types with `#[ast(value)]` in the grammar `G`.
pub struct Marked<G>(G);

/// The owner of std's values. Its entry 1 has those without a size, such as `str`, and 0 the rest.
pub struct Std;

impl<T: Debug + ?Sized, const N: usize, K> Shows<T, N, K> for Std {
    #[inline(always)]
    fn show(value: &T, to: impl FnOnce(&dyn Debug)) {
        to(&value);
    }
}

/// The owner of the grammar's type parameters. Only the walk of a view needs them to be `Debug`.
pub struct Parameter;

impl<T, K: Sees<T>> Shows<T, 0, K> for Parameter {
    #[inline(always)]
    fn show(value: &T, to: impl FnOnce(&dyn Debug)) {
        to(K::debug(value));
    }
}

/// An owner in the user's crate. The flag keeps the vias of [`Vouches`] apart from those that a
/// module or a derive declares.
pub struct Users<Owner, const IS_VOUCHED: bool>(Owner);

/// The via of a value in `values(..)`, or with `#[ast(value)]`.
pub type UserValue<Owner, const N: usize> = Value<Users<Owner, false>, N>;

impl<T: ?Sized, Owner: Shows<T, N, K>, const N: usize, K, const IS_VOUCHED: bool> Shows<T, N, K>
    for Users<Owner, IS_VOUCHED>
{
    #[inline(always)]
    fn show(value: &T, to: impl FnOnce(&dyn Debug)) {
        Owner::show(value, to);
    }
}

#[diagnostic::do_not_recommend]
impl<G, F: Vouches<T, Owner, N>, Role, Hooks, T: ?Sized, Owner, const N: usize>
    Holds<G, In<F, Role, Hooks>, Value<Users<Owner, true>, N>> for T
{
}

facts! {
    [const N: usize, By] Value<Std, N, By>: No, No, No, No;
    [Owner, const IS_VOUCHED: bool, const N: usize] Value<Users<Owner, IS_VOUCHED>, N>: No, No, No, Yes;
}

/// Whether a `T` has `Debug`. The inherent method wins where it does.
pub struct Sight<'a, T: ?Sized>(pub &'a T);

impl<T: Debug + ?Sized> Sight<'_, T> {
    #[inline(always)]
    pub fn of_value(self) -> Sighted {
        Sighted
    }
}

pub trait Unseen: Sized {
    #[inline(always)]
    fn of_value(self) -> Blind {
        Blind
    }
}

impl<T: ?Sized> Unseen for Sight<'_, T> {}

/// What [`Sight`] found, which shows a `T` by its `Debug`, or else as `_`.
pub trait SeesWhole<T: ?Sized> {
    const SEES: bool;

    fn show(value: &T, to: impl FnOnce(&dyn Debug));
}

impl<T: Debug + ?Sized> SeesWhole<T> for Sighted {
    const SEES: bool = true;

    #[inline(always)]
    fn show(value: &T, to: impl FnOnce(&dyn Debug)) {
        to(&value);
    }
}

impl<T: ?Sized> SeesWhole<T> for Blind {
    const SEES: bool = false;

    #[inline(always)]
    fn show(_: &T, to: impl FnOnce(&dyn Debug)) {
        to(&Opaque);
    }
}

impl<'a, T: ?Sized> Sight<'a, T> {
    /// Shows the value in the way that `of_value` found.
    #[inline(always)]
    pub fn show<D: SeesWhole<T>>(self, _: D, to: impl FnOnce(&dyn Debug)) {
        D::show(self.0, to);
    }
}

/// The via of a field with `#[ast(skip)]`, which is compared and hashed as one value.
#[inline(always)]
pub fn skipped<T: ?Sized>() -> At<T, (), Value<Std, 0>> {
    At(PhantomData)
}

macro_rules! plain {
    ($entry:literal: $($ty:ty),+) => {$(
        #[diagnostic::do_not_recommend]
        impl<G, S> Holds<G, S, Value<Std, $entry>> for $ty {}
    )+};
}

plain!(0: (), bool, char, alloc::string::String, Box<str>, alloc::ffi::CString);
plain!(0: i8, i16, i32, i64, i128, isize, u8, u16, u32, u64, u128, usize);
plain!(0: num::NonZeroI8, num::NonZeroI16, num::NonZeroI32, num::NonZeroI64, num::NonZeroI128);
plain!(0: num::NonZeroU8, num::NonZeroU16, num::NonZeroU32, num::NonZeroU64, num::NonZeroU128);
plain!(0: num::NonZeroIsize, num::NonZeroUsize, Box<core::ffi::CStr>);
plain!(0: core::time::Duration, core::cmp::Ordering, core::convert::Infallible);
#[cfg(feature = "std")]
plain!(0: std::path::PathBuf, Box<std::path::Path>, std::ffi::OsString, Box<std::ffi::OsStr>);
plain!(1: str, core::ffi::CStr);
#[cfg(feature = "std")]
plain!(1: std::path::Path, std::ffi::OsStr);

#[diagnostic::do_not_recommend]
impl<G, S> Holds<G, S, Value<Std, 0, ByContents>> for f32 {}
#[diagnostic::do_not_recommend]
impl<G, S> Holds<G, S, Value<Std, 0, ByContents>> for f64 {}
#[diagnostic::do_not_recommend]
impl<G, S, T: ?Sized> Holds<G, S, Value<Std, 0>> for PhantomData<T> {}

/// Each type is hashed `$by` its `Hash`, or by its contents. `$state` is a further parameter.
macro_rules! sealed {
    ($by:ty: $($ty:ty $(: $state:ident)?),+) => {$(
        impl<G, S, T: Is<I>, I: Found<G, S, H, V>, H, V $(, $state)?>
            Holds<G, S, Sealed<At<I, H, V>, $by>> for $ty
        {
        }
    )+};
}

sealed!(ByHash: BTreeSet<T>, BinaryHeap<T>, OnceCell<T>);
sealed!(ByHash: Range<T>, RangeInclusive<T>, num::Wrapping<T>, num::Saturating<T>);
sealed!(ByContents: Cell<T>, RefCell<T>);
#[cfg(feature = "std")]
sealed!(ByHash: std::sync::OnceLock<T>, std::sync::Mutex<T>, std::sync::RwLock<T>);
#[cfg(feature = "std")]
sealed!(ByContents: std::collections::HashSet<T, State>: State);
#[cfg(feature = "indexmap")]
sealed!(ByHash: indexmap::IndexSet<T, State>: State);

/// A [`Via::Foreign`](super::Via::Foreign) flag, as a way to show a set, a cell or a range where no
/// derive has probed its `Debug`. That is so for the `Range` in `(Expr, Range<usize>)`.
pub trait Eyes {
    type Sight;
}

impl Eyes for No {
    type Sight = Sighted;
}

impl Eyes for Yes {
    type Sight = Blind;
}

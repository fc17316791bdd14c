//! The types that hold items: every `Container`, and the pointers that cannot always be one.

use alloc::borrow::{Cow, ToOwned};
use alloc::rc::Rc;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::fmt::Debug;
use core::{iter, ptr};

use super::found::{Found, Is};
use super::via::{At, No, Yes, facts};
use crate::__private::reduce::{ITEMS, Reduce, Site, by_copying, reduce_inside};
use crate::__private::{Layout, stack_is_low, stack_is_low_for_list};
use crate::Container;

/// The two kinds between which a type may be tied.
pub struct Owning<IsSpecial>(IsSpecial);
/// The kind of any `Container`.
pub type Plain = Owning<No>;
/// The kind of a map, whose keys have to be checked, and of an `Rc` or an `Arc`, which can be read
/// without `Clone`.
pub type Special = Owning<Yes>;
/// The kind of a `&mut` and of a `Cow`.
pub struct Borrowed;
/// The kind of a `[T]`.
pub struct Slice;

facts! {
    [IsSpecial] Owning<IsSpecial>: No, No, No, Yes;
    [] Borrowed: No, No, Yes, Yes;
    [] Slice: No, No, No, Yes;
}

/// A holder of this `Kind`, with items of the type `I` and keys of the via `Keys`.
pub trait Sorted<G, S, Kind, Keys, I: ?Sized> {}

impl<G, S, C: Container> Sorted<G, S, Plain, (), C::Item> for C {}

/// Reads the items.
pub trait Holder<Kind, I: ?Sized> {
    const LAYOUT: Layout;

    fn items<'a>(&'a self) -> impl Iterator<Item = &'a I>
    where
        I: 'a;

    fn keys(&self) -> impl Iterator<Item = &dyn Debug> {
        iter::empty()
    }

    fn eq_by(&self, other: &Self, equal: fn(&I, &I) -> bool) -> bool;

    /// Deletes and reduces the items for `reduce_while`, unless they are behind a pointer.
    fn reduce_unshared(_: Site<'_, Self>, _: Reduce<I>) {}

    /// Whether a walk has to move to a further stack before it enters the items. A type cannot hold
    /// itself through options alone, so every cycle passes this check.
    #[inline(always)]
    fn needs_room(&self) -> bool {
        match Self::LAYOUT {
            Layout::Optional => false,
            Layout::List | Layout::Map => {
                stack_is_low() || stack_is_low_for_list(self.items().size_hint().0)
            }
            _ => stack_is_low(),
        }
    }
}

/// Changes the items where they are.
#[diagnostic::on_unimplemented(
    message = "a walk that mutates may have to copy what `{Self}` shares",
    label = "this holds a node or a type with hooks",
    note = "derive `Clone` for what it points to, or keep to `api(visit, reflect)`"
)]
pub trait HolderMut<Kind, I: ?Sized> {
    fn items_mut<'a>(&'a mut self) -> impl Iterator<Item = &'a mut I>
    where
        I: 'a;

    /// Tries to delete some of the items, for `reduce_while`.
    fn shorten(_: Site<'_, Self>) {}

    /// Whether `items_mut` would copy the items.
    fn is_shared(&mut self) -> bool {
        false
    }
}

/// Implements both traits by the type's `Container`.
macro_rules! by_container {
    ([$($generics:tt)*] $kind:ty, $container:ty, $item:ty) => {
        impl<$($generics)*> Holder<$kind, $item> for $container
        where
            Self: Container<Item = $item>,
        {
            const LAYOUT: Layout = <Self as Container>::LAYOUT;

            #[inline(always)]
            fn items<'a>(&'a self) -> impl Iterator<Item = &'a $item>
            where
                $item: 'a,
            {
                Container::items(self)
            }

            #[inline(always)]
            fn keys(&self) -> impl Iterator<Item = &dyn Debug> {
                self.item_keys()
            }

            #[inline(always)]
            fn eq_by(&self, other: &Self, equal: fn(&$item, &$item) -> bool) -> bool {
                Container::eq_by(self, other, equal)
            }

            fn reduce_unshared(site: Site<'_, Self>, item: Reduce<$item>) {
                reduce_inside::<Self, $item, ITEMS>(site, item);
            }
        }

        impl<$($generics)*> HolderMut<$kind, $item> for $container
        where
            Self: Container<Item = $item>,
        {
            #[inline(always)]
            fn items_mut<'a>(&'a mut self) -> impl Iterator<Item = &'a mut $item>
            where
                $item: 'a,
            {
                Container::items_mut(self)
            }

            fn shorten(site: Site<'_, Self>) {
                Container::shorten(site);
            }
        }
    };
}

by_container!([C, I] Plain, C, I);
by_container!([I] Slice, [I], I);

/// Calls a macro with the generic parameters and the type of each map from `K` to `I`.
macro_rules! for_each_map {
    ($apply:ident) => {
        $apply!([K, I] alloc::collections::BTreeMap<K, I>);
        #[cfg(feature = "std")]
        $apply!([K, I, State] std::collections::HashMap<K, I, State>);
        #[cfg(feature = "indexmap")]
        $apply!([K, I, State] indexmap::IndexMap<K, I, State>);
    };
}
pub(super) use for_each_map;

macro_rules! map {
    ([$($generics:tt)*] $map:ty) => {
        impl<G, S, Key, H, V, $($generics)*> Sorted<G, S, Special, At<Key, H, V>, I> for $map
        where
            K: Is<Key>,
            Key: Found<G, S, H, V>,
        {
        }

        by_container!([$($generics)*] Special, $map, I);
    };
}
for_each_map!(map);

macro_rules! pointer {
    ($([$($generics:tt)*] $kind:ty, $pointer:ty;)*) => {$(
        impl<$($generics)*> Holder<$kind, I> for $pointer {
            const LAYOUT: Layout = Layout::Transparent;

            #[inline(always)]
            fn items<'a>(&'a self) -> impl Iterator<Item = &'a I>
            where
                I: 'a,
            {
                iter::once(&**self)
            }

            #[inline(always)]
            fn eq_by(&self, other: &Self, equal: fn(&I, &I) -> bool) -> bool {
                ptr::eq::<I>(&**self, &**other) || equal(self, other)
            }
        }
    )*};
}

pointer! {
    [I: ?Sized] Special, Rc<I>;
    [I: ?Sized] Special, Arc<I>;
    [I: ?Sized] Borrowed, &mut I;
    [I: ToOwned + ?Sized] Borrowed, Cow<'_, I>;
}

impl<G, S, I: ?Sized> Sorted<G, S, Special, (), I> for Rc<I> {}
impl<G, S, I: ?Sized> Sorted<G, S, Special, (), I> for Arc<I> {}

impl<I: ?Sized> HolderMut<Borrowed, I> for &mut I {
    #[inline(always)]
    fn items_mut<'a>(&'a mut self) -> impl Iterator<Item = &'a mut I>
    where
        I: 'a,
    {
        iter::once(&mut **self)
    }
}

/// `$unshare` gives the target, which it copies if `$is_shared`.
macro_rules! copied_on_write {
    ($($kind:ty, $pointer:ty, $target:ty, $unshare:expr, $is_shared:expr $(, $shorten:expr)?;)*) => {$(
        #[diagnostic::do_not_recommend]
        impl<T: Clone> HolderMut<$kind, $target> for $pointer {
            #[inline(always)]
            fn items_mut<'a>(&'a mut self) -> impl Iterator<Item = &'a mut $target>
            where
                $target: 'a,
            {
                iter::once($unshare(self))
            }

            #[inline(always)]
            fn is_shared(&mut self) -> bool {
                $is_shared(self)
            }

            $(fn shorten(site: Site<'_, Self>) {
                $shorten(site);
            })?
        }
    )*};
}

copied_on_write! {
    Special, Rc<T>, T, Rc::make_mut, |this| Rc::get_mut(this).is_none();
    Special, Rc<[T]>, [T], Rc::make_mut, |this| Rc::get_mut(this).is_none(), by_copying;
    Special, Arc<T>, T, Arc::make_mut, |this| Arc::get_mut(this).is_none();
    Special, Arc<[T]>, [T], Arc::make_mut, |this| Arc::get_mut(this).is_none(), by_copying;
    Borrowed, Cow<'_, T>, T, Cow::to_mut, is_borrowed;
    Borrowed, Cow<'_, [T]>, [T], |this| Vec::as_mut_slice(Cow::to_mut(this)), is_borrowed, by_copying;
}

#[allow(clippy::ptr_arg, reason = "the variant is what is asked")]
fn is_borrowed<T: ToOwned + ?Sized>(cow: &Cow<'_, T>) -> bool {
    matches!(cow, Cow::Borrowed(_))
}

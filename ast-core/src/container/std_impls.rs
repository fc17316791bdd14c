//! `Container` for the lists, options, pointers and maps of std, and for `Subtree`.

use alloc::boxed::Box;
use alloc::collections::{BTreeMap, LinkedList, VecDeque};
use alloc::rc::Rc;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::fmt::Debug;
use core::iter;

use crate::__private::Layout;
use crate::__private::reduce::{Site, by_collecting, by_copying, runs};
use crate::__private::roots::Casts;
use crate::raw::{ListEdit, SharedSlice};
use crate::{Container, Subtree};

macro_rules! by_iter {
    () => {
        type Item = T;
        const IS_ORDERED: bool = true;

        #[inline]
        fn items(&self) -> impl Iterator<Item = &T> + Clone {
            self.iter()
        }

        #[inline]
        fn items_mut(&mut self) -> impl Iterator<Item = &mut T> {
            self.iter_mut()
        }
    };
}

impl<T> Container for [T] {
    by_iter!();
}

impl<T> Container for Vec<T> {
    by_iter!();

    fn shorten(site: Site<'_, Self>) {
        by_collecting(site);
    }

    #[inline(always)]
    fn as_vec() -> Option<Casts<Self, Self>> {
        Some(Casts::SAME)
    }

    #[inline]
    fn try_map_items<E>(self, mut map: impl FnMut(T) -> Result<T, E>) -> Result<Self, E> {
        let mut edit = ListEdit::new(self);
        while let Some(item) = edit.take() {
            edit.push(map(item)?);
        }
        Ok(edit.finish())
    }
}

impl<T> Container for Box<[T]> {
    by_iter!();

    fn shorten(site: Site<'_, Self>) {
        by_collecting(site);
    }

    fn try_map_items<E>(self, map: impl FnMut(T) -> Result<T, E>) -> Result<Self, E> {
        self.into_vec().try_map_items(map).map(Self::from)
    }
}

macro_rules! shared_slice {
    ($($pointer:ident)*) => {$(
        /// A walk that mutates copies the items if they are shared.
        impl<T: Clone> Container for $pointer<[T]> {
            type Item = T;
            const IS_ORDERED: bool = true;

            fn items(&self) -> impl Iterator<Item = &T> + Clone {
                self.iter()
            }

            fn items_mut(&mut self) -> impl Iterator<Item = &mut T> {
                $pointer::make_mut(self).iter_mut()
            }

            fn try_map_items<E>(self, map: impl FnMut(T) -> Result<T, E>) -> Result<Self, E> {
                self.into_items().try_map_items(map).map(Self::from)
            }

            fn shorten(site: Site<'_, Self>) {
                by_copying(site);
            }

            fn eq_by(&self, other: &Self, equal: impl FnMut(&T, &T) -> bool) -> bool {
                $pointer::ptr_eq(self, other) || (**self).eq_by(other, equal)
            }
        }
    )*};
}
shared_slice!(Rc Arc);

impl<T> Container for VecDeque<T> {
    by_iter!();

    fn shorten(site: Site<'_, Self>) {
        by_collecting(site);
    }

    fn try_map_items<E>(self, map: impl FnMut(T) -> Result<T, E>) -> Result<Self, E> {
        Vec::from(self).try_map_items(map).map(Self::from)
    }
}

impl<T> Container for LinkedList<T> {
    by_iter!();

    fn shorten(site: Site<'_, Self>) {
        by_collecting(site);
    }

    fn try_map_items<E>(self, map: impl FnMut(T) -> Result<T, E>) -> Result<Self, E> {
        self.into_iter().map(map).collect()
    }
}

impl<T, const N: usize> Container for [T; N] {
    by_iter!();

    fn try_map_items<E>(self, mut map: impl FnMut(T) -> Result<T, E>) -> Result<Self, E> {
        let mut places = self.map(Some);
        for place in &mut places {
            *place = place.take().map(&mut map).transpose()?;
        }
        Ok(places.map(|place| place.expect("every place was filled again")))
    }
}

impl<T> Container for Option<T> {
    by_iter!();
    const LAYOUT: Layout = Layout::Optional;

    fn shorten(site: Site<'_, Self>) {
        runs(
            site,
            |option| option.iter().len(),
            |option, _| option.take(),
            |option, _, item| *option = item,
        );
    }

    #[inline(always)]
    fn as_option() -> Option<Casts<Self, Self>> {
        Some(Casts::SAME)
    }

    #[inline]
    fn try_map_items<E>(self, map: impl FnMut(T) -> Result<T, E>) -> Result<Self, E> {
        self.map(map).transpose()
    }
}

macro_rules! pointer {
    ($(#[$doc:meta])* $pointer:ident<T $(: $bound:ident)?>, $borrow:expr, |$this:ident, $map:ident| $mapped:expr) => {
        $(#[$doc])*
        impl<T $(: $bound)?> Container for $pointer<T> {
            type Item = T;
            const HOLDS_ONE: bool = true;

            #[inline]
            fn items(&self) -> impl Iterator<Item = &T> + Clone {
                iter::once(&**self)
            }

            #[inline]
            fn items_mut(&mut self) -> impl Iterator<Item = &mut T> {
                iter::once($borrow(self))
            }

            #[inline]
            fn try_map_items<E>(self, mut $map: impl FnMut(T) -> Result<T, E>) -> Result<Self, E> {
                let $this: Self = self;
                $mapped
            }

            #[inline]
            fn eq_by(&self, other: &Self, mut equal: impl FnMut(&T, &T) -> bool) -> bool {
                core::ptr::eq::<T>(&**self, &**other) || equal(self, other)
            }
        }
    };
}

pointer!(Box<T>, Box::as_mut, |this, map| {
    let mut boxed = this;
    *boxed = map(*boxed)?;
    Ok(boxed)
});
pointer!(Subtree<T>, Subtree::as_mut, |this, map| {
    this.into_box().try_map_items(&mut map).map(Self::from)
});
pointer!(
    /// A walk that mutates copies the content if it is shared.
    Rc<T: Clone>, Rc::make_mut, |this, map| map(Rc::unwrap_or_clone(this)).map(Rc::new)
);
pointer!(
    /// A walk that mutates copies the content if it is shared.
    Arc<T: Clone>, Arc::make_mut, |this, map| map(Arc::unwrap_or_clone(this)).map(Arc::new)
);

macro_rules! by_values {
    () => {
        type Item = T;
        const LAYOUT: $crate::__private::Layout = $crate::__private::Layout::Map;

        fn items(&self) -> impl Iterator<Item = &T> + Clone {
            self.values()
        }

        fn items_mut(&mut self) -> impl Iterator<Item = &mut T> {
            self.values_mut()
        }

        fn eq_by(&self, other: &Self, mut equal: impl FnMut(&T, &T) -> bool) -> bool {
            self.len() == other.len()
                && self
                    .iter()
                    .all(|(key, item)| other.get(key).is_some_and(|other| equal(item, other)))
        }

        fn item_keys(&self) -> impl Iterator<Item = &dyn core::fmt::Debug> {
            self.keys().map(|key| key as &dyn core::fmt::Debug)
        }
    };
}
#[cfg(feature = "indexmap")]
pub(crate) use by_values;

impl<K: Ord + Debug, T> Container for BTreeMap<K, T> {
    by_values!();

    fn shorten(site: Site<'_, Self>) {
        by_collecting(site);
    }

    fn try_map_items<E>(self, mut map: impl FnMut(T) -> Result<T, E>) -> Result<Self, E> {
        self.into_iter().map(|(key, item)| Ok((key, map(item)?))).collect()
    }
}

#[cfg(feature = "std")]
impl<K, T, S> Container for std::collections::HashMap<K, T, S>
where
    K: Eq + core::hash::Hash + Debug,
    S: core::hash::BuildHasher,
{
    by_values!();

    fn try_map_items<E>(mut self, mut map: impl FnMut(T) -> Result<T, E>) -> Result<Self, E> {
        let entries: Vec<(K, T)> = self.drain().collect();
        for (key, item) in entries {
            self.insert(key, map(item)?);
        }
        Ok(self)
    }
}

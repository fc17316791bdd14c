//! Other crates' containers, each behind the feature of its name.

/// `Container::shorten` for a collection that has `drain` and `extend`, but may lack the `Default` that
/// `by_collecting` needs.
#[cfg(any(feature = "bumpalo", feature = "indexmap", feature = "smallvec", feature = "thin-vec"))]
macro_rules! shorten_by_draining {
    () => {
        fn shorten(site: crate::__private::reduce::Site<'_, Self>) {
            crate::__private::reduce::runs(
                site,
                |list| list.len(),
                |list, range| alloc::vec::Vec::from_iter(list.drain(range)),
                |list, start, removed| {
                    let rest = alloc::vec::Vec::from_iter(list.drain(start..));
                    list.extend(removed.into_iter().chain(rest));
                },
            );
        }
    };
}

#[cfg(any(feature = "bumpalo", feature = "smallvec", feature = "thin-vec"))]
macro_rules! list {
    // `$empty` makes an empty list with room for the items of `$this`. A list without it gets no
    // `try_map_items` and no `shorten`, so no transform can rebuild it, and no reduction cut it.
    ([$($generics:tt)*] $list:ty, $item:ty $(, |$this:ident| $empty:expr)?) => {
        impl<$($generics)*> crate::Container for $list {
            type Item = $item;
            const IS_ORDERED: bool = true;

            #[inline]
            fn items(&self) -> impl Iterator<Item = &$item> + Clone {
                self.iter()
            }

            #[inline]
            fn items_mut(&mut self) -> impl Iterator<Item = &mut $item> {
                self.iter_mut()
            }

            $(fn try_map_items<E>(
                self,
                mut map: impl FnMut($item) -> Result<$item, E>,
            ) -> Result<Self, E> {
                let $this = self;
                let mut mapped = $empty;
                for item in $this {
                    mapped.push(map(item)?);
                }
                Ok(mapped)
            }

            shorten_by_draining!();)?
        }
    };
}

#[cfg(feature = "smallvec")]
list!([A: smallvec::Array] smallvec::SmallVec<A>, A::Item, |list| Self::with_capacity(list.len()));

#[cfg(feature = "thin-vec")]
list!([T] thin_vec::ThinVec<T>, T, |list| Self::with_capacity(list.len()));

#[cfg(feature = "bumpalo")]
list!([T] bumpalo::collections::Vec<'_, T>, T, |list| Self::with_capacity_in(list.len(), list.bump()));

#[cfg(feature = "bumpalo")]
list!([T] bumpalo::boxed::Box<'_, [T]>, T);

/// The box does not know its arena, so no transform can rebuild it. `VisitMut` can change it.
#[cfg(feature = "bumpalo")]
impl<T> crate::Container for bumpalo::boxed::Box<'_, T> {
    type Item = T;
    const HOLDS_ONE: bool = true;

    #[inline]
    fn items(&self) -> impl Iterator<Item = &T> + Clone {
        core::iter::once(&**self)
    }

    #[inline]
    fn items_mut(&mut self) -> impl Iterator<Item = &mut T> {
        core::iter::once(&mut **self)
    }
}

/// The values are walked in order. As with `==`, their order does not count for `content_eq`.
#[cfg(feature = "indexmap")]
impl<K, T, S> crate::Container for indexmap::IndexMap<K, T, S>
where
    K: Eq + core::hash::Hash + core::fmt::Debug,
    S: core::hash::BuildHasher,
{
    crate::container::by_values!();

    shorten_by_draining!();

    fn try_map_items<E>(mut self, mut map: impl FnMut(T) -> Result<T, E>) -> Result<Self, E> {
        let entries: alloc::vec::Vec<(K, T)> = self.drain(..).collect();
        for (key, item) in entries {
            self.insert(key, map(item)?);
        }
        Ok(self)
    }
}

//! Other crates' containers, each behind the feature of its name.

#[cfg(any(feature = "smallvec", feature = "thin-vec"))]
macro_rules! list {
    ($list:ty, $item:ty, $($generics:tt)*) => {
        impl<$($generics)*> crate::Container for $list {
            type Item = $item;

            #[inline]
            fn items(&self) -> impl Iterator<Item = &$item> + Clone {
                self.iter()
            }

            #[inline]
            fn items_mut(&mut self) -> impl Iterator<Item = &mut $item> {
                self.iter_mut()
            }

            fn try_map_items<E>(
                self,
                mut map: impl FnMut($item) -> Result<$item, E>,
            ) -> Result<Self, E> {
                let mut mapped = Self::with_capacity(self.len());
                for item in self {
                    mapped.push(map(item)?);
                }
                Ok(mapped)
            }
        }
    };
}

#[cfg(feature = "smallvec")]
list!(smallvec::SmallVec<A>, A::Item, A: smallvec::Array);

#[cfg(feature = "thin-vec")]
list!(thin_vec::ThinVec<T>, T, T);

/// The values are walked in order. As with `==`, their order does not count for `content_eq`.
#[cfg(feature = "indexmap")]
impl<K, T, S> crate::Container for indexmap::IndexMap<K, T, S>
where
    K: Eq + core::hash::Hash + core::fmt::Debug,
    S: core::hash::BuildHasher,
{
    crate::container::by_values!();

    fn try_map_items<E>(mut self, mut map: impl FnMut(T) -> Result<T, E>) -> Result<Self, E> {
        let entries: alloc::vec::Vec<(K, T)> = self.drain(..).collect();
        for (key, item) in entries {
            self.insert(key, map(item)?);
        }
        Ok(self)
    }
}

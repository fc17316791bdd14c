//! The traits that [`Subtree`] implements as `Box` does. Those that recurse into the content check
//! the stack first, so that a derived `Clone` or `Debug` works on a tree of any depth.

use alloc::boxed::Box;
use core::borrow::Borrow;
use core::cmp::Ordering;
use core::fmt;
use core::hash::{Hash, Hasher};

use crate::{Subtree, ensure_stack};

impl<T> Subtree<T> {
    /// Moves `value` to the heap.
    #[inline]
    pub fn new(value: T) -> Self {
        Self::from(Box::new(value))
    }

    /// Moves the content out and frees its allocation.
    #[inline]
    pub fn into_inner(self) -> T {
        *self.into_box()
    }
}

impl<T> From<T> for Subtree<T> {
    #[inline]
    fn from(value: T) -> Self {
        Self::new(value)
    }
}

impl<T> AsRef<T> for Subtree<T> {
    fn as_ref(&self) -> &T {
        self
    }
}

impl<T> Borrow<T> for Subtree<T> {
    fn borrow(&self) -> &T {
        self
    }
}

impl<T> AsMut<T> for Subtree<T> {
    fn as_mut(&mut self) -> &mut T {
        self
    }
}

impl<T: Default> Default for Subtree<T> {
    fn default() -> Self {
        Self::new(T::default())
    }
}

impl<T: Clone> Clone for Subtree<T> {
    #[inline]
    fn clone(&self) -> Self {
        ensure_stack(move || Self::new(T::clone(self)))
    }
}

impl<T: PartialEq> PartialEq for Subtree<T> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        ensure_stack(move || T::eq(self, other))
    }
}

impl<T: Eq> Eq for Subtree<T> {}

impl<T: PartialOrd> PartialOrd for Subtree<T> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        ensure_stack(move || T::partial_cmp(self, other))
    }
}

impl<T: Ord> Ord for Subtree<T> {
    fn cmp(&self, other: &Self) -> Ordering {
        ensure_stack(move || T::cmp(self, other))
    }
}

impl<T: Hash> Hash for Subtree<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        ensure_stack(move || T::hash(self, state));
    }
}

impl<T: fmt::Debug> fmt::Debug for Subtree<T> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        ensure_stack(move || T::fmt(self, formatter))
    }
}

impl<T: fmt::Display> fmt::Display for Subtree<T> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        ensure_stack(move || T::fmt(self, formatter))
    }
}

#[cfg(feature = "serde")]
impl<T: serde_core::Serialize> serde_core::Serialize for Subtree<T> {
    fn serialize<S: serde_core::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        ensure_stack(move || T::serialize(self, serializer))
    }
}

#[cfg(feature = "serde")]
impl<'de, T: serde_core::Deserialize<'de>> serde_core::Deserialize<'de> for Subtree<T> {
    fn deserialize<D: serde_core::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        ensure_stack(move || T::deserialize(deserializer).map(Self::new))
    }
}

//! The result of a hook whose node stands in lists.

use alloc::vec::{self, Vec};
use core::ops::{Deref, DerefMut};
use core::{fmt, iter, mem, option, slice};

use crate::__private::Held;
use crate::raw::ListEdit;

/// Zero, one or many nodes that take the place of one. Holding one allocates nothing.
///
/// A transform hook returns it for a node that stands in a list. Make one with:
///
/// - [`Splice::empty`], to delete the node;
/// - `node.into()`, for one node;
/// - `into()` on an array or a `Vec`, or `collect()` on an iterator. The items must already be of
///   type `T`: convert an `Add` to an `Expr` first.
///
/// It derefs to a slice.
///
/// ```
/// # use ast_core::Splice;
/// let mut splice: Splice<i32> = [1, 2].into();
/// splice.push(3);
/// assert_eq!(*splice, [1, 2, 3]);
/// ```
#[derive(Clone)]
#[must_use = "the nodes in a splice are lost unless it is returned or stored"]
pub struct Splice<T>(Storage<T>);

#[derive(Clone)]
enum Storage<T> {
    One(T),
    List(Vec<T>),
}

impl<T> Splice<T> {
    /// No nodes: the original is deleted.
    #[inline]
    pub const fn empty() -> Self {
        Splice(Storage::List(Vec::new()))
    }

    #[inline]
    pub(crate) const fn one(item: T) -> Self {
        Splice(Storage::One(item))
    }

    /// Adds an element at the end.
    pub fn push(&mut self, item: T) {
        self.0 = match mem::take(self).0 {
            Storage::One(first) => Storage::List(alloc::vec![first, item]),
            Storage::List(list) if list.capacity() == 0 => Storage::One(item),
            Storage::List(mut list) => {
                list.push(item);
                Storage::List(list)
            }
        };
    }

    /// `Ok` with the element if there is exactly one, and otherwise `Err` with all the elements.
    #[inline]
    pub(crate) fn into_one(self) -> Result<T, Vec<T>> {
        match self.0 {
            Storage::One(item) => Ok(item),
            Storage::List(list) => <[T; 1]>::try_from(list).map(|[item]| item),
        }
    }

    #[inline]
    pub(crate) fn try_flat_map<U, E>(
        self,
        mut step: impl FnMut(T) -> Result<Splice<U>, E>,
    ) -> Result<Splice<U>, E> {
        match self.0 {
            Storage::One(item) => step(item),
            Storage::List(list) => flat_map_list(list, &mut step),
        }
    }
}

#[cold]
fn flat_map_list<T, U, E>(
    list: Vec<T>,
    step: &mut dyn FnMut(T) -> Result<Splice<U>, E>,
) -> Result<Splice<U>, E> {
    let mut results = Splice::empty();
    for item in list {
        results.extend(step(item)?);
    }
    Ok(results)
}

impl<T> ListEdit<T> {
    #[inline]
    pub fn splice(&mut self, results: Splice<T>) {
        match results.0 {
            Storage::One(item) => self.push(item),
            Storage::List(list) => self.push_all(list),
        }
    }

    #[cold]
    fn push_all(&mut self, list: Vec<T>) {
        list.into_iter().for_each(|item| self.push(item));
    }
}

impl<T> Default for Splice<T> {
    fn default() -> Self {
        Self::empty()
    }
}

impl<T, N: Held + Into<T>> From<N> for Splice<T> {
    #[inline]
    fn from(node: N) -> Self {
        Self::one(node.into())
    }
}

impl<T> From<Vec<T>> for Splice<T> {
    fn from(list: Vec<T>) -> Self {
        Splice(Storage::List(list))
    }
}

impl<T, const N: usize> From<[T; N]> for Splice<T> {
    fn from(items: [T; N]) -> Self {
        items.into_iter().collect()
    }
}

impl<T> From<Splice<T>> for Vec<T> {
    fn from(splice: Splice<T>) -> Self {
        match splice.0 {
            Storage::One(item) => alloc::vec![item],
            Storage::List(list) => list,
        }
    }
}

impl<T> Extend<T> for Splice<T> {
    fn extend<I: IntoIterator<Item = T>>(&mut self, items: I) {
        items.into_iter().for_each(|item| self.push(item));
    }
}

impl<T> FromIterator<T> for Splice<T> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        let mut splice = Self::empty();
        splice.extend(items);
        splice
    }
}

impl<T> IntoIterator for Splice<T> {
    type Item = T;
    type IntoIter = SpliceIter<T>;

    fn into_iter(self) -> SpliceIter<T> {
        SpliceIter(match self.0 {
            Storage::One(item) => Some(item).into_iter().chain(Vec::new()),
            Storage::List(list) => None.into_iter().chain(list),
        })
    }
}

/// The elements of a [`Splice`], by value.
#[derive(Clone, Debug)]
pub struct SpliceIter<T>(iter::Chain<option::IntoIter<T>, vec::IntoIter<T>>);

impl<T> Iterator for SpliceIter<T> {
    type Item = T;

    fn next(&mut self) -> Option<T> {
        self.0.next()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.0.size_hint()
    }
}

impl<T> DoubleEndedIterator for SpliceIter<T> {
    fn next_back(&mut self) -> Option<T> {
        self.0.next_back()
    }
}

impl<T> ExactSizeIterator for SpliceIter<T> {}

impl<'a, T> IntoIterator for &'a Splice<T> {
    type Item = &'a T;
    type IntoIter = slice::Iter<'a, T>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl<T> Deref for Splice<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        match &self.0 {
            Storage::One(item) => slice::from_ref(item),
            Storage::List(list) => list,
        }
    }
}

impl<T> DerefMut for Splice<T> {
    fn deref_mut(&mut self) -> &mut [T] {
        match &mut self.0 {
            Storage::One(item) => slice::from_mut(item),
            Storage::List(list) => list,
        }
    }
}

impl<T: PartialEq> PartialEq for Splice<T> {
    fn eq(&self, other: &Self) -> bool {
        **self == **other
    }
}

impl<T: Eq> Eq for Splice<T> {}

impl<T: fmt::Debug> fmt::Debug for Splice<T> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        (**self).fmt(formatter)
    }
}

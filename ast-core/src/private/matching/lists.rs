//! Takes a list apart from both ends, for a pattern such as `[first, middle @ .., last]`.
//!
//! The list becomes an iterator, so the same expansion works by value, by `&` and by `&mut`.

use alloc::collections::{VecDeque, vec_deque};
use alloc::vec::{self, Vec};
use core::{array, slice};

#[inline]
pub fn items<L: IntoIterator>(list: L) -> L::IntoIter {
    list.into_iter()
}

#[inline]
pub fn length(items: &impl ExactSizeIterator) -> usize {
    items.len()
}

#[inline]
pub fn front<I: Iterator>(items: &mut I) -> Option<I::Item> {
    items.next()
}

#[inline]
pub fn back<I: DoubleEndedIterator>(items: &mut I) -> Option<I::Item> {
    items.next_back()
}

/// What `name @ ..` binds.
#[inline]
pub fn rest<I: Remainder>(items: I) -> I::Rest {
    items.into_rest()
}

/// Turns the items that an iterator has left into what `name @ ..` binds: a slice if it can borrow
/// one, and a `Vec` if it owns them.
pub trait Remainder {
    type Rest;

    fn into_rest(self) -> Self::Rest;
}

macro_rules! remainders {
    ($([$($generics:tt)*] $items:ty => $rest:ty, $finish:expr;)*) => {$(
        impl<$($generics)*> Remainder for $items {
            type Rest = $rest;

            #[inline]
            fn into_rest(self) -> $rest {
                $finish(self)
            }
        }
    )*};
}
remainders! {
    ['a, T] slice::Iter<'a, T> => &'a [T], |items: Self| items.as_slice();
    ['a, T] slice::IterMut<'a, T> => &'a mut [T], Self::into_slice;
    ['a, T] vec_deque::Iter<'a, T> => Self, core::convert::identity;
    ['a, T] vec_deque::IterMut<'a, T> => Self, core::convert::identity;
    [T] vec::IntoIter<T> => Vec<T>, in_place;
    [T] vec_deque::IntoIter<T> => Vec<T>, in_place;
    [T, const N: usize] array::IntoIter<T, N> => Vec<T>, Vec::from_iter;
}
#[cfg(feature = "smallvec")]
remainders!([A: smallvec::Array] smallvec::IntoIter<A> => Vec<A::Item>, Vec::from_iter;);
#[cfg(feature = "thin-vec")]
remainders!([T] thin_vec::IntoIter<T> => Vec<T>, Vec::from_iter;);

/// Collects the remaining items into the buffer that they are in. It goes through `VecDeque`,
/// because collecting straight into a `Vec` allocates anew when few items remain.
fn in_place<T>(items: impl Iterator<Item = T>) -> Vec<T> {
    items.collect::<VecDeque<T>>().into()
}

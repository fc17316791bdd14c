//! Three owners of heap memory that `Box` and `Vec` cannot express, and the casts between types.

mod floats;
mod old_casts;
mod slices;

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::mem::{self, ManuallyDrop, MaybeUninit};
use core::ops::{Deref, DerefMut};
use core::ptr;

pub use self::floats::float_bits;
pub use self::old_casts::{Erased, ErasedMut};
pub use self::slices::SharedSlice;
use crate::ensure_stack;

/// A `Box` that is safe at any depth.
///
/// Dropping, cloning, comparing, hashing, printing and serializing a `Subtree` move to a further
/// stack segment when needed, so ordinary derives on the nodes around it cannot overflow.
///
/// It is stricter than `Box` in three ways: borrow two fields mutably through `&mut **subtree`,
/// move a field out after [`into_box`](Self::into_box), and declare borrowed source text before
/// the tree that borrows it.
#[repr(transparent)]
pub struct Subtree<T>(ManuallyDrop<Box<T>>);

impl<T> Subtree<T> {
    /// The same allocation as a `Box`, out of which fields can be moved.
    #[inline]
    pub fn into_box(self) -> Box<T> {
        let mut this = ManuallyDrop::new(self);
        // SAFETY: `this` is never dropped or used again, so the box has one owner.
        unsafe { ManuallyDrop::take(&mut this.0) }
    }
}

impl<T> From<Box<T>> for Subtree<T> {
    #[inline]
    fn from(boxed: Box<T>) -> Self {
        Subtree(ManuallyDrop::new(boxed))
    }
}

impl<T> Deref for Subtree<T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T> DerefMut for Subtree<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut T {
        &mut self.0
    }
}

impl<T> Drop for Subtree<T> {
    #[inline]
    fn drop(&mut self) {
        // SAFETY: `self.0` is not used after `drop`.
        let mut memory = forget_content(unsafe { ManuallyDrop::take(&mut self.0) });
        // Dropping the content apart from its box keeps one level of `drop_in_place` per node off
        // the chain that rustc counts against its recursion limit.
        if mem::needs_drop::<T>() {
            let content = memory.as_mut_ptr();
            // SAFETY: the content is initialized, and `memory` frees it without dropping it again.
            ensure_stack(move || unsafe { ptr::drop_in_place(content) });
        }
    }
}

#[inline]
fn forget_content<T>(boxed: Box<T>) -> Box<MaybeUninit<T>> {
    // SAFETY: `MaybeUninit<T>` has the layout of `T`.
    unsafe { Box::from_raw(Box::into_raw(boxed).cast::<MaybeUninit<T>>()) }
}

/// The allocation of a box whose content was moved out, kept for what replaces it.
#[doc(hidden)]
pub struct Shell<T>(Option<Box<MaybeUninit<T>>>);

impl<T> Shell<T> {
    #[inline]
    pub fn open(boxed: Box<T>) -> (T, Self) {
        let memory = forget_content(boxed);
        // SAFETY: the content is initialized, and from here on is only ever overwritten.
        (unsafe { memory.assume_init_read() }, Shell(Some(memory)))
    }

    /// Boxes `value`, the first time without allocating.
    #[inline]
    pub fn fill(&mut self, value: T) -> Box<T> {
        match self.0.take() {
            Some(memory) => Box::write(memory, value),
            None => Box::new(value),
        }
    }
}

/// Rebuilds a `Vec` in its own buffer: elements are taken from the front and results pushed behind.
///
/// Invariant: `written.len() <= next <= end <= written.capacity()`, and the buffer holds the
/// elements not yet taken at `next..end`.
#[doc(hidden)]
pub struct ListEdit<T> {
    written: Vec<T>,
    next: usize,
    end: usize,
}

impl<T> ListEdit<T> {
    #[inline]
    pub fn new(mut list: Vec<T>) -> Self {
        let end = list.len();
        // SAFETY: shortening is always valid; the elements now belong to `next..end`.
        unsafe { list.set_len(0) };
        ListEdit { written: list, next: 0, end }
    }

    #[inline]
    pub fn take(&mut self) -> Option<T> {
        if self.next == self.end {
            return None;
        }
        self.next += 1;
        // SAFETY: the element was in `next..end` and no longer is, so it is read once.
        Some(unsafe { self.written.as_ptr().add(self.next - 1).read() })
    }

    #[inline]
    pub fn push(&mut self, value: T) {
        if self.written.len() == self.next {
            self.open_gap();
        }
        self.put_back(value);
    }

    /// `push`, for the one result of an element just taken. With no call to grow the list, the
    /// edit stays in registers.
    #[inline]
    pub fn put_back(&mut self, value: T) {
        let length = self.written.len();
        assert!(length < self.next, "no element has made room");
        // SAFETY: `length < next`, so the place is inside the buffer and holds nothing.
        unsafe {
            self.written.as_mut_ptr().add(length).write(value);
            self.written.set_len(length + 1);
        }
    }

    /// Moves the elements not yet taken further back, by more than their number, so that the
    /// pushes that fill the gap pay for the move.
    #[cold]
    fn open_gap(&mut self) {
        let waiting = self.end - self.next;
        let gap = waiting + 1;
        let mut list = mem::take(&mut self.written);
        let next = mem::take(&mut self.next);
        let end = mem::take(&mut self.end);
        // SAFETY: there is no gap, so `0..end` is initialized. If `reserve` panics, `list` drops
        // every element and `self` is empty.
        unsafe { list.set_len(end) };
        list.reserve(gap);
        // SAFETY: the capacity is at least `end + gap`; the moved elements leave `list`'s length.
        unsafe {
            let first = list.as_mut_ptr().add(next);
            ptr::copy(first, first.add(gap), waiting);
            list.set_len(next);
        }
        (self.written, self.next, self.end) = (list, next + gap, end + gap);
    }

    /// The results, once every element has been taken.
    #[inline]
    pub fn finish(self) -> Vec<T> {
        debug_assert_eq!(self.next, self.end);
        // Leaks, rather than drops twice, any element not taken.
        mem::take(&mut ManuallyDrop::new(self).written)
    }
}

impl<T> Drop for ListEdit<T> {
    fn drop(&mut self) {
        // SAFETY: `next..end` is initialized and outside `written`, which drops the rest.
        unsafe {
            let first = self.written.as_mut_ptr().add(self.next);
            ptr::drop_in_place(ptr::slice_from_raw_parts_mut(first, self.end - self.next));
        }
    }
}

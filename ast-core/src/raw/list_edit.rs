//! Transforming the items of a `Vec` by value, without a second buffer.

use alloc::vec::Vec;
use core::mem::{self, ManuallyDrop};
use core::ptr;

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

    /// Pushes the one result of an element just taken. Unlike `push` it never grows the list, so
    /// the compiler can keep the edit in registers.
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

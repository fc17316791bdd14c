//! The parts of [`Subtree`] that move its box out, which a type with `Drop` cannot do safely.

use alloc::boxed::Box;
use core::mem::{self, ManuallyDrop, MaybeUninit};
use core::ops::{Deref, DerefMut};
use core::ptr;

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
    /// Turns the allocation into a `Box`, out of which fields can be moved.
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
pub(super) fn forget_content<T>(boxed: Box<T>) -> Box<MaybeUninit<T>> {
    // SAFETY: `MaybeUninit<T>` has the layout of `T`.
    unsafe { Box::from_raw(Box::into_raw(boxed).cast::<MaybeUninit<T>>()) }
}

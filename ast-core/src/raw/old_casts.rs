//! What only `private/in_place` and `private/start.rs` use.

use alloc::boxed::Box;
use core::any::TypeId;
use core::marker::PhantomData;
use core::mem::MaybeUninit;
use core::ptr::NonNull;

use super::subtree::forget_content;

/// A `TypeId` is blind to lifetimes. But `G` fixes the parameters that a grammar's types share, and
/// within a grammar each type has an id of its own, so the three together name one type.
macro_rules! erased {
    ($(#[$doc:meta])* $name:ident, $borrow:ident $(, $mutable:tt)?) => {
        $(#[$doc])*
        #[doc(hidden)]
        pub struct $name<'a, G> {
            id: usize,
            ty: TypeId,
            place: NonNull<()>,
            invariant: PhantomData<(&'a $($mutable)? (), fn(G) -> G)>,
        }

        impl<'a, G> $name<'a, G> {
            #[inline(always)]
            pub fn new<T>(id: usize, node: &'a $($mutable)? T) -> Self {
                let place = NonNull::from(node).cast();
                $name { id, ty: typeid::of::<T>(), place, invariant: PhantomData }
            }

            #[inline(always)]
            pub(crate) fn cast<T>(self, id: usize) -> Option<&'a $($mutable)? T> {
                let is_same = self.id == id && self.ty == typeid::of::<T>();
                // SAFETY: `place` was such a reference to a `T`, and is used once.
                is_same.then(|| unsafe { self.place.cast::<T>().$borrow() })
            }
        }
    };
}
erased!(
    /// A reference to any node of the grammar `G`.
    Erased, as_ref
);
erased!(
    /// A mutable reference to any node of the grammar `G`.
    ErasedMut, as_mut, mut
);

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

//! The casts by id that `private/in_place` uses.

use core::any::TypeId;
use core::marker::PhantomData;
use core::ptr::NonNull;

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

//! Telling a type at run time, which spares a grammar a function for each node.

use core::any::TypeId;
use core::marker::PhantomData;
use core::ptr::NonNull;

/// The bits of an `f32` or an `f64`, also behind an alias or a type parameter.
#[inline(always)]
pub fn float_bits<T: ?Sized>(value: &T) -> Option<u64> {
    let place = NonNull::from(value);
    if typeid::of::<T>() == TypeId::of::<f64>() {
        // SAFETY: `T` is `f64`, which has no lifetime for `typeid` to overlook.
        Some(unsafe { place.cast::<f64>().read() }.to_bits())
    } else if typeid::of::<T>() == TypeId::of::<f32>() {
        // SAFETY: as above.
        Some(unsafe { place.cast::<f32>().read() }.to_bits().into())
    } else {
        None
    }
}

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

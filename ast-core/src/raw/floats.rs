//! Recognising a float behind an alias or a type parameter, where the macro cannot see it.
//!
//! `Any` would do this safely, but only for `'static` types, and a field may borrow.

use core::any::TypeId;
use core::ptr::NonNull;

/// The bits of `value`, if it is an `f32` or an `f64`.
#[inline(always)]
pub fn float_bits<T: ?Sized>(value: &T) -> Option<u64> {
    let place = NonNull::from(value);
    if typeid::of::<T>() == TypeId::of::<f64>() {
        // SAFETY: `T` is `f64`, which has no lifetime for `typeid` to overlook.
        Some(unsafe { place.cast::<f64>().read() }.to_bits())
    } else if typeid::of::<T>() == TypeId::of::<f32>() {
        // SAFETY: `T` is `f32`, which has no lifetime either.
        Some(unsafe { place.cast::<f32>().read() }.to_bits().into())
    } else {
        None
    }
}

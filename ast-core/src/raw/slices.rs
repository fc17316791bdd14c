//! Moving the items out of an `Rc<[T]>` or an `Arc<[T]>`, for which std has no function.

use alloc::rc::Rc;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::mem::ManuallyDrop;

/// An `Rc<[T]>` or an `Arc<[T]>`.
#[doc(hidden)]
pub trait SharedSlice<T> {
    /// The items, which are cloned only if another pointer leads to them.
    fn into_items(self) -> Vec<T>;
}

macro_rules! shared_slice {
    ($($pointer:ident)*) => {$(
        impl<T: Clone> SharedSlice<T> for $pointer<[T]> {
            fn into_items(mut self) -> Vec<T> {
                if $pointer::get_mut(&mut self).is_none() {
                    return self.to_vec();
                }
                // SAFETY: `ManuallyDrop<T>` has the layout of `T`.
                let mut slice = unsafe { $pointer::from_raw($pointer::into_raw(self) as *const [ManuallyDrop<T>]) };
                let items = $pointer::get_mut(&mut slice).expect("it is still the only pointer");
                // SAFETY: each item is taken once, and `slice` is then freed without reading them.
                items.iter_mut().map(|item| unsafe { ManuallyDrop::take(item) }).collect()
            }
        }
    )*};
}
shared_slice!(Rc Arc);

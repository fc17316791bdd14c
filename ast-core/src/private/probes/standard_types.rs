//! The types that need no entry in `values(..)`, since they hide no node.

use alloc::borrow::{Cow, ToOwned};
use alloc::boxed::Box;
use alloc::collections::{BTreeMap, BTreeSet, BinaryHeap, LinkedList, VecDeque};
use alloc::vec::Vec;
use core::cell::{Cell, OnceCell, RefCell};
use core::marker::PhantomData;
use core::num::{self, Saturating, Wrapping};
use core::ops::{Range, RangeInclusive};

/// A type of std, or of a supported crate, that is built only from such types: `Vec<u32>`, but not
/// `Vec<Span>`.
pub trait Standard {}

macro_rules! standard {
    ($([$($generics:tt)*] $($ty:ty),+;)*) => {$(
        standard!(@each [$($generics)*] $($ty),+);
    )*};
    (@each $generics:tt $($ty:ty),+) => { $(standard!(@one $generics $ty);)+ };
    (@one [$($generics:tt)*] $ty:ty) => {
        impl<$($generics)*> Standard for $ty {}
    };
}

standard! {
    [] (), bool, char, f32, f64, i8, i16, i32, i64, i128, isize, u8, u16, u32, u64, u128, usize,
        alloc::string::String, alloc::ffi::CString, core::time::Duration, core::cmp::Ordering,
        core::convert::Infallible, num::NonZeroI8, num::NonZeroI16, num::NonZeroI32,
        num::NonZeroI64, num::NonZeroI128, num::NonZeroIsize, num::NonZeroU8, num::NonZeroU16,
        num::NonZeroU32, num::NonZeroU64, num::NonZeroU128, num::NonZeroUsize;
    [] str, core::ffi::CStr;
    [T: ?Sized] PhantomData<T>;
    [T: Standard + ?Sized] &T, &mut T, Box<T>, alloc::rc::Rc<T>, alloc::sync::Arc<T>, Cell<T>, RefCell<T>;
    [T: Standard + ToOwned + ?Sized] Cow<'_, T>;
    [T: Standard] [T], Option<T>, Vec<T>, VecDeque<T>, LinkedList<T>, BTreeSet<T>, BinaryHeap<T>,
        OnceCell<T>, Range<T>, RangeInclusive<T>, Wrapping<T>, Saturating<T>, crate::Subtree<T>;
    [T: Standard, const N: usize] [T; N];
    [A: Standard, B: Standard] Result<A, B>, BTreeMap<A, B>;
}

#[cfg(feature = "std")]
standard! {
    [] std::path::Path, std::path::PathBuf, std::ffi::OsStr, std::ffi::OsString,
        std::hash::RandomState;
    [T: Standard] std::sync::OnceLock<T>, std::sync::Mutex<T>, std::sync::RwLock<T>;
    [T: Standard, S] std::collections::HashSet<T, S>;
    [K: Standard, T: Standard, S] std::collections::HashMap<K, T, S>;
}

#[cfg(feature = "bumpalo")]
standard! {
    [] bumpalo::collections::String<'_>;
    [T: Standard] bumpalo::collections::Vec<'_, T>;
    [T: Standard + ?Sized] bumpalo::boxed::Box<'_, T>;
}
#[cfg(feature = "smallvec")]
standard!([A: smallvec::Array<Item: Standard>] smallvec::SmallVec<A>;);
#[cfg(feature = "thin-vec")]
standard!([T: Standard] thin_vec::ThinVec<T>;);
#[cfg(feature = "indexmap")]
standard!([K: Standard, T: Standard, S] indexmap::IndexMap<K, T, S>;);

macro_rules! tuple {
    ($($index:tt $pattern:ident $element:ident $marker:ident)*) => {
        standard!([$($element: Standard),*] ($($element,)*););
    };
}
crate::__private::for_each_tuple!(tuple);

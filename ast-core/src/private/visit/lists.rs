//! Walking the lists and options in a production's fields.

use alloc::vec::Vec;
use core::marker::PhantomData;

use super::walk::{Driver, Walk, WalkMut};
use crate::__private::path::Indices;
use crate::__private::{Layout, grow_and_call, stack_is_low_for_list};

/// Tells a pass the index of each item of a field's outermost list.
pub struct Counter<K> {
    /// The next index for an observer; `None` if the pass does not want indices for this list.
    observed: Option<usize>,
    tracked: Indices,
    kind: PhantomData<K>,
}

impl<K> Counter<K> {
    #[inline(always)]
    pub fn start<V: ?Sized, R>(pass: &mut V, layout: Layout, length: impl FnOnce() -> usize) -> Self
    where
        K: Driver<V, R>,
    {
        Counter {
            observed: (layout.is_indexed() && K::counts(pass)).then_some(0),
            tracked: Indices::start(K::trail(pass), layout, length),
            kind: PhantomData,
        }
    }

    #[inline(always)]
    pub fn next<V: ?Sized, R>(&mut self, pass: &mut V)
    where
        K: Driver<V, R>,
    {
        if let Some(index) = &mut self.observed {
            K::at_index(pass, Some(*index));
            *index += 1;
        }
        self.tracked.next(K::trail(pass));
    }

    #[inline(always)]
    pub fn end<V: ?Sized, R>(self, pass: &mut V)
    where
        K: Driver<V, R>,
    {
        if self.observed.is_some() {
            K::at_index(pass, None);
        }
        self.tracked.end(K::trail(pass));
    }
}

/// Defines the walks of an `Option<N>` and of a `Vec<N>`, for one kind of reference.
///
/// They use a plain `match` and `for`, not iterator adapters. rustc limits how many instantiations
/// of one function may nest, and in a large grammar an adapter would be instantiated again for each
/// node on the way down.
macro_rules! field_walks {
    ($option:ident, $list:ident, $walk:ident, [$($lifetime:tt)*], [$($reference:tt)*], $bound:path) => {
        #[inline]
        pub fn $option<$($lifetime)* K: Driver<V, R>, V: ?Sized, R, N: $bound>(field: $($reference)* Option<N>, pass: &mut V) -> R {
            match field {
                Some(node) => node.$walk(pass),
                None => K::PROCEED,
            }
        }

        #[inline(always)]
        #[allow(clippy::ptr_arg, reason = "a coercion would be compiled at every field")]
        pub fn $list<$($lifetime)* K: Driver<V, R>, V: ?Sized, R, N: $bound>(field: $($reference)* Vec<N>, pass: &mut V) -> R {
            if stack_is_low_for_list(field.len()) {
                return grow_and_call($list::<K, V, R, N>, field, pass);
            }
            let mut counter = Counter::<K>::start(pass, Layout::List, || field.len());
            for node in field {
                counter.next(pass);
                let flow = node.$walk(pass);
                if K::stops(&flow) {
                    return flow;
                }
            }
            K::PROCEED
        }
    };
}
field_walks!(walk_option, walk_list, walk, ['ast,], [&'ast], Walk<'ast, K, V, R>);
field_walks!(walk_option_mut, walk_list_mut, walk_mut, [], [&mut], WalkMut<K, V, R>);

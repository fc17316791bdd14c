//! Walking the lists and options in a production's fields.

use alloc::vec::Vec;
use core::marker::PhantomData;

use super::walk::{Driver, Walk, WalkMut};
use crate::__private::{Layout, grow_and_call, stack_is_low_for_list};

/// Tells a pass the index of each item of a field's outermost list. It holds the next index, or
/// `None` if the pass does not want indices for this list.
pub struct Counter<K>(Option<usize>, PhantomData<K>);

impl<K> Counter<K> {
    #[inline(always)]
    pub fn start<V: ?Sized, R>(pass: &V, layout: Layout) -> Self
    where
        K: Driver<V, R>,
    {
        Counter((layout.is_indexed() && K::counts(pass)).then_some(0), PhantomData)
    }

    #[inline(always)]
    pub fn next<V: ?Sized, R>(&mut self, pass: &mut V)
    where
        K: Driver<V, R>,
    {
        if let Some(index) = &mut self.0 {
            K::at_index(pass, Some(*index));
            *index += 1;
        }
    }

    #[inline(always)]
    pub fn end<V: ?Sized, R>(self, pass: &mut V)
    where
        K: Driver<V, R>,
    {
        if self.0.is_some() {
            K::at_index(pass, None);
        }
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
            let mut counter = Counter::<K>::start(pass, Layout::List);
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

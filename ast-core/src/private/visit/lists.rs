//! Walking the lists and options in a production's fields.

use alloc::vec::Vec;
use core::marker::PhantomData;

use super::walk::{Driver, Walk, WalkMut};
use crate::__private::{Layout, grow_and_call, stack_is_low_for_list};

/// Tells a pass the index of each item of a field's outermost list.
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

/// The walks of the commonest fields. They are plain loops, since rustc limits how often any one
/// function, such as an iterator's adapter, is instantiated on the way down a grammar.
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

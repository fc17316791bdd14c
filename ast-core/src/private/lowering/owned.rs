//! `lowered(x)`, for a value that the lowering owns.
//!
//! In the traits here, `L` is the type that stands for a lowering, `P` the pass, and `E` its error.

use alloc::boxed::Box;
use alloc::collections::{BTreeMap, LinkedList, VecDeque};
use alloc::rc::Rc;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::marker::PhantomData;

use super::lists::array;
use super::optional::InOption;
use crate::__private::{Arity, One, for_each_tuple};
use crate::{Splice, Subtree};

/// Generated for each type `N` that the lowering has a method for, which returns `A` of `T`. `KEY`
/// keeps two impls apart if aliases make their types one.
pub trait Lowers<N, P, E, T, A: Arity, const KEY: usize = 0> {
    fn one(pass: &mut P, node: N) -> Result<A::Of<T>, E>;

    /// The node's `lower_n_list`, if it has one.
    #[inline]
    fn list(pass: &mut P, nodes: Vec<N>) -> Result<Vec<T>, E> {
        joined::<A, _, _, _>(nodes, |node| Self::one(pass, node))
    }
}

/// Lowers each item, and joins the results in one list.
pub(super) fn joined<A: Arity, I: IntoIterator, T, E>(
    items: I,
    mut step: impl FnMut(I::Item) -> Result<A::Of<T>, E>,
) -> Result<Vec<T>, E> {
    let mut all = Vec::new();
    for item in items {
        let results: Splice<Option<T>> = A::widen(step(item)?);
        all.extend(results.into_iter().flatten());
    }
    Ok(all)
}

/// What `lowered` takes.
#[diagnostic::on_unimplemented(
    message = "`lowered` cannot take `{Self}`",
    note = "it takes a node of the source that has a `lower_` method, or a container of those",
    note = "it takes a reference if the lowering has `from = &source`, and otherwise a value"
)]
pub trait Lowerable<L, P, E, Via>: Sized {
    type Item;
    type Arity: Arity;

    fn lower(self, pass: &mut P) -> Result<Lowered<Self, L, P, E, Via>, E>;

    #[inline]
    fn lower_list(items: Vec<Self>, pass: &mut P) -> Result<Vec<Self::Item>, E> {
        joined::<Self::Arity, _, _, _>(items, |item| item.lower(pass))
    }
}

/// What `lowered` returns for an `X`.
pub type Lowered<X, L, P, E, Via> =
    <<X as Lowerable<L, P, E, Via>>::Arity as Arity>::Of<<X as Lowerable<L, P, E, Via>>::Item>;

/// The via of a type with a method.
pub struct ByMethod<T, A, const KEY: usize>(PhantomData<(T, A)>);
/// The via of a container, whose items have the via `V`.
pub struct ByItems<V>(PhantomData<V>);

impl<N, L: Lowers<N, P, E, T, A, KEY>, P, E, T, A: Arity, const KEY: usize>
    Lowerable<L, P, E, ByMethod<T, A, KEY>> for N
{
    type Item = T;
    type Arity = A;

    #[inline]
    fn lower(self, pass: &mut P) -> Result<A::Of<T>, E> {
        L::one(pass, self)
    }

    #[inline]
    fn lower_list(items: Vec<N>, pass: &mut P) -> Result<Vec<T>, E> {
        L::list(pass, items)
    }
}

/// Implements `Lowerable` for a container of `X`. Each entry gives further parameters, the
/// container, what it becomes, how many of that, and the body of `lower`.
macro_rules! containers {
    ($([$($generics:tt)*] $from:ty => $to:ty, $arity:ty, |$this:ident, $pass:ident| $body:expr;)*) => {$(
        impl<X: Lowerable<L, P, E, V, Arity: InOption>, L, P, E, V, $($generics)*>
            Lowerable<L, P, E, ByItems<V>> for $from
        {
            type Item = $to;
            type Arity = $arity;

            #[inline]
            fn lower(self, $pass: &mut P) -> Result<<$arity as Arity>::Of<$to>, E> {
                let $this = self;
                Ok($body)
            }
        }
    )*};
}

containers! {
    [] Vec<X> => Vec<X::Item>, One, |list, pass| X::lower_list(list, pass)?;
    [] Box<[X]> => Box<[X::Item]>, One, |list, pass| X::lower_list(list.into(), pass)?.into();
    [] VecDeque<X> => VecDeque<X::Item>, One, |list, pass| X::lower_list(list.into(), pass)?.into();
    [] LinkedList<X> => LinkedList<X::Item>, One,
        |list, pass| X::lower_list(Vec::from_iter(list), pass)?.into_iter().collect();
    [const N: usize] [X; N] => [Lowered<X, L, P, E, V>; N], One,
        |list, pass| array(list.into_iter().map(|item| item.lower(pass)).collect::<Result<_, E>>()?);
    [] Option<X> => <X::Arity as InOption>::Item<X::Item>, <X::Arity as InOption>::Arity,
        |option, pass| X::Arity::join(option.map(|item| item.lower(pass)).transpose()?);
    [] Box<X> => Box<X::Item>, X::Arity, |item, pass| X::Arity::map((*item).lower(pass)?, Box::new);
    [] Subtree<X> => Subtree<X::Item>, X::Arity,
        |item, pass| X::Arity::map(Subtree::into_inner(item).lower(pass)?, Subtree::new);
    [K: Ord] BTreeMap<K, X> => BTreeMap<K, Lowered<X, L, P, E, V>>, One,
        |map, pass| values(map, |item| item.lower(pass))?;
}

#[cfg(feature = "std")]
containers! {
    [K: Eq + core::hash::Hash, S: core::hash::BuildHasher + Default]
    std::collections::HashMap<K, X, S> => std::collections::HashMap<K, Lowered<X, L, P, E, V>, S>,
    One, |map, pass| values(map, |item| item.lower(pass))?;
}

#[cfg(feature = "indexmap")]
containers! {
    [K: Eq + core::hash::Hash, S: core::hash::BuildHasher + Default]
    indexmap::IndexMap<K, X, S> => indexmap::IndexMap<K, Lowered<X, L, P, E, V>, S>,
    One, |map, pass| values(map, |item| item.lower(pass))?;
}

#[cfg(feature = "thin-vec")]
containers! {
    [] thin_vec::ThinVec<X> => thin_vec::ThinVec<X::Item>, One,
        |list, pass| X::lower_list(list.into(), pass)?.into();
}

/// Lowers the values of a map, and keeps the keys.
pub(super) fn values<K, X, T, E, Map: FromIterator<(K, T)>>(
    entries: impl IntoIterator<Item = (K, X)>,
    mut step: impl FnMut(X) -> Result<T, E>,
) -> Result<Map, E> {
    entries.into_iter().map(|(key, item)| Ok((key, step(item)?))).collect()
}

macro_rules! shared {
    ($($pointer:ident)*) => {$(
        impl<X: Lowerable<L, P, E, V> + Clone, L, P, E, V> Lowerable<L, P, E, ByItems<V>>
            for $pointer<X>
        {
            type Item = $pointer<X::Item>;
            type Arity = X::Arity;

            #[inline]
            fn lower(self, pass: &mut P) -> Result<<X::Arity as Arity>::Of<Self::Item>, E> {
                Ok(X::Arity::map($pointer::unwrap_or_clone(self).lower(pass)?, $pointer::new))
            }
        }

        impl<X: Lowerable<L, P, E, V> + Clone, L, P, E, V> Lowerable<L, P, E, ByItems<V>>
            for $pointer<[X]>
        {
            type Item = $pointer<[X::Item]>;
            type Arity = One;

            #[inline]
            fn lower(self, pass: &mut P) -> Result<Self::Item, E> {
                let items = crate::raw::SharedSlice::into_items(self);
                Ok(X::lower_list(Vec::from_iter(items), pass)?.into())
            }
        }
    )*};
}
shared!(Rc Arc);

macro_rules! tuples {
    ($($index:tt $part:ident $via:ident $unused:ident)*) => {
        impl<$($part: Lowerable<L, P, E, $via>, $via,)* L, P, E>
            Lowerable<L, P, E, ByItems<($($via,)*)>> for ($($part,)*)
        {
            type Item = ($(Lowered<$part, L, P, E, $via>,)*);
            type Arity = One;

            #[inline]
            fn lower(self, pass: &mut P) -> Result<Self::Item, E> {
                Ok(($(self.$index.lower(pass)?,)*))
            }
        }
    };
}
for_each_tuple!(tuples);

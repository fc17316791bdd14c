//! `lowered(&x)`, in a lowering with `from = &source`. Each item here is the twin of one in `owned`.

use alloc::boxed::Box;
use alloc::collections::{BTreeMap, LinkedList, VecDeque};
use alloc::rc::Rc;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::marker::PhantomData;

use super::lists::array;
use super::optional::InOption;
use super::owned::{ByItems, ByMethod, Lowerable, joined, values};
use crate::__private::{Arity, One, for_each_tuple};
use crate::Subtree;

pub trait LowersRef<N, P, E, T, A: Arity, const KEY: usize = 0> {
    fn one(pass: &mut P, node: &N) -> Result<A::Of<T>, E>;

    #[inline]
    fn list(pass: &mut P, nodes: &[N]) -> Result<Vec<T>, E> {
        joined::<A, _, _, _>(nodes, |node| Self::one(pass, node))
    }
}

pub trait LowerableRef<L, P, E, Via> {
    type Item;
    type Arity: Arity;

    fn lower_ref(&self, pass: &mut P) -> Result<Lowered<Self, L, P, E, Via>, E>;

    #[inline]
    fn lower_slice(items: &[Self], pass: &mut P) -> Result<Vec<Self::Item>, E>
    where
        Self: Sized,
    {
        joined::<Self::Arity, _, _, _>(items, |item| item.lower_ref(pass))
    }
}

type Lowered<X, L, P, E, Via> = <<X as LowerableRef<L, P, E, Via>>::Arity as Arity>::Of<
    <X as LowerableRef<L, P, E, Via>>::Item,
>;

/// The via of a reference.
pub struct ByReference<V>(PhantomData<V>);

impl<X: LowerableRef<L, P, E, V> + ?Sized, L, P, E, V> Lowerable<L, P, E, ByReference<V>> for &X {
    type Item = X::Item;
    type Arity = X::Arity;

    #[inline]
    fn lower(self, pass: &mut P) -> Result<Lowered<X, L, P, E, V>, E> {
        X::lower_ref(self, pass)
    }
}

impl<N, L: LowersRef<N, P, E, T, A, KEY>, P, E, T, A: Arity, const KEY: usize>
    LowerableRef<L, P, E, ByMethod<T, A, KEY>> for N
{
    type Item = T;
    type Arity = A;

    #[inline]
    fn lower_ref(&self, pass: &mut P) -> Result<A::Of<T>, E> {
        L::one(pass, self)
    }

    #[inline]
    fn lower_slice(items: &[N], pass: &mut P) -> Result<Vec<T>, E> {
        L::list(pass, items)
    }
}

macro_rules! containers {
    ($([$($generics:tt)*] $from:ty => $to:ty, $arity:ty, |$this:ident, $pass:ident| $body:expr;)*) => {$(
        impl<X: LowerableRef<L, P, E, V, Arity: InOption>, L, P, E, V, $($generics)*>
            LowerableRef<L, P, E, ByItems<V>> for $from
        {
            type Item = $to;
            type Arity = $arity;

            #[inline]
            fn lower_ref(&self, $pass: &mut P) -> Result<<$arity as Arity>::Of<$to>, E> {
                let $this = self;
                Ok($body)
            }
        }
    )*};
}

macro_rules! pointers {
    ($($pointer:ident)*) => {
        containers! {$(
            [] $pointer<X> => $pointer<X::Item>, X::Arity,
                |item, pass| X::Arity::map(X::lower_ref(item, pass)?, $pointer::new);
        )*}
    };
}
pointers!(Box Subtree Rc Arc);

containers! {
    [] [X] => Vec<X::Item>, One, |list, pass| X::lower_slice(list, pass)?;
    [] Vec<X> => Vec<X::Item>, One, |list, pass| X::lower_slice(list, pass)?;
    [] Box<[X]> => Box<[X::Item]>, One, |list, pass| X::lower_slice(list, pass)?.into();
    [] Rc<[X]> => Rc<[X::Item]>, One, |list, pass| X::lower_slice(list, pass)?.into();
    [] Arc<[X]> => Arc<[X::Item]>, One, |list, pass| X::lower_slice(list, pass)?.into();
    [] VecDeque<X> => VecDeque<X::Item>, One,
        |list, pass| joined::<X::Arity, _, X::Item, _>(list, |item| X::lower_ref(item, pass))?.into();
    [] LinkedList<X> => LinkedList<X::Item>, One, |list, pass| LinkedList::from_iter(
        joined::<X::Arity, _, X::Item, _>(list, |item| X::lower_ref(item, pass))?
    );
    [const N: usize] [X; N] => [Lowered<X, L, P, E, V>; N], One,
        |list, pass| array(list.iter().map(|item| X::lower_ref(item, pass)).collect::<Result<_, E>>()?);
    [] Option<X> => <X::Arity as InOption>::Item<X::Item>, <X::Arity as InOption>::Arity,
        |option, pass| X::Arity::join(option.as_ref().map(|item| X::lower_ref(item, pass)).transpose()?);
    [K: Ord + Clone] BTreeMap<K, X> => BTreeMap<K, Lowered<X, L, P, E, V>>, One,
        |map, pass| values(with_own_keys(map), |item| X::lower_ref(item, pass))?;
}

#[cfg(feature = "std")]
containers! {
    [K: Eq + core::hash::Hash + Clone, S: core::hash::BuildHasher + Default]
    std::collections::HashMap<K, X, S> => std::collections::HashMap<K, Lowered<X, L, P, E, V>, S>,
    One, |map, pass| values(with_own_keys(map), |item| X::lower_ref(item, pass))?;
}

#[cfg(feature = "indexmap")]
containers! {
    [K: Eq + core::hash::Hash + Clone, S: core::hash::BuildHasher + Default]
    indexmap::IndexMap<K, X, S> => indexmap::IndexMap<K, Lowered<X, L, P, E, V>, S>,
    One, |map, pass| values(with_own_keys(map), |item| X::lower_ref(item, pass))?;
}

#[cfg(feature = "thin-vec")]
containers! {
    [] thin_vec::ThinVec<X> => thin_vec::ThinVec<X::Item>, One,
        |list, pass| X::lower_slice(list, pass)?.into();
}

fn with_own_keys<'a, K: Clone + 'a, X>(
    map: impl IntoIterator<Item = (&'a K, X)>,
) -> impl Iterator<Item = (K, X)> {
    map.into_iter().map(|(key, item)| (key.clone(), item))
}

macro_rules! tuples {
    ($($index:tt $part:ident $via:ident $unused:ident)*) => {
        impl<$($part: LowerableRef<L, P, E, $via>, $via,)* L, P, E>
            LowerableRef<L, P, E, ByItems<($($via,)*)>> for ($($part,)*)
        {
            type Item = ($(Lowered<$part, L, P, E, $via>,)*);
            type Arity = One;

            #[inline]
            fn lower_ref(&self, pass: &mut P) -> Result<Self::Item, E> {
                Ok(($($part::lower_ref(&self.$index, pass)?,)*))
            }
        }
    };
}
for_each_tuple!(tuples);

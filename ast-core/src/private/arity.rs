//! How many nodes a hook may return, and what to do with each of them.

use alloc::vec::Vec;
use core::convert::Infallible;

use crate::Splice;

/// `T`
pub struct One;
/// `Option<T>`
pub struct Optional;
/// `Splice<T>`
pub struct Many;
/// `Splice<Option<T>>`
pub struct Both;

pub trait Arity {
    type Of<T>;

    fn unit<T>(node: T) -> Self::Of<T>;

    /// Replaces each node by the results of `step`.
    fn try_bind<T, U, E>(
        nodes: Self::Of<T>,
        step: impl FnMut(T) -> Result<Self::Of<U>, E>,
    ) -> Result<Self::Of<U>, E>;

    /// The same results in the most general form.
    fn widen<T>(nodes: Self::Of<T>) -> Splice<Option<T>>;

    #[inline]
    fn bind<T, U>(nodes: Self::Of<T>, mut step: impl FnMut(T) -> Self::Of<U>) -> Self::Of<U> {
        let Ok(results) = Self::try_bind::<T, U, Infallible>(nodes, |node| Ok(step(node)));
        results
    }

    #[inline]
    fn map<T, U>(nodes: Self::Of<T>, mut step: impl FnMut(T) -> U) -> Self::Of<U> {
        Self::bind::<T, U>(nodes, |node| Self::unit(step(node)))
    }

    /// Fits the results into a slot for one node.
    #[inline]
    fn pack<T: Pack>(nodes: Self::Of<T>) -> T {
        Self::pack_optional(nodes).unwrap_or_else(|| T::PACK(Vec::new()))
    }

    /// Fits the results into a slot for at most one node.
    #[inline]
    fn pack_optional<T: Pack>(nodes: Self::Of<T>) -> Option<T> {
        let list = match Self::widen(nodes).into_one() {
            Ok(node) => return node,
            Err(list) => list,
        };
        let mut present: Vec<T> = list.into_iter().flatten().collect();
        if present.len() > 1 { Some(T::PACK(present)) } else { present.pop() }
    }
}

impl Arity for One {
    type Of<T> = T;

    #[inline]
    fn unit<T>(node: T) -> T {
        node
    }

    #[inline]
    fn try_bind<T, U, E>(node: T, mut step: impl FnMut(T) -> Result<U, E>) -> Result<U, E> {
        step(node)
    }

    #[inline]
    fn widen<T>(node: T) -> Splice<Option<T>> {
        Splice::one(Some(node))
    }
}

impl Arity for Optional {
    type Of<T> = Option<T>;

    #[inline]
    fn unit<T>(node: T) -> Option<T> {
        Some(node)
    }

    #[inline]
    fn try_bind<T, U, E>(
        node: Option<T>,
        step: impl FnMut(T) -> Result<Option<U>, E>,
    ) -> Result<Option<U>, E> {
        node.map_or(Ok(None), step)
    }

    #[inline]
    fn widen<T>(node: Option<T>) -> Splice<Option<T>> {
        Splice::one(node)
    }
}

impl Arity for Many {
    type Of<T> = Splice<T>;

    #[inline]
    fn unit<T>(node: T) -> Splice<T> {
        Splice::one(node)
    }

    #[inline]
    fn try_bind<T, U, E>(
        nodes: Splice<T>,
        step: impl FnMut(T) -> Result<Splice<U>, E>,
    ) -> Result<Splice<U>, E> {
        nodes.try_flat_map(step)
    }

    #[inline]
    fn widen<T>(nodes: Splice<T>) -> Splice<Option<T>> {
        Self::map(nodes, Some)
    }
}

impl Arity for Both {
    type Of<T> = Splice<Option<T>>;

    #[inline]
    fn unit<T>(node: T) -> Splice<Option<T>> {
        Splice::one(Some(node))
    }

    #[inline]
    fn try_bind<T, U, E>(
        nodes: Splice<Option<T>>,
        mut step: impl FnMut(T) -> Result<Splice<Option<U>>, E>,
    ) -> Result<Splice<Option<U>>, E> {
        nodes.try_flat_map(|node| node.map_or_else(|| Ok(Splice::one(None)), &mut step))
    }

    #[inline]
    fn widen<T>(nodes: Splice<Option<T>>) -> Splice<Option<T>> {
        nodes
    }
}

/// A choice with `#[ast(pack = ..)]`.
#[diagnostic::on_unimplemented(message = "`{Self}` has no `#[ast(pack = ..)]`")]
#[doc(hidden)]
pub trait Pack: Sized {
    const PACK: fn(Vec<Self>) -> Self;
}

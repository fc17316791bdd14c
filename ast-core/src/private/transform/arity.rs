//! How many nodes a hook may return, and what to do with each of them.

use alloc::boxed::Box;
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

    /// Replaces the content of `boxed` by the results of `step`, each in a box. A single result
    /// goes back into `boxed`, so that an unchanged node allocates nothing.
    fn try_in_box<T, E>(
        boxed: Box<T>,
        step: impl FnOnce(T) -> Result<Self::Of<T>, E>,
    ) -> Result<Self::Of<Box<T>>, E>;

    /// The same results in the most general form.
    fn widen<T>(nodes: Self::Of<T>) -> Splice<Option<T>>;

    #[inline]
    fn bind<T, U>(nodes: Self::Of<T>, mut step: impl FnMut(T) -> Self::Of<U>) -> Self::Of<U> {
        let Ok(results) = Self::try_bind::<T, U, Infallible>(nodes, |node| Ok(step(node)));
        results
    }

    #[inline]
    fn in_box<T>(boxed: Box<T>, step: impl FnOnce(T) -> Self::Of<T>) -> Self::Of<Box<T>> {
        let Ok(results) = Self::try_in_box::<T, Infallible>(boxed, |node| Ok(step(node)));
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
    fn try_in_box<T, E>(
        mut boxed: Box<T>,
        step: impl FnOnce(T) -> Result<T, E>,
    ) -> Result<Box<T>, E> {
        *boxed = step(*boxed)?;
        Ok(boxed)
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
    fn try_in_box<T, E>(
        mut boxed: Box<T>,
        step: impl FnOnce(T) -> Result<Option<T>, E>,
    ) -> Result<Option<Box<T>>, E> {
        let Some(node) = step(*boxed)? else { return Ok(None) };
        *boxed = node;
        Ok(Some(boxed))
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
    fn try_in_box<T, E>(
        mut boxed: Box<T>,
        step: impl FnOnce(T) -> Result<Splice<T>, E>,
    ) -> Result<Splice<Box<T>>, E> {
        match step(*boxed)?.into_one() {
            Ok(node) => *boxed = node,
            Err(nodes) => return Ok(nodes.into_iter().map(Box::new).collect()),
        }
        Ok(Splice::one(boxed))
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
    fn try_in_box<T, E>(
        mut boxed: Box<T>,
        step: impl FnOnce(T) -> Result<Splice<Option<T>>, E>,
    ) -> Result<Splice<Option<Box<T>>>, E> {
        match step(*boxed)?.into_one() {
            Ok(Some(node)) => *boxed = node,
            Ok(None) => return Ok(Splice::one(None)),
            Err(nodes) => return Ok(nodes.into_iter().map(|node| node.map(Box::new)).collect()),
        }
        Ok(Splice::one(Some(boxed)))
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

//! How many nodes a transform hook may return, and how to run the next hook on each of them.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::convert::Infallible;

use crate::Splice;

/// A hook returns `T`: exactly one node.
pub struct One;
/// A hook returns `Option<T>`, and `None` empties the optional field that held the node.
pub struct Optional;
/// A hook returns `Splice<T>`: any number of nodes, for the list that held the node.
pub struct Many;
/// A hook returns `Splice<Option<T>>`, as for a node in a `Vec<Option<T>>`.
pub struct Both;

/// The operations on a hook's results, for each of the four forms that those can take. With them,
/// generated code chains hooks in one way, whether it has a `T`, an `Option<T>` or a `Splice<T>`.
pub trait Arity {
    /// What a hook of this arity returns, if `T` replaces its node.
    type Of<T>;

    /// The result that consists of just `node`.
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

    /// Converts the results to `Splice<Option<T>>`, which can express every arity.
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

    /// Turns the results into exactly one node, for a field of type `T`. None or several go through
    /// the choice's `#[ast(pack = ..)]` function.
    #[inline]
    fn pack<T: Pack>(nodes: Self::Of<T>) -> T {
        Self::pack_optional(nodes).unwrap_or_else(|| T::PACK(Vec::new()))
    }

    /// Turns the results into at most one node, for a field of type `Option<T>`. Several go through
    /// the choice's `#[ast(pack = ..)]` function.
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

/// A choice with `#[ast(pack = ..)]`. `PACK` is the user's function, which makes one node of a
/// list, for example by wrapping statements in a block.
#[diagnostic::on_unimplemented(message = "`{Self}` has no `#[ast(pack = ..)]`")]
#[doc(hidden)]
pub trait Pack: Sized {
    const PACK: fn(Vec<Self>) -> Self;
}

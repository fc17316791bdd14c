//! Uses of a value field whose type the macro cannot see.
//!
//! A missing trait is reported once, by the derive that needs it. These wrappers keep other
//! generated code from reporting it again: an inherent item wins where the trait holds, and a
//! trait's item stands in where it does not.

use core::fmt::{self, Debug};
use core::marker::PhantomData;

use super::{ContentEq, OnValue};
use crate::{Container, Node};

pub struct Value<'a, T>(pub &'a T);

impl<'a, T: Debug> Value<'a, T> {
    #[inline]
    pub fn debug(self) -> &'a dyn Debug {
        self.0
    }
}

impl<T: PartialEq> Value<'_, T> {
    #[inline]
    pub fn equals(self, other: &T) -> bool {
        ContentEq::<OnValue>::same(self.0, other)
    }

    #[inline]
    pub fn by_partial_eq(self, other: &T) -> Option<bool> {
        Some(self.0 == other)
    }
}

/// A value to compare by its parts, as the marker `M` describes them, if the type has those.
pub struct Parts<'a, T, M>(pub &'a T, pub PhantomData<M>);

impl<T: ContentEq<M>, M> Parts<'_, T, M> {
    #[inline]
    pub fn by_parts(self, other: &T) -> Option<bool> {
        Some(self.0.same(other))
    }
}

/// A node's inherent `content_eq`, which counts only if it has the usual signature.
pub struct Own<F, N>(pub F, pub PhantomData<N>);

impl<N, F: Fn(&N, &N) -> bool> Own<F, N> {
    #[inline]
    pub fn by_own(self, left: &N, right: &N) -> Option<bool> {
        Some((self.0)(left, right))
    }
}

pub trait NotOwn<T>: Sized {
    fn by_partial_eq(self, _: &T) -> Option<bool> {
        None
    }

    fn by_parts(self, _: &T) -> Option<bool> {
        None
    }

    fn by_own(self, _: &T, _: &T) -> Option<bool> {
        None
    }
}

impl<T> NotOwn<T> for Value<'_, T> {}
impl<T, M> NotOwn<T> for Parts<'_, T, M> {}
impl<F, N> NotOwn<N> for Own<F, N> {}

pub struct Opaque;

impl Debug for Opaque {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("_")
    }
}

pub trait Lacking<T>: Sized {
    fn debug(self) -> &'static dyn Debug {
        &Opaque
    }

    /// Only a wrapper can hold such a value and still compile.
    fn equals(self, _: &T) -> bool {
        true
    }
}

impl<T> Lacking<T> for Value<'_, T> {}

/// Tells whether a type from outside the grammar is a node, or containers of one.
pub struct Probe<T: ?Sized>(PhantomData<T>);

pub trait HoldsNodes<const DEPTH: u8> {}

impl<N: Node> HoldsNodes<0> for N {}
impl<C: Container<Item: Node>> HoldsNodes<1> for C {}
impl<C: Container<Item: HoldsNodes<1>>> HoldsNodes<2> for C {}
impl<C: Container<Item: HoldsNodes<2>>> HoldsNodes<3> for C {}

/// What a probe finds.
pub struct Nodes;
pub struct Nothing;

macro_rules! probes {
    ($($name:ident $depth:literal)*) => {
        $(impl<T: HoldsNodes<$depth>> Probe<T> {
            pub const $name: Nodes = Nodes;
        })*

        pub trait HoldsNoNodes {
            $(const $name: Nothing = Nothing;)*
        }
    };
}
probes!(AT_0 0 AT_1 1 AT_2 2 AT_3 3);

impl<T: ?Sized> HoldsNoNodes for Probe<T> {}

#[diagnostic::on_unimplemented(
    message = "this type is or holds a node that this grammar cannot walk",
    label = "from outside the grammar's module",
    note = "a grammar is one module: declare the node in it, and name it without a path",
    note = "to keep it as a value that no walk enters, mark the field `#[ast(skip)]`"
)]
pub trait OnlyValues {}

#[diagnostic::do_not_recommend]
impl OnlyValues for (Nothing, Nothing, Nothing, Nothing) {}

pub fn holds_no_nodes(_: impl OnlyValues) {}

#[diagnostic::on_unimplemented(
    message = "metadata of type `{Self}` has no value to start with",
    label = "`{Self}` does not implement `Default`",
    note = "implement `Default`, or give a value: `meta(name: Type = value)`, or `#[ast(meta = value)]` on a field"
)]
pub trait Initial {
    fn initial() -> Self;
}

#[diagnostic::do_not_recommend]
impl<T: Default> Initial for T {
    #[inline]
    fn initial() -> T {
        T::default()
    }
}

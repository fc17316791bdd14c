//! Checks that a field's type is what the macro took it for, such as "`Span` holds no node".
//!
//! Each answer is the type [`Yes`] or [`No`], not a `bool`, so that a wrong answer is a type error
//! and `cargo check` reports it. An inherent item, or a method that takes `self`, says `Yes` where
//! its bound holds. Elsewhere rustc falls back to a trait's item, or to a method that takes
//! `&self`, which says `No`.

use alloc::borrow::{Cow, ToOwned};
use alloc::boxed::Box;
use alloc::collections::{BTreeMap, BTreeSet, BinaryHeap};
use core::cell::{Cell, OnceCell, RefCell};
use core::marker::PhantomData;

use super::standard_types::Standard;
use crate::{Container, Node};

pub struct Yes;
pub struct No;

#[allow(clippy::should_implement_trait, reason = "generated code imports no trait")]
impl Yes {
    pub fn and<A>(self, other: A) -> A {
        other
    }

    pub fn or<A>(self, _: A) -> Yes {
        Yes
    }

    pub fn not(self) -> No {
        No
    }
}

#[allow(clippy::should_implement_trait, reason = "generated code imports no trait")]
impl No {
    pub fn and<A>(self, _: A) -> No {
        No
    }

    pub fn or<A>(self, other: A) -> A {
        other
    }

    pub fn not(self) -> Yes {
        Yes
    }
}

/// Asks about `T` through constants: `<Probe<u32>>::IS_STANDARD` is a `Yes`. The fallback is
/// [`Denied`].
pub struct Probe<T: ?Sized>(PhantomData<T>);

impl<T: Standard + ?Sized> Probe<T> {
    pub const IS_STANDARD: Yes = Yes;
}

impl<C: Container<Item: Standard>> Probe<C> {
    pub const HOLDS_STANDARD: Yes = Yes;
}

impl<C: Container> Probe<C> {
    pub const IS_CONTAINER: Yes = Yes;
}

impl<T: PartialEq> Probe<T> {
    /// Runs `by_fields`, the generated comparison of a node that also has a `content_eq` of the
    /// user's. `T` is a tuple of the node's values. They may lack `==`, and the fallback then
    /// panics instead.
    #[inline]
    pub fn if_comparable(by_fields: impl FnOnce() -> bool) -> bool {
        by_fields()
    }
}

/// The fallback of [`Probe`].
pub trait Denied {
    const IS_STANDARD: No = No;
    const HOLDS_STANDARD: No = No;
    const IS_CONTAINER: No = No;

    fn if_comparable(_: impl FnOnce() -> bool) -> bool {
        panic!(
            "a node's own `content_eq` asked for the generated one, but a field has no `PartialEq`"
        )
    }
}

impl<T: ?Sized> Denied for Probe<T> {}

/// The `Via` of [`Reaches`] when the type itself is the one sought.
pub struct Here;
/// The `Via` of [`Reaches`] that goes on into the items of a `Container`.
pub struct InItem<Via>(Via);
/// The `Via` of [`Reaches`] that goes on into a part, as [`HasPart`] numbers them.
pub struct InPart<const INDEX: usize, Via>(Via);

/// Names what a type can hold other than as a `Container`'s item: the `T` of a `Cell<T>`, or the
/// key of a map. `INDEX` tells the parts apart, as in `Result<T, E>`, which has two.
pub trait HasPart<const INDEX: usize> {
    type Part: ?Sized;
}

macro_rules! parts {
    ($([$($generics:tt)*] $ty:ty => $index:tt $part:ty;)*) => {$(
        impl<$($generics)*> HasPart<$index> for $ty {
            type Part = $part;
        }
    )*};
}
parts! {
    [T: ?Sized] &T => 0 T;
    [T: ?Sized] &mut T => 0 T;
    [T: ?Sized] Box<T> => 0 T;
    [T: ?Sized] alloc::rc::Rc<T> => 0 T;
    [T: ?Sized] alloc::sync::Arc<T> => 0 T;
    [T: ToOwned + ?Sized] Cow<'_, T> => 0 T;
    [T] Cell<T> => 0 T;
    [T] RefCell<T> => 0 T;
    [T] OnceCell<T> => 0 T;
    [T] BTreeSet<T> => 0 T;
    [T] BinaryHeap<T> => 0 T;
    [T] core::ops::Range<T> => 0 T;
    [T] core::ops::RangeInclusive<T> => 0 T;
    [K, T] BTreeMap<K, T> => 0 K;
    [T, E] Result<T, E> => 0 T;
    [T, E] Result<T, E> => 1 E;
}
#[cfg(feature = "std")]
parts! {
    [T] std::sync::Mutex<T> => 0 T;
    [T] std::sync::OnceLock<T> => 0 T;
    [T] std::sync::RwLock<T> => 0 T;
    [T, S] std::collections::HashSet<T, S> => 0 T;
    [K, T, S] std::collections::HashMap<K, T, S> => 0 K;
}
#[cfg(feature = "indexmap")]
parts! {
    [T, S] indexmap::IndexSet<T, S> => 0 T;
    [K, T, S] indexmap::IndexMap<K, T, S> => 0 K;
}

/// The parts of a tuple are its first element, and the tuple of the others.
macro_rules! tuple {
    ($index:tt $pattern:ident $first:ident $marker:ident $($_i:tt $_p:ident $other:ident $_m:ident)*) => {
        parts! {
            [$first $(, $other)*] ($first, $($other,)*) => 0 $first;
            [$first $(, $other)*] ($first, $($other,)*) => 1 ($($other,)*);
        }
    };
}
crate::__private::for_each_tuple!(tuple);

/// Stands for every node, as the `Sought` of [`Reaches`].
pub struct AnyNode;
/// Stands for the one type `T`, as the `Sought` of [`Reaches`].
pub struct Exactly<T: ?Sized>(PhantomData<T>);

/// Implemented if `Self` is or holds what is `Sought`. rustc does the search by inferring `Via`:
/// for a node in a `Vec<Cell<Expr>>`, it finds `InItem<InPart<0, Here>>`.
pub trait Reaches<Sought, Via> {}

impl<N: Node> Reaches<AnyNode, Here> for N {}
impl<T: ?Sized> Reaches<Exactly<T>, Here> for T {}
impl<C: Container<Item: Reaches<S, V>> + ?Sized, S, V> Reaches<S, InItem<V>> for C {}
impl<T: HasPart<0, Part: Reaches<S, V>> + ?Sized, S, V> Reaches<S, InPart<0, V>> for T {}
impl<T: HasPart<1, Part: Reaches<S, V>> + ?Sized, S, V> Reaches<S, InPart<1, V>> for T {}

/// A probe whose `finds()` says whether `T` is or holds what is `Sought`.
pub struct Search<T: ?Sized, Sought>(pub PhantomData<(Sought, T)>);

pub trait Finds<Via>: Sized {
    fn finds(self) -> Yes {
        Yes
    }
}

pub trait FindsNothing {
    fn finds(&self) -> No {
        No
    }
}

impl<T: Reaches<S, Via> + ?Sized, S, Via> Finds<Via> for Search<T, S> {}
impl<T: ?Sized, S> FindsNothing for Search<T, S> {}

/// Implemented only by [`No`], so that a search that finds a node gives this error.
#[diagnostic::on_unimplemented(
    message = "this type is or holds a node that this grammar cannot walk",
    label = "from outside the grammar's module",
    note = "a grammar is one module: declare the node in it, and name it without a path",
    note = "a container of nodes is walked only if `values(..)` does not list it",
    note = "to keep it as a value that no walk enters, mark the field `#[ast(skip)]`"
)]
pub trait OnlyValues {}

#[diagnostic::do_not_recommend]
impl OnlyValues for No {}

/// Compiles only if the search for a node answered [`No`].
pub fn holds_no_nodes(_: impl OnlyValues) {}

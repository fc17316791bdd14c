//! The types at which the peeling of containers ends. Each kind has a key of its own.

use alloc::borrow::{Cow, ToOwned};
use alloc::boxed::Box;
use alloc::collections::{BTreeSet, BinaryHeap, LinkedList};
use core::cell::{Cell, OnceCell, RefCell};
use core::fmt::Debug;
use core::marker::PhantomData;
use core::num;
use core::ops::{Range, RangeInclusive};

use super::{Field, Names, Shape};
use crate::__private::Sees;
use crate::__private::standard::{Standard as IsStandard, plain_types};

/// A derived type, whose `Key` is the grammar `G`, or a type of one of the keys below.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is listed as a node, but this grammar does not know its fields",
    label = "needs the derive, for this grammar",
    note = "add `#[derive(ast_core::Node)]` to it, without `#[ast(value)]`, and `#[ast(grammar = path)]` if this module is not `crate::grammar`",
    note = "list a generic type with each of its parameters, by their own names: `type Expr<T> = crate::Expr<T>;`",
    note = "a wrapper, whose parameter stands for nodes, cannot be listed; give it an entry in `hooks(..)`"
)]
pub trait Leaf<G, S, Key>: Sized {
    /// Itself. A grammar's module reaches each listed type through this, so that one without the
    /// derive is one error.
    type Same;
    const LEAF: Shape = Shape::of_derived::<Self, Key>(Self::IS_FIXED, || Self::FIELDS);

    /// The rest is for a derived type.
    const IS_FIXED: bool = true;
    /// Each distinct type of a walked field.
    const FIELDS: &'static [Shape] = &[];

    /// A bit for each of `FIELDS` that this variant has. The last stands for all further ones.
    #[inline(always)]
    fn field_set(&self) -> u64 {
        u64::MAX
    }

    fn names(&self) -> Names {
        ("", &[])
    }
}

/// The key of a type that may be the key of a map.
#[diagnostic::on_unimplemented(
    message = "the key of a map cannot be a derived type, since no walk may change it",
    label = "this would be skipped",
    note = "if it holds no nodes, put `#[ast(value)]` on the type; or use a `Vec` of pairs, or mark this field `#[ast(skip)]`"
)]
pub trait OfValue {}

impl<G, By> OfValue for AsValue<G, By> {}

/// Checks the key of a map that a derive sees. Behind an alias, [`KeyIsDerived`] refuses it.
pub const fn map_key<G, S, T: Field<G, S, L, Key, Via>, L, Key: OfValue, Via>() {}

/// Makes a map with such keys a leaf as well as a container, which is an error at its field.
pub struct KeyIsDerived;

macro_rules! map {
    ($map:ty $(, $hasher:ident)?) => {
        #[diagnostic::do_not_recommend]
        impl<G, S, K: Leaf<G, S, G>, T $(, $hasher)?> Leaf<G, S, KeyIsDerived> for $map {
            type Same = Self;
            const LEAF: Shape = Shape::of_value::<Self>(false);
        }
    };
}
map!(alloc::collections::BTreeMap<K, T>);
#[cfg(feature = "std")]
map!(std::collections::HashMap<K, T, H>, H);
#[cfg(feature = "indexmap")]
map!(indexmap::IndexMap<K, T, H>, H);

/// The key of a tuple or a generic wrapper, with how each element or argument was found.
pub struct Composite<G, S, Vias>(G, S, Vias);

/// The key of a value, which `By` knows how to show and compare.
pub struct AsValue<G, By>(G, By);
pub struct Standard;
/// The grammar's type parameter at this position.
pub struct Parameter<const N: usize>;
/// The entry `I` of the grammar.
pub struct InGrammar<I>(I);
/// The entry `I` of a derived type `S`.
pub struct InScope<S, I>(S, I);
pub struct Entry<const N: usize>;
/// The entry of a type with `#[ast(value)]`.
pub struct Marked;

/// A grammar or a scope, in which `T` is a value.
pub trait Declares<T, I> {
    /// Whether the grammar's parameters decide all its lifetimes, and it has no type parameter.
    const IS_FIXED: bool;

    fn debug(value: &T) -> &dyn Debug;
    /// `None` if it has no `PartialEq`.
    fn equals(left: &T, right: &T) -> Option<bool>;
}

pub trait HasParameter<T, P> {}

/// `Self` shows a `T` for the sight `D`.
pub trait Describes<G, T, D> {
    fn debug(value: &T) -> &dyn Debug;
}

impl<G, T: Debug, D> Describes<G, T, D> for Standard {
    #[inline(always)]
    fn debug(value: &T) -> &dyn Debug {
        value
    }
}

impl<G, T, D: Sees<T>, const N: usize> Describes<G, T, D> for Parameter<N> {
    #[inline(always)]
    fn debug(value: &T) -> &dyn Debug {
        D::debug(value)
    }
}

impl<G: Declares<T, I>, T, D, I> Describes<G, T, D> for InGrammar<I> {
    #[inline(always)]
    fn debug(value: &T) -> &dyn Debug {
        G::debug(value)
    }
}

impl<G, T, D, S: Declares<T, I>, I> Describes<G, T, D> for InScope<S, I> {
    #[inline(always)]
    fn debug(value: &T) -> &dyn Debug {
        S::debug(value)
    }
}

#[diagnostic::do_not_recommend]
impl<G: HasParameter<T, Parameter<N>>, S, T, const N: usize> Leaf<G, S, AsValue<G, Parameter<N>>>
    for T
{
    type Same = Self;
    const LEAF: Shape = Shape::of_parameter::<N>();
}

#[diagnostic::do_not_recommend]
impl<G: Declares<T, I>, S, T, I> Leaf<G, S, AsValue<G, InGrammar<I>>> for T {
    type Same = Self;
    const LEAF: Shape = Shape::of_value::<T>(G::IS_FIXED);
}

#[diagnostic::do_not_recommend]
impl<G, S: Declares<T, I>, T, I> Leaf<G, S, AsValue<G, InScope<S, I>>> for T {
    type Same = Self;
    const LEAF: Shape = Shape::of_value::<T>(false);
}

/// The types that `strict` knows, but for containers and tuples, which are walked.
macro_rules! standard {
    ($is_fixed:literal $generics:tt $($ty:ty),+;) => { $(standard!(@one $is_fixed $generics $ty);)+ };
    (@one $is_fixed:literal [$($generics:tt)*] $ty:ty) => {
        #[diagnostic::do_not_recommend]
        impl<G, S, $($generics)*> Leaf<G, S, AsValue<G, Standard>> for $ty {
            type Same = Self;
            const LEAF: Shape = Shape::of_value::<Self>($is_fixed);
        }
    };
}
plain_types!(standard true []);
standard!(true [] Box<str>, alloc::rc::Rc<str>, alloc::sync::Arc<str>;);
standard!(false [T: ?Sized] PhantomData<T>;);
standard!(false [T: IsStandard + ?Sized] &T;);
standard!(false [T: IsStandard + ToOwned + ?Sized] Cow<'_, T>;);
standard! {
    false [T: IsStandard] Cell<T>, RefCell<T>, LinkedList<T>, BTreeSet<T>, BinaryHeap<T>,
    OnceCell<T>, Range<T>, RangeInclusive<T>, num::Wrapping<T>, num::Saturating<T>;
}
standard!(false [A: IsStandard, B: IsStandard] Result<A, B>;);
#[cfg(feature = "std")]
standard!(true [] std::path::PathBuf, Box<std::path::Path>, std::ffi::OsString;);
#[cfg(feature = "std")]
standard!(false [T: IsStandard] std::sync::OnceLock<T>;);
#[cfg(feature = "std")]
standard!(false [T: IsStandard, H] std::collections::HashSet<T, H>;);

macro_rules! tuple {
    ($($_index:tt $element:ident $leaf:ident $key:ident $via:ident)*) => {
        #[diagnostic::do_not_recommend]
        impl<G, S, $($leaf, $key, $via, $element: Field<G, S, $leaf, $key, $via>),*>
            Leaf<G, S, Composite<G, S, ($(($leaf, $key, $via),)*)>> for ($($element,)*)
        {
            type Same = Self;
            const LEAF: Shape = Shape::of_tuple::<Self, ($($key,)*)>(&[$($element::SHAPE),*]);
        }
    };
}
for_each_composite!(tuple);

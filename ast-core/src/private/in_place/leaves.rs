//! The types at which the peeling of containers ends. Each kind has a key of its own.

use alloc::borrow::{Cow, ToOwned};
use alloc::boxed::Box;
use alloc::collections::{BTreeSet, BinaryHeap, LinkedList};
use core::cell::{Cell, OnceCell, RefCell};
use core::fmt::Debug;
use core::marker::PhantomData;
use core::num;
use core::ops::{Range, RangeInclusive};

use super::{Access, Field, Names, Planned, Shape, Walker, measure};
use crate::__private::probes::Opaque;
use crate::__private::standard::{Standard as IsStandard, plain_types};

/// A derived type, whose `Key` is the grammar `G`, or a type of one of the keys below.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is listed as a node, but this grammar does not know its fields",
    label = "needs the derive, for this grammar",
    note = "add `#[derive(ast_core::Node)]` to it, without `#[ast(value)]`, and `#[ast(grammar = path)]` if this module is not `crate::grammar`",
    note = "list a generic type with each of its parameters, by their own names: `type Expr<T> = crate::Expr<T>;`",
    note = "a wrapper, whose parameter stands for nodes, cannot be listed; give it an entry in `hooks(..)`"
)]
pub trait Leaf<G, S, Key: ?Sized>: Sized {
    const FORM: Form = Form { sort: Sort::Value, id: None };
    const LEAF: Shape =
        Shape::of_derived::<Self, Key>(Self::IS_FIXED, Self::FORM.sort, measure::<G, S, Key, Self>);

    /// For a value.
    fn shown(&self, _: &G::Sight) -> &dyn Debug
    where
        G: Parameters,
    {
        &Opaque
    }

    /// The rest is for a type with fields.
    const IS_FIXED: bool = true;

    fn walk<'ast, W: Walker<'ast, G>>(_: Access<'ast, Self>, _: &mut W) {}

    /// `None` if a hook failed.
    fn rebuild<'ast, W: Walker<'ast, G>>(self, _: &mut W) -> Option<Self>
    where
        Self: 'ast,
    {
        Some(self)
    }

    fn names(&self) -> Names {
        ("", &[])
    }
}

#[derive(Clone, Copy)]
pub struct Form {
    pub(super) sort: Sort,
    /// That of a listed type.
    pub(super) id: Option<usize>,
}

impl Form {
    pub const WRAPPER: Form = Form { sort: Sort::Struct, id: None };
}

#[derive(Clone, Copy)]
pub(super) enum Sort {
    Value,
    Tuple,
    /// Also an enum that is a wrapper, which has a role to pass on.
    Struct,
    /// Checks the stack before its fields.
    Enum,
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
pub const fn map_key<G, S, T: Field<G, S, Via, Key = Key>, Key: OfValue + ?Sized, Via>() {}

/// Makes a map with such keys a leaf as well as a container, which is an error at its field.
pub struct KeyIsDerived;

macro_rules! map {
    ($map:ty $(, $hasher:ident)?) => {
        #[diagnostic::do_not_recommend]
        impl<G, S, K: Leaf<G, S, G>, T $(, $hasher)?> Leaf<G, S, KeyIsDerived> for $map {
            const LEAF: Shape = Shape::of_value::<Self>(false);
        }
    };
}
map!(alloc::collections::BTreeMap<K, T>);
#[cfg(feature = "std")]
map!(std::collections::HashMap<K, T, H>, H);
#[cfg(feature = "indexmap")]
map!(indexmap::IndexMap<K, T, H>, H);

/// Checks a field that a derive skips because of the name of its type.
#[diagnostic::on_unimplemented(
    message = "this is written like a primitive type, so it would be skipped",
    label = "it stands for `{Self}`",
    note = "write it with a path, such as `self::Name`"
)]
pub trait Primitive {
    const CHECKED: () = ();
}

macro_rules! primitives {
    ($($ty:ty),+;) => { $(#[diagnostic::do_not_recommend] impl Primitive for $ty {})+ };
}
plain_types!(primitives);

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

/// A grammar, whose `Sight` has a function that shows a value of each of its type parameters.
pub trait Parameters: Sized {
    /// Itself, without the parameter that only `Visit` gives it.
    type Grammar;
    type Sight;
}

pub trait HasParameter<T, P>: Parameters {
    fn debug<'a>(value: &'a T, sight: &Self::Sight) -> &'a dyn Debug;
}

#[diagnostic::do_not_recommend]
impl<G: HasParameter<T, Parameter<N>>, S, T, const N: usize> Leaf<G, S, AsValue<G, Parameter<N>>>
    for T
{
    const LEAF: Shape = Shape::of_parameter::<N>();

    #[inline(always)]
    fn shown(&self, sight: &G::Sight) -> &dyn Debug {
        G::debug(self, sight)
    }
}

#[diagnostic::do_not_recommend]
impl<G: Declares<T, I>, S, T, I> Leaf<G, S, AsValue<G, InGrammar<I>>> for T {
    const LEAF: Shape = Shape::of_value::<T>(G::IS_FIXED);

    #[inline(always)]
    fn shown(&self, _: &G::Sight) -> &dyn Debug
    where
        G: Parameters,
    {
        G::debug(self)
    }
}

#[diagnostic::do_not_recommend]
impl<G, S: Declares<T, I>, T, I> Leaf<G, S, AsValue<G, InScope<S, I>>> for T {
    const LEAF: Shape = Shape::of_value::<T>(false);

    #[inline(always)]
    fn shown(&self, _: &G::Sight) -> &dyn Debug
    where
        G: Parameters,
    {
        S::debug(self)
    }
}

/// The types that `strict` knows, but for containers and tuples, which are walked.
macro_rules! standard {
    ($is_fixed:literal $generics:tt $($ty:ty),+;) => { $(standard!(@one $is_fixed $generics $ty);)+ };
    (@one $is_fixed:literal [$($generics:tt)*] $ty:ty) => {
        #[diagnostic::do_not_recommend]
        impl<G, S, $($generics)*> Leaf<G, S, AsValue<G, Standard>> for $ty where Self: Debug {
            const LEAF: Shape = Shape::of_value::<Self>($is_fixed);

            #[inline(always)]
            fn shown(&self, _: &G::Sight) -> &dyn Debug where G: Parameters {
                self
            }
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
    ($($index:tt $element:ident $via:ident)*) => {
        #[diagnostic::do_not_recommend]
        impl<G, S, $($via, $element: Field<G, S, $via>),*>
            Leaf<G, S, Composite<G, S, ($($via,)*)>> for ($($element,)*)
        {
            const FORM: Form = Form { sort: Sort::Tuple, id: None };
            const LEAF: Shape = Shape::of_tuple::<Self, ($($via,)*)>(&[$($element::SHAPE),*]);

            #[inline(always)]
            fn walk<'ast, W: Walker<'ast, G>>(tuple: Access<'ast, Self>, walker: &mut W) {
                let plans = ($(<$element as Planned<G, S, W, $via>>::PLAN,)*);
                match tuple {
                    Access::Shared(tuple) => {$(walker.role(None); (plans.$index.1)(&tuple.$index, walker);)*}
                    Access::Mutable(tuple) => {$(walker.role(None); (plans.$index.2)(&mut tuple.$index, walker);)*}
                    Access::Absent => {}
                }
            }

            #[inline]
            fn rebuild<'ast, W: Walker<'ast, G>>(self, walker: &mut W) -> Option<Self> where Self: 'ast {
                Some(($({
                    walker.role(None);
                    (<$element as Planned<G, S, W, $via>>::MAP.1)(self.$index, walker)?
                },)*))
            }
        }
    };
}
for_each_composite!(tuple);

//! The rules for what a field's type is.
//!
//! They rest on one rule of rustc: while it infers a type, a bound in scope outranks an impl. A
//! derive is generic over a type `F`, and its grammar's module puts a bound on `F` for each hook:
//!
//! ```text
//! trait __Scope: Marks<Everywhere, Symbol, Entry<__Key<3>>> {}
//! ```
//!
//! Every `F` marks every type with `()`, which stands for no hooks. But at a `Symbol`, however it is
//! spelt, rustc prefers the bound. When the code runs, `F` is [`Given`].

use core::marker::PhantomData;

use super::change::{Change, Changer};
use super::explore::{Explore, Explorer, Met};
use super::holder::{Borrowed, Owning, Slice, Sorted};
use super::listed::Derives;
use super::map::Map;
use super::read::{Read, Reader, Reading};
use super::seek::Seeks;
use super::values::SeesWhole;
use super::via::{At, Behind, Both, Derived, Either, Entry, Flag, Items, Via};
use crate::__private::metadata::Seeker;
use crate::__private::{Driver, One};

/// The scope of a field: the bounds `F`, its [`Role`] or `()`, and whether `hooks(..)` apply.
pub struct In<F, Role = (), Hooks = Everywhere>(F, Role, Hooks);

/// The entries of `hooks(..)`.
pub struct Everywhere;
/// Stands for [`Everywhere`] in a field with `#[ast(unhooked)]`. No type is marked for it.
pub struct Unhooked;
/// The entry `ID` of `roles(..)`.
pub struct Role<const ID: usize>;

/// The `F` of running code, which has every bound that a module can ask for.
pub struct Given;

/// Among `Entries`, the type `T` has the hooks `H`.
pub trait Marks<Entries, T: ?Sized, H> {}

impl<F, Entries, T: ?Sized> Marks<Entries, T, ()> for F {}
impl<Entries, T: ?Sized, Key> Marks<Entries, T, Entry<Key>> for Given {}
impl<Entries, T: ?Sized, Outer, Inner> Marks<Entries, T, Both<Outer, Inner>> for Given {}

/// In this scope of the grammar `G`, the type `T` has the hooks `H`.
pub trait MarksAt<G, T: ?Sized, H> {}

impl<G, F: Marks<Hooks, T, H>, Hooks, T: ?Sized, H> MarksAt<G, T, H> for In<F, (), Hooks> {}

impl<G, F, const ID: usize, Hooks, T: ?Sized, OfRole, OfType> MarksAt<G, T, Both<OfRole, OfType>>
    for In<F, Role<ID>, Hooks>
where
    F: Marks<Role<ID>, T, OfRole> + Marks<Hooks, T, OfType>,
{
}

/// Always holds. As a bound in scope, it decides between two vias that `T` could have. That is how
/// `values(BTreeSet<Span>)` wins over the rule for sets.
pub trait Prefers<T: ?Sized, V> {}

impl<F, T: ?Sized, V> Prefers<T, V> for F {}

/// What every scope [`Prefers`] `Special` for. A map or an `Rc` is also a plain `Container`.
pub struct Tie;

/// As a bound in scope, makes a value of a type parameter or an associated type, for which no
/// module could write an impl. Entry `N` of `Owner` shows it.
pub trait Vouches<T: ?Sized, Owner, const N: usize> {}

impl<T: ?Sized, Owner, const N: usize> Vouches<T, Owner, N> for Given {}

/// As a supertrait `Implies<T, It: Bound>`, lets a trait's users assume `T: Bound`. A derive does not
/// know the bounds of the grammar's parameters, but the types of its hooks may need them.
pub trait Implies<T: ?Sized>: Echo<T, It = T> {}

pub trait Echo<T: ?Sized> {
    type It: ?Sized;
}

impl<F, T: ?Sized> Implies<T> for F {}

impl<F, T: ?Sized> Echo<T> for F {
    type It = T;
}

/// `Self` is `T`. rustc does not look past this while it chooses among impls, so it reports an
/// unknown type itself, and not the tuple around it.
pub trait Is<T: ?Sized> {}

impl<T: ?Sized> Is<T> for T {}

/// A field's type. A derive spans this name at the grammar, so that rustc reports an unknown type
/// there once, and not at each field that has it.
pub type Field<T> = T;

/// In the scope `S` of the grammar `G`, this type has the hooks `H` and the via `V`. Both are
/// inferred. A derive calls these functions on its fields.
// rustc words its error from this trait if the unknown type is a whole field, and otherwise from `Holds`.
#[diagnostic::on_unimplemented(
    message = "the grammar does not know whether `{Self}` holds nodes",
    label = "a field of this grammar has that type",
    note = "if it holds nodes, put `#[derive(ast_core::Node)]` on it, or implement `ast_core::Container` for a collection",
    note = "if it holds none, add `values({Self})` here, with the path that this module needs, or mark each such field `#[ast(meta)]` or `#[ast(skip)]`",
    note = "a derived type whose parameter is not the grammar's of that name needs `#[ast(wrapper)]`"
)]
pub trait Found<G, S, H, V> {
    const AT: At<Self, H, V> = At(PhantomData);

    #[inline(always)]
    fn read<'ast, K: Reading<P, R>, P: ?Sized, R>(&'ast self, reader: &mut Reader<'_, K, P, R>)
    where
        At<Self, H, V>: Read<'ast, Self, K, P, R>,
    {
        reader.child(self, At::<Self, H, V>::READ);
    }

    /// Like `read`, but a field with nothing to walk is shown by its own `Debug`, if `D` found one.
    #[inline(always)]
    fn show<'ast, K: Reading<P, R>, P: ?Sized, R, D: SeesWhole<Self>>(
        &'ast self,
        reader: &mut Reader<'_, K, P, R>,
        sight: D,
    ) where
        At<Self, H, V>: Read<'ast, Self, K, P, R> + Via,
    {
        if const { K::REPORTS && D::SEES && !<At<Self, H, V> as Via>::Walked::IS_SET } {
            reader.value(self, sight);
        } else {
            self.read(reader);
        }
    }

    #[inline(always)]
    fn change<K: Driver<P, R>, P: ?Sized, R>(&mut self, changer: &mut Changer<'_, K, P, R>)
    where
        At<Self, H, V>: Change<Self, K, P, R>,
    {
        changer.child(self, At::<Self, H, V>::CHANGE);
    }

    #[inline(always)]
    fn map<K, P: ?Sized, E>(self, pass: &mut P) -> Result<Self, E>
    where
        Self: Sized,
        At<Self, H, V>: Map<Self, K, P, E, Arity = One>,
    {
        At::<Self, H, V>::MAP(self, pass)
    }

    #[inline(always)]
    fn seek(this: Option<&mut Self>, seeker: &mut Seeker<'_>)
    where
        At<Self, H, V>: Seeks<G, Self>,
    {
        <At<Self, H, V> as Seeks<G, Self>>::SEEK(this, seeker);
    }

    fn explore(explorer: &mut Explorer)
    where
        At<Self, H, V>: Explore<Self>,
    {
        <At<Self, H, V> as Explore<Self>>::explore(explorer);
    }

    /// Like `explore`, for a field with a role, which it has to hold.
    fn explore_role(explorer: &mut Explorer)
    where
        At<Self, H, V>: Explore<Self> + Via<MeetsRole: Met<Self>>,
    {
        <At<Self, H, V> as Explore<Self>>::explore(explorer);
    }
}

impl<G, F, Role, Hooks, T: ?Sized, H, V> Found<G, In<F, Role, Hooks>, H, V> for T
where
    F: Prefers<T, V>,
    T: Holds<G, In<F, Role, Hooks>, V>,
    In<F, Role, Hooks>: MarksAt<G, T, H>,
{
}

/// What this type is, apart from its own hooks. A derive implements it for a wrapper or a marked
/// value, and a module for each entry of `values(..)`.
#[diagnostic::on_unimplemented(
    message = "the grammar does not know whether `{Self}` holds nodes",
    label = "a field of this grammar has that type",
    note = "if it holds nodes, put `#[derive(ast_core::Node)]` on it, or implement `ast_core::Container` for a collection",
    note = "if it holds none, add `values({Self})` here, with the path that this module needs, or mark each such field `#[ast(meta)]` or `#[ast(skip)]`",
    note = "a derived type whose parameter is not the grammar's of that name needs `#[ast(wrapper)]`"
)]
pub trait Holds<G, S, V> {}

#[diagnostic::do_not_recommend]
impl<G, S, T: Derives<G>> Holds<G, S, Derived<G>> for T {}

impl<G, F, Role, Hooks, C, Kind, Keys, I: ?Sized, H, V>
    Holds<G, In<F, Role, Hooks>, Items<Owning<Kind>, Keys, At<I, H, V>>> for C
where
    // The order matters: the tie is broken only if the type has left `Kind` open.
    C: Sorted<G, In<F, Role, Hooks>, Owning<Kind>, Keys, I>,
    F: Prefers<Tie, Owning<Kind>>,
    I: Found<G, In<F, Role, Hooks>, H, V>,
{
}

impl<G, S, T: Is<I>, I: Found<G, S, H, V>, H, V> Holds<G, S, Items<Slice, (), At<I, H, V>>>
    for [T]
{
}

impl<G, S, T: Is<I> + ?Sized, I: Found<G, S, H, V> + ?Sized, H, V> Holds<G, S, Behind<At<I, H, V>>>
    for &T
{
}

impl<G, S, T: Is<I> + ?Sized, I: Found<G, S, H, V> + ?Sized, H, V>
    Holds<G, S, Items<Borrowed, (), At<I, H, V>>> for &mut T
{
}

impl<G, S, T, I, H, V> Holds<G, S, Items<Borrowed, (), At<I, H, V>>> for alloc::borrow::Cow<'_, T>
where
    T: Is<I> + alloc::borrow::ToOwned + ?Sized,
    I: Found<G, S, H, V> + ?Sized,
{
}

impl<G, S, T0: Is<I0>, T1: Is<I1>, I0, H0, V0, I1, H1, V1>
    Holds<G, S, Either<At<I0, H0, V0>, At<I1, H1, V1>>> for Result<T0, T1>
where
    I0: Found<G, S, H0, V0>,
    I1: Found<G, S, H1, V1>,
{
}

macro_rules! tuple {
    ($($_index:tt $ty:ident $item:ident $hooks:ident $via:ident)*) => {
        impl<G, S, $($ty: Is<$item>, $item: Found<G, S, $hooks, $via>, $hooks, $via),*>
            Holds<G, S, ($(At<$item, $hooks, $via>,)*)> for ($($ty,)*)
        {
        }
    };
}
for_each_composite!(tuple);

//! The way from a derived type to its hooks, and from its grammar's module back to its fields.
//!
//! A derive does not know whether its type is listed. It asks the probe [`Listing`], whose inherent
//! items exist only for a listed type; [`Unlisted`] stands in for any other.

use core::marker::PhantomData;

use super::change::{Change, ChangeFields};
use super::explore::{ExploreFields, Explorer};
use super::found::Given;
use super::map::{Map, MapFields};
use super::read::{Read, ReadFields};
use crate::__private::{ALL_FIELDS, Changing, ChildrenMutOf, ChildrenOf, Marker, One, Visiting};

/// What a type or a variant is called, and its fields.
pub type Names = (&'static str, &'static [&'static str]);

/// The sort of a derived type that has a walked parameter.
pub struct Wrapper;

/// A type with `#[derive(Node)]` for the grammar `G`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is listed as a node, but this grammar does not know its fields",
    label = "needs the derive, for this grammar",
    note = "add `#[derive(ast_core::Node)]` to it, without `#[ast(value)]`, and `#[ast(grammar = path)]` if this module is not `crate::grammar`",
    note = "list a generic type with each of its parameters, by their own names: `type Expr<T> = crate::Expr<T>;`",
    note = "a wrapper, whose parameter stands for nodes, cannot be listed; give it an entry in `hooks(..)`"
)]
pub trait Derives<G, Sort = ()> {
    /// The id of a listed type.
    const ID: Option<usize> = None;

    /// Only a grammar with `reflect` has them.
    fn names(&self) -> Names {
        ("", &[])
    }
}

/// A type that the grammar `G` lists.
pub trait Listed<G> {
    const ID: usize;
}

/// The via of a listed type with its hooks. The module implements the walks for it.
pub struct Hooked<G>(G);

/// The probe of the type `T`.
pub struct Listing<G, T>(PhantomData<(G, T)>);

impl<G, T: Listed<G>> Listing<G, T> {
    pub const ID: Option<usize> = Some(T::ID);

    #[inline(always)]
    pub fn read<'ast, K, P: ?Sized, R>(node: &'ast T, pass: &mut P) -> R
    where
        Hooked<G>: Read<'ast, T, K, P, R>,
    {
        Hooked::<G>::READ(node, pass)
    }

    #[inline(always)]
    pub fn change<K, P: ?Sized, R>(node: &mut T, pass: &mut P) -> R
    where
        Hooked<G>: Change<T, K, P, R>,
    {
        Hooked::<G>::CHANGE(node, pass)
    }

    #[inline(always)]
    pub fn map<K, P: ?Sized, E>(node: T, pass: &mut P) -> Result<T, E>
    where
        Hooked<G>: Map<T, K, P, E, Arity = One>,
    {
        Hooked::<G>::MAP(node, pass)
    }
}

pub trait Unlisted<G, T> {
    const ID: Option<usize> = None;

    #[inline(always)]
    fn read<'ast, K, P: ?Sized, R>(node: &'ast T, pass: &mut P) -> R
    where
        T: ReadFields<'ast, G, Given, (), K, P, R>,
    {
        node.read_fields::<ALL_FIELDS>(pass)
    }

    #[inline(always)]
    fn change<K, P: ?Sized, R>(node: &mut T, pass: &mut P) -> R
    where
        T: ChangeFields<G, Given, (), K, P, R>,
    {
        node.change_fields::<ALL_FIELDS>(pass)
    }

    #[inline(always)]
    fn map<K, P: ?Sized, E>(node: T, pass: &mut P) -> Result<T, E>
    where
        T: MapFields<G, Given, (), K, P, E>,
    {
        node.map_fields::<ALL_FIELDS>(pass)
    }
}

impl<G, T> Unlisted<G, T> for Listing<G, T> {}

/// The probe by which a module reaches the fields of a listed type `T`. If the derive is missing,
/// [`Underived`] stands in, so that [`assert_derived`] gives the only error.
pub struct Deriving<G, T>(PhantomData<(G, T)>);

impl<G, T: Derives<G>> Deriving<G, T> {
    pub const ID: Option<usize> = T::ID;

    #[inline(always)]
    pub fn read<'ast, K, P: ?Sized, R>(node: &'ast T, pass: &mut P) -> R
    where
        T: ReadFields<'ast, G, Given, (), K, P, R>,
    {
        node.read_fields::<ALL_FIELDS>(pass)
    }

    #[inline(always)]
    pub fn change<K, P: ?Sized, R>(node: &mut T, pass: &mut P) -> R
    where
        T: ChangeFields<G, Given, (), K, P, R>,
    {
        node.change_fields::<ALL_FIELDS>(pass)
    }

    #[inline(always)]
    pub fn map<const ONLY: u64, K, P: ?Sized, E>(node: T, pass: &mut P) -> Result<T, E>
    where
        T: MapFields<G, Given, (), K, P, E>,
    {
        node.map_fields::<ONLY>(pass)
    }

    pub fn explore(explorer: &mut Explorer)
    where
        T: ExploreFields<G, Given, ()>,
    {
        T::explore_fields(explorer);
    }

    #[inline(always)]
    pub fn names(node: &T) -> Names {
        node.names()
    }
}

/// None of this runs, since the grammar fails to build.
pub trait Underived<T> {
    const ID: Option<usize> = Some(0);

    fn read<K, P: ?Sized, R>(_: &T, _: &mut P) -> R {
        unreachable!()
    }

    fn change<K, P: ?Sized, R>(_: &mut T, _: &mut P) -> R {
        unreachable!()
    }

    fn map<const ONLY: u64, K, P: ?Sized, E>(_: T, _: &mut P) -> Result<T, E> {
        unreachable!()
    }

    fn explore(_: &mut Explorer) {}

    fn names(_: &T) -> Names {
        unreachable!()
    }
}

impl<G, T> Underived<T> for Deriving<G, T> {}

pub const fn assert_derived<G, T: Derives<G>>() {}

/// Takes the [`Derives::ID`] of each listed type. Its derive would skip the hooks if [`Listing`] had
/// not found the type.
pub const fn assert_probed(mut ids: &[Option<usize>]) {
    while let [id, rest @ ..] = ids {
        assert!(
            id.is_some(),
            "a listed type has other bounds than its definition; give its alias the same ones"
        );
        ids = rest;
    }
}

/// The `Held::Origin` of listed types.
pub struct Existing;

impl<'ast, G: Marker, N, P: ?Sized, R, const ONLY: u64> ChildrenOf<'ast, N, Visiting<G>, P, R, ONLY>
    for Existing
where
    N: ReadFields<'ast, G::Grammar, Given, (), Visiting<G>, P, R> + 'ast,
{
    const WALK: fn(&'ast N, &mut P) -> R = N::read_fields::<ONLY>;
}

impl<G, N, P: ?Sized, R, const ONLY: u64> ChildrenMutOf<N, Changing<G>, P, R, ONLY> for Existing
where
    N: ChangeFields<G, Given, (), Changing<G>, P, R>,
{
    const WALK: fn(&mut N, &mut P) -> R = N::change_fields::<ONLY>;
}

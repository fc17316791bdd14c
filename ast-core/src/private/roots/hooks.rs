//! The hooks of `hooks(..)` on a root, such as the one on `Vec<Stmt>` in `program.visit(..)`.
//!
//! In a field, a bound in scope tells whether a type has hooks. A root has no such bounds, and traits
//! cannot say that two types differ. So each hook that might fit is tried when the walk runs, which
//! the optimiser decides.

use alloc::vec::Vec;
use core::marker::PhantomData;

use super::cast::Casts;
use super::nodes::InModule;
use super::wrappers::InSlot;
use crate::__private::in_place::change::{Change, ChangeHooks, RunsMut};
use crate::__private::in_place::explore::{Explore, Explorer, Inert};
use crate::__private::in_place::holder::{Borrowed, Plain, Slice};
use crate::__private::in_place::map::{MapHooks, RunsOwned};
use crate::__private::in_place::read::{Read, ReadHooks, Runs};
use crate::__private::in_place::values::{Std, Users};
use crate::__private::in_place::via::{
    At, Behind, Both, Derived, Either, Flag, Items, No, Sealed, Value, Via, Wrapped, Yes, facts,
};
use crate::Container;

/// A way to find the hooks `H` on a level of a root, which has the type `T` and the via `V`.
pub trait Picks<T: ?Sized, V, H> {}

/// For a grammar without `hooks(..)`.
pub struct NoHooks;

impl<T: ?Sized, V> Picks<T, V, ()> for NoHooks {}

/// For the grammar `G` without parameters, whose types `Any` can tell apart. `All` has a [`Maybe`] for
/// each hook.
pub struct ByType<G, All>(G, All);

impl<G, All, T: ?Sized, V: Via + Level, H> Picks<T, V, H> for ByType<G, All> where
    <V::Borrows as Flag>::Or<V::IsUnsized>: Tries<G, T, All, H>
{
}

/// A flag that is set if `Any` cannot test the level `T`, as for `Option<&Expr>` or `[Expr]`.
pub trait Tries<G, T: ?Sized, All, H> {}

impl<G, T: ?Sized, All> Tries<G, T, All, All> for No {}
impl<G: HasHooksSoStartOnItsItemsOrItsParent<T, H>, T: ?Sized, All, H> Tries<G, T, All, H> for Yes {}

/// For the generic grammar `G`. Only its `Vec`s and `Option`s of nodes can be told, by [`ListHooks`].
/// `HasLists` says whether any of those has hooks.
pub struct ByShape<G, HasLists>(G, HasLists);

/// A node's hooks on a `Vec` and on an `Option` of it, each as a [`Maybe`].
pub trait ListHooks {
    type Hooks;
}

/// A grammar implements this for each hooked type that no test may be able to tell. With the impl
/// below, `H` is then ambiguous, so such a root is an error rather than walked without its hooks.
pub trait HasHooksSoStartOnItsItemsOrItsParent<T: ?Sized, H> {}

impl<G, T: ?Sized> HasHooksSoStartOnItsItemsOrItsParent<T, ()> for G {}

impl<G, T: ?Sized, V, Refused> Picks<T, V, Both<Refused, ()>> for ByShape<G, No> where
    G: HasHooksSoStartOnItsItemsOrItsParent<T, Refused>
{
}

impl<G, T: ?Sized, V, Refused, H> Picks<T, V, Both<Refused, H>> for ByShape<G, Yes>
where
    G: HasHooksSoStartOnItsItemsOrItsParent<T, Refused>,
    V: Level<Sort: OfLevel<H>>,
{
}

/// What a via says of its outermost level.
pub trait Level {
    /// [`OneNode`], a [`ContainerOf`] something, or `()`.
    type Sort;
    type IsUnsized: Flag;
}

pub struct OneNode;
pub struct ContainerOf<Item, Sort>(Item, Sort);

macro_rules! levels {
    ($([$($generics:tt)*] $via:ty => $sort:ty, $is_unsized:ty;)*) => {$(
        impl<$($generics)*> Level for $via {
            type Sort = $sort;
            type IsUnsized = $is_unsized;
        }
    )*};
}

levels! {
    [G] Derived<G> => OneNode, No;
    [Module] InModule<Module> => OneNode, No;
    [I, H, V: Level] Items<Plain, (), At<I, H, V>> => ContainerOf<I, V::Sort>, No;
    [Item] Items<Slice, (), Item> => (), Yes;
    [Item] Items<Borrowed, (), Item> => (), No;
    [Key, Reporter, Walker] InSlot<Key, Reporter, Walker> => (), No;
    [G, Parts] Wrapped<G, Parts> => (), No;
    [Target] Behind<Target> => (), No;
    [Success, Failure] Either<Success, Failure> => (), No;
    [Inner, By] Sealed<Inner, By> => (), No;
    [By] Value<Std, 0, By> => (), No;
    [] Value<Std, 1> => (), Yes;
    [Owner, const IS_VOUCHED: bool, const N: usize] Value<Users<Owner, IS_VOUCHED>, N> => (), No;
}

macro_rules! tuple {
    ($($_index:tt $_pattern:ident $via:ident $_marker:ident)*) => {
        levels!([$($via),*] ($($via,)*) => (), No;);
    };
}
crate::__private::for_each_tuple!(tuple);

/// The sort of a level that may have the hooks `H`.
#[diagnostic::on_unimplemented(
    note = "in a generic grammar with a hook on a list, a walk starts only on containers of listed types"
)]
pub trait OfLevel<H> {}

impl OfLevel<()> for () {}
impl OfLevel<()> for OneNode {}
impl<N: ListHooks> OfLevel<N::Hooks> for ContainerOf<N, OneNode> {}
impl<I> OfLevel<()> for ContainerOf<I, ()> {}
impl<I, Inner, Sort> OfLevel<()> for ContainerOf<I, ContainerOf<Inner, Sort>> {}

/// The hooks of `Key`, which run only if `Test` finds that the level has their type.
pub struct Maybe<Test, Key>(Test, Key);

facts!([Test, Key] Maybe<Test, Key>: Yes, No, No, No;);

/// A test of whether `T` is the type of some hook.
pub trait Tests<T> {
    type Hooked;

    fn casts() -> Option<Casts<T, Self::Hooked>>;
}

/// Tests for the type `Hooked`.
pub struct AsType<Hooked>(PhantomData<Hooked>);
/// Tests for a `Vec` of the container's items.
pub struct AsVec;
/// Tests for an `Option` of the container's items.
pub struct AsOption;

macro_rules! tests {
    ($([$($generics:tt)*] $test:ty => $hooked:ty, $casts:expr;)*) => {$(
        impl<$($generics)*> Tests<T> for $test {
            type Hooked = $hooked;

            #[inline(always)]
            fn casts() -> Option<Casts<T, $hooked>> {
                $casts
            }
        }
    )*};
}

tests! {
    [T: 'static, Hooked: 'static] AsType<Hooked> => Hooked, Casts::by_any();
    [T: Container] AsVec => Vec<T::Item>, T::as_vec();
    [T: Container] AsOption => Option<T::Item>, T::as_option();
}

const TESTED: &str = "the hooks run only where the test has passed";

impl<'ast, T: 'ast, Test, Key, K, P: ?Sized, R> ReadHooks<'ast, T, K, P, R> for Maybe<Test, Key>
where
    Test: Tests<T, Hooked: 'ast>,
    K: Runs<'ast, Test::Hooked, Key, P, R>,
{
    #[inline(always)]
    fn around<Inner: Read<'ast, T, K, P, R>>(item: &'ast T, pass: &mut P) -> R {
        let Some(casts) = Test::casts() else { return Inner::READ(item, pass) };
        K::around((casts.to.shared)(item), pass, |hooked, pass| {
            Inner::READ((Test::casts().expect(TESTED).back.shared)(hooked), pass)
        })
    }
}

impl<T, Test: Tests<T>, Key, K, P: ?Sized, R> ChangeHooks<T, K, P, R> for Maybe<Test, Key>
where
    K: RunsMut<Test::Hooked, Key, P, R>,
{
    #[inline(always)]
    fn around<Inner: Change<T, K, P, R>>(item: &mut T, pass: &mut P) -> R {
        let Some(casts) = Test::casts() else { return Inner::CHANGE(item, pass) };
        K::around((casts.to.mutable)(item), pass, |hooked, pass| {
            Inner::CHANGE((Test::casts().expect(TESTED).back.mutable)(hooked), pass)
        })
    }
}

impl<T, Test: Tests<T>, Key, K, P: ?Sized, E> MapHooks<T, K, P, E> for Maybe<Test, Key>
where
    K: RunsOwned<Test::Hooked, Key, P, E>,
{
    #[inline(always)]
    fn pre(item: T, pass: &mut P) -> Result<T, E> {
        let Some(casts) = Test::casts() else { return Ok(item) };
        K::pre((casts.to.owned)(item), pass).map(casts.back.owned)
    }

    #[inline(always)]
    fn post(item: T, pass: &mut P) -> Result<T, E> {
        let Some(casts) = Test::casts() else { return Ok(item) };
        K::post((casts.to.owned)(item), pass).map(casts.back.owned)
    }
}

/// A root may have a `&str` or a set of values, which might or might not have hooks.
impl<T: ?Sized, Test, Key> Inert<T> for Maybe<Test, Key> {}

impl<T: ?Sized, Test, Key> Explore<T> for Maybe<Test, Key> {
    fn explore(explorer: &mut Explorer) {
        explorer.meet(Explorer::UNKNOWN);
    }
}

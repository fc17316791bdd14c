//! A walk by reference, in two halves.
//!
//! [`Children`] and [`Through`] know a node's fields and no pass. [`Walk`] and [`Around`] know a
//! pass's hooks and no fields. The key `K` says which kind of pass `V` is, and `R` is what its hooks
//! return.

use core::marker::PhantomData;

use crate::Flow;

/// The key of a `Visit` of the grammar `G`.
pub struct Visiting<G>(PhantomData<G>);
/// The key of a `VisitMut`.
pub struct Changing<G>(PhantomData<G>);

/// What a walk through fields asks of its pass, and tells it.
pub trait Driver<V: ?Sized, R> {
    const PROCEED: R;

    fn stops(flow: &R) -> bool;

    /// Whether the pass has a hook at or under the node or hook `id`.
    fn enters(pass: &V, id: usize) -> bool;

    /// The walk goes on to the field at this position.
    #[inline(always)]
    fn at_field(_: &mut V, _position: usize) {}

    /// Whether the pass wants the indices of a list that starts now: it is in no other list.
    #[inline(always)]
    fn counts(_: &V) -> bool {
        false
    }

    #[inline(always)]
    fn at_index(_: &mut V, _: Option<usize>) {}
}

/// A grammar, asking the pass `V` what `#[prune]` found.
pub trait Enters<K, V: ?Sized, R> {
    fn enters(pass: &V, id: usize) -> bool;
}

macro_rules! drivers {
    ($($key:ident)*) => {$(
        impl<G: Enters<Self, V, R>, V: ?Sized, R: Flow> Driver<V, R> for $key<G> {
            const PROCEED: R = R::PROCEED;

            #[inline(always)]
            fn stops(flow: &R) -> bool {
                flow.stops()
            }

            #[inline(always)]
            fn enters(pass: &V, id: usize) -> bool {
                G::enters(pass, id)
            }
        }
    )*};
}
drivers!(Visiting Changing);

/// Runs a node's hooks, and between them the walk of its children.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be visited",
    note = "`#[grammar(api(..))]` has to include `visit` for `Visit`, and `observe` for `Observe`"
)]
#[doc(hidden)]
pub trait Walk<'ast, K, V: ?Sized, R> {
    fn walk(&'ast self, pass: &mut V) -> R;
}

#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be visited mutably",
    note = "`#[grammar(api(..))]` has to include `visit_mut`"
)]
#[doc(hidden)]
pub trait WalkMut<K, V: ?Sized, R> {
    fn walk_mut(&mut self, pass: &mut V) -> R;
}

/// Walks a production's fields, or a choice's member.
#[doc(hidden)]
pub trait Children<'ast, K, V: ?Sized, R> {
    fn walk_children(&'ast self, pass: &mut V) -> R;

    /// The same, for a member that is known to be no leaf.
    fn walk_inner(&'ast self, pass: &mut V) -> R {
        self.walk_children(pass)
    }
}

#[doc(hidden)]
pub trait ChildrenMut<K, V: ?Sized, R> {
    fn walk_children_mut(&mut self, pass: &mut V) -> R;

    fn walk_inner_mut(&mut self, pass: &mut V) -> R {
        self.walk_children_mut(pass)
    }
}

/// The `Held::Origin` of a node `N`, which knows the way to its children.
#[doc(hidden)]
pub trait ChildrenOf<'ast, N: 'ast, K, V: ?Sized, R> {
    const WALK: fn(&'ast N, &mut V) -> R;
}

#[doc(hidden)]
pub trait ChildrenMutOf<N, K, V: ?Sized, R> {
    const WALK: fn(&mut N, &mut V) -> R;
}

/// The origin of the nodes that a grammar's module declares. `Module` names that module.
pub struct Declared<Module>(Module);

impl<'ast, N: Children<'ast, K, V, R> + 'ast, K, V: ?Sized, R, Module> ChildrenOf<'ast, N, K, V, R>
    for Declared<Module>
{
    const WALK: fn(&'ast N, &mut V) -> R = N::walk_children;
}

impl<N: ChildrenMut<K, V, R>, K, V: ?Sized, R, Module> ChildrenMutOf<N, K, V, R>
    for Declared<Module>
{
    const WALK: fn(&mut N, &mut V) -> R = N::walk_children_mut;
}

/// A slot, which walks a field of its type `T`.
pub trait Through<'ast, T, K, V: ?Sized, R> {
    fn through(field: &'ast T, pass: &mut V) -> R;
}

pub trait ThroughMut<T, K, V: ?Sized, R> {
    fn through(field: &mut T, pass: &mut V) -> R;
}

/// An entry of `hooks(..)` or `roles(..)`, which runs its hooks around `inner`.
pub trait Around<'ast, T, K, V: ?Sized, R> {
    fn around(item: &'ast T, pass: &mut V, inner: fn(&'ast T, &mut V) -> R) -> R;
}

pub trait AroundMut<T, K, V: ?Sized, R> {
    fn around(item: &mut T, pass: &mut V, inner: fn(&mut T, &mut V) -> R) -> R;
}

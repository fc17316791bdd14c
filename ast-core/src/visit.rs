//! Starting a visit, and stopping it early.

use alloc::vec::Vec;
use core::iter;
use core::ops::ControlFlow;

use crate::__private::reach::{Grammar, Reach, Seeker};
use crate::{Container, Node, ensure_stack};

/// What a hook of `Visit` or `VisitMut` may return: `()`, `ControlFlow<B>` or `Result<(), E>`.
///
/// The first break or error ends the walk, and no further hook runs.
#[diagnostic::on_unimplemented(
    message = "a visitor's hooks cannot return `{Self}`",
    note = "they return `()`, `ControlFlow<B>` or `Result<(), E>`; to compute a value, keep it in the visitor or use `Fold`"
)]
pub trait Flow: Proceed {}

#[doc(hidden)]
pub trait Proceed {
    const PROCEED: Self;

    fn stops(&self) -> bool;
}

impl Flow for () {}
impl Proceed for () {
    const PROCEED: Self = ();

    #[inline(always)]
    fn stops(&self) -> bool {
        false
    }
}

impl<B> Flow for ControlFlow<B> {}
impl<B> Proceed for ControlFlow<B> {
    const PROCEED: Self = ControlFlow::Continue(());

    #[inline(always)]
    fn stops(&self) -> bool {
        self.is_break()
    }
}

impl<E> Flow for Result<(), E> {}
impl<E> Proceed for Result<(), E> {
    const PROCEED: Self = Ok(());

    #[inline(always)]
    fn stops(&self) -> bool {
        self.is_err()
    }
}

#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be visited",
    note = "`#[grammar(api(..))]` has to include `visit`"
)]
#[doc(hidden)]
pub trait Walk<'ast, G, V: ?Sized, R> {
    fn walk(&'ast self, visitor: &mut V) -> R;
    fn walk_children(&'ast self, visitor: &mut V) -> R;
}

#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be visited mutably",
    note = "`#[grammar(api(..))]` has to include `visit_mut`"
)]
#[doc(hidden)]
pub trait WalkMut<G, V: ?Sized, R> {
    fn walk_mut(&mut self, visitor: &mut V) -> R;
    fn walk_children_mut(&mut self, visitor: &mut V) -> R;
}

/// The walks of the commonest fields. They are plain loops, since rustc limits how often any one
/// function, such as an iterator's adapter, is instantiated on the way down a grammar.
macro_rules! field_walks {
    ($option:ident, $list:ident, $walk:ident, [$($lifetime:tt)*], [$($reference:tt)*], $bound:path) => {
        #[inline]
        #[doc(hidden)]
        pub fn $option<$($lifetime)* G, V: ?Sized, R: Flow, N: $bound>(field: $($reference)* Option<N>, visitor: &mut V) -> R {
            match field {
                Some(node) => node.$walk(visitor),
                None => R::PROCEED,
            }
        }

        #[inline]
        #[allow(clippy::ptr_arg, reason = "a coercion would be compiled at every field")]
        #[doc(hidden)]
        pub fn $list<$($lifetime)* G, V: ?Sized, R: Flow, N: $bound>(field: $($reference)* Vec<N>, visitor: &mut V) -> R {
            for node in field {
                let flow = node.$walk(visitor);
                if flow.stops() {
                    return flow;
                }
            }
            R::PROCEED
        }
    };
}
field_walks!(walk_option, walk_list, walk, ['ast,], [&'ast], Walk<'ast, G, V, R>);
field_walks!(walk_option_mut, walk_list_mut, walk_mut, [], [&mut], WalkMut<G, V, R>);

#[diagnostic::on_unimplemented(
    message = "`for_each_mut` cannot look for `{Self}`",
    note = "it looks for a node of the same grammar, whose `api(..)` includes `visit_mut` and `reflect`"
)]
#[doc(hidden)]
pub trait Sought<G, F>: Node {
    type Action;

    const ACTION: Wrap<Self, F, Self::Action>;
}

#[doc(hidden)]
pub type Wrap<N, F, Action> = fn(fn(&mut F, &mut N)) -> Action;

/// The nodes at the top of a node or of nested containers. `Via` keeps the two impls apart.
pub trait Roots<Via> {
    type Root: Node;

    fn roots<'a>(&'a self) -> impl Iterator<Item = &'a Self::Root>
    where
        Self::Root: 'a;

    fn roots_mut<'a>(&'a mut self) -> impl Iterator<Item = &'a mut Self::Root>
    where
        Self::Root: 'a;
}

pub struct Itself;
pub struct Inside<Via>(Via);

impl<N: Node> Roots<Itself> for N {
    type Root = N;

    #[inline]
    fn roots<'a>(&'a self) -> impl Iterator<Item = &'a N>
    where
        N: 'a,
    {
        iter::once(self)
    }

    #[inline]
    fn roots_mut<'a>(&'a mut self) -> impl Iterator<Item = &'a mut N>
    where
        N: 'a,
    {
        iter::once(self)
    }
}

impl<Via, C: Container<Item: Roots<Via>> + ?Sized> Roots<Inside<Via>> for C {
    type Root = <C::Item as Roots<Via>>::Root;

    #[inline]
    fn roots<'a>(&'a self) -> impl Iterator<Item = &'a Self::Root>
    where
        Self::Root: 'a,
    {
        self.items().flat_map(Roots::roots)
    }

    #[inline]
    fn roots_mut<'a>(&'a mut self) -> impl Iterator<Item = &'a mut Self::Root>
    where
        Self::Root: 'a,
    {
        self.items_mut().flat_map(Roots::roots_mut)
    }
}

/// Starts a visit on a node, or on [containers](Container) of nodes.
///
/// The type parameters are always inferred.
#[diagnostic::on_unimplemented(message = "`{Self}` is neither a node nor a container of nodes")]
pub trait Visitable<G, Via>: Roots<Via> {
    /// Walks the tree with an implementation of the grammar's `Visit`.
    #[inline]
    fn visit<'ast, V: ?Sized, R: Flow>(&'ast self, visitor: &mut V) -> R
    where
        Self::Root: Walk<'ast, G, V, R> + 'ast,
    {
        ensure_stack(move || first_stop(self.roots().map(|root| root.walk(visitor))))
    }

    /// Walks the tree with an implementation of the grammar's `VisitMut`.
    #[inline]
    fn visit_mut<V: ?Sized, R: Flow>(&mut self, visitor: &mut V) -> R
    where
        Self::Root: WalkMut<G, V, R>,
    {
        ensure_stack(move || first_stop(self.roots_mut().map(|root| root.walk_mut(visitor))))
    }
}

impl<G, Via, T: Roots<Via> + ?Sized> Visitable<G, Via> for T {}

/// The mutable counterpart of [`Queryable::find_all`](crate::Queryable::find_all), on a node or on
/// containers of nodes. The trait's type parameters are always inferred.
pub trait QueryableMut<G, Via, F>: Roots<Via> {
    /// Calls `change` on every `N` in the tree, parents first, entering no field that cannot
    /// contain one.
    fn for_each_mut<N>(&mut self, change: F)
    where
        F: FnMut(&mut N),
        G: Grammar,
        N: Sought<G, F>,
        Self::Root: WalkMut<G, Seeker<F, N::Action>, ()>,
    {
        self.visit_mut(&mut Seeker {
            closure: change,
            action: (N::ACTION)(|change, node| change(node)),
            reach: const { &Reach::of_node(G::GRAPH, N::ID) },
            top_down: true,
        });
    }
}

impl<G, Via, F, T: Roots<Via> + ?Sized> QueryableMut<G, Via, F> for T {}

#[inline]
fn first_stop<R: Flow>(mut results: impl Iterator<Item = R>) -> R {
    results.find(R::stops).unwrap_or(R::PROCEED)
}

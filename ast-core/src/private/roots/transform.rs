//! Where a transform may start, and what it then returns.

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::gate::{Composite, Inside, Itself, Stays};
use super::{Rooted, Roots};
use crate::__private::in_place::map::{Map, MapHooks, Mapping, Rebuilding};
use crate::__private::path::at_root;
use crate::__private::transform::boxing::{InBox, MaybeBoxed};
use crate::__private::transform::node_hooks::{Mode, Out, Resolved, Step, argument};
use crate::__private::{Arity, Both, Declared, Held, Many, One, Pack};
use crate::Subtree;

/// A root of a transform. `T` is the replacement type of a module's node, or else `()`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be transformed",
    note = "`transform` takes a node, or a container that can hold whatever the node's hooks return",
    note = "`#[grammar(api(..))]` has to include `transform` or `try_transform`"
)]
pub trait Start<T, Via>: Sized {
    type Output;
}

/// A root that the pass `P` of the grammar `G` can transform, in the mode `M`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be transformed in this way",
    note = "`#[grammar(api(..))]` has to include `transform` for `Transform`, and `try_transform` for `TryTransform`",
    note = "a choice that no field uses can be transformed only if its members' results fit it"
)]
pub trait Transforms<G, T, Via, P: ?Sized, M: Mode>: Start<T, Via> {
    fn run(self, pass: &mut P) -> Result<Self::Output, M::Error>;
}

impl<N: Resolved<T> + Held<Origin = Declared<Module>>, T, Module> Start<T, Itself<Module>> for N {
    type Output = Out<N, T>;
}

impl<G, N, T, Module, P: ?Sized, M: Mode> Transforms<G, T, Itself<Module>, P, M> for N
where
    N: Step<G, T, P, M> + Held<Origin = Declared<Module>>,
    Rebuilding<G, M>: Mapping<P, M::Error>,
{
    #[inline]
    fn run(self, pass: &mut P) -> Result<Out<N, T>, M::Error> {
        let mut scope = at_root(pass, Rebuilding::<G, M>::trail);
        M::into_result(N::hooks::<true>(argument::<N, Itself, T>(self), scope.pass()))
    }
}

impl<H: MaybeBoxed<InBox, Node: Resolved<T, Passing = InBox>>, T> Start<T, InBox> for H {
    type Output = Out<H::Node, T>;
}

impl<G, H, T, P: ?Sized, M: Mode> Transforms<G, T, InBox, P, M> for H
where
    H: MaybeBoxed<InBox, Node: Resolved<T, Passing = InBox> + Step<G, T, P, M>>,
    Rebuilding<G, M>: Mapping<P, M::Error>,
{
    #[inline]
    fn run(self, pass: &mut P) -> Result<Out<H::Node, T>, M::Error> {
        let mut scope = at_root(pass, Rebuilding::<G, M>::trail);
        M::into_result(H::Node::hooks::<true>(self.boxed(), scope.pass()))
    }
}

/// Any other root comes back as its own type.
macro_rules! whole {
    ($($gate:ident)*) => {$(
        impl<C, Gate, G, H, V> Start<(), ($gate<Gate>, G, H, V)> for C
        where
            C: Roots<($gate<Gate>, G, H, V), Top: Stays>,
        {
            type Output = C;
        }

        impl<C, Gate, G: Rooted, H, V, P: ?Sized, M: Mode> Transforms<G, (), ($gate<Gate>, G, H, V), P, M>
            for C
        where
            C: Roots<($gate<Gate>, G, H, V), Top: Stays>,
            H: MapHooks<C, Rebuilding<G, M>, P, M::Error>,
            V: Map<C, Rebuilding<G, M>, P, M::Error, Arity: Fits<C>>,
            Rebuilding<G, M>: Mapping<P, M::Error>,
        {
            #[inline]
            fn run(self, pass: &mut P) -> Result<C, M::Error> {
                G::check();
                let mut scope = at_root(pass, Rebuilding::<G, M>::trail);
                let pass = scope.pass();
                let results = V::MAP(H::pre(self, pass)?, pass)?;
                H::post(V::Arity::fit(results), pass)
            }
        }
    )*};
}
whole!(Inside Composite);

/// An arity whose results make one root `T` again.
#[diagnostic::on_unimplemented(
    message = "`{T}` cannot hold what the hooks of its nodes may return",
    note = "those hooks can delete or splice, so transform the node itself, or put it in a `Vec`"
)]
pub trait Fits<T>: Arity {
    fn fit(results: Self::Of<T>) -> T;
}

impl<T> Fits<T> for One {
    #[inline(always)]
    fn fit(result: T) -> T {
        result
    }
}

macro_rules! packed {
    ($($arity:ty)*) => {$(
        #[diagnostic::do_not_recommend]
        impl<T: Pack> Fits<T> for $arity {
            fn fit(results: Self::Of<T>) -> T {
                Self::pack(results)
            }
        }
    )*};
}
packed!(Many Both);

#[doc(hidden)]
impl<T: Pack> Pack for Box<T> {
    const PACK: fn(Vec<Self>) -> Self =
        |boxes| Box::new(T::PACK(boxes.into_iter().map(|boxed| *boxed).collect()));
}

#[doc(hidden)]
impl<T: Pack> Pack for Subtree<T> {
    const PACK: fn(Vec<Self>) -> Self =
        |subtrees| Subtree::new(T::PACK(subtrees.into_iter().map(Subtree::into_inner).collect()));
}

#[doc(hidden)]
impl<T: Pack> Pack for Option<T> {
    const PACK: fn(Vec<Self>) -> Self = |options| Both::pack_optional(options.into());
}

//! The via of a module's node in a root. From there on, the module's generated code does the walk.

use super::Root;
use crate::__private::in_place::change::Change;
use crate::__private::in_place::explore::{Explore, Explorer, Inert, IsNotWalked};
use crate::__private::in_place::found::Holds;
use crate::__private::in_place::map::{Map, Mapped, Rebuilding};
use crate::__private::in_place::read::Read;
use crate::__private::in_place::seek::Seeks;
use crate::__private::in_place::via::{No, Yes, facts};
use crate::__private::metadata::{Annotated, Seek};
use crate::__private::{Declared, Mode, Resolved, Step, Unboxed, Walk, WalkMut};
use crate::Node;

/// The type that names a module in its nodes' `Origin`. It has no parameters, since a node need not
/// have all of the grammar's. `G` is the grammar, with them.
pub trait Home<G> {}

/// The via of a node that `Module` declares.
pub struct InModule<Module>(Module);

facts!([Module] InModule<Module>: Yes, No, No, Yes;);

impl<G, Module: Home<G>, N: Node<Origin = Declared<Module>>> Holds<G, Root, InModule<Module>>
    for N
{
}

impl<'ast, Module, N: Walk<'ast, K, P, R> + 'ast, K, P: ?Sized, R> Read<'ast, N, K, P, R>
    for InModule<Module>
{
    const READ: fn(&'ast N, &mut P) -> R = N::walk;
}

impl<Module, N: WalkMut<K, P, R>, K, P: ?Sized, R> Change<N, K, P, R> for InModule<Module> {
    const CHANGE: fn(&mut N, &mut P) -> R = N::walk_mut;
}

impl<Module, N, G, M: Mode<Error = E>, P: ?Sized, E> Map<N, Rebuilding<G, M>, P, E>
    for InModule<Module>
where
    N: Resolved<N, Passing = Unboxed> + Step<G, N, P, M>,
{
    type Arity = N::Arity;

    const MAP: fn(N, &mut P) -> Mapped<N::Arity, N, E> =
        |node, pass| M::into_result(N::hooks::<true>(node, pass));
}

impl<G, Module, N: Annotated<G>> Seeks<G, N> for InModule<Module> {
    const SEEK: Seek<N> = N::SEEK;
}

impl<Module, N: IsNotWalked> Inert<N> for InModule<Module> {}

impl<Module, N> Explore<N> for InModule<Module> {
    fn explore(explorer: &mut Explorer) {
        explorer.meet(Explorer::UNKNOWN);
    }
}

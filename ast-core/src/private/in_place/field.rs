//! Finding what a field's type is, and going through its containers.

use core::marker::PhantomData;

use super::{
    Candidate, ChangeHooks, ChangeLeaf, Event, Leaf, MapHooks, MapLeaf, ReadHooks, ReadLeaf, Shape,
    checks_stack,
};
use crate::__private::{Counter, Driver, stack_is_low};
use crate::{Container, ensure_stack};

/// The id of the role that a field is marked with.
pub type Role = Option<u16>;

/// Where a leaf stands. `P` lets rustc infer which impl walks it.
pub struct Place<P> {
    pub role: Role,
    /// Whether these are the fields of a listed type, rather than of one that is walked through.
    pub is_node: bool,
    walk: PhantomData<P>,
}

impl<P> Place<P> {
    pub const NODE: Self = Place { role: None, is_node: true, walk: PhantomData };

    #[inline(always)]
    pub(super) fn in_role(role: Role) -> Self {
        Place { role, is_node: false, walk: PhantomData }
    }
}

/// The walk through the fields of one value, which does nothing more once a hook has stopped it.
pub struct Progress<'p, G, K, V: ?Sized, R> {
    pub(super) pass: &'p mut V,
    pub flow: R,
    /// That of the next field only.
    pub role: Role,
    /// That of the next field, in a listed type.
    pub(super) position: Option<usize>,
    walk: PhantomData<(G, K)>,
}

#[inline(always)]
pub fn progress<G, K: Driver<V, R>, V: ?Sized, R>(
    pass: &mut V,
    is_node: bool,
) -> Progress<'_, G, K, V, R> {
    let position = if is_node { Some(0) } else { None };
    Progress { pass, flow: K::PROCEED, role: None, position, walk: PhantomData }
}

/// A type that a field of the grammar `G` may have. `S` declares the associated types that are
/// values there. The leaf `L`, its `Key` and the containers on the way, `Via`, are inferred: as
/// associated types they take twice as long to check.
///
/// All walks are in one trait, so that a type without it is one error. They are handed the function
/// for the leaf, since rustc limits how often these impls are instantiated on the way down a grammar.
#[diagnostic::on_unimplemented(
    message = "the grammar does not know how to walk `{Self}`",
    label = "this type, or one inside it, is unknown",
    note = "add `#[derive(ast_core::Node)]` to a type of your own, and `#[ast(wrapper)]` if its parameter is not the grammar's of that name",
    note = "implement `ast_core::Container` for a collection; a set, a cell, a range or a reference cannot hold a node",
    note = "the keys of a map need `Debug`, and what an `Rc` or an `Arc` holds needs `Clone`",
    note = "if it holds no nodes, list the whole type in `#[grammar(in_place, values(..))]`, or mark this field `#[ast(skip)]`"
)]
pub trait Field<G, S, L, Key, Via>: Sized {
    const SHAPE: Shape;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn read<'ast, K: Driver<V, R>, V: ?Sized, R>(
        &'ast self,
        progress: &mut Progress<'_, G, K, V, R>,
        leaf: ReadLeaf<'ast, L, (Key, K), V, R>,
    ) where
        G: ReadHooks<'ast, K, V, R>,
    {
        if !K::stops(&progress.flow) {
            progress.begin_field();
            progress.flow = self.read_hooked(progress.pass, progress.role.take(), leaf);
        }
    }

    /// Runs the hooks of `roles(..)` and `hooks(..)` around the walk of what is inside.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn read_hooked<'ast, K: Driver<V, R>, V: ?Sized, R>(
        &'ast self,
        pass: &mut V,
        role: Role,
        leaf: ReadLeaf<'ast, L, (Key, K), V, R>,
    ) -> R
    where
        G: ReadHooks<'ast, K, V, R>,
    {
        if const { G::HAS_HOOKS && Self::SHAPE.class().is_some() }
            && let Some(flow) =
                G::hooked(Candidate::new(self, const { Self::SHAPE.class() }), pass, role)
        {
            return flow;
        }
        self.read_inside(pass, role, leaf)
    }

    fn read_inside<'ast, K: Driver<V, R>, V: ?Sized, R>(
        &'ast self,
        pass: &mut V,
        role: Role,
        leaf: ReadLeaf<'ast, L, (Key, K), V, R>,
    ) -> R
    where
        G: ReadHooks<'ast, K, V, R>;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn change<K: Driver<V, R>, V: ?Sized, R>(
        &mut self,
        progress: &mut Progress<'_, G, K, V, R>,
        leaf: ChangeLeaf<L, (Key, K), V, R>,
    ) where
        G: ChangeHooks<K, V, R>,
    {
        if !K::stops(&progress.flow) {
            progress.flow = self.change_hooked(progress.pass, progress.role.take(), leaf);
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn change_hooked<K: Driver<V, R>, V: ?Sized, R>(
        &mut self,
        pass: &mut V,
        role: Role,
        leaf: ChangeLeaf<L, (Key, K), V, R>,
    ) -> R
    where
        G: ChangeHooks<K, V, R>,
    {
        if const { G::HAS_HOOKS && Self::SHAPE.class().is_some() }
            && let Some(flow) =
                G::hooked(Candidate::new(&mut *self, const { Self::SHAPE.class() }), pass, role)
        {
            return flow;
        }
        self.change_inside(pass, role, leaf)
    }

    fn change_inside<K: Driver<V, R>, V: ?Sized, R>(
        &mut self,
        pass: &mut V,
        role: Role,
        leaf: ChangeLeaf<L, (Key, K), V, R>,
    ) -> R
    where
        G: ChangeHooks<K, V, R>;

    #[inline]
    fn map_hooked<K, V: ?Sized, E>(
        self,
        pass: &mut V,
        role: Role,
        leaf: MapLeaf<L, (Key, K), V, E>,
    ) -> Result<Self, E>
    where
        G: MapHooks<K, V, E>,
    {
        if const { !(G::HAS_HOOKS && Self::SHAPE.class().is_some()) } {
            return self.map_inside(pass, role, leaf);
        }
        let mut place = Some(self);
        let outcome =
            G::hooked(Candidate::new(&mut place, const { Self::SHAPE.class() }), pass, role)
                .transpose()?;
        let item = place.expect("a hook that succeeds puts its result back");
        if outcome.is_some() { Ok(item) } else { item.map_inside(pass, role, leaf) }
    }

    fn map_inside<K, V: ?Sized, E>(
        self,
        pass: &mut V,
        role: Role,
        leaf: MapLeaf<L, (Key, K), V, E>,
    ) -> Result<Self, E>
    where
        G: MapHooks<K, V, E>;

    fn same(&self, other: &Self, leaf: SameLeaf<L, Key>) -> bool;
}

pub type SameLeaf<T, Key> = fn(&T, &T, PhantomData<Key>) -> bool;

#[diagnostic::do_not_recommend]
impl<G, S, Key, T: Leaf<G, S, Key>> Field<G, S, T, Key, ()> for T {
    const SHAPE: Shape = T::LEAF;

    #[inline(always)]
    fn read_inside<'ast, K, V: ?Sized, R>(
        &'ast self,
        pass: &mut V,
        role: Role,
        leaf: ReadLeaf<'ast, T, (Key, K), V, R>,
    ) -> R
    where
        G: ReadHooks<'ast, K, V, R>,
    {
        leaf(self, pass, Place::in_role(role))
    }

    #[inline(always)]
    fn change_inside<K, V: ?Sized, R>(
        &mut self,
        pass: &mut V,
        role: Role,
        leaf: ChangeLeaf<T, (Key, K), V, R>,
    ) -> R {
        leaf(self, pass, Place::in_role(role))
    }

    #[inline(always)]
    fn map_inside<K, V: ?Sized, E>(
        self,
        pass: &mut V,
        role: Role,
        leaf: MapLeaf<T, (Key, K), V, E>,
    ) -> Result<T, E> {
        leaf(self, pass, Place::in_role(role))
    }

    #[inline(always)]
    fn same(&self, other: &T, leaf: SameLeaf<T, Key>) -> bool {
        leaf(self, other, PhantomData)
    }
}

#[diagnostic::do_not_recommend]
impl<G, S, L, Key, Via, C> Field<G, S, L, Key, (Via,)> for C
where
    C: Container<Item: Field<G, S, L, Key, Via>>,
{
    const SHAPE: Shape = Shape::of_container::<C, Key>(&[C::Item::SHAPE]);

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn read_inside<'ast, K: Driver<V, R>, V: ?Sized, R>(
        &'ast self,
        pass: &mut V,
        role: Role,
        leaf: ReadLeaf<'ast, L, (Key, K), V, R>,
    ) -> R
    where
        G: ReadHooks<'ast, K, V, R>,
    {
        G::report(pass, Event::Open(C::LAYOUT));
        let mut keys = self.item_keys();
        let mut counter = Counter::<K>::start(pass, C::LAYOUT);
        for item in self.items() {
            if G::REPORTS {
                G::report(pass, Event::Key(keys.next()));
            }
            counter.next(pass);
            let flow = if const { checks_stack::<C>(&C::Item::SHAPE) } && stack_is_low() {
                on_further_stack(C::Item::read_hooked, item, &mut *pass, role, leaf)
            } else {
                item.read_hooked(pass, role, leaf)
            };
            if K::stops(&flow) {
                return flow;
            }
        }
        counter.end(pass);
        G::report(pass, Event::Close);
        K::PROCEED
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn change_inside<K: Driver<V, R>, V: ?Sized, R>(
        &mut self,
        pass: &mut V,
        role: Role,
        leaf: ChangeLeaf<L, (Key, K), V, R>,
    ) -> R
    where
        G: ChangeHooks<K, V, R>,
    {
        for item in self.items_mut() {
            let flow = if const { checks_stack::<C>(&C::Item::SHAPE) } && stack_is_low() {
                on_further_stack(C::Item::change_hooked, item, &mut *pass, role, leaf)
            } else {
                item.change_hooked(pass, role, leaf)
            };
            if K::stops(&flow) {
                return flow;
            }
        }
        K::PROCEED
    }

    #[inline]
    fn map_inside<K, V: ?Sized, E>(
        self,
        pass: &mut V,
        role: Role,
        leaf: MapLeaf<L, (Key, K), V, E>,
    ) -> Result<C, E>
    where
        G: MapHooks<K, V, E>,
    {
        let map = move || self.try_map_items(|item| item.map_hooked(pass, role, leaf));
        if const { checks_stack::<C>(&C::Item::SHAPE) } { ensure_stack(map) } else { map() }
    }

    fn same(&self, other: &C, leaf: SameLeaf<L, Key>) -> bool {
        ensure_stack(|| self.eq_by(other, |left, right| left.same(right, leaf)))
    }
}

/// Each argument is passed in a register. In a closure they would keep the caller from ending in a jump.
#[cold]
#[inline(never)]
fn on_further_stack<T, V, L, R>(
    walk: fn(T, V, Role, L) -> R,
    item: T,
    pass: V,
    role: Role,
    leaf: L,
) -> R {
    ensure_stack(move || walk(item, pass, role, leaf))
}

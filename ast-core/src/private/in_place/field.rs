//! Finding what a field's type is, and going through its containers.

use core::marker::PhantomData;

use super::{
    Candidate, ChangeHooks, Event, Leaf, LeafMapper, LeafReader, LeafWriter, MapHooks, ReadHooks,
    Shape, checks_stack,
};
use crate::__private::{Counter, Driver, stack_is_low};
use crate::{Container, ensure_stack};

/// The id of the role that a field is marked with.
pub type Role = Option<u16>;

with_unknown_type_error! {
    /// A type that a field of the grammar `G` may have. `S` declares the associated types that are
    /// values there. `Via`, the way to its leaf, is inferred; a bound of `Sized` on it would slow that.
    pub trait Field<G, S, Via: ?Sized>: Sized {
        type Leaf<'a>: Leaf<G, S, Self::Key> + 'a
        where
            Self: 'a;
        type Key: ?Sized;
        const SHAPE: Shape;

        /// Runs the hooks of `roles(..)` and `hooks(..)` around the walk of what is inside.
        #[cfg_attr(not(debug_assertions), inline(always))]
        fn read_hooked<'ast, K: Driver<V, R>, V: ?Sized, R>(&'ast self, pass: &mut V, role: Role) -> R
        where
            G: ReadHooks<'ast, K, V, R>,
        {
            if const { G::HAS_HOOKS && Self::SHAPE.class().is_some() }
                && let Some(flow) =
                    G::hooked(Candidate::new(self, const { Self::SHAPE.class() }), pass, role)
            {
                return flow;
            }
            self.read_inside::<K, V, R>(pass, role)
        }

        fn read_inside<'ast, K: Driver<V, R>, V: ?Sized, R>(&'ast self, pass: &mut V, role: Role) -> R
        where
            G: ReadHooks<'ast, K, V, R>;

        #[cfg_attr(not(debug_assertions), inline(always))]
        fn change_hooked<K: Driver<V, R>, V: ?Sized, R>(&mut self, pass: &mut V, role: Role) -> R
        where
            G: ChangeHooks<K, V, R>,
        {
            if const { G::HAS_HOOKS && Self::SHAPE.class().is_some() }
                && let Some(flow) =
                    G::hooked(Candidate::new(&mut *self, const { Self::SHAPE.class() }), pass, role)
            {
                return flow;
            }
            self.change_inside::<K, V, R>(pass, role)
        }

        fn change_inside<K: Driver<V, R>, V: ?Sized, R>(&mut self, pass: &mut V, role: Role) -> R
        where
            G: ChangeHooks<K, V, R>;

        #[inline]
        fn map_hooked<K, V: ?Sized, E>(self, pass: &mut V, role: Role) -> Result<Self, E>
        where
            G: MapHooks<K, V, E>,
        {
            if const { !(G::HAS_HOOKS && Self::SHAPE.class().is_some()) } {
                return self.map_inside::<K, V, E>(pass, role);
            }
            let mut place = Some(self);
            let outcome =
                G::hooked(Candidate::new(&mut place, const { Self::SHAPE.class() }), pass, role)
                    .transpose()?;
            let item = place.expect("a hook that succeeds puts its result back");
            if outcome.is_some() { Ok(item) } else { item.map_inside::<K, V, E>(pass, role) }
        }

        fn map_inside<K, V: ?Sized, E>(self, pass: &mut V, role: Role) -> Result<Self, E>
        where
            G: MapHooks<K, V, E>;

        fn same_inside<'a, W>(
            &self,
            other: &Self,
            leaf: SameLeaf<Self::Leaf<'a>, Self::Key, W>,
        ) -> bool
        where
            Self: 'a;
    }
}

pub type SameLeaf<T, Key, W> = fn(&T, &T, PhantomData<fn(&Key, W)>) -> bool;

/// The `Via` of a leaf, and that of a container.
pub struct AtLeaf<Key: ?Sized>(Key);
pub struct InItems<Via: ?Sized>(Via);

#[diagnostic::do_not_recommend]
impl<G, S, Key: ?Sized, T: Leaf<G, S, Key>> Field<G, S, AtLeaf<Key>> for T {
    type Leaf<'a>
        = T
    where
        T: 'a;
    type Key = Key;
    const SHAPE: Shape = T::LEAF;

    #[inline(always)]
    fn read_inside<'ast, K: Driver<V, R>, V: ?Sized, R>(&'ast self, pass: &mut V, role: Role) -> R
    where
        G: ReadHooks<'ast, K, V, R>,
    {
        LeafReader::<G, S, Key, K, V, R>::leaf(self, pass, role)
    }

    #[inline(always)]
    fn change_inside<K: Driver<V, R>, V: ?Sized, R>(&mut self, pass: &mut V, role: Role) -> R
    where
        G: ChangeHooks<K, V, R>,
    {
        LeafWriter::<G, S, Key, K, V, R>::leaf(self, pass, role)
    }

    #[inline(always)]
    fn map_inside<K, V: ?Sized, E>(self, pass: &mut V, role: Role) -> Result<T, E>
    where
        G: MapHooks<K, V, E>,
    {
        LeafMapper::<G, S, Key, K, V, E>::leaf(self, pass, role)
    }

    #[inline(always)]
    fn same_inside<'a, W>(&self, other: &T, leaf: SameLeaf<Self::Leaf<'a>, Key, W>) -> bool
    where
        T: 'a,
    {
        leaf(self, other, PhantomData)
    }
}

#[diagnostic::do_not_recommend]
impl<G, S, Via: ?Sized, C: Container<Item: Field<G, S, Via>>> Field<G, S, InItems<Via>> for C {
    type Leaf<'a>
        = <C::Item as Field<G, S, Via>>::Leaf<'a>
    where
        C: 'a;
    type Key = <C::Item as Field<G, S, Via>>::Key;
    const SHAPE: Shape = Shape::of_container::<C, Via>(&[C::Item::SHAPE]);

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn read_inside<'ast, K: Driver<V, R>, V: ?Sized, R>(&'ast self, pass: &mut V, role: Role) -> R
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
                on_further_stack(C::Item::read_hooked::<K, V, R>, item, &mut *pass, role)
            } else {
                item.read_hooked::<K, V, R>(pass, role)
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
    fn change_inside<K: Driver<V, R>, V: ?Sized, R>(&mut self, pass: &mut V, role: Role) -> R
    where
        G: ChangeHooks<K, V, R>,
    {
        for item in self.items_mut() {
            let flow = if const { checks_stack::<C>(&C::Item::SHAPE) } && stack_is_low() {
                on_further_stack(C::Item::change_hooked::<K, V, R>, item, &mut *pass, role)
            } else {
                item.change_hooked::<K, V, R>(pass, role)
            };
            if K::stops(&flow) {
                return flow;
            }
        }
        K::PROCEED
    }

    #[inline]
    fn map_inside<K, V: ?Sized, E>(self, pass: &mut V, role: Role) -> Result<C, E>
    where
        G: MapHooks<K, V, E>,
    {
        let map = move || self.try_map_items(|item| item.map_hooked::<K, V, E>(pass, role));
        if const { checks_stack::<C>(&C::Item::SHAPE) } { ensure_stack(map) } else { map() }
    }

    fn same_inside<'a, W>(&self, other: &C, leaf: SameLeaf<Self::Leaf<'a>, Self::Key, W>) -> bool
    where
        C: 'a,
    {
        ensure_stack(|| self.eq_by(other, |left, right| left.same_inside(right, leaf)))
    }
}

/// Each argument is passed in a register. In a closure they would keep the caller from ending in a jump.
#[cold]
#[inline(never)]
fn on_further_stack<T, V, R>(walk: fn(T, V, Role) -> R, item: T, pass: V, role: Role) -> R {
    ensure_stack(move || walk(item, pass, role))
}

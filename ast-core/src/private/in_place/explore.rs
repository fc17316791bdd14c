//! Which nodes and hooks a type holds, found at run time: a constant cannot follow a recursive type.
//!
//! A derive explores each type of field once, so this is also where a field is refused for holding
//! a node or a hook where no walk can go.

use alloc::collections::BTreeSet;
use alloc::vec::Vec;
use core::any::TypeId;

use super::found::Given;
use super::listed::Derives;
use super::via::{At, Behind, Both, Derived, Either, Entry, Items, Sealed, Value, Wrapped, Yes};

/// Collects the ids of the nearest nodes and hooks. It goes through the types that are not listed.
#[derive(Default)]
pub struct Explorer {
    ids: Vec<usize>,
    seen: BTreeSet<TypeId>,
    pending: Vec<fn(&mut Explorer)>,
}

impl Explorer {
    /// The id of what the root of a walk holds without knowing its id. Every pass wants it.
    pub(crate) const UNKNOWN: usize = usize::MAX;

    /// The ids that `start` leads to. One may be given twice.
    pub(super) fn ids(start: fn(&mut Explorer)) -> impl Iterator<Item = usize> {
        let mut explorer = Explorer::default();
        start(&mut explorer);
        core::iter::from_fn(move || {
            while explorer.ids.is_empty() {
                explorer.pending.pop()?(&mut explorer);
            }
            explorer.ids.pop()
        })
    }

    /// Whether `start` leads to an id that is `wanted`.
    pub(super) fn finds(start: fn(&mut Explorer), wanted: &dyn Fn(usize) -> bool) -> bool {
        Self::ids(start).any(|id| id == Self::UNKNOWN || wanted(id))
    }

    pub(crate) fn meet(&mut self, id: usize) {
        self.ids.push(id);
    }

    /// `Key` is a type with its via, which tells one use of a wrapper from another.
    fn enter<Key>(&mut self, fields: fn(&mut Explorer)) {
        if self.seen.insert(typeid::of::<Key>()) {
            self.pending.push(fields);
        }
    }
}

/// A via of a `T`, or the hooks on one.
pub trait Explore<T: ?Sized> {
    fn explore(_: &mut Explorer) {}
}

/// What a derive implements.
pub trait ExploreFields<G, F, Parts> {
    fn explore_fields(explorer: &mut Explorer);
}

/// The key of a hook, which knows the hook's id.
pub trait Numbered {
    const ID: usize;
}

/// A via of a `T` in which no walk has anything to do, or no hooks on one. Only such a type may be a
/// key, in a set, a cell or a range, or behind `&` in a grammar that mutates.
pub trait Inert<T: ?Sized> {}

/// No type has this trait. It words the error for a derived type that has to be [`Inert`].
#[diagnostic::on_unimplemented(
    message = "`{Self}` is walked, and no walk can change it where this field has it",
    label = "here it is a key, in a set, a cell or a range, or behind `&` in a grammar that mutates",
    note = "if it holds no nodes, put `#[ast(value)]` on the type",
    note = "otherwise keep it in a `Vec` or a `Box`, or mark the field `#[ast(skip)]` and walk it from a `children_*` hook",
    note = "a grammar that only reads takes `&`: write `api(visit, reflect)`"
)]
pub trait IsNotWalked {}

/// No type has this trait. It words the error for a type with hooks that has to be [`Inert`].
#[diagnostic::on_unimplemented(
    message = "`{Self}` has hooks, and no hook can change it where this field has it",
    label = "here it is a key, in a set, a cell or a range, or behind `&` in a grammar that mutates",
    note = "to leave this field without the hooks of `hooks(..)`, mark it `#[ast(unhooked)]`; its nodes are still walked",
    note = "otherwise keep it in a `Vec`"
)]
pub trait HasNoHooks {}

/// The flag `MeetsRole` of a field of the type `T` that has a role.
#[diagnostic::on_unimplemented(
    message = "this field has a role, and `{T}` holds nothing of that role's type",
    label = "no hook of the role would run here",
    note = "a role reaches through containers, tuples and wrappers, but not into another derived type",
    note = "remove the mark, or move it to the field that has the type"
)]
pub trait Met<T: ?Sized> {}

#[diagnostic::do_not_recommend]
impl<T: ?Sized> Met<T> for Yes {}

impl<T: ?Sized> Explore<T> for () {}

impl<T: ?Sized, Owner, const N: usize, By> Explore<T> for Value<Owner, N, By> {}

impl<T, I, H, V, By> Explore<T> for Sealed<At<I, H, V>, By> where At<I, H, V>: Inert<I> {}

impl<T: ?Sized, H: Explore<T>, V: Explore<T>> Explore<T> for At<T, H, V> {
    fn explore(explorer: &mut Explorer) {
        H::explore(explorer);
        V::explore(explorer);
    }
}

impl<T: ?Sized, Outer: Explore<T>, Inner: Explore<T>> Explore<T> for Both<Outer, Inner> {
    fn explore(explorer: &mut Explorer) {
        Outer::explore(explorer);
        Inner::explore(explorer);
    }
}

impl<T, Key: Numbered> Explore<T> for Entry<Key> {
    fn explore(explorer: &mut Explorer) {
        explorer.meet(Key::ID);
    }
}

impl<G, T: Derives<G> + ExploreFields<G, Given, ()>> Explore<T> for Derived<G> {
    fn explore(explorer: &mut Explorer) {
        match T::ID {
            Some(id) => explorer.meet(id),
            None => explorer.enter::<(T, Self)>(T::explore_fields),
        }
    }
}

impl<G, Parts, T: ExploreFields<G, Given, Parts>> Explore<T> for Wrapped<G, Parts> {
    fn explore(explorer: &mut Explorer) {
        explorer.enter::<(T, Self)>(T::explore_fields);
    }
}

/// The via of a map's keys, or `()` for any other holder.
pub trait InertKeys {}

impl InertKeys for () {}
impl<T, H, V> InertKeys for At<T, H, V> where Self: Inert<T> {}

impl<C: ?Sized, Kind, Keys: InertKeys, I: ?Sized, H: Explore<I>, V: Explore<I>> Explore<C>
    for Items<Kind, Keys, At<I, H, V>>
{
    fn explore(explorer: &mut Explorer) {
        H::explore(explorer);
        V::explore(explorer);
    }
}

impl<T: ?Sized, Target: Explore<T>> Explore<&T> for Behind<Target> {
    fn explore(explorer: &mut Explorer) {
        Target::explore(explorer);
    }
}

impl<T0, T1, Success: Explore<T0>, Failure: Explore<T1>> Explore<Result<T0, T1>>
    for Either<Success, Failure>
{
    fn explore(explorer: &mut Explorer) {
        Success::explore(explorer);
        Failure::explore(explorer);
    }
}

impl<T: ?Sized> Inert<T> for () {}
impl<T: HasNoHooks, Key> Inert<T> for Entry<Key> {}
impl<T: IsNotWalked, G> Inert<T> for Derived<G> {}
impl<T: IsNotWalked, G, Parts> Inert<T> for Wrapped<G, Parts> {}
impl<T: ?Sized, Owner, const N: usize, By> Inert<T> for Value<Owner, N, By> {}
impl<T, I, H, V, By> Inert<T> for Sealed<At<I, H, V>, By> where At<I, H, V>: Inert<I> {}
impl<T: ?Sized, H: Inert<T>, V: Inert<T>> Inert<T> for At<T, H, V> {}
impl<T: ?Sized, Outer: Inert<T>, Inner: Inert<T>> Inert<T> for Both<Outer, Inner> {}
impl<T: ?Sized, Target: Inert<T>> Inert<&T> for Behind<Target> {}

impl<C: ?Sized, Kind, Keys: InertKeys, I: ?Sized, H, V> Inert<C> for Items<Kind, Keys, At<I, H, V>> where
    At<I, H, V>: Inert<I>
{
}

impl<T0, T1, Success: Inert<T0>, Failure: Inert<T1>> Inert<Result<T0, T1>>
    for Either<Success, Failure>
{
}

macro_rules! tuple {
    ($($_index:tt $ty:ident $_item:ident $_hooks:ident $via:ident)*) => {
        impl<$($ty, $via: Explore<$ty>),*> Explore<($($ty,)*)> for ($($via,)*) {
            fn explore(explorer: &mut Explorer) {
                $($via::explore(explorer);)*
            }
        }

        impl<$($ty, $via: Inert<$ty>),*> Inert<($($ty,)*)> for ($($via,)*) {}
    };
}
for_each_composite!(tuple);

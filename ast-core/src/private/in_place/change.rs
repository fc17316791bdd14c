//! The walk by mutable reference. Each function is like its namesake in [`read`](super::read).

use core::marker::PhantomData;

use super::{
    Access, Call, Candidate, Field, Id, Kind, Leaf, Listed, Numbered, Role, Roles, Walker, is_bare,
};
use crate::__private::{Driver, ErasedMut, grow_and_call, stack_is_low};

pub trait ChangeHooks<K, V: ?Sized, R>: Sized {
    const HAS_HOOKS: bool = false;

    fn listed<N: Numbered>(call: Call<ErasedMut<'_, Self>, &mut V, K>) -> R;

    fn hooked<T>(_: Candidate<Self, &mut T>, _: &mut V, _: Role) -> Option<R> {
        None
    }
}

#[inline(always)]
pub(super) fn change_leaf<G, S, Key: ?Sized, K, V: ?Sized, R, T>(
    leaf: &mut T,
    pass: &mut V,
    role: Role,
) -> R
where
    G: ChangeHooks<K, V, R>,
    K: Driver<V, R>,
    T: Leaf<G, S, Key>,
{
    if const { T::FORM.id.is_some() } {
        G::listed::<Id<G, S, Key, T>>(Call::new(ErasedMut::new(Id::<G, S, Key, T>::ID, leaf), pass))
    } else if const { matches!(T::FORM.kind, Kind::Value) } {
        K::PROCEED
    } else {
        change_composite::<G, S, Key, K, V, R, T>(leaf, pass, role)
    }
}

#[inline(always)]
pub fn change_children<G, K, V: ?Sized, R, T: Listed<G>>(node: &mut T, pass: &mut V) -> R
where
    G: ChangeHooks<K, V, R>,
    K: Driver<V, R>,
{
    let () = T::IS_FOUND;
    change_composite::<G, (), G, K, V, R, T::Derived>(node.borrow_mut(), pass, None)
}

#[inline(always)]
fn change_composite<G, S, Key: ?Sized, K, V: ?Sized, R, T>(
    leaf: &mut T,
    pass: &mut V,
    role: Role,
) -> R
where
    G: ChangeHooks<K, V, R>,
    K: Driver<V, R>,
    T: Leaf<G, S, Key>,
{
    if const { !matches!(T::FORM.kind, Kind::Enum) } {
        change_fields::<G, S, Key, K, V, R, T>(leaf, pass, role)
    } else if is_bare::<G, S, Key, T>(leaf, G::HAS_HOOKS) {
        K::PROCEED
    } else {
        change_variant::<G, S, Key, K, V, R, T>(leaf, pass)
    }
}

#[inline(never)]
fn change_variant<G, S, Key: ?Sized, K, V: ?Sized, R, T>(leaf: &mut T, pass: &mut V) -> R
where
    G: ChangeHooks<K, V, R>,
    K: Driver<V, R>,
    T: Leaf<G, S, Key>,
{
    if stack_is_low() {
        return grow_and_call(change_variant::<G, S, Key, K, V, R, T>, leaf, pass);
    }
    change_fields::<G, S, Key, K, V, R, T>(leaf, pass, None)
}

#[inline]
fn change_fields<G, S, Key: ?Sized, K, V: ?Sized, R, T>(leaf: &mut T, pass: &mut V, role: Role) -> R
where
    G: ChangeHooks<K, V, R>,
    K: Driver<V, R>,
    T: Leaf<G, S, Key>,
{
    let mut writer =
        Writer::<K, V, R> { pass, flow: K::PROCEED, roles: Roles::new(role), key: PhantomData };
    T::walk(Access::Mutable(leaf), &mut writer);
    writer.flow
}

struct Writer<'p, K, V: ?Sized, R> {
    pass: &'p mut V,
    flow: R,
    roles: Roles,
    key: PhantomData<K>,
}

impl<G: ChangeHooks<K, V, R>, K: Driver<V, R>, V: ?Sized, R> Walker<'_, G> for Writer<'_, K, V, R> {
    #[inline(always)]
    fn change<T: Field<G, S, Via>, S, Via: ?Sized>(field: &mut T, writer: &mut Self) {
        if !K::stops(&writer.flow) {
            writer.flow = field.change_hooked::<K, V, R>(writer.pass, writer.roles.take());
        }
    }

    #[inline(always)]
    fn role(&mut self, role: Role) {
        self.roles.give(role);
    }
}

//! The walk by mutable reference. Each function is like its namesake in [`read`](super::read).

use core::marker::PhantomData;

use super::{
    Access, Call, Candidate, Field, Id, Leaf, Listed, Numbered, Role, Roles, Sort, Walker, is_bare,
};
use crate::__private::{Driver, ErasedMut, grow_and_call, stack_is_low};

pub trait ChangeHooks<K, V: ?Sized, R>: Sized {
    const HAS_HOOKS: bool = false;

    fn listed<N: Numbered>(call: Call<ErasedMut<'_, Self>, &mut V, K>) -> R;

    fn hooked<T>(_: Candidate<Self, &mut T>, _: &mut V, _: Role) -> Option<R> {
        None
    }
}

/// The steps of this walk at a leaf.
pub(super) struct LeafWriter<G, S, Key: ?Sized, K, V: ?Sized, R>(
    PhantomData<(G, S, K, R)>,
    PhantomData<V>,
    Key,
);

impl<G, S, Key: ?Sized, K, V: ?Sized, R> LeafWriter<G, S, Key, K, V, R>
where
    G: ChangeHooks<K, V, R>,
    K: Driver<V, R>,
{
    #[inline(always)]
    pub(super) fn leaf<T: Leaf<G, S, Key>>(leaf: &mut T, pass: &mut V, role: Role) -> R {
        if const { T::FORM.id.is_some() } {
            G::listed::<Id<G, S, Key, T>>(Call::new(
                ErasedMut::new(Id::<G, S, Key, T>::ID, leaf),
                pass,
            ))
        } else if const { matches!(T::FORM.sort, Sort::Value) } {
            K::PROCEED
        } else {
            Self::composite(leaf, pass, role)
        }
    }

    #[inline(always)]
    fn composite<T: Leaf<G, S, Key>>(leaf: &mut T, pass: &mut V, role: Role) -> R {
        if const { !matches!(T::FORM.sort, Sort::Enum) } {
            Self::fields(leaf, pass, role)
        } else if is_bare::<G, S, Key, T>(leaf, G::HAS_HOOKS) {
            K::PROCEED
        } else {
            Self::variant(leaf, pass)
        }
    }

    #[inline(never)]
    fn variant<T: Leaf<G, S, Key>>(leaf: &mut T, pass: &mut V) -> R {
        if stack_is_low() {
            return grow_and_call(Self::variant, leaf, pass);
        }
        Self::fields(leaf, pass, None)
    }

    #[inline]
    fn fields<T: Leaf<G, S, Key>>(leaf: &mut T, pass: &mut V, role: Role) -> R {
        let mut writer =
            Writer::<K, V, R> { pass, flow: K::PROCEED, roles: Roles::new(role), key: PhantomData };
        T::walk(Access::Mutable(leaf), &mut writer);
        writer.flow
    }
}

#[inline(always)]
pub fn change_children<G, K, V: ?Sized, R, T: Listed<G>>(node: &mut T, pass: &mut V) -> R
where
    G: ChangeHooks<K, V, R>,
    K: Driver<V, R>,
{
    let () = T::IS_FOUND;
    LeafWriter::<G, (), G, K, V, R>::composite(node.borrow_mut(), pass, None)
}

struct Writer<'p, K, V: ?Sized, R> {
    pass: &'p mut V,
    flow: R,
    roles: Roles,
    key: PhantomData<K>,
}

impl<'ast, G: ChangeHooks<K, V, R>, K: Driver<V, R>, V: ?Sized, R> Walker<'ast, G>
    for Writer<'_, K, V, R>
{
    #[inline]
    fn of_enum<T: Leaf<G, S, Key> + 'ast, S, Key: ?Sized>() -> *const () {
        LeafWriter::<G, S, Key, K, V, R>::variant::<T> as _
    }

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

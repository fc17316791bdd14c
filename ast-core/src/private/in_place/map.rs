//! The walk by value, for both transforms. `E` is `Infallible` for one that cannot fail.

use core::marker::PhantomData;

use super::{Call, Candidate, Field, Id, Leaf, Listed, Numbered, Role, Roles, Sort, Walker};
use crate::__private::ErasedMut;
use crate::ensure_stack;

/// As [`ReadHooks`](super::ReadHooks).
pub trait MapHooks<K, V: ?Sized, E>: Sized {
    const HAS_HOOKS: bool = false;

    /// Whether the pass has a hook at or under the listed type `id`.
    fn enters(pass: &V, id: usize) -> bool;

    /// The node is in an `Option`.
    fn listed<N: Numbered>(call: Call<ErasedMut<'_, Self>, &mut V, Owned<K>>) -> Result<(), E>;

    fn hooked<T>(_: Candidate<Self, &mut Option<T>>, _: &mut V, _: Role) -> Option<Result<(), E>> {
        None
    }
}

/// The key of a transform in the mode `K`.
pub struct Owned<K>(K);

/// Replaces the item of a candidate.
#[inline(always)]
pub fn replace<T, E>(place: &mut Option<T>, map: impl FnOnce(T) -> Result<T, E>) -> Result<(), E> {
    *place = place.take().map(map).transpose()?;
    Ok(())
}

#[inline(always)]
pub fn certain<T>(result: Result<T, core::convert::Infallible>) -> T {
    let Ok(item) = result;
    item
}

/// The steps of this walk at a leaf.
pub(super) struct LeafMapper<G, S, Key: ?Sized, K, V: ?Sized, E>(
    PhantomData<(G, S, K, E)>,
    PhantomData<V>,
    Key,
);

impl<G, S, Key: ?Sized, K, V: ?Sized, E> LeafMapper<G, S, Key, K, V, E>
where
    G: MapHooks<K, V, E>,
{
    /// Runs a leaf's hooks if it is listed, and otherwise rebuilds its fields.
    #[inline(always)]
    pub(super) fn leaf<T: Leaf<G, S, Key>>(leaf: T, pass: &mut V, role: Role) -> Result<T, E> {
        if const { T::FORM.id.is_some() } {
            let (id, mut place) = (Id::<G, S, Key, T>::ID, Some(leaf));
            if G::enters(pass, id) {
                G::listed::<Id<G, S, Key, T>>(Call::new(ErasedMut::new(id, &mut place), pass))?;
            }
            Ok(place.expect("a hook that succeeds puts its result back"))
        } else if const { matches!(T::FORM.sort, Sort::Value) } {
            Ok(leaf)
        } else {
            Self::composite(leaf, pass, role)
        }
    }

    #[inline]
    fn composite<T: Leaf<G, S, Key>>(leaf: T, pass: &mut V, role: Role) -> Result<T, E> {
        let map = move || {
            let mut mapper =
                Mapper::<K, V, E> { pass, error: None, roles: Roles::new(role), key: PhantomData };
            leaf.rebuild(&mut mapper)
                .ok_or_else(|| mapper.error.expect("only an error loses a field"))
        };
        if const { matches!(T::FORM.sort, Sort::Enum) } { ensure_stack(map) } else { map() }
    }
}

/// Rebuilds the fields of a listed type.
#[inline(always)]
pub fn map_children<G: MapHooks<K, V, E>, K, V: ?Sized, E, T: Listed<G>>(
    node: T,
    pass: &mut V,
) -> Result<T, E> {
    let () = T::IS_FOUND;
    LeafMapper::<G, (), G, K, V, E>::composite(node.into(), pass, None).map(T::from)
}

struct Mapper<'p, K, V: ?Sized, E> {
    pass: &'p mut V,
    error: Option<E>,
    roles: Roles,
    key: PhantomData<K>,
}

impl<G: MapHooks<K, V, E>, K, V: ?Sized, E> Walker<'_, G> for Mapper<'_, K, V, E> {
    #[inline]
    fn map<T: Field<G, S, Via>, S, Via: ?Sized>(field: T, mapper: &mut Self) -> Option<T> {
        let result = field.map_hooked::<K, V, E>(mapper.pass, mapper.roles.take());
        result.map_err(|error| mapper.error = Some(error)).ok()
    }

    #[inline(always)]
    fn role(&mut self, role: Role) {
        self.roles.give(role);
    }
}

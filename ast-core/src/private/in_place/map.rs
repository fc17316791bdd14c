//! The walk by value, for both transforms. `E` is `Infallible` for one that cannot fail.

use core::marker::PhantomData;

use super::{Call, Candidate, Field, Id, Kind, Leaf, Listed, Numbered, Role, Roles, Walker};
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

/// Runs a leaf's hooks if it is listed, and otherwise rebuilds its fields.
#[inline(always)]
pub(super) fn map_leaf<G, S, Key: ?Sized, K, V: ?Sized, E, T>(
    leaf: T,
    pass: &mut V,
    role: Role,
) -> Result<T, E>
where
    G: MapHooks<K, V, E>,
    T: Leaf<G, S, Key>,
{
    if const { T::FORM.id.is_some() } {
        let (id, mut place) = (Id::<G, S, Key, T>::ID, Some(leaf));
        if G::enters(pass, id) {
            G::listed::<Id<G, S, Key, T>>(Call::new(ErasedMut::new(id, &mut place), pass))?;
        }
        Ok(place.expect("a hook that succeeds puts its result back"))
    } else if const { matches!(T::FORM.kind, Kind::Value) } {
        Ok(leaf)
    } else {
        map_composite::<G, S, Key, K, V, E, T>(leaf, pass, role)
    }
}

/// Rebuilds the fields of a listed type.
#[inline(always)]
pub fn map_children<G: MapHooks<K, V, E>, K, V: ?Sized, E, T: Listed<G>>(
    node: T,
    pass: &mut V,
) -> Result<T, E> {
    let () = T::IS_FOUND;
    map_composite::<G, (), G, K, V, E, T::Derived>(node.into(), pass, None).map(T::from)
}

#[inline]
fn map_composite<G, S, Key: ?Sized, K, V: ?Sized, E, T>(
    leaf: T,
    pass: &mut V,
    role: Role,
) -> Result<T, E>
where
    G: MapHooks<K, V, E>,
    T: Leaf<G, S, Key>,
{
    let map = move || {
        let mut mapper =
            Mapper::<K, V, E> { pass, error: None, roles: Roles::new(role), key: PhantomData };
        leaf.rebuild(&mut mapper).ok_or_else(|| mapper.error.expect("only an error loses a field"))
    };
    if const { matches!(T::FORM.kind, Kind::Enum) } { ensure_stack(map) } else { map() }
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

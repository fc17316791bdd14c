//! Reaching a listed type from its grammar's module.

use super::{Leaf, leading};

/// What a type or a variant is called, and its fields.
pub type Names = (&'static str, &'static [&'static str]);

/// The way from a listed type to its `Same`.
pub trait Listed<T>: Sized {
    fn shared(node: &T) -> &Self;
    fn mutable(node: &mut T) -> &mut Self;
    fn mapped<E>(node: T, map: impl FnOnce(Self) -> Result<Self, E>) -> Result<T, E>;
}

impl<T> Listed<T> for T {
    #[inline(always)]
    fn shared(node: &T) -> &T {
        node
    }

    #[inline(always)]
    fn mutable(node: &mut T) -> &mut T {
        node
    }

    #[inline(always)]
    fn mapped<E>(node: T, map: impl FnOnce(T) -> Result<T, E>) -> Result<T, E> {
        map(node)
    }
}

/// Whether a node has only values. Asking in the caller spares it a call, and a jump that is hard to
/// predict.
#[inline(always)]
pub fn is_childless<G, T: Leaf<G, (), G>>(node: &T) -> bool {
    node.field_set() & const { leading(T::FIELDS) } == 0
}

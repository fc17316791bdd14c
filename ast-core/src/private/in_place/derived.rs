//! Telling the derived types that a grammar lists from those that it does not.

use super::{ChangeLeaf, MapLeaf, Place, ReadLeaf};

/// What a type or a variant is called, and its fields.
pub type Names = (&'static str, &'static [&'static str]);

/// What `#[derive(Node)]` implements whatever the grammar is.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is listed as a node, but its fields are unknown",
    label = "needs the derive",
    note = "add `#[derive(ast_core::Node)]` to it, without `#[ast(value)]`"
)]
pub trait Derived {
    /// Itself. A grammar's module reaches each listed type through this, so that one without the
    /// derive is one error.
    type Same;

    fn names(&self) -> Names {
        ("", &[])
    }
}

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

/// What a derived type does when it is entered. The grammar gives each listed type an inherent
/// function of this name, which wins.
pub trait Unlisted: Sized {
    #[inline(always)]
    fn __read<'ast, P, V: ?Sized, R>(
        &'ast self,
        pass: &mut V,
        place: Place<P>,
        fields: ReadLeaf<'ast, Self, P, V, R>,
    ) -> R {
        fields(self, pass, place)
    }

    #[inline(always)]
    fn __change<P, V: ?Sized, R>(
        &mut self,
        pass: &mut V,
        place: Place<P>,
        fields: ChangeLeaf<Self, P, V, R>,
    ) -> R {
        fields(self, pass, place)
    }

    #[inline(always)]
    fn __map<P, V: ?Sized, E>(
        self,
        pass: &mut V,
        place: Place<P>,
        fields: MapLeaf<Self, P, V, E>,
    ) -> Result<Self, E> {
        fields(self, pass, place)
    }
}

impl<T> Unlisted for T {}

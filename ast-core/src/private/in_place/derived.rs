//! Telling the derived types that a grammar lists from those that it does not.

use super::{ChangeLeaf, MapLeaf, Place, ReadLeaf};

/// What a type or a variant is called, and its fields.
pub type Names = (&'static str, &'static [&'static str]);

/// What `#[derive(Node)]` implements whatever the grammar is.
pub trait Derived {
    fn names(&self) -> Names {
        ("", &[])
    }
}

/// A grammar's module reaches each listed type through `Same`, so that one without the derive is
/// one error.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is listed as a node, but its fields are unknown",
    label = "needs the derive",
    note = "add `#[derive(ast_core::Node)]` to it, without `#[ast(value)]`"
)]
pub trait Listed {
    type Same;

    fn shared(&self) -> &Self::Same;
    fn mutable(&mut self) -> &mut Self::Same;
    fn mapped<E>(self, map: impl FnOnce(Self::Same) -> Result<Self::Same, E>) -> Result<Self, E>
    where
        Self: Sized;
}

#[diagnostic::do_not_recommend]
impl<T: Derived> Listed for T {
    type Same = T;

    #[inline(always)]
    fn shared(&self) -> &T {
        self
    }

    #[inline(always)]
    fn mutable(&mut self) -> &mut T {
        self
    }

    #[inline(always)]
    fn mapped<E>(self, map: impl FnOnce(T) -> Result<T, E>) -> Result<T, E> {
        map(self)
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

//! What a derive hands its fields to.
//!
//! A derive writes one function for all walks by reference, and finds each field's type once. Its
//! signatures have no associated types and few structs, since those are what rustc is slow to check.

use core::fmt::Debug;
use core::ptr;

use super::{Field, Kind, Leaf, Role};

/// A leaf, as one walk has it.
pub enum Access<'ast, T> {
    Shared(&'ast T),
    Mutable(&'ast mut T),
    /// Only the types of its fields are wanted.
    Absent,
}

/// Does one kind of work on the fields of one leaf, and nothing where it has no such work.
pub trait Walker<'ast, G>: Sized {
    /// Whether it goes on to the leaves in those fields.
    const DESCENDS: bool = true;

    fn read<T: Field<G, S, Via>, S, Via: ?Sized>(_: &'ast T, _: &mut Self) {}

    fn change<T: Field<G, S, Via>, S, Via: ?Sized>(_: &mut T, _: &mut Self) {}

    fn measure<T: Field<G, S, Via>, S, Via: ?Sized>(_: &mut Self) {}

    /// `None` if a hook failed.
    fn map<T: Field<G, S, Via>, S, Via: ?Sized>(field: T, _: &mut Self) -> Option<T> {
        Some(field)
    }

    /// Gives the next field this role, or with `None` that of the field around the leaf.
    #[inline(always)]
    fn role(&mut self, _: Role) {}

    /// A field with `#[ast(skip)]`.
    #[inline(always)]
    fn skipped(&mut self, _: &dyn Debug) {}

    #[inline(always)]
    fn meta(&mut self, _: &dyn Debug) {}
}

/// The roles that a walker keeps.
pub(super) struct Roles {
    around: Role,
    next: Role,
}

impl Roles {
    #[inline(always)]
    pub fn new(around: Role) -> Self {
        Roles { around, next: None }
    }

    #[inline(always)]
    pub fn give(&mut self, role: Role) {
        self.next = role.or(self.around);
    }

    #[inline(always)]
    pub fn take(&mut self) -> Role {
        self.next.take()
    }
}

/// A function that is never called through this pointer.
///
/// rustc limits how often one function is instantiated on the way down from another, and a large
/// grammar is one long way. Finding the next leaf's function first in each plan, it goes from derive
/// to derive, and comes to the functions that they share only when it has seen them all.
pub type Ahead = *const ();

with_unknown_type_error! {
    /// The functions of the walker `W` for a field of this type.
    pub trait Planned<'ast, G, S, W, Via: ?Sized>: Sized + 'ast {
        type Leaf;
        type Key: ?Sized;

        /// `read`, `change` and `measure`.
        #[allow(clippy::type_complexity, reason = "a struct takes longer to check")]
        const PLAN: (Ahead, fn(&'ast Self, &mut W), fn(&mut Self, &mut W), fn(&mut W));
        #[allow(clippy::type_complexity, reason = "as above")]
        const MAP: (Ahead, fn(Self, &mut W) -> Option<Self>);

        fn same(&self, other: &Self, leaf: super::SameLeaf<Self::Leaf, Self::Key, W>) -> bool;
    }
}

#[diagnostic::do_not_recommend]
impl<'ast, G, S, W, Via: ?Sized, T> Planned<'ast, G, S, W, Via> for T
where
    T: Field<G, S, Via> + 'ast,
    W: Walker<'ast, G>,
{
    type Leaf = T::Leaf<'ast>;
    type Key = T::Key;

    const PLAN: (Ahead, fn(&'ast T, &mut W), fn(&mut T, &mut W), fn(&mut W)) = (
        ahead(W::DESCENDS, T::Leaf::FORM.kind, T::Leaf::walk::<W> as Ahead),
        W::read::<T, S, Via>,
        W::change::<T, S, Via>,
        W::measure::<T, S, Via>,
    );
    const MAP: (Ahead, fn(T, &mut W) -> Option<T>) =
        (ahead(true, T::Leaf::FORM.kind, T::Leaf::rebuild::<W> as Ahead), W::map::<T, S, Via>);

    #[inline]
    fn same(&self, other: &T, leaf: super::SameLeaf<T::Leaf<'ast>, T::Key, W>) -> bool {
        self.same_inside(other, leaf)
    }
}

const fn ahead(descends: bool, kind: Kind, function: Ahead) -> Ahead {
    if descends && !matches!(kind, Kind::Value) { function } else { ptr::null() }
}

/// Finds whether a variant has anything for a pass. With `ANY_FIELD`, values count too.
struct Probing<const ANY_FIELD: bool>(bool);

impl<'ast, G, const ANY_FIELD: bool> Walker<'ast, G> for Probing<ANY_FIELD> {
    const DESCENDS: bool = false;

    #[inline(always)]
    fn read<T: Field<G, S, Via>, S, Via: ?Sized>(_: &'ast T, probing: &mut Self) {
        probing.0 |= const { ANY_FIELD || T::SHAPE.holds_derived };
    }
}

/// Whether a pass has nothing to do in this variant. Optimised, it is a test of one bit, and asking
/// in the caller spares a call and a jump that is hard to predict.
#[inline(always)]
pub(super) fn is_bare<G, S, Key: ?Sized, T: Leaf<G, S, Key>>(leaf: &T, has_hooks: bool) -> bool {
    !cfg!(debug_assertions)
        && !if has_hooks {
            probe::<G, S, Key, T, true>(leaf)
        } else {
            probe::<G, S, Key, T, false>(leaf)
        }
}

#[inline]
fn probe<G, S, Key: ?Sized, T: Leaf<G, S, Key>, const ANY_FIELD: bool>(leaf: &T) -> bool {
    let mut probing = Probing::<ANY_FIELD>(false);
    T::walk(Access::Shared(leaf), &mut probing);
    probing.0
}

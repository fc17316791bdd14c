//! What a derive hands its fields to.
//!
//! A derive writes one function for all walks by reference, and finds each field's type once. Its
//! signatures have no associated types and few structs, since those are what rustc is slow to check.

use core::fmt::Debug;
use core::ptr;

use super::{Field, Form, Leaf, Role, Shape, Sort};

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
    const MEASURES: bool = false;

    /// The function that walks the enum `T`, if that is never inlined.
    fn of_enum<T: Leaf<G, S, Key> + 'ast, S, Key: ?Sized>() -> *const () {
        ptr::null()
    }

    fn read<T: Field<G, S, Via>, S, Via: ?Sized>(_: &'ast T, _: &mut Self) {}

    fn change<T: Field<G, S, Via>, S, Via: ?Sized>(_: &mut T, _: &mut Self) {}

    /// Takes the lead of each distinct type of field.
    fn measure(&mut self, _: &[&'static Lead]) {}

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

/// The first part of a plan.
pub struct Lead {
    /// The function of the field's leaf, which is never called through this.
    ///
    /// rustc limits how often one function is instantiated on the way down from another, and a large
    /// grammar is one long way. Meeting this pointer first, it goes from derive to derive, and comes to
    /// the functions that they share only when it has seen them all. At an enum it goes by a function
    /// that is not inlined, or each unit of compilation would get a copy of the whole walk.
    _ahead: *const (),
    /// For a walker that measures.
    pub(super) shape: Option<&'static Shape>,
}

impl Lead {
    const fn new(
        descends: bool,
        leaf: Form,
        ahead: *const (),
        shape: Option<&'static Shape>,
    ) -> Self {
        let is_wanted = descends && !matches!(leaf.sort, Sort::Value);
        Lead { _ahead: if is_wanted { ahead } else { ptr::null() }, shape }
    }
}

with_unknown_type_error! {
    /// The functions of the walker `W` for a field of this type.
    pub trait Planned<'ast, G, S, W, Via: ?Sized>: Sized + 'ast {
        type Leaf;
        type Key: ?Sized;

        /// With `read` and `change`.
        #[allow(clippy::type_complexity, reason = "a struct takes longer to check")]
        const PLAN: (&'static Lead, fn(&'ast Self, &mut W), fn(&mut Self, &mut W));
        #[allow(clippy::type_complexity, reason = "as above")]
        const MAP: (&'static Lead, fn(Self, &mut W) -> Option<Self>);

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

    const PLAN: (&'static Lead, fn(&'ast T, &mut W), fn(&mut T, &mut W)) = (
        &Lead::new(
            W::DESCENDS,
            T::Leaf::FORM,
            match T::Leaf::FORM.sort {
                Sort::Enum if !W::MEASURES => W::of_enum::<T::Leaf<'ast>, S, T::Key> as _,
                _ => T::Leaf::walk::<W> as _,
            },
            if W::MEASURES { Some(&T::SHAPE) } else { None },
        ),
        W::read::<T, S, Via>,
        W::change::<T, S, Via>,
    );
    const MAP: (&'static Lead, fn(T, &mut W) -> Option<T>) =
        (&Lead::new(true, T::Leaf::FORM, T::Leaf::rebuild::<W> as _, None), W::map::<T, S, Via>);

    #[inline]
    fn same(&self, other: &T, leaf: super::SameLeaf<T::Leaf<'ast>, T::Key, W>) -> bool {
        self.same_inside(other, leaf)
    }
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

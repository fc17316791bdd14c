//! Telling whether an item has the type of a hook, also behind an alias or in a wrapper.

use core::marker::PhantomData;

use crate::raw::{Erased, ErasedMut};

/// A reference to an item whose [shape](super::Shape) is fixed in the grammar `G`. So is that of a
/// hook's type, and two such types are the same if their `TypeId`s are.
pub struct Candidate<G, Reference>(Reference, PhantomData<fn(G) -> G>);

impl<G, Reference> Candidate<G, Reference> {
    #[inline(always)]
    pub(super) fn new(item: Reference) -> Self {
        Candidate(item, PhantomData)
    }
}

/// Says that the shape of a hook's type is fixed.
pub struct Fixed(());

#[track_caller]
pub const fn require_fixed(is_fixed: bool) -> Fixed {
    assert!(
        is_fixed,
        "in place, the type of a hook or a role is a derived type or an owned value, \
         or std's lists, options, pointers and tuples of those"
    );
    Fixed(())
}

impl<'ast, G, T> Candidate<G, &'ast T> {
    #[inline(always)]
    pub fn shared<H>(&self, _: Fixed) -> Option<&'ast H> {
        Erased::<G>::new(0, self.0).cast(0)
    }
}

impl<G, T> Candidate<G, &mut T> {
    #[inline(always)]
    pub fn mutable<H>(&mut self, _: Fixed) -> Option<&mut H> {
        ErasedMut::<G>::new(0, self.0).cast(0)
    }

    #[inline(always)]
    pub fn owned<H>(&mut self, _: Fixed) -> Option<&mut Option<H>> {
        ErasedMut::<G>::new(0, self.0).cast(0)
    }
}

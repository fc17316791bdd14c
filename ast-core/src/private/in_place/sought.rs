//! Telling whether an item has the type of a hook, also behind an alias or in a wrapper.

use core::marker::PhantomData;

use super::Shape;
use crate::raw::{Erased, ErasedMut};

/// A reference to an item in the grammar `G`, with the `Shape::class` of its type.
pub struct Candidate<G, Reference>(Reference, Option<usize>, PhantomData<fn(G) -> G>);

impl<G, Reference> Candidate<G, Reference> {
    #[inline(always)]
    pub(super) fn new(item: Reference, class: Option<usize>) -> Self {
        Candidate(item, class, PhantomData)
    }
}

/// The class of a hook's type.
pub struct Sought(usize);

#[track_caller]
pub const fn sought(shape: &Shape) -> Sought {
    Sought(shape.class().expect(
        "in place, the type of a hook or a role is a derived type, an owned value or a type parameter, \
         or std's lists, options and pointers of those; hook the node that holds this one",
    ))
}

impl<'ast, G, T> Candidate<G, &'ast T> {
    #[inline(always)]
    pub fn shared<H>(&self, Sought(class): Sought) -> Option<&'ast H> {
        Erased::<G>::new(self.1?, self.0).cast(class)
    }
}

impl<G, T> Candidate<G, &mut T> {
    #[inline(always)]
    pub fn mutable<H>(&mut self, Sought(class): Sought) -> Option<&mut H> {
        ErasedMut::<G>::new(self.1?, self.0).cast(class)
    }

    #[inline(always)]
    pub fn owned<H>(&mut self, sought: Sought) -> Option<&mut Option<H>> {
        self.mutable(sought)
    }
}

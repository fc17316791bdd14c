//! The state of one `for_each_meta`.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::vec::Vec;
use core::any::{Any, TypeId};

use crate::ensure_stack;

/// Offers the seeker each piece of metadata in a `T`.
///
/// Given `None`, it goes through the types alone, and offers a `None` for each type of metadata that
/// some `T` could hold. That is how [`Seeker::could_find`] knows.
pub type Seek<T> = fn(Option<&mut T>, &mut Seeker<'_>);

pub struct Seeker<'change> {
    sought: TypeId,
    change: &'change mut dyn FnMut(&mut dyn Any),
    has_found: bool,
    /// The answers of `could_find` so far.
    answers: BTreeMap<TypeId, bool>,
    /// While going through types alone: those met so far, and those whose fields are still to do.
    met: BTreeSet<TypeId>,
    pending: Vec<fn(&mut Seeker<'_>)>,
}

impl<'change> Seeker<'change> {
    fn new(sought: TypeId, change: &'change mut dyn FnMut(&mut dyn Any)) -> Self {
        let (answers, met, pending) = Default::default();
        Seeker { sought, change, has_found: false, answers, met, pending }
    }

    /// Calls `change` on each `M` in `tree`. Returns `false` if no tree of that type could hold one.
    pub(crate) fn run<T: ?Sized, M: Any>(
        tree: &mut T,
        seek: Seek<T>,
        mut change: impl FnMut(&mut M),
    ) -> bool {
        let mut change = |any: &mut dyn Any| any.downcast_mut().into_iter().for_each(&mut change);
        let mut seeker = Seeker::new(TypeId::of::<M>(), &mut change);
        seek(Some(tree), &mut seeker);
        seeker.has_found || seeker.could_find(seek)
    }

    #[inline]
    pub(super) fn offer<T: Any>(&mut self, metadata: Option<&mut T>) {
        if TypeId::of::<T>() == self.sought {
            self.has_found = true;
            if let Some(metadata) = metadata {
                (self.change)(metadata);
            }
        }
    }

    /// Goes on to the fields of a struct or an enum: through their values if there is an `owner`, and
    /// otherwise through their types, once for each `T`.
    #[inline]
    pub fn fields<T>(
        &mut self,
        owner: Option<&mut T>,
        values: fn(&mut T, &mut Seeker<'_>),
        types: fn(&mut Seeker<'_>),
    ) {
        match owner {
            Some(owner) => ensure_stack(|| values(owner, self)),
            None if self.met.insert(typeid::of::<T>()) => self.pending.push(types),
            None => {}
        }
    }

    /// Whether `seek` could find what is sought in some `T`. A shared pointer is copied only if so.
    pub fn could_find<T: ?Sized>(&mut self, seek: Seek<T>) -> bool {
        let sought = self.sought;
        *self.answers.entry(typeid::of::<T>()).or_insert_with(|| {
            let mut unused = |_: &mut dyn Any| {};
            let mut scout = Seeker::new(sought, &mut unused);
            seek(None, &mut scout);
            while !scout.has_found
                && let Some(types) = scout.pending.pop()
            {
                types(&mut scout);
            }
            scout.has_found
        })
    }
}

//! The steps of a path, and what the walk is doing at its end.

use alloc::vec::Vec;
use core::ptr;

use crate::__private::Layout;

/// A `NodePath` without its type of `Kind`.
#[derive(Clone, Default)]
pub struct Trail {
    /// Outermost first.
    crumbs: Vec<Crumb>,
    pub(super) activity: Activity,
}

/// A `PathStep`, with the number of its kind.
#[derive(Clone, Copy)]
pub(crate) struct Crumb {
    pub kind: usize,
    pub field: Option<&'static str>,
    pub index: Option<usize>,
    pub list_len: Option<usize>,
}

/// What the walk is doing below the last crumb.
#[derive(Clone, Copy, Default)]
pub(super) enum Activity {
    /// It walks the last crumb's field, so the first list that it meets gives that crumb an index.
    Field,
    /// It runs the `children` hook of this production. The production has no crumb yet, so that the
    /// hook sees the same path as the `pre` and `post` hooks do.
    Children(Identity),
    #[default]
    Other,
}

/// Tells one production of a tree from another.
#[derive(Clone, Copy)]
pub struct Identity {
    kind: usize,
    /// `None` in a transform, which moves its nodes.
    address: Option<usize>,
}

impl Identity {
    #[inline(always)]
    pub fn borrowed<N>(kind: usize, production: &N) -> Self {
        Identity { kind, address: Some(ptr::from_ref(production).addr()) }
    }

    #[inline(always)]
    pub fn owned(kind: usize) -> Self {
        Identity { kind, address: None }
    }

    /// [`borrowed`](Self::borrowed) for a derived type, which has an `id` only if it is listed.
    #[inline(always)]
    pub fn listed<N>(id: Option<usize>, node: &N) -> Option<Self> {
        id.map(|id| Self::borrowed(id, node))
    }

    pub(super) fn kind(self) -> usize {
        self.kind
    }

    fn is(self, other: Self) -> bool {
        self.kind == other.kind && self.address.zip(other.address).is_none_or(|(a, b)| a == b)
    }
}

impl Trail {
    #[inline]
    pub(crate) fn crumbs(&self) -> &[Crumb] {
        &self.crumbs
    }

    #[inline]
    pub(super) fn push(&mut self, kind: usize, field: Option<&'static str>) {
        self.crumbs.push(Crumb { kind, field, index: None, list_len: None });
        self.activity = Activity::Field;
    }

    /// Gives a production its crumb if its `children` hook goes on to anything but the production
    /// itself. `next` is where the walk goes, or `None` if that is the root of a new walk.
    #[inline]
    pub(super) fn descend(&mut self, next: Option<Identity>) {
        match self.activity {
            Activity::Children(own) if !next.is_some_and(|next| next.is(own)) => {
                self.push(own.kind, None);
            }
            _ => self.activity = Activity::Other,
        }
    }

    #[inline]
    pub(super) fn restore(&mut self, length: usize, activity: Activity) {
        self.crumbs.truncate(length);
        self.activity = activity;
    }
}

/// Numbers the items of a list in the last crumb. It holds the next index, or `None` if this is not
/// the outermost list of a field.
pub struct Indices(Option<usize>);

impl Indices {
    #[inline(always)]
    pub fn start(
        trail: Option<&mut Trail>,
        layout: Layout,
        length: impl FnOnce() -> usize,
    ) -> Self {
        if let Some(Trail { crumbs, activity: Activity::Field }) = trail
            && layout.is_indexed()
            && let Some(Crumb { list_len: unset @ None, .. }) = crumbs.last_mut()
        {
            *unset = Some(length());
            return Indices(Some(0));
        }
        Indices(None)
    }

    #[inline(always)]
    pub fn next(&mut self, trail: Option<&mut Trail>) {
        if let Some(crumb) = self.crumb(trail) {
            crumb.index = self.0;
            self.0 = self.0.map(|index| index + 1);
        }
    }

    #[inline(always)]
    pub fn end(self, trail: Option<&mut Trail>) {
        if let Some(crumb) = self.crumb(trail) {
            (crumb.index, crumb.list_len) = (None, None);
        }
    }

    #[inline(always)]
    fn crumb<'trail>(&self, trail: Option<&'trail mut Trail>) -> Option<&'trail mut Crumb> {
        self.0.and(trail)?.crumbs.last_mut()
    }
}

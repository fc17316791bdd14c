//! Where an observer is in the tree.

use core::cell::Cell;
use core::{fmt, iter};

use crate::__private::{Handle, Place};

/// The surroundings of the node that a hook of `Observe` is given.
///
/// A grammar with `api(observe)` has an alias of this type, `At<'_, 'ast>`, in which `R` is its
/// `NodeRef<'ast>`. Only productions count as ancestors: the hooks of an `Expr` and of the `Add` in
/// it see the same parent.
pub struct At<'walk, R> {
    place: &'walk Place<'walk, R>,
    skips: Cell<bool>,
}

/// A production above the current node, and the way down from it.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Ancestor<R> {
    /// The production, as a `NodeRef`.
    pub node: R,
    /// The field of `node` that leads to the current node.
    pub field: &'static str,
    /// The position taken in that field, if it is a list or a map.
    pub index: Option<usize>,
}

impl<'walk, R> At<'walk, R> {
    #[inline(always)]
    pub(crate) fn new(place: &'walk Place<'walk, R>) -> Self {
        At { place, skips: Cell::new(false) }
    }

    #[inline(always)]
    pub(crate) fn skips(&self) -> bool {
        self.skips.get()
    }

    /// In a `pre` hook, keeps this pass out of everything below the node. The node's `post` hook
    /// still runs, and other passes go on.
    ///
    /// A production is below its choice, so calling this in `pre_expr` also skips `pre_add` and
    /// `post_add`.
    #[inline]
    pub fn skip_children(&self) {
        self.skips.set(true);
    }
}

impl<'ast, R: Handle<'ast>> At<'_, R> {
    /// The production that holds the node; `None` at the root.
    #[inline]
    pub fn parent(&self) -> Option<R> {
        self.ancestors().next()
    }

    /// The parent, its parent, and so on to the root.
    #[inline]
    pub fn ancestors(&self) -> impl Iterator<Item = R> {
        self.places().map(|(node, _)| node)
    }

    /// The field of the parent that the node stands in; `None` at the root.
    #[inline]
    pub fn field(&self) -> Option<&'static str> {
        Some(self.path().next()?.field)
    }

    /// The node's position in that field, if the field is a list or a map.
    #[inline]
    pub fn index(&self) -> Option<usize> {
        self.place.index()
    }

    /// The ancestors, innermost first, each with the field and the index that lead here.
    #[inline]
    pub fn path(&self) -> impl Iterator<Item = Ancestor<R>> {
        self.places().map(|(node, place)| Ancestor {
            node,
            field: node.names().1[place.field],
            index: place.index(),
        })
    }

    /// Each ancestor, innermost first, with the place in it that leads to the current node.
    #[inline]
    fn places(&self) -> impl Iterator<Item = (R, &Place<'_, R>)> {
        let mut place = self.place;
        iter::from_fn(move || {
            let (parent, above) = place.parent?;
            Some((parent, core::mem::replace(&mut place, above)))
        })
    }
}

/// Says where the walk is, and leaves the tree out.
impl<'ast, R: Handle<'ast>> fmt::Debug for At<'_, R> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("At")
            .field("parent", &self.parent().map(R::node_kind))
            .field("field", &self.field())
            .field("index", &self.index())
            .finish()
    }
}

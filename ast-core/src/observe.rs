//! Starting a walk that several passes share.

use crate::__private::in_place::Read;
use crate::__private::roots::{Reflects, Rooted, Roots, Whole};
use crate::__private::{Audience, Handle, Passes, Watch, Watching, guarded};

/// Starts observers on a node, or on anything else that a field can be. A grammar with
/// `api(observe)` brings it into scope.
///
/// The type parameters are always inferred.
#[diagnostic::on_unimplemented(message = "`{Self}` is neither a node nor a container of nodes")]
pub trait Observable<Via>: Roots<Via> {
    /// Walks the tree once for all of `passes`, as in
    /// `tree.observe(&mut (&mut lints, &mut counter))`.
    ///
    /// A pass is an implementation of the grammar's `Observe`. Passes can be grouped in tuples of
    /// up to twelve, arrays, slices and `Vec`s, and held by `&mut` or in a `Box`, nested in any
    /// way.
    ///
    /// At each node the passes run in the order given. Each sees what it would see alone. A list of
    /// `dyn` passes calls one that has `#[prune]` only for its own hooks.
    #[inline]
    fn observe<'this, 'ast, 'passes, R, P, Shape>(&'this self, passes: &'passes mut P)
    where
        Self::Grammar: Reflects<'ast, R>,
        R: Handle<'ast>,
        P: Passes<'passes, R, Shape> + ?Sized,
        Whole<Self, Via>: for<'walk> Read<'this, Self, Watching, Watch<'walk, R, P::Listeners>, ()>,
    {
        Self::Grammar::check();
        let mut audience = Audience::new(passes.listeners());
        let mut watch = Watch::at_root(&mut audience);
        guarded(Whole::<Self, Via>::READ, self, &mut watch);
    }
}

impl<Via, T: Roots<Via> + ?Sized> Observable<Via> for T {}

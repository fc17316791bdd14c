//! What a walk with observers keeps: where it is, and which passes still listen.

use crate::__private::{Driver, Graph};
use crate::reflect::At;

/// The key of a walk whose pass is a [`Watch`].
pub struct Watching;

/// Where a node stands in its parent. Each place lives in the stack frame that walks the parent,
/// and points to the parent's own place, so keeping the path to the root allocates nothing.
pub struct Place<'walk, R> {
    pub(crate) parent: Option<(R, &'walk Place<'walk, R>)>,
    /// The position of the field among the parent's fields.
    pub(crate) field: usize,
    /// The index in the field's list plus one, or zero outside a list. An `Option<usize>` would
    /// take two words.
    index: usize,
}

impl<R> Place<'_, R> {
    #[inline(always)]
    pub(crate) fn index(&self) -> Option<usize> {
        self.index.checked_sub(1)
    }
}

/// One `Observe` pass, and whether it *listens*: it does not while the walk is below a node at
/// which it called `skip_children`.
pub struct Listener<'passes, O: ?Sized> {
    pub(super) pass: &'passes mut O,
    /// The `Audience::level` at which the pass skipped, or zero while it listens.
    pub(super) skipped: usize,
}

/// A [`Listener`], or pairs and lists of them.
pub trait Listeners {
    /// `false` for a single pass, which never has to be asked whether it listens: when it skips,
    /// the whole walk does.
    const ARE_SEVERAL: bool = true;
    /// Whether some pass is a `dyn`, so that two values of this type may differ in their hooks.
    const HAS_DYN: bool;

    fn any_listens(&self) -> bool;

    /// Makes the passes that skipped at `level` listen again.
    fn resume(&mut self, level: usize);
}

impl<O: ?Sized> Listeners for Listener<'_, O> {
    const ARE_SEVERAL: bool = false;
    const HAS_DYN: bool = size_of::<&O>() > size_of::<&()>();

    #[inline]
    fn any_listens(&self) -> bool {
        self.skipped == 0
    }

    #[inline]
    fn resume(&mut self, level: usize) {
        if self.skipped == level {
            self.skipped = 0;
        }
    }
}

impl<A: Listeners, B: Listeners> Listeners for (A, B) {
    const HAS_DYN: bool = A::HAS_DYN || B::HAS_DYN;

    #[inline]
    fn any_listens(&self) -> bool {
        self.0.any_listens() || self.1.any_listens()
    }

    #[inline]
    fn resume(&mut self, level: usize) {
        self.0.resume(level);
        self.1.resume(level);
    }
}

/// The `pre` or the `post` hook of a node, or of an entry of `hooks(..)` or `roles(..)`.
#[derive(Clone, Copy)]
pub struct HookId {
    id: usize,
    is_pre: bool,
}

impl HookId {
    #[inline(always)]
    pub(super) fn index(self) -> usize {
        2 * self.id + usize::from(self.is_pre)
    }

    /// Whether this is one of the hooks that `#[prune]` found. `pre` and `post` name their nodes, and
    /// are `None` if `enter_node` or `leave_node` sees every node.
    #[must_use]
    pub fn is_among(self, graph: Graph, pre: Option<&[&str]>, post: Option<&[&str]>) -> bool {
        let names = if self.is_pre { pre } else { post };
        names.is_none_or(|names| names.iter().any(|name| graph.id_of(name) == Some(self.id)))
    }
}

/// What the passes share while their `pre` hooks, or their `post` hooks, run on one node.
pub struct Round<'walk, R> {
    place: &'walk Place<'walk, R>,
    level: usize,
    pub hook: HookId,
    are_several: bool,
    has_skips: bool,
}

impl<O: ?Sized> Listener<'_, O> {
    /// Calls `hook` on `item` if this pass listens, and notes whether it asks to skip. The last
    /// argument of `hook` is `true` to run the `pre` hook, and `false` to run the `post` hook.
    #[inline(always)]
    pub fn hear<T, R>(
        &mut self,
        item: T,
        round: &mut Round<'_, R>,
        hook: impl FnOnce(T, &mut O, &At<'_, R>, bool),
    ) {
        if !round.are_several || self.skipped == 0 {
            let at = At::new(round.place);
            hook(item, self.pass, &at, round.hook.is_pre);
            if round.hook.is_pre && at.skips() {
                (self.skipped, round.has_skips) = (round.level, true);
            }
        }
    }

    #[inline]
    #[must_use]
    pub fn pass(&self) -> &O {
        self.pass
    }

    /// Whether this pass listens, and `#[prune]` found a hook at or under `id`.
    #[inline(always)]
    pub fn enters(&self, id: usize, are_several: bool, enters: fn(&O, usize) -> bool) -> bool {
        enters(self.pass, id) && (!are_several || self.skipped == 0)
    }
}

/// All the passes of one `observe` call.
pub struct Audience<L> {
    listeners: L,
    /// One more than the number of nodes above at which some pass skipped. A pass that skips notes
    /// the level, and listens again when the walk is back at it. The depth would serve too, but
    /// would have to be updated at every node.
    level: usize,
}

impl<L> Audience<L> {
    pub(crate) fn new(listeners: L) -> Self {
        Audience { listeners, level: 1 }
    }
}

/// The one pass that the generated walk sees: all the user's passes, and the current place. `R` is
/// the grammar's `NodeRef`.
pub struct Watch<'walk, R, L> {
    audience: &'walk mut Audience<L>,
    place: Place<'walk, R>,
}

impl<'walk, R, L: Listeners> Watch<'walk, R, L> {
    pub(crate) fn at_root(audience: &'walk mut Audience<L>) -> Self {
        Watch { audience, place: Place { parent: None, field: 0, index: 0 } }
    }

    /// The watch with which to walk the fields of `parent`, the node at the current place.
    #[inline(always)]
    pub fn below(&mut self, parent: R) -> Watch<'_, R, L> {
        let place = Place { parent: Some((parent, &self.place)), field: 0, index: 0 };
        Watch { audience: self.audience, place }
    }

    /// Runs the `pre` hooks, and says whether any pass skips.
    #[inline(always)]
    pub fn open<T>(&mut self, item: T, id: usize, hear: fn(&mut L, T, &mut Round<'_, R>)) -> bool {
        let has_skips = self.round(item, hear, HookId { id, is_pre: true });
        if has_skips {
            self.audience.level += 1;
        }
        has_skips
    }

    /// Whether any pass still wants the children, given what [`open`](Self::open) returned.
    #[inline(always)]
    pub fn descends(&self, has_skips: bool) -> bool {
        !has_skips || self.audience.listeners.any_listens()
    }

    /// Runs the `post` hooks, also of the passes that skipped in [`open`](Self::open).
    #[inline(always)]
    pub fn close<T>(
        &mut self,
        item: T,
        id: usize,
        hear: fn(&mut L, T, &mut Round<'_, R>),
        has_skips: bool,
    ) {
        if has_skips {
            self.audience.level -= 1;
            self.audience.listeners.resume(self.audience.level);
        }
        self.round(item, hear, HookId { id, is_pre: false });
    }

    #[inline(always)]
    fn round<T>(&mut self, item: T, hear: fn(&mut L, T, &mut Round<'_, R>), hook: HookId) -> bool {
        let (place, level, are_several) = (&self.place, self.audience.level, L::ARE_SEVERAL);
        let mut round = Round { place, level, hook, are_several, has_skips: false };
        hear(&mut self.audience.listeners, item, &mut round);
        round.has_skips
    }
}

/// Implemented by a grammar's `NodeRef`, to ask whether any of the passes `L` listens and has a
/// hook at or under the node `id`.
pub trait Asks<L> {
    fn enters(listeners: &L, id: usize, are_several: bool) -> bool;
}

impl<R: Asks<L>, L: Listeners> Driver<Watch<'_, R, L>, ()> for Watching {
    const PROCEED: () = ();

    #[inline(always)]
    fn stops((): &()) -> bool {
        false
    }

    #[inline(always)]
    fn enters(watch: &Watch<'_, R, L>, id: usize) -> bool {
        R::enters(&watch.audience.listeners, id, L::ARE_SEVERAL)
    }

    #[inline(always)]
    fn at_field(watch: &mut Watch<'_, R, L>, position: usize) {
        (watch.place.field, watch.place.index) = (position, 0);
    }

    #[inline(always)]
    fn counts(watch: &Watch<'_, R, L>) -> bool {
        watch.place.index == 0
    }

    #[inline(always)]
    fn at_index(watch: &mut Watch<'_, R, L>, index: Option<usize>) {
        watch.place.index = index.map_or(0, |index| index + 1);
    }
}

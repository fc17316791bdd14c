//! Hashing content, so that what `content_eq` finds equal hashes equally.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;
use core::cell::{Cell, RefCell};
use core::hash::{Hash, Hasher};
use core::{mem, ptr};

use super::equality::by_user;
use super::repeats::{HashLog, Logged};
use crate::__private::Value;
use crate::Container;

/// Generated for each node of a grammar with `api(content_hash)`. `ByContent` calls it.
#[diagnostic::on_unimplemented(
    message = "the content of `{Self}` cannot be hashed",
    note = "`ByContent` and `repeats` need a node of a grammar with `content_hash` in `api(..)`"
)]
#[doc(hidden)]
pub trait ContentHash {
    /// The node's type: `N` for both `N` and `&N`.
    type Node;

    fn node(&self) -> &Self::Node;

    fn hash_content<H: Hasher>(&self, state: &mut Digest<H>);
}

impl<N: ContentHash> ContentHash for &N {
    type Node = N::Node;

    #[inline]
    fn node(&self) -> &N::Node {
        N::node(self)
    }

    #[inline]
    fn hash_content<H: Hasher>(&self, state: &mut Digest<H>) {
        N::hash_content(self, state);
    }
}

/// Implemented by a slot, to hash the content of a field of type `T`.
pub trait Hashes<T: ?Sized> {
    fn hash_content<H: Hasher>(field: &T, state: &mut Digest<H>);
}

/// The hasher that content is written to.
///
/// It normally forwards to the user's hasher, `whole`. But two equal `HashMap`s may yield their
/// items in different orders. So each item of an unordered container is written to a fresh hasher,
/// `item`, and only the sum of those hashes goes on to `whole`.
#[allow(deprecated, reason = "`core` has no other hasher")]
pub struct Digest<H> {
    whole: H,
    item: Option<core::hash::SipHasher>,
    /// Set for `repeats`, which wants the hash of every subtree.
    log: Option<HashLog>,
}

impl<H> Digest<H> {
    pub(crate) fn new(whole: H) -> Self {
        Digest { whole, item: None, log: None }
    }
}

#[allow(deprecated, reason = "`core` has no other hasher")]
impl Digest<core::hash::SipHasher> {
    pub(super) fn logging(log: HashLog) -> Self {
        Digest { log: Some(log), ..Digest::new(Default::default()) }
    }
}

impl<H: Hasher> Digest<H> {
    /// Whether the hashing of `node` has to start again through [`log`](Self::log). Each node asks
    /// this first.
    #[inline]
    pub fn logs<N>(&mut self, _node: &N) -> bool {
        self.log
            .as_mut()
            .is_some_and(|log| log.sought == typeid::of::<N>() && !mem::take(&mut log.is_open))
    }

    /// Runs `hash` on a hasher of the node's own. The result is logged, and goes into its parent's hash.
    pub fn log<N>(&mut self, node: &N, hash: fn(&N, &mut Self)) {
        let entry = self.logged().len();
        self.logged().push(Logged { address: ptr::from_ref(node).addr(), hash: 0, descendants: 0 });
        self.log.iter_mut().for_each(|log| log.is_open = true);
        let outer = self.item.replace(Default::default());
        hash(node, self);
        let (hash, descendants) = (self.finish(), self.logged().len() - entry - 1);
        self.item = outer;
        self.logged()[entry] = Logged { hash, descendants, ..self.logged()[entry] };
        self.write_u64(hash);
    }

    pub(super) fn logged(&mut self) -> &mut Vec<Logged> {
        &mut self.log.as_mut().expect("only `repeats` logs").entries
    }
}

impl<H: Hasher> Hasher for Digest<H> {
    fn finish(&self) -> u64 {
        self.item.as_ref().map_or_else(|| self.whole.finish(), Hasher::finish)
    }

    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        match &mut self.item {
            Some(item) => item.write(bytes),
            None => self.whole.write(bytes),
        }
    }
}

/// Hashes each of the items with `hash`. Pass `Container::IS_ORDERED` for `is_ordered`, and for a
/// [`Keyed`], zip the items with its keys.
#[inline]
pub fn hash_items<T, H: Hasher>(
    items: impl IntoIterator<Item = T>,
    is_ordered: bool,
    state: &mut Digest<H>,
    mut hash: impl FnMut(T, &mut Digest<H>),
) {
    // If the items are ordered, their number. If not, the sum of their hashes, which is the same in
    // any order.
    let mut summary = 0u64;
    for item in items {
        if is_ordered {
            hash(item, state);
            summary += 1;
        } else {
            let outer = state.item.replace(Default::default());
            hash(item, state);
            summary = summary.wrapping_add(state.finish());
            state.item = outer;
        }
    }
    state.write_u64(summary);
}

/// A map. Its `eq_by` compares the keys as well as the items, so the keys are hashed too.
pub trait Keyed: Container {
    type Key;

    /// The key of each item, in the order of the items.
    fn keys(&self) -> impl Iterator<Item = &Self::Key>;
}

macro_rules! map {
    ([$($generics:tt)*] $map:ty) => {
        impl<$($generics)*> Keyed for $map where Self: Container {
            type Key = K;

            fn keys(&self) -> impl Iterator<Item = &K> {
                <$map>::keys(self)
            }
        }
    };
}
map!([K, T] BTreeMap<K, T>);
#[cfg(feature = "std")]
map!([K, T, S] std::collections::HashMap<K, T, S>);
#[cfg(feature = "indexmap")]
map!([K, T, S] indexmap::IndexMap<K, T, S>);

/// A value that can be hashed as `content_eq` compares it. `Via` is always inferred.
#[diagnostic::on_unimplemented(
    message = "`content_hash` cannot hash a `{Self}`",
    label = "`{Self}` does not implement `Hash`",
    note = "implement `Hash` for it, so that it agrees with its `==`, or mark the field `#[ast(meta)]`"
)]
pub trait Hashable<Via> {
    fn hash_into<H: Hasher>(&self, state: &mut Digest<H>);
}

/// The `Via` of [`Hashable`] for a type that implements `Hash`.
pub struct ByHash;
/// The `Via` of [`Hashable`] for the types of std that have `==` but no `Hash`, such as `f64` and
/// `HashSet`.
pub struct ByContents;

#[diagnostic::do_not_recommend]
impl<T: Hash + ?Sized> Hashable<ByHash> for T {
    #[inline]
    fn hash_into<H: Hasher>(&self, state: &mut Digest<H>) {
        self.hash(state);
    }
}

macro_rules! by_contents {
    ($([$($generics:tt)*] $ty:ty, |$this:ident, $state:ident| $body:expr;)*) => {$(
        #[diagnostic::do_not_recommend]
        impl<$($generics)*> Hashable<ByContents> for $ty {
            #[inline]
            fn hash_into<H: Hasher>(&self, $state: &mut Digest<H>) {
                let $this = self;
                $body;
            }
        }
    )*};
}
by_contents! {
    [] f32, |float, state| float.to_bits().hash(state);
    [] f64, |float, state| float.to_bits().hash(state);
    [T: Copy + Hash] Cell<T>, |cell, state| cell.get().hash(state);
    [T: Hash] RefCell<T>, |cell, state| cell.borrow().hash(state);
}
#[cfg(feature = "std")]
by_contents! {
    [T: Hash, S] std::collections::HashSet<T, S>, |set, state| hash_items(set, false, state, Hash::hash);
}

#[inline]
pub fn hash_value<T: Hashable<Via> + ?Sized, Via, H: Hasher>(value: &T, state: &mut Digest<H>) {
    value.hash_into(state);
}

/// Compiles only if `T` can be hashed. Generated code calls it once for each type of value.
pub fn is_hashable<T: Hashable<Via> + ?Sized, Via>() {}

/// A probe that hashes a value if it can. A type that cannot be hashed is reported once, by
/// [`is_hashable`]. The fallback, [`LacksHash`], keeps each field of that type from reporting it
/// again.
pub struct Hashed<'a, T: ?Sized>(pub &'a T);

pub trait CanHash<Via> {
    fn hash_if_able<H: Hasher>(self, state: &mut Digest<H>);
}

impl<T: Hashable<Via> + ?Sized, Via> CanHash<Via> for Hashed<'_, T> {
    #[inline]
    fn hash_if_able<H: Hasher>(self, state: &mut Digest<H>) {
        self.0.hash_into(state);
    }
}

pub trait LacksHash {
    fn hash_if_able<H: Hasher>(&self, _: &mut Digest<H>) {}
}

impl<T: ?Sized> LacksHash for Hashed<'_, T> {}

/// `Hash` under another name, for the error that a node with its own `==` gets if it has no `Hash`
/// to match.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has a `PartialEq` of its own, so `content_hash` needs its own `Hash`",
    label = "`{Self}` does not implement `Hash`",
    note = "implement `Hash` for it, so that it agrees with its `==`"
)]
pub trait OwnHash: Hash {}

#[diagnostic::do_not_recommend]
impl<T: Hash> OwnHash for T {}

impl<T: PartialEq> Value<'_, T> {
    /// Hashes a node or a wrapper with the user's `Hash`, and returns `true`. A type that is
    /// compared by the user's `==` has to be hashed so, or the two could disagree.
    #[inline]
    pub fn by_own_hash<H: Hasher>(self, state: &mut H) -> bool
    where
        T: OwnHash,
    {
        // The user's `Hash` may call `ByContent`, which wraps the hasher in another `Digest`.
        // Without `dyn`, rustc would instantiate `Digest<Digest<..>>` without end.
        self.0.hash(&mut (state as &mut dyn Hasher));
        true
    }
}

/// Runs `own`, which hashes `node` with the user's `Hash`. Returns `false` if the caller has to
/// hash the fields instead, as when the user's `Hash` for this very node has called `ByContent`.
/// See [`by_user`].
#[inline]
pub fn hash_by_user<N, H: Hasher>(
    id: usize,
    node: &N,
    state: &mut Digest<H>,
    own: impl FnOnce(&mut Digest<H>) -> bool,
) -> bool {
    // With `id` rather than `!id`, `by_user` would mistake this for comparing the node with itself.
    by_user(!id, node, node, || Some(own(state))) == Some(true)
}

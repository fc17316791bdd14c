//! Hashing content, so that what `content_eq` finds equal hashes equally.

use core::hash::{Hash, Hasher};

use crate::__private::Layout;
use crate::raw::float_bits;

#[diagnostic::on_unimplemented(
    message = "the content of `{Self}` cannot be hashed",
    note = "`ByContent` takes a node or a `&` to one, of a grammar with `content_hash` in `api(..)`"
)]
#[doc(hidden)]
pub trait ContentHash {
    /// The node itself, also if `Self` is a reference.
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

/// A slot, which hashes a field of its type.
pub trait Hashes<T: ?Sized> {
    fn hash_content<H: Hasher>(field: &T, state: &mut Digest<H>);
}

/// The user's hasher, for which another stands in during an item whose position does not count.
#[allow(deprecated, reason = "`core` has no other hasher")]
pub struct Digest<H> {
    whole: H,
    item: Option<core::hash::SipHasher>,
}

impl<H> Digest<H> {
    pub(crate) fn new(whole: H) -> Self {
        Digest { whole, item: None }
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

/// A map's `eq_by` ignores the order of its items, and that of a user's container may.
#[inline]
pub fn hash_items<T, H: Hasher>(
    items: impl Iterator<Item = T>,
    layout: Layout,
    is_standard: bool,
    state: &mut Digest<H>,
    hash: impl Fn(T, &mut Digest<H>),
) {
    let is_ordered = !layout.is_indexed() || is_standard && layout == Layout::List;
    // The number of items, or else the sum of their hashes.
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

/// A value whose type the macro cannot see. The inherent method wins where there is a `Hash`.
pub struct Hashed<'a, T: ?Sized>(pub &'a T);

impl<T: Hash + ?Sized> Hashed<'_, T> {
    #[inline]
    pub fn hash_value<H: Hasher>(self, state: &mut H) {
        self.0.hash(state);
    }
}

pub trait LacksHash {
    fn hash_value<H: Hasher>(self, state: &mut H);
}

impl<T: ?Sized> LacksHash for Hashed<'_, T> {
    #[inline]
    fn hash_value<H: Hasher>(self, state: &mut H) {
        float_bits(self.0).hash(state);
    }
}

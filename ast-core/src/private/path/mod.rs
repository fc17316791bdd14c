//! Keeps a pass's `NodePath` up to date, for `api(path)`.
//!
//! Generated code opens a [`Scope`] around each field and each `children` hook, and numbers the items
//! of a list with [`Indices`]. Each of those asks the pass for its [`Trail`]. A pass without a path
//! answers with a constant `None`, and the optimiser then removes all of this.

mod scope;
mod trail;

use alloc::boxed::Box;

pub use self::scope::{Scope, at_node, at_root, call_children, in_children, in_field};
pub(crate) use self::trail::Crumb;
pub use self::trail::{Identity, Indices, Trail};
pub use crate::NodePath;

/// Implemented by a grammar's `Kind`, so that a [`Trail`] can hold numbers and need not be generic.
/// rustc shows its name if a grammar lacks it.
pub trait HasPathInItsApi: Copy + 'static {
    const ALL: &'static [Self];
}

/// Implemented by each node.
pub trait Identified {
    /// The production that this node is or holds.
    fn identity(&self) -> Identity;
}

impl<N: Identified> Identified for Box<N> {
    #[inline(always)]
    fn identity(&self) -> Identity {
        N::identity(self)
    }
}

/// The `owner` of a field in a transform.
#[inline(always)]
pub fn owned(kind: usize) -> Option<Identity> {
    Some(Identity::owned(kind))
}

/// The trail inside what `tracked_path` returned.
#[inline(always)]
pub fn trail<K>(path: Option<&mut NodePath<K>>) -> Option<&mut Trail> {
    path.map(|path| &mut path.trail)
}

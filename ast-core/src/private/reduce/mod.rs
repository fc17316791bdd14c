//! Shrinks a tree while a test passes, for `reduce_while`.
//!
//! Generated code has a [`Reduce`] function for each type, which goes on to its fields with
//! [`Site::enter`]. The edits are here: `cut.rs` deletes runs of a list, and `promote.rs` replaces a
//! node by a descendant.

mod cut;
mod promote;
mod site;

pub use core::option::Option::{self, None, Some};

pub use self::cut::AnyList;
pub(crate) use self::cut::{by_collecting, by_copying, runs};
pub use self::promote::{Copied, Promotes, Survey, copy, nth, promote, survey};
pub(crate) use self::site::reduce_root;
pub use self::site::{Reduce, Site};
pub use super::layers::{ITEMS, Layer, TARGET, reduce_inside};

/// The fallbacks of the probes.
pub mod fallbacks {
    pub use super::cut::NoList as _;
    pub use crate::__private::layers::NoLayer as _;
}

/// Implemented by the nodes and wrappers of the module `G`, on which a reduction may start.
#[diagnostic::on_unimplemented(
    message = "`reduce_while` cannot start on `{Self}`",
    note = "`#[grammar(api(..))]` has to include `reduce`"
)]
pub trait Shrinks<G> {
    const REDUCE: Reduce<Self>;
}

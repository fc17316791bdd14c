//! Finds the metadata of one type, for `for_each_meta`.
//!
//! Generated code has a [`Seek`] function for each type that may lead to metadata. It hands a type's
//! fields to [`Seeker::fields`], goes through containers and tuples with [`Layer`], and offers each
//! piece of metadata to the [`Seeker`], which knows the type that is sought.

mod layers;
mod seeker;

pub use core::clone::Clone;
pub use core::option::Option::{self, None, Some};

pub use self::layers::{ITEMS, Layer, Piece, TARGET, seek_inside};
pub use self::seeker::{Seek, Seeker};

/// The fallbacks of the probes.
pub mod fallbacks {
    pub use super::layers::{NoLayer as _, NoPiece as _};
}

/// Implemented by the nodes and wrappers of the module `G`, on which a search for metadata may start.
#[diagnostic::on_unimplemented(
    message = "`for_each_meta` cannot start on `{Self}`",
    note = "`#[grammar(api(..))]` has to include `reflect_mut`"
)]
pub trait Annotated<G> {
    const SEEK: Seek<Self>;
}

//! The runtime's `unsafe`. Each file keeps its invariant behind private fields or concrete types,
//! so no caller can break it. `docs/architecture.md` gives the cost of each safe alternative.

mod floats;
mod list_edit;
mod slices;
mod subtree;

pub use self::floats::float_bits;
pub use self::list_edit::ListEdit;
pub use self::slices::SharedSlice;
pub use self::subtree::Subtree;

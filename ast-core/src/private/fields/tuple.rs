//! A production's fields as a tuple, over which patterns and reflection are written once.

/// `F` is a tuple of references, and `Categories` one of the markers below. More than twelve fields are
/// grouped in further tuples. Neither is an associated type, since a field's type may be more
/// private than its node.
#[doc(hidden)]
pub trait Fields<'a, F, Categories> {
    fn fields(&'a self) -> F;
}

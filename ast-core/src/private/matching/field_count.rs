//! Refuses a tuple pattern that leaves out a field of a production, as `Let(name, body)` does for
//! `Let(String, Expr, Expr)`. rustc's own check would demand the metadata too.
//!
//! A count is a type: `()` is none, `((),)` is one, and so on.

use super::coverage::{Cases, Production};

/// The count `Self` is not below the count `Required` of the production `N`.
#[diagnostic::on_unimplemented(
    message = "this pattern leaves out a field of `{N}`",
    label = "write `_` for each field that is not metadata, or end with `..`"
)]
pub trait AtLeast<Required, N> {}

#[diagnostic::do_not_recommend]
impl<Listed, N> AtLeast<(), N> for Listed {}

#[diagnostic::do_not_recommend]
impl<Listed: AtLeast<Required, N>, Required, N> AtLeast<(Required,), N> for (Listed,) {}

/// A probe for whether `N` is a production. The fallback is [`Uncounted`].
pub struct FieldCount<'a, N>(pub &'a N);

impl<N: Cases<Members = Production<Required>>, Required> FieldCount<'_, N> {
    pub fn __require<Listed: AtLeast<Required, N>>(self, _: Listed) {}
}

pub trait Uncounted: Sized {
    fn __require<Listed>(self, _: Listed) {}
}

impl<N> Uncounted for FieldCount<'_, N> {}

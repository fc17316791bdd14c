//! The link from `Node::fold` to a grammar's `Fold` trait.

/// Generated for each node of the grammar `G`, to fold it with `F`, an implementation of that
/// grammar's `Fold`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be folded",
    note = "`Fold` is generated on request: add `fold` to `#[grammar(api(..))]`"
)]
#[doc(hidden)]
pub trait Folds<'ast, G, F> {
    type Output;

    fn fold_node(&'ast self, folder: &mut F) -> Self::Output;
}

//! Patterns as values, for [`Node::matches`](crate::Node::matches) and
//! [`Queryable::find_matches`](crate::Queryable::find_matches).
//!
//! A grammar's `pat` module has a function for each production, and re-exports the combinators
//! here. A production of the same name hides a combinator there, but not here.

mod capture;
mod combinators;
mod lists;
mod values;

pub use self::capture::Capture;
pub use self::combinators::{both, either, not, when};
pub use self::lists::{GAP, Gap, contains, each, list, none, some};
pub(crate) use self::values::through_custom;
pub use self::values::{WILDCARD, Wildcard};
use crate::__private::OnNode;

/// A pattern that can be tested against a `T` in a tree that lives for `'t`.
///
/// Return `impl Pattern<'t, Expr>` from a function to name a pattern. `M` tells values from nodes;
/// generated code chooses it for each field. The trait is not for users to implement: use [`when`].
#[diagnostic::on_unimplemented(
    message = "this pattern can never match `{T}`",
    label = "not a pattern for `{T}`",
    note = "write `WILDCARD`, a value of the field's type, a `pat::*` that can stand there, a reference to a node, or `&capture`",
    note = "for an `Option`, wrap it in `pat::some`; for a list, in `pat::list`, `pat::contains` or `pat::each`"
)]
pub trait Pattern<'t, T, M = OnNode> {
    /// Whether a match can fill a capture. If not, it cannot match in more than one way.
    #[doc(hidden)]
    const CAPTURES: bool = false;

    #[doc(hidden)]
    const IS_GAP: bool = false;

    /// Tries each way to match until `rest` accepts one. On failure, captures are as they were.
    #[doc(hidden)]
    fn test(&self, target: &'t T, rest: &mut impl FnMut() -> bool) -> bool;

    #[doc(hidden)]
    #[inline]
    fn clear(&self) {}
}

/// Whether `pattern` matches, given the captures so far, without capturing more.
#[inline]
fn would_match<'t, T, M, P: Pattern<'t, T, M>>(pattern: &P, target: &'t T) -> bool {
    let mut matched = false;
    pattern.test(target, &mut || {
        matched = true;
        !P::CAPTURES
    });
    matched
}

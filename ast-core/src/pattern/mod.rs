//! Patterns as values, for [`Node::matches`](crate::Node::matches) and
//! [`Queryable::find_matches`](crate::Queryable::find_matches).
//!
//! A grammar's `pat` module has a function for each production, and re-exports the combinators of
//! this module. If the grammar has a production called `Not`, then `pat::not` is that production's
//! pattern, and the combinator is still `ast_core::pattern::not`.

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
/// To give a pattern a name, return `impl Pattern<'t, Expr>` from a function. Leave `M` at its
/// default: generated code uses it to tell fields of values from fields of nodes. Do not implement
/// this trait; for a test of your own, use [`when`].
#[diagnostic::on_unimplemented(
    message = "this pattern can never match `{T}`",
    label = "not a pattern for `{T}`",
    note = "write `WILDCARD`, a value of the field's type, a `pat::*` that can stand there, a reference to a node, or `&capture`",
    note = "for an `Option`, wrap it in `pat::some`; for a list, in `pat::list`, `pat::contains` or `pat::each`"
)]
pub trait Pattern<'t, T, M = OnNode> {
    /// Whether a match can fill a capture. If it cannot, all ways to match have the same effect, so
    /// only the first has to be tried.
    #[doc(hidden)]
    const CAPTURES: bool = false;

    /// Whether this is [`GAP`], which a `list` pattern treats specially.
    #[doc(hidden)]
    const IS_GAP: bool = false;

    /// Matches `target`, and then calls `rest` to match the remainder of the enclosing pattern. If
    /// `rest` fails, tries the next way to match, since that may capture something else. Returns
    /// `false` if no way is left, with the captures as they were before.
    #[doc(hidden)]
    fn test(&self, target: &'t T, rest: &mut impl FnMut() -> bool) -> bool;

    /// Empties every capture in the pattern.
    #[doc(hidden)]
    #[inline]
    fn clear(&self) {}
}

/// Whether `pattern` matches, given the captures so far, without capturing more. If the pattern has
/// captures, `rest` reports failure after noting the match, which makes the pattern undo them.
#[inline]
fn would_match<'t, T, M, P: Pattern<'t, T, M>>(pattern: &P, target: &'t T) -> bool {
    let mut matched = false;
    pattern.test(target, &mut || {
        matched = true;
        !P::CAPTURES
    });
    matched
}

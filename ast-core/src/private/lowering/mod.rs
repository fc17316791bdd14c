//! What the default methods of a `#[lowering]` trait call.
//!
//! The macro writes a method for each node. The parts that are alike for all nodes are here, so that
//! users compile less: `each` and `spliced` lower a list, and `Kept` moves a value across. `owned`
//! and `borrowed` take apart the containers that `lowered(x)` is given.

pub(super) mod borrowed;
pub(super) mod carried_values;
pub(super) mod lists;
mod optional;
pub(super) mod owned;

use core::convert::Infallible;

/// Unwraps the result of `each` or `spliced` in a lowering without `type Error`.
#[inline(always)]
pub fn infallible<T>(result: Result<T, Infallible>) -> T {
    let Ok(value) = result;
    value
}

/// The body of the `_` arm that a match on a `#[non_exhaustive]` enum needs. It never runs.
#[cold]
pub fn unlisted() -> ! {
    unreachable!("a lowering is compiled with its grammar, and knows every variant")
}

/// The default of a method for a node that no tree should hold, such as one in `unreachable(..)`.
#[cold]
#[track_caller]
pub fn never_lowered(message: &str) -> ! {
    panic!("{message}")
}

//! What the default methods of a `#[lowering]` trait call.
//!
//! The macro writes a method for each node. The parts that are alike for all nodes are here, so that
//! users compile less: `each` and `spliced` lower a list, and `Kept` moves a value across.

pub(super) mod carried_values;
pub(super) mod lists;

use core::convert::Infallible;

#[inline(always)]
pub fn infallible<T>(result: Result<T, Infallible>) -> T {
    let Ok(value) = result;
    value
}

/// A variant that the definition of a `#[non_exhaustive]` choice did not list.
#[cold]
pub fn unlisted() -> ! {
    unreachable!("a lowering is compiled with its grammar, and knows every variant")
}

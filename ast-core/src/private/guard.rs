//! The stack guard, as generated code calls it.

use crate::stack::grow;
pub use crate::stack::{stack_is_low, stack_is_low_for_list};

/// Calls `function` again where there is room. It takes a pointer, so that generated code needs
/// no closure.
#[cold]
#[inline(never)]
pub fn grow_and_call<A, B, R>(function: fn(A, B) -> R, first: A, second: B) -> R {
    grow(move || function(first, second))
}

/// [`ensure_stack`](crate::ensure_stack) for generated code. Through a pointer, the call does not count among the nested
/// instantiations that rustc limits; once inlined, it is direct.
#[inline(always)]
pub fn guarded<A, B, R>(function: fn(A, B) -> R, first: A, second: B) -> R {
    if stack_is_low() { grow_and_call(function, first, second) } else { function(first, second) }
}

//! The stack guard: a cheap check, and a move to another stack when it fails.

// `Cargo.toml` has the same condition on `stacker`. WebAssembly's call stack cannot be switched.
#[cfg(all(feature = "std", any(unix, windows), not(target_family = "wasm"), not(miri)))]
mod guard;
#[cfg(not(all(feature = "std", any(unix, windows), not(target_family = "wasm"), not(miri))))]
#[path = "unguarded.rs"]
mod guard;

pub use self::guard::{stack_is_low, stack_is_low_for_list};

/// Runs `work`, on a further stack segment if the current stack is running out.
///
/// Generated code guards itself. Wrap the body of a recursive function of your own in this:
///
/// ```
/// fn count_down(n: u32) -> u32 {
///     ast_core::ensure_stack(|| if n == 0 { 0 } else { 1 + count_down(n - 1) })
/// }
/// assert_eq!(count_down(1_000_000), 1_000_000);
/// ```
#[inline(always)]
pub fn ensure_stack<R>(work: impl FnOnce() -> R) -> R {
    if stack_is_low() { grow(work) } else { work() }
}

/// The cold path, for after a check has failed: runs `work` where there is room.
#[cold]
#[inline(never)]
pub fn grow<R>(work: impl FnOnce() -> R) -> R {
    let mut work = Some(work);
    let mut result: Option<R> = None;
    guard::run_with_room(&mut || result = work.take().map(|work| work()));
    result.expect("the work runs exactly once")
}

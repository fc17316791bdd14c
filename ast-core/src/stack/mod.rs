//! The stack guard: a cheap check, and a move to another stack when it fails.

/// Keeps the first item where stacks can be switched, and the second elsewhere.
macro_rules! by_support {
    (if $supported:meta { $guarded:item } else { $unguarded:item }) => {
        #[cfg($supported)]
        $guarded
        #[cfg(not($supported))]
        $unguarded
    };
}

by_support! {
    if all(
        feature = "std",
        not(miri),
        any(
            all(windows, any(target_arch = "x86_64", target_arch = "x86")),
            all(unix, any(target_arch = "x86_64", target_arch = "aarch64")),
            all(
                target_os = "linux",
                any(
                    target_arch = "x86",
                    target_arch = "arm",
                    target_arch = "riscv64",
                    target_arch = "loongarch64"
                )
            )
        )
    ) {
        mod guard;
    } else {
        mod guard {
            /// Never, since there is no other stack to move to.
            #[inline(always)]
            pub fn stack_is_low() -> bool {
                false
            }

            pub fn run_with_room(work: &mut dyn FnMut()) {
                work();
            }
        }
    }
}

pub use self::guard::stack_is_low;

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

#[cold]
#[inline(never)]
pub fn grow<R>(work: impl FnOnce() -> R) -> R {
    let mut work = Some(work);
    let mut result: Option<R> = None;
    guard::run_with_room(&mut || result = work.take().map(|work| work()));
    result.expect("the work runs exactly once")
}

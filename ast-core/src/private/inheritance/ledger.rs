//! What the hooks of one run of a pass share. A pass is the user's type and has no room for it, so
//! it is kept for the thread.

/// Whether the ledger lasts from one call to the next. Without `std`, each hook starts a new one.
pub const IS_KEPT: bool = cfg!(feature = "std");

/// The steps that a run starts with, so that a small tree is never in debt.
const FIRST_CREDIT: isize = 1024;

#[derive(Clone, Copy)]
pub struct Ledger {
    /// The number that the macro gave to the running pass's grammar or lowering.
    pub owner: Option<u64>,
    /// The steps that searches may still spend. It is negative in debt.
    pub credit: isize,
    /// Whether a search has left nodes for the outermost hook to fill.
    pub owes_sweep: bool,
    /// Whether one of the running hooks has a value to hand down.
    pub has_value: bool,
    /// The hook whose default body has just returned.
    pub last_default: Option<usize>,
}

impl Ledger {
    pub const fn new(owner: Option<u64>) -> Self {
        Ledger {
            owner,
            credit: FIRST_CREDIT,
            owes_sweep: false,
            has_value: false,
            last_default: None,
        }
    }
}

/// Runs `change` on the thread's ledger.
#[cfg(feature = "std")]
#[inline]
pub fn update<R>(change: impl FnOnce(&mut Ledger) -> R) -> R {
    use core::cell::Cell;

    std::thread_local!(static LEDGER: Cell<Ledger> = const { Cell::new(Ledger::new(None)) });
    let mut ledger = LEDGER.get();
    let result = change(&mut ledger);
    LEDGER.set(ledger);
    result
}

#[cfg(not(feature = "std"))]
#[inline]
pub fn update<R>(change: impl FnOnce(&mut Ledger) -> R) -> R {
    change(&mut Ledger::new(None))
}

//! One call of a hook, and how far its result is searched.

use core::mem;

use super::ledger::{self, Ledger};
use super::search::{Effort, Extent, FillSearch};

/// The steps that each call of a hook earns for the searches.
const EARNED: isize = 16;

/// Lives while a hook runs. Dropping it puts the ledger back, also after an error or a panic.
pub struct HookCall {
    /// In the outermost hook of a pass, the ledger from before the pass.
    outer: Option<Ledger>,
    /// Whether this hook has a value to hand down, and no hook around it has.
    is_first_with_value: bool,
}

impl HookCall {
    /// `owner` tells one grammar or lowering from another, since a hook may run any other pass.
    #[inline]
    pub fn start(owner: u64, has_value: bool) -> Self {
        ledger::update(|ledger| {
            let is_outermost = ledger.owner != Some(owner);
            let outer = is_outermost.then(|| mem::replace(ledger, Ledger::new(Some(owner))));
            let is_first_with_value = has_value && !ledger.has_value;
            ledger.has_value |= has_value;
            ledger.last_default = None;
            HookCall { outer, is_first_with_value }
        })
    }

    /// The search of what `hook` has returned. It goes as far as `extent` only if the pass has
    /// written that hook, since a default edits nothing.
    #[inline]
    pub fn search(&self, hook: usize, extent: Extent) -> FillSearch {
        if !ledger::IS_KEPT {
            // With no ledger, a default looks like any other hook, and nothing limits repeated work.
            let extent = if extent == Extent::All { Extent::OwnNode } else { Extent::Unset };
            return FillSearch::new(extent, Effort::Last);
        }
        ledger::update(|ledger| {
            let is_default = ledger.last_default.take() == Some(hook);
            let mut extent = if is_default { Extent::Unset } else { extent };
            if self.outer.is_some() {
                let extent = if ledger.owes_sweep { Extent::All } else { extent };
                return FillSearch::new(extent, Effort::Last);
            }
            ledger.credit = ledger.credit.saturating_add(EARNED);
            let is_in_debt = ledger.credit < 0;
            if extent != Extent::Unset && (is_in_debt || ledger.owes_sweep) {
                (extent, ledger.owes_sweep) = (Extent::Unset, true);
            }
            // The sweep takes values from the nodes above, so the topmost value cannot wait for it.
            let is_brief = is_in_debt && !self.is_first_with_value;
            FillSearch::new(extent, if is_brief { Effort::Brief } else { Effort::Charged })
        })
    }
}

impl Drop for HookCall {
    #[inline]
    fn drop(&mut self) {
        ledger::update(|ledger| match self.outer {
            Some(outer) => *ledger = outer,
            None => ledger.has_value &= !self.is_first_with_value,
        });
    }
}

/// Stands around the default body of `hook`, to tell [`HookCall::search`] that the pass has not
/// written that hook.
#[inline]
pub fn by_default<R>(hook: usize, results: R) -> R {
    ledger::update(|ledger| ledger.last_default = Some(hook));
    results
}

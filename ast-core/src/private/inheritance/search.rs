//! The search of a hook's result for nodes whose metadata is still initial.

use super::ledger;

/// The steps of a brief search.
const BRIEF_STEPS: isize = 32;
/// How many nested nodes without the metadata a brief search passes.
const BRIEF_LEVELS: u8 = 4;
/// The steps that filling a node gives back. A node is filled only once, so the total stays linear.
const REFUND: isize = 8;

/// Which nodes that already have a value a search enters.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Extent {
    /// None of them.
    Unset,
    /// The top of the result, if it has the value of the hook's argument. The hook has then kept
    /// its node, and may have given it new children.
    OwnNode,
    /// All of them. Each hands its own value down.
    All,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Effort {
    /// The search gives up after a few steps, and asks for a sweep.
    Brief,
    /// The search runs to its end, and the ledger pays for it.
    Charged,
    /// The search runs to its end, and no sweep follows it.
    Last,
}

/// The value that a search gives to the nodes below some place.
pub struct Offer<'a, T> {
    value: Option<&'a T>,
    /// 0 at the top of the result, 1 below a node with a value, and one more below each without.
    level: u8,
}

impl<T> Clone for Offer<'_, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Offer<'_, T> {}

pub struct FillSearch {
    extent: Extent,
    effort: Effort,
    /// The refunds less the steps taken.
    balance: isize,
    needs_sweep: bool,
}

impl FillSearch {
    #[inline]
    pub(super) fn new(extent: Extent, effort: Effort) -> Self {
        FillSearch { extent, effort, balance: 0, needs_sweep: false }
    }

    /// The search for `keep(..)`. Generated code leads it no further than the top of each result.
    #[inline]
    pub fn of_tops() -> Self {
        FillSearch::new(Extent::Unset, Effort::Last)
    }

    /// The offer for the top of the result, given the `value` of the hook's argument. `None` if
    /// there is nothing to search for.
    #[inline]
    pub fn offer<'a, T>(&mut self, value: &'a Option<T>) -> Option<Offer<'a, T>> {
        if self.effort == Effort::Brief {
            self.balance = 0;
        }
        let offer = Offer { value: value.as_ref(), level: 0 };
        match (value, self.extent, self.effort) {
            (Some(_), ..) | (None, Extent::All, Effort::Last) => return Some(offer),
            // What this hook built gets the value of a node above it.
            (None, Extent::All, _) => self.needs_sweep = true,
            (None, ..) => {}
        }
        None
    }

    /// Takes one step, such as to the next item of a list. `false` if the search has given up.
    #[inline]
    pub fn step(&mut self) -> bool {
        self.balance -= 1;
        self.goes_on(self.balance >= -BRIEF_STEPS)
    }

    #[inline]
    fn goes_on(&mut self, is_brief_so_far: bool) -> bool {
        let goes_on = is_brief_so_far || self.effort != Effort::Brief;
        self.needs_sweep |= !goes_on;
        goes_on
    }

    /// Meets a node without the metadata, and returns the offer for its children.
    #[inline]
    pub fn pass<'a, T>(&mut self, offer: Offer<'a, T>) -> Option<Offer<'a, T>> {
        let goes_on = self.step() && self.goes_on(offer.level <= BRIEF_LEVELS);
        goes_on.then_some(Offer { level: offer.level.saturating_add(1), ..offer })
    }

    /// Meets a node whose metadata is `own`, fills that if it is `initial`, and returns the offer
    /// for the node's children.
    #[inline]
    pub fn fill<'a, T: Clone + PartialEq>(
        &mut self,
        own: &'a mut T,
        initial: T,
        offer: Offer<'a, T>,
    ) -> Option<Offer<'a, T>> {
        self.balance -= 1;
        let is_entered = if *own != initial {
            self.extent == Extent::All
                || self.extent == Extent::OwnNode && offer.level == 0 && offer.value == Some(own)
        } else if let Some(value) = offer.value.filter(|value| **value != initial) {
            own.clone_from(value);
            self.balance += REFUND;
            true
        } else {
            return self.pass(offer).filter(|_| self.extent == Extent::All);
        };
        is_entered.then_some(Offer { value: Some(own), level: 1 })
    }
}

impl Drop for FillSearch {
    #[inline]
    fn drop(&mut self) {
        let balance = match self.effort {
            Effort::Brief => 0,
            Effort::Charged => self.balance,
            Effort::Last => return,
        };
        ledger::update(|ledger| {
            ledger.credit = ledger.credit.saturating_add(balance);
            ledger.owes_sweep |= self.needs_sweep;
        });
    }
}

/// Whether a hook's argument has a `value` to hand down.
#[inline]
pub fn is_set<T: PartialEq>(value: &T, initial: T) -> bool {
    *value != initial
}

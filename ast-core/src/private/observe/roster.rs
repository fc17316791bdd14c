//! A list of passes that calls, for each hook, only the passes that have it.
//!
//! Generated code hands it closures that ask or call one pass, since this crate cannot name a
//! grammar's `Observe`.

use alloc::vec::Vec;
use core::cell::RefCell;
use core::ops::Range;

use super::watch::{HookId, Listeners};

/// The passes of a slice, an array or a `Vec`, and what they have said about each id so far.
///
/// Only `dyn` passes are asked. Any others all have the same hooks, and the optimiser removes a loop
/// over empty ones.
pub struct Roster<L> {
    passes: Vec<L>,
    /// For each hook that has run, the part of `positions` that lists the passes which have it.
    hearers: Vec<Option<Range<usize>>>,
    positions: Vec<usize>,
    /// For each id that was asked about, the position of the first pass with a hook at or under it,
    /// or the number of passes if there is none.
    first_entering: RefCell<Vec<Option<usize>>>,
}

impl<L: Listeners> Roster<L> {
    pub(super) fn new(passes: Vec<L>) -> Self {
        Roster {
            passes,
            hearers: Vec::new(),
            positions: Vec::new(),
            first_entering: RefCell::default(),
        }
    }

    /// Whether `test` holds for some pass.
    #[inline]
    pub fn any(&self, test: impl FnMut(&L) -> bool) -> bool {
        self.passes.iter().any(test)
    }

    /// Calls `hear` on each pass that has `hook`, in order.
    #[inline(always)]
    pub fn hear(
        &mut self,
        hook: HookId,
        has: fn(&L, HookId) -> bool,
        mut hear: impl FnMut(&mut L),
    ) {
        let hearers = match self.hearers.get(hook.index()) {
            _ if !L::HAS_DYN => 0..self.passes.len(),
            Some(Some(known)) => known.clone(),
            _ => self.list_hearers(hook, has),
        };
        // Without `#[prune]` all passes have every hook, and going by position would cost a third more.
        if hearers.len() == self.passes.len() {
            for pass in &mut self.passes {
                hear(pass);
            }
        } else {
            for position in &self.positions[hearers] {
                hear(&mut self.passes[*position]);
            }
        }
    }

    #[cold]
    fn list_hearers(&mut self, hook: HookId, has: fn(&L, HookId) -> bool) -> Range<usize> {
        let start = self.positions.len();
        let all = 0..self.passes.len();
        self.positions.extend(all.filter(|position| has(&self.passes[*position], hook)));
        remember(&mut self.hearers, hook.index(), start..self.positions.len())
    }

    /// Whether some pass has a hook at or under `id`. If `are_several`, it also has to listen.
    #[inline]
    pub fn enters(
        &self,
        id: usize,
        are_several: bool,
        enters: impl Fn(&L, usize, bool) -> bool,
    ) -> bool {
        if !L::HAS_DYN {
            return self.any(|pass| enters(pass, id, are_several));
        }
        let known = self.first_entering.borrow().get(id).copied().flatten();
        match &self.passes[known.unwrap_or_else(|| self.find_first_entering(id, &enters))..] {
            [] => false,
            [first, ..] if !L::ARE_SEVERAL && first.any_listens() => true,
            rest => rest.iter().any(|pass| enters(pass, id, are_several)),
        }
    }

    #[cold]
    fn find_first_entering(&self, id: usize, enters: impl Fn(&L, usize, bool) -> bool) -> usize {
        let first = self.passes.iter().position(|pass| enters(pass, id, false));
        remember(&mut self.first_entering.borrow_mut(), id, first.unwrap_or(self.passes.len()))
    }
}

fn remember<T: Clone>(table: &mut Vec<Option<T>>, index: usize, value: T) -> T {
    table.resize(table.len().max(index + 1), None);
    table[index].insert(value).clone()
}

impl<L: Listeners> Listeners for Roster<L> {
    const HAS_DYN: bool = L::HAS_DYN;

    fn any_listens(&self) -> bool {
        self.any(L::any_listens)
    }

    fn resume(&mut self, level: usize) {
        self.passes.iter_mut().for_each(|listeners| listeners.resume(level));
    }
}

//! Which listed types can contain which nodes and hooks. It is worked out once for each grammar.

use alloc::vec;
use alloc::vec::Vec;
use core::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use super::explore::Explorer;
use crate::__private::Reach;

const BITS: usize = usize::BITS as usize;

/// How many words a set of `ids` bits takes.
pub const fn table_words(ids: usize) -> usize {
    ids.div_ceil(BITS)
}

/// By id, the function that explores the fields of a listed type.
type Fields = &'static [fn(&mut Explorer)];

/// For each of `IDS` nodes and hooks, the set of those that it can contain.
///
/// One table serves all the arguments of a generic grammar, since a derive finds a field's hooks
/// without knowing them.
pub struct Table<const IDS: usize, const WORDS: usize> {
    is_filled: AtomicBool,
    rows: [[AtomicUsize; WORDS]; IDS],
    is_checked: AtomicBool,
}

impl<const IDS: usize, const WORDS: usize> Table<IDS, WORDS> {
    #[allow(clippy::new_without_default, reason = "it only ever starts a static")]
    pub const fn new() -> Self {
        let rows = [const { [const { AtomicUsize::new(0) }; WORDS] }; IDS];
        Table { is_filled: AtomicBool::new(false), rows, is_checked: AtomicBool::new(false) }
    }

    /// Whether `id` is or can contain one of `sought`.
    #[inline(always)]
    pub fn leads(&self, id: usize, sought: &Reach, fields: Fields) -> bool {
        if sought.has(id) {
            return true;
        }
        if !self.is_filled.load(Ordering::Acquire) {
            self.fill(fields);
        }
        let mut words = self.rows[id].iter().enumerate();
        words.any(|(word, under)| under.load(Ordering::Relaxed) & sought.bits(word * BITS) != 0)
    }

    /// Threads that race set the same bits, so this needs no lock.
    #[cold]
    #[inline(never)]
    fn fill(&self, fields: Fields) {
        let holders = holders(fields, IDS);
        for id in 0..IDS {
            let (mut is_above, mut pending) = (vec![false; IDS], holders[id].clone());
            while let Some(holder) = pending.pop() {
                if !core::mem::replace(&mut is_above[holder], true) {
                    self.rows[holder][id / BITS].fetch_or(1 << (id % BITS), Ordering::Relaxed);
                    pending.extend(&holders[holder]);
                }
            }
        }
        self.is_filled.store(true, Ordering::Release);
    }

    /// Panics if no field meets some hook or role, which no macro can tell. `advice` has a message
    /// for each, in the order of their ids.
    #[track_caller]
    pub fn check_hooks(&self, fields: Fields, advice: &[&str]) {
        if self.is_checked.load(Ordering::Relaxed) {
            return;
        }
        for (holders, advice) in holders(fields, IDS)[fields.len()..].iter().zip(advice) {
            assert!(!holders.is_empty(), "{advice}");
        }
        self.is_checked.store(true, Ordering::Relaxed);
    }
}

/// By id, the listed types that hold it with no other listed type between.
fn holders(fields: Fields, ids: usize) -> Vec<Vec<usize>> {
    let mut holders = vec![Vec::new(); ids];
    for (holder, explore) in fields.iter().enumerate() {
        Explorer::ids(*explore).for_each(|id| holders[id].push(holder));
    }
    holders
}

//! Further stack segments.
//!
//! They come from `stacker`, so that other users of it know how much stack is left. In two cases
//! they are *private*, and it is not told:
//!
//! - In a coroutine. `stacker` keeps one limit for the thread, which a suspended walk would leave
//!   wrong for everyone else.
//! - For a wide list at the edge, since `stacker` would map and unmap a segment for each item.

use alloc::vec::Vec;
use core::cell::Cell;

use corosensei::stack::{DefaultStack, Stack};

use super::bounds::stack_position;
use super::extent::{Extent, Owner, RESERVE, SUSPICIOUS, stacker_limit};
use super::system;

const SEGMENT_SIZE: usize = 4 << 20;
/// So many returns in a row to one stack are taken for a wide list.
const WIDE: usize = 8;
/// How many segments to map in search of one at a low address.
const ATTEMPTS: usize = 64;

std::thread_local! {
    /// The private segment last left.
    static SPARE: Cell<Option<DefaultStack>> = const { Cell::new(None) };
    /// The `high` of the stack last returned to, and how many times in a row.
    static RETURNS: Cell<(usize, usize)> = const { Cell::new((0, 0)) };
    static SEGMENTS_IN_USE: Cell<usize> = const { Cell::new(0) };
}

struct InUse;

impl InUse {
    fn count() -> Self {
        SEGMENTS_IN_USE.set(SEGMENTS_IN_USE.get() + 1);
        if SEGMENTS_IN_USE.get() > SUSPICIOUS / SEGMENT_SIZE {
            system::hint_at_endless_recursion();
        }
        InUse
    }
}

impl Drop for InUse {
    fn drop(&mut self) {
        SEGMENTS_IN_USE.set(SEGMENTS_IN_USE.get().saturating_sub(1));
    }
}

/// Runs `work` on a segment with more room than `stack` has left at `position`.
pub fn leave(stack: Extent, position: usize, work: &mut dyn FnMut(Extent)) {
    let _in_use = InUse::count();
    if stack.owner == Owner::Coroutine {
        let left = (position - stack.low).saturating_sub(RESERVE).min(SUSPICIOUS);
        return run_on(at_least(SEGMENT_SIZE + left), stack.owner, work);
    }
    let returns = || Some(RETURNS.get()).filter(|last| last.0 == stack.high).map_or(0, |last| last.1);
    match below_stacker_limit(returns()) {
        Some(segment) => run_on(segment, stack.owner, work),
        None => stacker::grow(SEGMENT_SIZE, || {
            let high = stack_position();
            work(Extent::new(stacker_limit().unwrap_or(high - RESERVE)..high, stack.owner));
        }),
    }
    RETURNS.set((stack.high, returns() + 1));
}

fn run_on(mut segment: DefaultStack, owner: Owner, work: &mut dyn FnMut(Extent)) {
    let extent = Extent::new(segment.limit().get()..segment.base().get(), owner);
    corosensei::on_stack(&mut segment, || work(extent));
    // `SPARE` is gone when a tree is dropped by another thread-local's destructor.
    let _ = SPARE.try_with(|spare| spare.set(Some(segment)));
}

fn take_spare() -> Option<DefaultStack> {
    SPARE.try_with(Cell::take).unwrap_or(None)
}

fn at_least(size: usize) -> DefaultStack {
    let spare = take_spare().filter(|spare| spare.base().get() - spare.limit().get() >= size);
    spare.unwrap_or_else(|| {
        DefaultStack::new(size)
            .or_else(|_| DefaultStack::new(SEGMENT_SIZE))
            .expect("no memory left for another stack segment")
    })
}

/// A private segment for a wide list. `stacker` takes one below its limit for exhausted, and moves
/// on; one above its limit it would overflow.
fn below_stacker_limit(returns: usize) -> Option<DefaultStack> {
    if returns < WIDE {
        return None;
    }
    let limit = stacker_limit()?;
    let is_below = |segment: &DefaultStack| segment.base().get() <= limit;
    take_spare().filter(is_below).or_else(|| {
        // The search may fail each time, so it is made ever more rarely.
        let attempts = if returns.is_power_of_two() { ATTEMPTS } else { 0 };
        // Holding those that are too high makes the system look elsewhere.
        let mut too_high = Vec::new();
        for segment in (0..attempts).map_while(|_| DefaultStack::new(SEGMENT_SIZE).ok()) {
            if is_below(&segment) {
                return Some(segment);
            }
            too_high.push(segment);
        }
        None
    })
}

//! What is known of the stacks that this thread is using.

use alloc::collections::BTreeMap;
use core::cell::{Cell, RefCell};
use core::mem::ManuallyDrop;
use core::ops::Range;

use super::bounds::{stack_position, thread_stack};
use super::system;

/// What a stack keeps free for hooks, and for the frames between two checks.
pub const RESERVE: usize = (1 << 20) + (64 << 10);
/// How much a walk uses of a stack that is too small for the reserve, or not yet measured.
const ALLOWANCE: usize = 40 << 10;
/// How far below the allowance a check may still be on the same stack, after a large frame.
const OVERSHOOT: usize = 512 << 10;
/// So much stack is more likely an endless recursion than a deep tree.
pub const SUSPICIOUS: usize = 1 << 30;

/// A stack spans `low..high`, and recursion leaves it at `edge`.
#[derive(Clone, Copy)]
pub struct Extent {
    pub low: usize,
    pub edge: usize,
    pub high: usize,
    pub owner: Owner,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Owner {
    /// The thread, by calls alone: its own stack, or a segment that it has moved to.
    Thread,
    /// A coroutine, which may be suspended at any hook. Its stack ends at `low` or above.
    Coroutine,
    /// Measuring is slow, and most walks end within the allowance.
    Unmeasured,
}

impl Extent {
    pub fn new(Range { start: low, end: high }: Range<usize>, owner: Owner) -> Self {
        let edge = (low + RESERVE).min(high - ALLOWANCE.min((high - low) / 2));
        Extent { low, edge, high, owner }
    }

    /// Another library's stack, on which a walk starts at `position`.
    pub fn unmeasured(position: usize) -> Self {
        let edge = position.saturating_sub(ALLOWANCE);
        Extent { low: edge.saturating_sub(OVERSHOOT), edge, high: position, owner: Owner::Unmeasured }
    }

    fn contains(&self, position: usize) -> bool {
        (self.low..self.high).contains(&position)
    }
}

std::thread_local! {
    static THREAD: Cell<Option<Option<Extent>>> = const { Cell::new(None) };
    /// The other stacks with a walk under way, by `high`. It has no destructor, since that of
    /// another thread-local may drop a tree later.
    static OTHERS: ManuallyDrop<RefCell<BTreeMap<usize, Extent>>> =
        const { ManuallyDrop::new(RefCell::new(BTreeMap::new())) };
    static FREE_AT_EXIT: FreeOthers = const { FreeOthers };
}

struct FreeOthers;

impl Drop for FreeOthers {
    fn drop(&mut self) {
        // An empty map still holds a node.
        OTHERS.with(|others| {
 let is_empty = others.borrow().is_empty();
 is_empty.then(|| others.take())
});
    }
}

/// Makes a stack known until it is dropped.
pub struct Registration(usize);

impl Registration {
    pub fn new(stack: Extent) -> Self {
        record(stack);
        Registration(stack.high)
    }
}

impl Drop for Registration {
    fn drop(&mut self) {
        OTHERS.with(|others| others.borrow_mut().remove(&self.0));
        if FREE_AT_EXIT.try_with(|_| ()).is_err() {
            drop(FreeOthers);
        }
    }
}

fn record(stack: Extent) {
    OTHERS.with(|others| others.borrow_mut().insert(stack.high, stack));
}

/// The stack that `position` is on, unless no walk is under way there.
pub fn around(position: usize) -> Option<Extent> {
    if let Some(stack) = thread().filter(|stack| stack.contains(position)) {
        // A window that ends there lets an unlimited stack give the hint too.
        let suspicious = stack.high.saturating_sub(SUSPICIOUS);
        if position > suspicious + super::REENTRY {
            return Some(Extent { edge: stack.edge.max(suspicious), ..stack });
        }
        system::hint_at_endless_recursion();
        return Some(stack);
    }
    let stack = other(position)?;
    if stack.owner != Owner::Unmeasured || position >= stack.edge + super::REENTRY {
        return Some(stack);
    }
    measure(stack, position).inspect(|stack| record(*stack))
}

fn thread() -> Option<Extent> {
    let stack = THREAD.get().unwrap_or_else(|| thread_stack().map(|at| Extent::new(at, Owner::Thread)));
    THREAD.set(Some(stack));
    stack
}

fn other(position: usize) -> Option<Extent> {
    let above = OTHERS.with(|others| others.borrow().range(position..).next().map(|(_, it)| *it));
    above.filter(|stack| stack.contains(position))
}

/// Finds out whose `stack` is, or that `position` is on another one just below it.
fn measure(stack: Extent, position: usize) -> Option<Extent> {
    // `stacker` knows nothing of coroutines: on one, its limit is that of some other stack.
    let limit = stacker_limit().filter(|limit| *limit < position && stacker::remaining_stack() != Some(0));
    let limit = match system::mapping_around(position) {
        Some(mapping) if mapping.end < stack.high => return None,
        Some(mapping) => limit.filter(|limit| mapping.contains(limit)).ok_or(mapping.start),
        None => {
            let is_elsewhere = |limit: usize| {
                thread().is_some_and(|thread| thread.contains(limit))
                    || other(limit).is_some_and(|other| other.high != stack.high)
            };
            limit.filter(|limit| position - limit < SUSPICIOUS && !is_elsewhere(*limit)).ok_or(stack.low)
        }
    };
    Some(match limit {
        Ok(low) => Extent::new(low..stack.high, Owner::Thread),
        // A mapping may hold more than the stack, so the edge stays where it is.
        Err(low) => Extent { low, owner: Owner::Coroutine, ..stack },
    })
}

/// An address just above the end of the stack that `stacker` believes to be in use. If that end is
/// above the stack pointer, it is about the stack pointer.
pub fn stacker_limit() -> Option<usize> {
    /// More than lies between the two readings of the stack pointer.
    const SLACK: usize = 1 << 10;
    stacker::remaining_stack().map(|remaining| stack_position() + SLACK - remaining)
}

//! How much of a stack a walk may use. Stacks grow down:
//!
//! ```text
//! low            floor      edge                  edge + room
//!  | for hooks     | slack    | for the walk        |
//! ```

use core::cell::Cell;
use core::ops::Range;

use super::{SUSPICIOUS, system};

/// What a large stack keeps free for hooks, and for the frames between two checks.
const RESERVE: usize = (1 << 20) + (64 << 10);
/// The most by which an edge can be lowered for the items of a list.
const SLACK: usize = 128 << 10;
/// How much a walk uses of a stack that is too small for the reserve, or of unknown size.
const ALLOWANCE: usize = 40 << 10;
/// How far a large frame may reach past the edge of a stack of unknown size.
const OVERSHOOT: usize = 512 << 10;

std::thread_local! {
    static THREAD: Cell<Option<Extent>> = const { Cell::new(None) };
}

#[derive(Clone, Copy)]
pub struct Extent {
    pub low: usize,
    pub floor: usize,
    pub edge: usize,
    pub room: usize,
    /// How often a walk has moved from this edge to a segment.
    pub moves: u8,
    /// The size of the stacks that the thread left to get to this one.
    pub earlier: usize,
}

impl Extent {
    /// Contains no address, so that a thread's first check fails.
    pub const NONE: Extent = Extent { low: 0, floor: 0, edge: 0, room: 0, moves: 0, earlier: 0 };

    pub fn new(Range { start: low, end: high }: Range<usize>) -> Self {
        let size = high - low;
        let least = ALLOWANCE.min(size / 2);
        // Even an unlimited stack has an edge, at which the guard can hint at an endless recursion.
        let room = size.saturating_sub(RESERVE + SLACK).clamp(least, SUSPICIOUS);
        let edge = high - room;
        Extent { low, floor: edge - SLACK.min((edge - low) / 4), edge, room, ..Self::NONE }
    }

    /// The stack that the thread was started with, if the system says where that is.
    pub fn of_thread() -> Option<Self> {
        THREAD.set(THREAD.get().or_else(|| system::thread_stack().map(Self::new)));
        THREAD.get()
    }

    /// What is left below `position` of a stack that other code has switched to.
    pub fn foreign(position: usize) -> Self {
        match system::current_stack_end().or_else(|| end_by_stacker(position)) {
            Some(low) => Self::new(low..position),
            None => {
                let edge = position.saturating_sub(ALLOWANCE);
                let low = edge.saturating_sub(OVERSHOOT);
                Extent { low, floor: edge, edge, room: position - edge, ..Self::NONE }
            }
        }
    }

    /// This stack, with its edge halfway between `position` and the floor.
    pub fn with_edge_below(self, position: usize) -> Self {
        let edge = self.floor.midpoint(position);
        Extent { edge, room: self.high() - edge, moves: 0, ..self }
    }

    pub fn contains(&self, position: usize) -> bool {
        (self.low..self.high()).contains(&position)
    }

    /// The size of this stack and of the earlier ones.
    pub fn total(&self) -> usize {
        let unused = (self.edge - self.low).min(RESERVE + SLACK);
        self.earlier.saturating_add(self.room + unused)
    }

    fn high(&self) -> usize {
        self.edge + self.room
    }
}

/// The end of the segment that `stacker` has moved to. In a coroutine, `stacker` still measures
/// against the thread's own stack, and then the answer is `None`.
fn end_by_stacker(position: usize) -> Option<usize> {
    let remaining = stacker::remaining_stack().filter(|remaining| *remaining > 0)?;
    // `stacker` measured from a deeper frame, so this errs on the safe side.
    let end = position.checked_sub(remaining)?;
    Extent::of_thread().is_none_or(|own| !own.contains(end)).then_some(end)
}

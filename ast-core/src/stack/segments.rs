//! Further stack segments, for targets that can switch stacks.
//!
//! Each thread keeps the range of addresses at which recursion may go on. Nothing is asked of the
//! operating system: on a stack that is not ours, the range is a fixed allowance below the
//! shallowest check seen, which also holds on green threads and on other libraries' segments.

use core::cell::Cell;

use corosensei::stack::{DefaultStack, Stack};

use crate::raw::{stack_position};

/// How much of a stack that is not ours a walk may use.
const ALLOWANCE: usize = 64 << 10;
const SEGMENT_SIZE: usize = 4 << 20;
/// What a segment keeps free for hooks, and for the frames between two checks.
const RESERVE: usize = 1 << 20;

#[derive(Clone, Copy)]
struct Window {
    lowest: usize,
    size: usize,
}

std::thread_local! {
    static WINDOW: Cell<Window> = const { Cell::new(Window { lowest: 0, size: 0 }) };
    /// The segment last left. Without it, a wide list at the edge of the window would map and
    /// unmap a segment for each element.
    static SPARE: Cell<Option<DefaultStack>> = const { Cell::new(None) };
}

/// Whether recursion has left the range in which it is known to be safe.
#[inline(always)]
pub fn stack_is_low() -> bool {
    // In this order, both loads fold into the instructions that use them.
    let position = stack_position();
    let window = WINDOW.get();
    position.wrapping_sub(window.lowest) >= window.size
}

struct RestoreWindow(Window);

impl Drop for RestoreWindow {
    fn drop(&mut self) {
        WINDOW.set(self.0);
    }
}

pub fn run_with_room(work: &mut dyn FnMut()) {
    let window = WINDOW.get();
    let position = stack_position();
    // The caller's check was a little shallower than this frame, so the middle of the window
    // tells "above it" from "below it".
    if position > window.lowest + window.size / 2 {
        WINDOW.set(Window {
            lowest: position.saturating_sub(ALLOWANCE),
            size: ALLOWANCE + ALLOWANCE / 4,
        });
        return work();
    }

    // `SPARE` is gone when a tree is dropped by another thread-local's destructor.
    let spare = SPARE.try_with(Cell::take).unwrap_or(None);
    let mut segment = spare.unwrap_or_else(|| {
        DefaultStack::new(SEGMENT_SIZE).expect("no memory left for another stack segment; does a hook start a walk on its own node?")
    });
    let _restore = RestoreWindow(window);
    WINDOW.set(Window {
        lowest: segment.base().get() - (SEGMENT_SIZE - RESERVE),
        size: SEGMENT_SIZE - RESERVE,
    });
    corosensei::on_stack(&mut segment, work);
    let _ = SPARE.try_with(|spare| spare.set(Some(segment)));
}

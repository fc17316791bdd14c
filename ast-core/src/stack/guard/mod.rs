//! The guard, for targets on which `stacker` can switch stacks.
//!
//! A thread-local describes the stack in use. The inline check fails when the stack pointer is
//! below that stack's *edge*, or on another stack, as after a hook has called `stacker`. The cold
//! path then finds out which, and at the edge moves to a new segment.

mod extent;
#[allow(unsafe_code)]
mod system;

use core::cell::Cell;
use std::io::Write;

use self::extent::Extent;
use self::system::stack_position;

const SEGMENT_SIZE: usize = 4 << 20;
/// So much stack is more likely an endless recursion than a deep tree.
const SUSPICIOUS: usize = 1 << 30;
/// A list of so many items checks the stack before its loop.
const WIDE_LIST: usize = 32;
/// How far above the edge such a list moves, so that it does so before its items would.
const LIST_MARGIN: usize = 4 << 10;
/// After so many moves from one edge, the next are likely to be for further items of a list.
const MANY_MOVES: u8 = 8;

std::thread_local! {
    static CURRENT: Cell<Extent> = const { Cell::new(Extent::NONE) };
    static HAS_HINTED: Cell<bool> = const { Cell::new(false) };
}

/// Whether recursion has left the range in which it is known to be safe.
#[inline(always)]
pub fn stack_is_low() -> bool {
    is_outside_range(stack_position())
}

/// Whether a loop over `length` items should move to a segment as a whole. At the edge, each item
/// would otherwise map and unmap a segment of its own.
#[inline(always)]
pub fn stack_is_low_for_list(length: usize) -> bool {
    #[cold]
    #[inline(never)]
    fn is_near_edge() -> bool {
        is_outside_range(stack_position().wrapping_sub(LIST_MARGIN))
    }

    length >= WIDE_LIST && is_near_edge()
}

#[inline(always)]
fn is_outside_range(position: usize) -> bool {
    let Extent { edge, room, .. } = CURRENT.get();
    position.wrapping_sub(edge) >= room
}

/// Runs `work` after a check has failed.
pub fn run_with_room(work: &mut dyn FnMut()) {
    let (position, last) = (stack_position(), CURRENT.get());
    if last.contains(position) {
        run_from(position, work);
    } else if let Some(own) = Extent::of_thread().filter(|own| own.contains(position)) {
        // The thread's own stack is never freed, so later walks can skip the cold path.
        CURRENT.set(own);
        run_from(position, work);
    } else {
        let foreign = Extent { earlier: last.total(), ..Extent::foreign(position) };
        while_on(foreign, &mut || run_from(position, work));
    }
}

/// Runs `work`, given that `position` is on the stack that `CURRENT` describes.
fn run_from(position: usize, work: &mut dyn FnMut()) {
    let stack = CURRENT.get();
    if position >= stack.edge + LIST_MARGIN {
        work();
    } else if stack.moves >= MANY_MOVES && position > stack.floor {
        // Some loops cannot move as a whole, such as the one that drops a `Vec`. Their items get a
        // little more of this stack instead of a segment each.
        while_on(stack.with_edge_below(position), work);
    } else {
        CURRENT.set(Extent { moves: stack.moves.saturating_add(1), ..stack });
        run_on_segment(stack.total(), work);
    }
}

fn run_on_segment(earlier: usize, work: &mut dyn FnMut()) {
    if earlier >= SUSPICIOUS {
        hint_at_endless_recursion();
    }
    // On Windows, `stacker` would take the segment for the thread's stack if this were its first use.
    stacker::remaining_stack();
    stacker::grow(SEGMENT_SIZE, || {
        let high = stack_position();
        let segment = Extent::new(high.saturating_sub(SEGMENT_SIZE)..high);
        while_on(Extent { earlier, ..segment }, work);
    });
}

/// Makes `stack` current only while `work` runs, since its memory may be freed afterwards.
fn while_on(stack: Extent, work: &mut dyn FnMut()) {
    struct Restore(Extent);

    impl Drop for Restore {
        fn drop(&mut self) {
            CURRENT.set(self.0);
        }
    }

    let _restore = Restore(CURRENT.replace(stack));
    work();
}

/// Depth is bounded only by memory, so this is no error.
fn hint_at_endless_recursion() {
    if !HAS_HINTED.replace(true) {
        let _ = std::io::stderr().write_all(
            b"ast-core: this thread has over 1 GiB of stack. Unless the tree is that deep, a hook \
              starts a walk on its own node: write `node.visit_children(self)` for \
              `node.visit(self)`, and likewise in other passes. Or a `print` prints its own node.\n",
        );
    }
}

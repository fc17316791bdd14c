//! The guard, for targets that can switch stacks.
//!
//! The inline check compares the stack pointer with a *window*: the addresses of one stack at which
//! recursion may go on. When it fails, the thread has reached the window's lower *edge*, or has
//! moved to another stack. The cold path tells which by address, so coroutines may take turns.

#[allow(unsafe_code)]
mod bounds;
mod extent;
mod segments;
mod system;

use core::cell::Cell;

use self::extent::{Extent, Registration};
use self::bounds::stack_position;

/// Room for the frames between the cold path and the check of the function that it calls again.
const REENTRY: usize = 16 << 10;

#[derive(Clone, Copy)]
struct Window {
    edge: usize,
    size: usize,
}

const CLOSED: Window = Window { edge: 0, size: 0 };

std::thread_local! {
    static WINDOW: Cell<Window> = const { Cell::new(CLOSED) };
}

/// Whether recursion has left the range in which it is known to be safe.
#[inline(always)]
pub fn stack_is_low() -> bool {
    // In this order, both loads fold into the instructions that use them.
    let position = stack_position();
    let window = WINDOW.get();
    position.wrapping_sub(window.edge) >= window.size
}

pub fn run_with_room(work: &mut dyn FnMut()) {
    let position = stack_position();
    match extent::around(position) {
        None => run_registered(Extent::unmeasured(position), work),
        Some(stack) if position >= stack.edge + REENTRY => {
            open_window(stack);
            work();
        }
        Some(stack) => {
            segments::leave(stack, position, &mut |segment| run_registered(segment, work));
            open_window(stack);
        }
    }
}

fn open_window(stack: Extent) {
    WINDOW.set(Window { edge: stack.edge, size: stack.high - stack.edge });
}

/// Runs `work` on the current stack, which may be freed afterwards, so that nothing may remember it.
fn run_registered(stack: Extent, work: &mut dyn FnMut()) {
    struct CloseWindow;

    impl Drop for CloseWindow {
        fn drop(&mut self) {
            WINDOW.set(CLOSED);
        }
    }

    let _until_return = (Registration::new(stack), CloseWindow);
    open_window(stack);
    work();
}

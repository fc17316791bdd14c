//! What the guard asks of the operating system, and tells the user.

use core::cell::Cell;
use core::ops::Range;
use std::io::Write;

std::thread_local! {
    static HAS_HINTED: Cell<bool> = const { Cell::new(false) };
}

/// Depth is bounded only by memory, so this is no error.
pub fn hint_at_endless_recursion() {
    if !HAS_HINTED.replace(true) {
        let _ = std::io::stderr().write_all(
            b"ast-core: this thread has over 1 GiB of stack. Unless the tree is that deep, a hook \
              starts a walk on its own node: write `node.visit_children(self)` for \
              `node.visit(self)`, and likewise in other passes.\n",
        );
    }
}

/// The mapping that holds the current stack, in which `position` is.
#[cfg(target_os = "linux")]
pub fn mapping_around(position: usize) -> Option<Range<usize>> {
    use core::sync::atomic::{AtomicBool, Ordering};
    use std::io::{BufRead, BufReader};

    /// With a mapping for each of many coroutines, reading them all for each would be quadratic.
    const MOST_MAPPINGS: usize = 4096;
    static HAS_TOO_MANY: AtomicBool = AtomicBool::new(false);

    if HAS_TOO_MANY.load(Ordering::Relaxed) {
        return None;
    }
    let lines = BufReader::new(std::fs::File::open("/proc/self/maps").ok()?).split(b'\n');
    for line in lines.take(MOST_MAPPINGS) {
        let line = line.ok()?;
        let mut addresses = line.split(|byte| b"- ".contains(byte));
        let mut address = || usize::from_str_radix(str::from_utf8(addresses.next()?).ok()?, 16).ok();
        let mapping = address()?..address()?;
        if position < mapping.end {
            return mapping.contains(&position).then_some(mapping);
        }
    }
    HAS_TOO_MANY.store(true, Ordering::Relaxed);
    None
}

#[cfg(not(target_os = "linux"))]
pub fn mapping_around(position: usize) -> Option<Range<usize>> {
    super::bounds::current_stack().filter(|stack| stack.contains(&position))
}

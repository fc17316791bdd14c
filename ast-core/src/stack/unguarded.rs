//! Stands in for the guard where there is no other stack to move to.

/// Always `false`, since there is no other stack to move to.
#[inline(always)]
pub fn stack_is_low() -> bool {
    false
}

/// Always `false`, since there is no other stack to move to.
#[inline(always)]
pub fn stack_is_low_for_list(_length: usize) -> bool {
    false
}

pub fn run_with_room(work: &mut dyn FnMut()) {
    work();
}

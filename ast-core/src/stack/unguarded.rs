//! Stands in for the guard where there is no other stack to move to.

#[inline(always)]
pub fn stack_is_low() -> bool {
    false
}

#[inline(always)]
pub fn stack_is_low_for_list(_length: usize) -> bool {
    false
}

pub fn run_with_room(work: &mut dyn FnMut()) {
    work();
}

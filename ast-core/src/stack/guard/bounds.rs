//! Where the stack is: the guard's `unsafe`, all of which only reads.

use core::ops::Range;

/// An address in the caller's frame.
///
/// The register is read where that is possible: taking a local's address gives each check a place
/// in the frame, and stops the compiler from turning a walk's last call into a jump. It is
/// `pure`, so that a second check in one frame is dropped.
#[inline(always)]
pub fn stack_position() -> usize {
    let position: usize;
    // SAFETY: copies a register, and touches nothing else.
    #[cfg(target_arch = "x86_64")]
    unsafe {
        core::arch::asm!("mov {}, rsp", out(reg) position, options(pure, nomem, nostack, preserves_flags));
    }
    // SAFETY: as above.
    #[cfg(target_arch = "aarch64")]
    unsafe {
        core::arch::asm!("mov {}, sp", out(reg) position, options(pure, nomem, nostack, preserves_flags));
    }
    #[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
    {
        let local = core::mem::MaybeUninit::<u8>::uninit();
        position = local.as_ptr().addr();
    }
    position
}

/// The stack that the thread was started with, whichever is in use now.
#[cfg(any(target_os = "linux", target_os = "android"))]
pub fn thread_stack() -> Option<Range<usize>> {
    let mut attributes = core::mem::MaybeUninit::<libc::pthread_attr_t>::uninit();
    let (mut low, mut size) = (core::ptr::null_mut(), 0);
    // SAFETY: the attributes are read and destroyed only if the first call has initialized them.
    let status = unsafe {
        if libc::pthread_getattr_np(libc::pthread_self(), attributes.as_mut_ptr()) != 0 {
            return None;
        }
        let status = libc::pthread_attr_getstack(attributes.as_ptr(), &mut low, &mut size);
        libc::pthread_attr_destroy(attributes.as_mut_ptr());
        status
    };
    (status == 0).then(|| low.addr()..low.addr() + size)
}

#[cfg(target_vendor = "apple")]
pub fn thread_stack() -> Option<Range<usize>> {
    // SAFETY: both ask about the running thread.
    let (high, size) = unsafe {
        let thread = libc::pthread_self();
        (libc::pthread_get_stackaddr_np(thread).addr(), libc::pthread_get_stacksize_np(thread))
    };
    Some(high - size..high)
}

#[cfg(not(any(target_os = "linux", target_os = "android", target_vendor = "apple")))]
pub fn thread_stack() -> Option<Range<usize>> {
    None
}

/// The stack in use, of which Windows is told by whoever switches stacks.
#[cfg(windows)]
pub fn current_stack() -> Option<Range<usize>> {
    #[link(name = "kernel32")]
    unsafe extern "system" {
        safe fn GetCurrentThreadStackLimits(low: &mut usize, high: &mut usize);
    }
    let (mut low, mut high) = (0, 0);
    GetCurrentThreadStackLimits(&mut low, &mut high);
    Some(low..high)
}

#[cfg(not(any(windows, target_os = "linux")))]
pub fn current_stack() -> Option<Range<usize>> {
    None
}

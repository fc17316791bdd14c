//! Asks the processor and the system where the stack is. The `unsafe` here only reads.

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
    // SAFETY: copies a register, and touches nothing else.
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
    let stack = (status == 0).then(|| low.addr()..low.addr() + size)?;
    #[cfg(all(target_os = "linux", target_env = "musl"))]
    let stack = main_stack_end().map_or(stack.start, |end| end.min(stack.start))..stack.end;
    Some(stack)
}

/// How far the stack can grow, if this is the main thread. musl reports only the part of that stack
/// that is mapped so far, about 132 KiB.
#[cfg(all(target_os = "linux", target_env = "musl"))]
fn main_stack_end() -> Option<usize> {
    /// Linux maps nothing else this close to the top of the stack, whatever the limit.
    const KEPT_FREE: usize = 127 << 20;
    /// The program's path is the topmost thing on the stack, and is shorter than this.
    const LONGEST_PATH: usize = 8 << 10;

    let mut limit = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
    // SAFETY: these calls only write to `limit`.
    let (is_main, path) = unsafe {
        libc::getrlimit(libc::RLIMIT_STACK, &mut limit);
        (libc::gettid() == libc::getpid(), libc::getauxval(libc::AT_EXECFN) as usize)
    };
    let size = usize::try_from(limit.rlim_cur).map_or(KEPT_FREE, |size| size.min(KEPT_FREE));
    let end = (path + LONGEST_PATH).checked_sub(size)?;
    // After a `fork`, the main thread may be running on the stack of the thread that forked.
    (is_main && (end..path).contains(&stack_position())).then_some(end)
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

/// Windows describes only the stack in use, so there is no answer on a fiber, such as a segment.
#[cfg(windows)]
pub fn thread_stack() -> Option<Range<usize>> {
    (windows::IsThreadAFiber() == 0).then(windows::current_stack)
}

#[cfg(not(any(target_os = "linux", target_os = "android", target_vendor = "apple", windows)))]
pub fn thread_stack() -> Option<Range<usize>> {
    None
}

/// The low end of the stack in use. Only Windows knows it, since whoever switches stacks must tell it.
pub fn current_stack_end() -> Option<usize> {
    #[cfg(windows)]
    return Some(windows::current_stack().start);
    #[cfg(not(windows))]
    None
}

#[cfg(windows)]
mod windows {
    #[link(name = "kernel32")]
    unsafe extern "system" {
        pub safe fn IsThreadAFiber() -> i32;
        safe fn GetCurrentThreadStackLimits(low: &mut usize, high: &mut usize);
    }

    pub fn current_stack() -> core::ops::Range<usize> {
        let (mut low, mut high) = (0, 0);
        GetCurrentThreadStackLimits(&mut low, &mut high);
        low..high
    }
}

//! Whether the format being read is a compact one, which may write a struct as a sequence.
//!
//! Under `tag` and `untagged`, serde buffers the input and reads from the copy, and the copy always
//! claims to be human-readable. So the outermost such choice, which has the real deserializer,
//! notes its answer in a thread-local for the nodes below.

use serde_core::Deserializer;

#[cfg(feature = "std")]
std::thread_local!(static IS_COMPACT: core::cell::Cell<bool> = const { core::cell::Cell::new(false) });

/// Runs `read` on `data`. If the format is compact, `is_being_read` returns `true` meanwhile.
#[cfg(feature = "std")]
pub fn noting_format<'de, D: Deserializer<'de>, T>(data: D, read: impl FnOnce(D) -> T) -> T {
    struct Restore(bool);

    impl Drop for Restore {
        fn drop(&mut self) {
            IS_COMPACT.set(self.0);
        }
    }

    let _restore = (!data.is_human_readable()).then(|| Restore(IS_COMPACT.replace(true)));
    read(data)
}

/// Whether this thread is reading a compact format.
#[cfg(feature = "std")]
pub fn is_being_read() -> bool {
    IS_COMPACT.get()
}

#[cfg(not(feature = "std"))]
pub fn noting_format<'de, D: Deserializer<'de>, T>(data: D, read: impl FnOnce(D) -> T) -> T {
    read(data)
}

/// Without `std` there is no thread-local to note the format in. Assume a compact one, so that what
/// it stored stays readable.
#[cfg(not(feature = "std"))]
pub fn is_being_read() -> bool {
    true
}

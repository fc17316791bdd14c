//! Whether the format being read is a compact one, which may write a struct as a sequence.
//!
//! Under `tag` and `untagged` serde reads from a copy of the input, and every copy claims to be
//! human-readable. So the outermost choice notes what the format said.

use serde_core::Deserializer;

#[cfg(feature = "std")]
std::thread_local!(static IS_COMPACT: core::cell::Cell<bool> = const { core::cell::Cell::new(false) });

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

#[cfg(feature = "std")]
pub fn is_being_read() -> bool {
    IS_COMPACT.get()
}

#[cfg(not(feature = "std"))]
pub fn noting_format<'de, D: Deserializer<'de>, T>(data: D, read: impl FnOnce(D) -> T) -> T {
    read(data)
}

/// With nowhere to note the format, what a compact one stored has to stay readable.
#[cfg(not(feature = "std"))]
pub fn is_being_read() -> bool {
    true
}

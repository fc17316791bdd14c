//! What the benchmarks share. `README.md` gives the commands and the method.

pub mod options;
pub mod samples;
pub mod table;

#[cfg(feature = "languages")]
pub mod arithmetic;
#[cfg(feature = "languages")]
pub mod repeats;
#[cfg(feature = "languages")]
pub mod reprint;
#[cfg(feature = "languages")]
pub mod script;
pub mod work;

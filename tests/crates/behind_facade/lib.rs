//! `ast-core` reached only through another crate, and a grammar that is private and mostly unused.

extern crate alloc;

use facade::trees as runtime;

#[path = "../fixture.rs"]
mod fixture;

pub use fixture::{is_unit, simplified_size};

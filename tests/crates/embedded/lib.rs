//! No `std`, edition 2021, and `ast-core` under another name.

#![no_std]

extern crate alloc;

use trees as runtime;

#[path = "../fixture.rs"]
pub mod fixture;
#[path = "../in_place.rs"]
pub mod in_place;

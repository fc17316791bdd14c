//! Printing with templates, and reprinting. The examples test both on random programs.

mod brackets;
mod depth;
mod language;
mod notation;
mod refusals;
mod reprinting;
mod round_trip;

use std::panic::{AssertUnwindSafe, catch_unwind};

fn panic_message<R>(work: impl FnOnce() -> R) -> String {
    let panic = catch_unwind(AssertUnwindSafe(work)).err().expect("it should panic");
    *panic.downcast().expect("the message is formatted")
}

//! The plumbing that the examples share: arguments, files, tokens and errors.
//!
//! An example includes it with `#[path = "../common/mod.rs"] mod common;`. `minic` is the smallest
//! user.

#![allow(dead_code, unused_imports, reason = "no example uses all of it")]

mod cli;
mod error;
mod source;
#[cfg(test)]
pub mod testing;
mod tokens;

pub use self::cli::{Input, View, run};
pub use self::error::{Diagnostic, Error};
pub use self::source::{MAX_FILE_BYTES, Source, Span};
pub use self::tokens::{MAX_NESTING, Token, Tokens};

//! The plumbing that the examples share: arguments, files, tokens and errors.
//!
//! An example includes it with `#[path = "../common/mod.rs"] mod common;`. `minic` is the smallest
//! user.

#![allow(dead_code, unused_imports, unused_macros, reason = "no example uses all of it")]

mod cli;
#[cfg(test)]
pub mod edits;
mod effects;
mod error;
mod fresh;
mod operator;
#[cfg(test)]
pub mod printing;
#[cfg(test)]
pub mod random;
mod source;
#[cfg(test)]
pub mod testing;
mod tokens;
mod words;

pub use self::cli::{Input, View, run};
pub use self::effects::{Effects, MAX_STEPS, Outcome};
pub use self::error::{Diagnostic, Error};
pub use self::fresh::FreshNames;
pub use self::operator::Op;
pub use self::source::{MAX_FILE_BYTES, Source, Span};
pub use self::tokens::{MAX_NESTING, Token, Tokens};

//! What `template!` and `assert_round_trip!` expand to.
//!
//! An expansion begins a [`Template`], hands it each piece of the text in order, and ends it. The
//! functions of `groups` tell it how often to print a group.

mod groups;
pub mod round_trip;
mod template;

pub use ast_derive::expand_template;

pub use self::groups::{advance, has_items, items, present, separates};
pub use self::template::{Facts, Template};

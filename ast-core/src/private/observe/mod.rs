//! Running several `Observe` passes in one walk.
//!
//! The walk is the one in `visit`, with a `Watch` as its pass. At each node, generated code calls
//! `Watch::open`, walks the fields with `Watch::below`, and calls `Watch::close`. The watch hands each
//! hook on to the user's passes, so a grammar generates the same code for any number of them. A
//! `Roster` stands for a list of passes, and knows which of them have each hook.

pub(super) mod passes;
mod roster;
pub(super) mod watch;

pub use self::roster::Roster;
pub use self::watch::HookId;
